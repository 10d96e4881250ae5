//! A game played for practice: the player takes chances, and notes what it saw and did.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::Cues;

/// One player's notes of one game.
#[derive(Default)]
pub struct Lesson {
    /// The cues of each order that it thought of, with the index here of those of giving the unit none.
    pub seen: Vec<(Cues, usize)>,
    /// Its decisions, in order.
    pub picks: Vec<Pick>,
}

/// A decision between orders.
pub struct Pick {
    /// For each: its index among those seen, and the chance that it had.
    pub options: Vec<(usize, f32)>,
    /// The index among those seen of the one that was taken.
    pub taken: usize,
}

impl Lesson {
    /// Notes an order's cues, and gives their index. With no `idle`, they are those of giving no order.
    pub(crate) fn see(&mut self, cues: &Cues, idle: Option<u32>) -> u32 {
        self.seen.push((*cues, idle.map_or(self.seen.len(), |it| it as usize)));
        self.seen.len() as u32 - 1
    }

    /// The index of the cues of giving no order in place of one.
    pub(crate) fn idle(&self, seen: u32) -> u32 {
        self.seen[seen as usize].1 as u32
    }

    /// Draws one of some options, each given with its index among those seen and the logarithm of its odds.
    pub(crate) fn draw(&mut self, options: Vec<(u32, f32)>, whim: &mut Pcg64Mcg) -> Option<usize> {
        let mut options: Vec<_> = options.into_iter().map(|(seen, odds)| (seen as usize, odds)).collect();
        let most = options.iter().map(|it| it.1).fold(f32::MIN, f32::max);
        options.iter_mut().for_each(|it| it.1 = libm::expf(it.1 - most));
        let total: f32 = options.iter().map(|it| it.1).sum();
        options.iter_mut().for_each(|it| it.1 /= total);
        let mut ticket: f32 = whim.random();
        let drawn = options.iter().position(|it| {
            ticket -= it.1;
            ticket < 0.0
        });
        // Rounding may leave a sliver of the ticket.
        let drawn = drawn.or(options.len().checked_sub(1))?;
        if options.len() > 1 {
            self.picks.push(Pick { taken: options[drawn].0, options });
        }
        Some(drawn)
    }
}
