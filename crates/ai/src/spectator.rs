//! Watching a match: the game's events, and what the players had in mind.

use sandtable_resolver::{Fault, Game, Observer};

/// Watches a match and cannot change it.
pub trait Spectator: Observer {
    /// Whether it wants to hear what the players weighed, which is slow to put into words.
    const CURIOUS: bool = false;

    /// A turn is over, or the game has ended in the middle of one.
    #[inline]
    fn turn_ended(&mut self, _game: &mut Game<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// The options behind the next order or answer, with the one taken first.
    #[inline]
    fn weighed(&mut self, _side: usize, _options: &[Weighed]) {}
}

impl Spectator for () {}

/// An option that a player considered.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Weighed {
    /// What it was.
    pub option: String,
    /// What it seemed to gain, in hundredths of an army.
    pub worth: f32,
    /// Where that worth came from.
    pub why: String,
}

impl Weighed {
    /// The option from which the worth of the rest is reckoned.
    pub(crate) fn usual(option: String) -> Self {
        Self { option, worth: 0.0, why: "what the others are measured against".into() }
    }
}
