//! The verdict, and the reasons to doubt it that the dice's intervals do not cover.

use serde::Serialize;

use crate::Estimate;

/// The findings, as sentences for a reader with no statistics.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Verdict {
    /// Who is favoured and by how much, in a few words.
    pub headline: String,
    /// The rates and how sure they are, losses, length and the checks.
    pub lines: Vec<String>,
    /// Signs that the games were not played as meant: stuck units, unfinished games.
    pub warnings: Vec<String>,
    /// What to look at next. Commands are between backticks.
    pub next: Vec<String>,
}

/// Something that the book's source does not settle.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Assumption {
    /// The parameter's name.
    pub name: String,
    /// Its value in this run.
    pub value: String,
    /// Why it has to be assumed.
    pub reason: String,
}

/// The same scenario with a novice on each side in turn.
#[derive(Clone, Debug, Serialize)]
pub struct AiCheck {
    /// Whether the same side is favoured throughout.
    pub finding: Finding,
    /// The runs. A side that a novice already plays has none.
    pub runs: Vec<NoviceRun>,
    /// The finding as a sentence, which also says that stronger play was not tried.
    pub sentence: String,
}

/// What becomes of the verdict under other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// It is clearly the same.
    Holds,
    /// It is clearly different.
    Changes,
    /// The games played cannot tell.
    Inconclusive,
}

/// Games with a novice on one side.
#[derive(Clone, Debug, Default, Serialize)]
pub struct NoviceRun {
    /// The novice's side.
    pub side: usize,
    /// How many games.
    pub games: u64,
    /// Each side's win rate.
    pub win_rate: [Estimate; 2],
    /// The first side's wins, with draws and unfinished games as half.
    pub balance: Estimate,
}

/// A club's own results, set against the simulated rate.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RecordTest {
    /// Each side's wins at the table.
    pub wins: [u64; 2],
    /// The first side's share of the simulated games that somebody won.
    pub expected: f64,
    /// The chance of a record at least this unlikely, if the simulation is right.
    pub p_value: f64,
    /// That chance is at least 5%.
    pub compatible: bool,
    /// The finding as a sentence.
    pub sentence: String,
}
