//! Players that learn any game from its rule book.

mod profile;
mod spectator;

pub use profile::{Level, Profile, Style};
use sandtable_resolver::{Fault, Game, Outcome, SeededDice, Setup, Stop};
pub use spectator::{Spectator, Weighed};

/// What the players have learnt of a set-up.
pub struct Lore;

impl Lore {
    /// Nothing learnt yet.
    pub fn new(_setup: &Setup) -> Self {
        Self
    }
}

/// Two players and a game.
pub struct Match<'s> {
    game: Game<'s>,
    dice: SeededDice,
}

impl<'s> Match<'s> {
    /// Seats the players.
    pub fn new(setup: &'s Setup, _lore: &'s Lore, _profiles: [Profile; 2]) -> Self {
        Self { game: Game::new(setup), dice: SeededDice::new(setup) }
    }

    /// The game last played.
    pub fn game(&mut self) -> &mut Game<'s> {
        &mut self.game
    }

    /// Plays one game.
    pub fn play(&mut self, seed: u64, number: u64, spectator: &mut impl Spectator) -> Result<Outcome, Fault> {
        self.game.load(self.game.setup().opening());
        self.dice.begin_game(seed, number);
        loop {
            match self.game.advance(&mut self.dice, spectator)? {
                Stop::Menu(_) => self.game.pass(),
                Stop::Choice(_) => self.game.answer(self.game.options()[0], spectator)?,
                Stop::Over(outcome) => return spectator.turn_ended(&mut self.game).map(|()| outcome),
                _ => spectator.turn_ended(&mut self.game)?,
            }
        }
    }
}
