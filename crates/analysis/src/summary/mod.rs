//! All that a report says of a run, as plain data.
//!
//! Arrays of two are by side. Rates and shares run from 0 to 1. *Strength* is what the book counts
//! losses in: see [`Summary::losses_in`].

mod doubt;
mod play;

pub use doubt::{AiCheck, Assumption, Finding, NoviceRun, RecordTest, Verdict};
pub use play::{
    Band, CommandFate, FirstMove, HeatMaps, Notable, NotableKind, Play, RuleUse, Suspense, UnitFate,
};
pub use sandtable_stats::{Bin, Distribution};
use serde::Serialize;

use crate::Estimate;

/// The win rates, with a draw as half, between which a scenario counts as balanced.
pub const BALANCED: [f64; 2] = [0.45, 0.55];

/// What many games of one scenario came to.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    /// The scenario's title.
    pub title: String,
    /// How many games were played.
    pub games: u64,
    /// The run was interrupted, or is one shard of several: this many games make the whole.
    pub partial_of: Option<u64>,
    /// The seed of the dice.
    pub seed: u64,
    /// Units of the roster in play at the start of a turn, summed over every turn of every game.
    pub unit_turns: u64,
    /// The findings in plain words.
    pub verdict: Verdict,

    /// Each side's results.
    pub sides: [SideSummary; 2],
    /// Games that the rules called a draw.
    pub draws: Share,
    /// Games that ran out of turns undecided.
    pub unfinished: Share,
    /// The first side's wins, with draws and unfinished games as half. Compare with [`BALANCED`].
    pub balance: Estimate,
    /// The side whose share of the results is clearly above a half, if either's is.
    pub favoured: Option<usize>,
    /// How games ended, commonest first.
    pub endings: Vec<Ending>,

    /// What strength counts, in the plural: `figures`, unless the book has its own measure.
    pub losses_in: String,
    /// Some figure stands for more or less than one man, so that losses in men are worth showing.
    pub scaled: bool,
    /// The first side's losses for each of the second's.
    pub casualty_ratio: CasualtyRatio,
    /// How long games last.
    pub length: Length,
    /// The first side's share of its strength left at the end less the second's, in points from -100 to 100.
    pub margin: Distribution,
    /// Games that were drawn, or whose margin was within [`Summary::CLOSE_MARGIN`].
    pub close: Share,
    /// The first side's score less the second's, if the book keeps a score.
    pub score_lead: Option<Distribution>,
    /// The author's own measures.
    pub measures: Vec<Measure>,
    /// Games worth replaying.
    pub notable: Vec<Notable>,

    /// What happened within games. Only a run that watched them has it, as every run with a report does.
    pub play: Option<Play>,
    /// What the book's source does not settle.
    pub assumptions: Vec<Assumption>,
    /// Whether the verdict survives weaker play.
    pub ai_check: Option<AiCheck>,
    /// Whether a club's own results fit.
    pub record: Option<RecordTest>,
}

impl Summary {
    /// The margin, in points, up to which a game counts as close.
    pub const CLOSE_MARGIN: f64 = 15.0;
}

/// A number of games, and their share of all with its Wilson interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Share {
    /// How many games.
    pub games: u64,
    /// Their share.
    pub rate: Estimate,
}

/// One side's results.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SideSummary {
    /// Its name in files and options: `british`.
    pub name: String,
    /// Its name in sentences and charts: `British`.
    pub label: String,
    /// Its AI player, as `--ai` would name it.
    pub player: String,
    /// The games that it won.
    pub wins: Share,
    /// Its losses in strength, which is figures unless the book says otherwise.
    pub strength: Losses,
    /// Its losses in men.
    pub men: Losses,
    /// Its final score, if the book keeps one.
    pub score: Option<Distribution>,
}

/// What a side loses in a game, by one way of counting.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Losses {
    /// What it had to lose, reserves included.
    pub start: f64,
    /// What it lost.
    pub lost: Distribution,
    /// What it lost in the real battle.
    pub history: Option<History>,
}

/// A figure from the real battle, set among the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct History {
    /// The figure.
    pub value: f64,
    /// The percentage of games below it, with ties as half: from 0 to 100.
    pub percentile: f64,
}

/// One way in which games ended.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ending {
    /// The winner's name, `draw` or `unfinished`.
    pub outcome: String,
    /// The winner, if there was one.
    pub winner: Option<usize>,
    /// The book's reason.
    pub reason: String,
    /// How often.
    pub share: Share,
}

/// The first side's losses for each of the second's. A ratio is `None` when the second lost nothing.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CasualtyRatio {
    /// The ratio of total losses in strength.
    pub strength: Option<Estimate>,
    /// The ratio of total losses in men.
    pub men: Option<Estimate>,
    /// The ratio in men of single games, among those that have one.
    pub per_game: Option<Distribution>,
    /// Games in which the second side lost nothing.
    pub undefined_games: u64,
    /// The ratio in men of the real battle.
    pub history: Option<History>,
}

/// How long games last.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Length {
    /// Turns played.
    pub turns: Distribution,
    /// The share of games over by the end of each turn, from turn 0 to the longest game's last.
    pub over_by: Vec<f64>,
    /// The scenario's last turn.
    pub turn_limit: u32,
    /// Games that lasted to that turn.
    pub at_limit: Share,
    /// How long a turn takes at the table, if the scenario says.
    pub minutes_per_turn: Option<f64>,
}

/// One of the author's own measures.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Measure {
    /// Its name in the book.
    pub name: String,
    /// Its value at the end of a game.
    pub values: Distribution,
}
