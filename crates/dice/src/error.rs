//! The limits on a roll, and what goes wrong.

/// The most dice in one throw, on either side.
pub const MAX_DICE: i64 = 1000;
/// The largest face, above or below zero.
pub const MAX_FACE: i64 = 1_000_000;

/// Why a roll cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum DiceError {
    #[error("a roll takes at most {MAX_DICE} dice, and this one has {count}")]
    TooManyDice { count: i64 },
    #[error("this roll has too many combinations to work out; use fewer dice, or dice with smaller faces")]
    TooComplex,
    #[error("{die} needs at least one face, and its faces must be from -{MAX_FACE} to {MAX_FACE}")]
    BadFaces { die: String },
    #[error("every face of {die} explodes, so the roll would never end")]
    Endless { die: String },
    #[error("the dice ran out: another {die} is needed")]
    RanOut { die: String },
    #[error("{face} is not a face of {die}")]
    NotAFace { face: i64, die: String },
}
