//! Players that learn any game from its rule book. `docs/ai.md` describes how they think.

mod expert;
pub mod instinct;
mod lattice;
mod lore;
mod players;
mod profile;
mod random;
mod spectator;
mod tactics;
mod temperament;
mod weights;

use std::sync::Arc;

pub use lore::Lore;
pub use profile::{Level, Profile, Style};
use sandtable_resolver::{Fault, Game, Outcome, SeededDice, Setup, Stop};
pub use spectator::{Spectator, Weighed};
pub use temperament::Temperament;
pub use weights::Weights;

use crate::expert::Expert;
use crate::instinct::{Lesson, Network};
use crate::players::Players;

/// Two players and a game. Keep one for many games: its caches make later ones faster, and change none.
pub struct Match<'s> {
    game: Game<'s>,
    dice: SeededDice,
    players: Players<'s>,
    expert: Option<Box<Expert<'s>>>,
}

impl<'s> Match<'s> {
    /// Seats the players. The lore must be that of this set-up.
    pub fn new(setup: &'s Setup, lore: &'s Lore, profiles: [Profile; 2]) -> Self {
        Self {
            game: Game::new(setup),
            dice: SeededDice::new(setup),
            players: Players::new(setup, lore, profiles),
            expert: Expert::new(setup, lore, profiles),
        }
    }

    /// Has a side play with other weights than the fitted ones, in order to fit better.
    pub fn set_weights(&mut self, side: usize, weights: Weights) {
        self.players.sides[side].weights = weights;
    }

    /// Has a side play with another instinct than the trained one, if it plays with any, in order to train better.
    pub fn set_instinct(&mut self, side: usize, network: &Arc<Network>) {
        self.players.sides[side].instinct.iter_mut().for_each(|it| *it = Arc::clone(network));
    }

    /// A side's notes. While it has any, it practises: it takes chances, and adds to them.
    pub fn lesson(&mut self, side: usize) -> &mut Option<Lesson> {
        &mut self.players.sides[side].lesson
    }

    /// The game last played.
    pub fn game(&mut self) -> &mut Game<'s> {
        &mut self.game
    }

    /// Plays one game. It depends on nothing but the set-up, the profiles, the seed and the number.
    pub fn play(&mut self, seed: u64, number: u64, spectator: &mut impl Spectator) -> Result<Outcome, Fault> {
        let Self { game, dice, players, expert } = self;
        game.load(game.setup().opening());
        dice.begin_game(seed, number);
        players.begin_game(seed, number);
        expert.iter_mut().for_each(|expert| expert.begin_game());
        let mut turn_reported = 0;
        loop {
            match players.advance(game, dice, spectator)? {
                Stop::Menu(prompt) => {
                    let order = match expert {
                        Some(expert) => expert.decide(game, players, &prompt, spectator)?,
                        None => players.decide(game, &prompt, spectator)?,
                    };
                    players.give(game, &prompt, order, spectator)?;
                }
                Stop::Choice(question) => players.answer(game, question, spectator)?,
                Stop::Over(outcome) if turn_reported == game.state().turn() => return Ok(outcome),
                Stop::Over(outcome) => return spectator.turn_ended(game).map(|()| outcome),
                Stop::TurnEnded => {
                    turn_reported = game.state().turn();
                    spectator.turn_ended(game)?;
                }
                Stop::Paused => {}
                Stop::Yielded(_) => {
                    return Err(Fault::new(&game.setup().program, game.state().pc(), "this is not a game"));
                }
            }
        }
    }
}
