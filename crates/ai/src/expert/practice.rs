//! Whole games that an expert plays before its first, to learn a [yardstick](super::yardstick).

use rand::RngExt;
use sandtable_resolver::Fault;

use super::playout::Sandbox;
use super::ways::WAYS;
use super::yardstick::{Record, Signs, Yardstick};
use crate::tactics::share_of_points;

const PRACTICE_GAMES: u64 = 800;

impl Sandbox<'_> {
    /// Learns a yardstick. A game that faults teaches nothing.
    pub fn practise(&mut self) -> Yardstick {
        Yardstick::fit(
            &(0..PRACTICE_GAMES).filter_map(|seed| self.practice_game(seed).ok()).collect::<Vec<_>>(),
        )
    }

    /// One side plays in random ways for the first few turns. Otherwise the yardstick would know nothing of
    /// the positions that a search is drawn to, such as an army that is whole because it has kept away.
    fn practice_game(&mut self, seed: u64) -> Result<Record, Fault> {
        let (setup, side) = (self.game.setup(), seed as usize % 2);
        self.game.load(setup.opening());
        self.dice.begin_playout(seed);
        self.players.begin_game(seed, 0);
        let whim = &mut self.players.sides[side].whim;
        let (common, turns) =
            (whim.random_range(0..WAYS.len()), whim.random_range(0..setup.scene.turn_limit));
        let way = |_| if whim.random() { common } else { whim.random_range(0..WAYS.len()) };
        let briefs: Vec<_> = (0..setup.slots()).map(way).map(|way| WAYS[way].brief).collect();
        self.players.sides[side].brief(briefs.into_iter());
        let mut signs = Vec::new();
        loop {
            if signs.len() == turns as usize {
                self.players.sides[side].brief(std::iter::empty());
            }
            match self.finish_turn(0)? {
                Some(result) => return Ok(Record { signs, result: result.into() }),
                None => signs.push(self.signs()?),
            }
        }
    }

    /// What a yardstick goes by, in the position reached.
    pub fn signs(&mut self) -> Result<Signs, Fault> {
        let (setup, primer) = (self.game.setup(), self.players.desk.memory.primer());
        let (in_play, mut troops, mut at_hand) = (self.game.state().in_play(), 0.0, 0.0);
        for slot in (in_play | self.game.state().waiting()).iter() {
            let worth = [1.0, -1.0][setup.side(slot)] * self.game.strength(slot)? as f32 * primer.price(slot);
            troops += worth;
            if in_play.contains(slot) {
                let pace = self.players.desk.situation.views[slot].traits.pace;
                let near = primer.prize_at_hand(slot, self.game.state().board().centre(slot), pace);
                at_hand += worth * primer.prize_under(slot, self.game.ground_of(slot)).max(near);
            }
        }
        Ok(Signs::new(1.0, share_of_points(&mut self.game, 0)?.into(), troops.into(), at_hand.into()))
    }
}
