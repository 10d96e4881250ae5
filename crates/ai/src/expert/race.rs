//! Finds the best of a few orders. All are played out on the same dice, round after round, and those that
//! fall behind drop out.

use super::EVIDENCE;

/// Nobody drops out before this many rounds.
const FIRST_ROUNDS: f32 = 4.0;
/// In standard errors: how far behind the leader an order drops out, and how far ahead the last rival ends the race.
const BEHIND: f32 = 1.2;
const CERTAIN: f32 = 3.0;
/// A lead that is known as closely as this needs no more playouts.
const CLOSE_ENOUGH: f32 = 0.002;
/// A smaller lead is rounding.
const LEAST_LEAD: f32 = 1e-5;

/// An order other than the veteran's, with the sums of its leads over that and of their squares.
#[derive(Clone, Copy)]
struct Rival {
    index: usize,
    sum: f32,
    squares: f32,
}

/// A race between orders, of which the first is the veteran's.
pub struct Race {
    rivals: Vec<Rival>,
    rounds: f32,
    error: f32,
}

impl Race {
    pub fn new(orders: usize) -> Self {
        let rivals = (1..orders).map(|index| Rival { index, sum: 0.0, squares: 0.0 }).collect();
        Self { rivals, rounds: 0.0, error: f32::INFINITY }
    }

    /// How many playouts the next round takes, if there is any need of one.
    pub fn next_round(&self) -> Option<u32> {
        let is_won = matches!(self.rivals[..], [last] if self.lead(last) > CERTAIN * self.error);
        (!self.rivals.is_empty() && !is_won && self.error > CLOSE_ENOUGH)
            .then_some(self.rivals.len() as u32 + 1)
    }

    /// Plays a round, given a way to play out an order.
    pub fn run<E>(&mut self, mut play_out: impl FnMut(usize) -> Result<f32, E>) -> Result<(), E> {
        let usual = play_out(0)?;
        for rival in &mut self.rivals {
            let lead = play_out(rival.index)? - usual;
            (rival.sum, rival.squares) = (rival.sum + lead, rival.squares + lead * lead);
        }
        self.rounds += 1.0;
        if self.rounds >= FIRST_ROUNDS {
            let rounds = self.rounds;
            let spread: f32 =
                self.rivals.iter().map(|it| (it.squares - it.sum * it.sum / rounds).max(0.0)).sum();
            self.error = (spread / (self.rivals.len() as f32 * (rounds - 1.0) * rounds)).sqrt();
            let least = self.leader().map_or(0.0, |(_, lead, _)| lead.max(0.0)) - BEHIND * self.error;
            self.rivals.retain(|it| it.sum / rounds >= least);
        }
        Ok(())
    }

    /// The order that is clearly better than the veteran's, if any is: its index, its lead, and the error of that.
    pub fn winner(&self) -> Option<(usize, f32, f32)> {
        self.leader().filter(|&(_, lead, error)| lead > EVIDENCE * error + LEAST_LEAD)
    }

    fn leader(&self) -> Option<(usize, f32, f32)> {
        let best = self.rivals.iter().max_by(|a, b| a.sum.total_cmp(&b.sum))?;
        Some((best.index, self.lead(*best), self.error))
    }

    fn lead(&self, rival: Rival) -> f32 {
        rival.sum / self.rounds.max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// The winner among orders of these worths, and the playouts that it took to find.
    fn race(worths: &[f32], noise: f32) -> (Option<usize>, u32) {
        let (mut race, mut chance, mut spent) = (Race::new(worths.len()), Pcg64Mcg::new(1), 0);
        while let Some(playouts) = race.next_round().filter(|_| spent < 1000) {
            let luck = chance.random_range(-5.0..5.0);
            race.run(|index| Ok::<_, ()>(luck + worths[index] + noise * chance.random_range(-1.0..1.0)))
                .unwrap();
            spent += playouts;
        }
        (race.winner().map(|(index, ..)| index), spent)
    }

    #[test]
    fn a_clearly_better_order_wins_early() {
        let (winner, spent) = race(&[0.0, -0.2, 0.3, 0.0], 0.2);
        assert!(winner == Some(2) && spent < 100, "{winner:?} after {spent}");
    }

    #[test]
    fn the_veterans_order_stands_against_worse_ones_and_equal_ones() {
        assert_eq!(race(&[0.0, -0.2, -0.3], 0.2).0, None);
        assert_eq!(race(&[0.0, 0.0], 0.0), (None, 8));
    }
}
