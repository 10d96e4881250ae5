//! Why there are no exact odds.

use sandtable_resolver::Fault;
use sandtable_rules::Problems;

/// Why there are no exact odds.
#[derive(Debug, thiserror::Error)]
pub enum OddsError {
    /// The situation is sound, and can be sampled instead.
    #[error("this is too large for exact odds: {0}")]
    TooLarge(Excess),
    /// Play can get into a loop that has no way out.
    #[error("these rules can go round a loop for ever, so there are no odds to give")]
    Endless,
    /// The rules stop with an error after some run of dice.
    #[error(transparent)]
    Play(#[from] Fault),
    /// The roll or procedure that was asked about does not compile.
    #[error(transparent)]
    Rules(#[from] Problems),
}

/// What there is too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Excess {
    #[error("play can reach too many different states")]
    States,
    #[error("play can go on for too long")]
    Length,
    #[error("the players can move their units anywhere on a table")]
    Movement,
}
