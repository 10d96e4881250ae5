//! One side's playouts, and what it has learnt from them.

use rand::Rng;
use sandtable_resolver::{Fault, Game, LegalOrder};

use super::beliefs::Beliefs;
use super::budget::{Budget, Search};
use super::luck::Luck;
use super::playout::{Sandbox, Trial};
use super::race::Race;
use crate::players::Players;

/// How many candidates are played on the same dice.
const ROUND: u32 = 6;
/// For how many turns ways are played out, this one included.
const HORIZON: u32 = 3;
/// A single order tells soon, so it is played out only to the end of the turn. But with fewer than this share
/// of the units yet to act, the enemy's answer will come in the next.
const LATE_IN_A_TURN: f32 = 0.4;

pub struct Study {
    pub budget: Budget,
    pub beliefs: Beliefs,
    /// By slot: the way that seems best.
    pub ways: Vec<usize>,
    /// In the playouts of ways, and in the shorter ones of races.
    luck: [Luck; 2],
}

impl Study {
    pub fn new(slots: usize) -> Self {
        Self {
            budget: Budget::default(),
            beliefs: Beliefs::new(slots),
            ways: vec![0; slots],
            luck: Default::default(),
        }
    }

    /// Plays out a position in which the side is at a menu, and gives each slot the way that seems best.
    pub fn search<'s>(
        &mut self,
        sandbox: &mut Sandbox<'s>,
        game: &mut Game<'s>,
        players: &mut Players<'s>,
        side: usize,
        Search { playouts, recall }: Search,
    ) -> Result<(), Fault> {
        let (Self { beliefs, ways, luck: [luck, _], .. }, player) = (self, &mut players.sides[side]);
        player.take_stock(game, &mut players.desk)?;
        beliefs.move_on(game.state().in_play() & game.setup().side_slots(side), recall);
        luck.move_on();
        ways.fill(0);
        let mut seed = 0;
        for playout in 0..playouts {
            if playout % ROUND == 0 {
                seed = player.whim.next_u64();
                beliefs.change_dice();
                beliefs.best(ways);
            } else {
                beliefs.promising(ways, &mut player.whim);
            }
            let result = sandbox.play_out(game, player, Trial { ways, first: None, turns: HORIZON, seed })?;
            beliefs.learn(ways, luck.discount(result, &sandbox.dice));
        }
        beliefs.best(ways);
        Ok(())
    }

    /// Races some orders that the side could give at the menu, for at most so many playouts.
    pub fn race<'s>(
        &mut self,
        sandbox: &mut Sandbox<'s>,
        game: &Game<'s>,
        players: &mut Players<'s>,
        side: usize,
        orders: &[Option<LegalOrder>],
        most: u32,
    ) -> Result<Race, Fault> {
        let (Self { budget, ways, luck: [_, luck], .. }, player) = (self, &mut players.sides[side]);
        let units = game.state().in_play();
        let yet_to_act = units.iter().filter(|&it| players.desk.situation.views[it].is_yet_to_act()).count();
        let turns = if (yet_to_act as f32) < LATE_IN_A_TURN * units.len() as f32 { 2 } else { 1 };
        luck.move_on();
        let (mut race, mut spent) = (Race::new(orders.len()), 0);
        while let Some(playouts) = race.next_round().filter(|playouts| spent + playouts <= most) {
            let seed = player.whim.next_u64();
            race.run(|index| {
                let trial = Trial { ways, first: Some(&orders[index]), turns, seed };
                sandbox.play_out(game, player, trial).map(|result| luck.discount(result, &sandbox.dice))
            })?;
            spent += playouts;
        }
        budget.spend_on_a_race(spent);
        Ok(race)
    }
}
