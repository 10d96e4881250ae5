//! What happened within games.

use sandtable_rules::program::MarkKind;
use serde::Serialize;

use crate::Estimate;

/// What happened within games, turn by turn and unit by unit.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Play {
    /// Each side's strength at the end of each turn, from turn 0. A finished game keeps its last value.
    pub strength_by_turn: [Vec<Band>; 2],
    /// How long the result stays open.
    pub suspense: Suspense,
    /// What giving the first order is worth. `None` if one side nearly always gives it.
    pub first_move: Option<FirstMove>,
    /// The kinds of loss, starting with `killed`.
    pub loss_kinds: Vec<String>,
    /// Each unit of the roster, with its parties.
    pub units: Vec<UnitFate>,
    /// Each command.
    pub commands: Vec<CommandFate>,
    /// Where units go and fall, if there is a table.
    pub heat: Option<HeatMaps>,
    /// Every rule, action and note of the book, used or not.
    pub rules: Vec<RuleUse>,
}

impl Play {
    /// The rules, actions and notes that no game used.
    pub fn never_used(&self) -> impl Iterator<Item = &RuleUse> {
        self.rules.iter().filter(|rule| rule.uses == 0)
    }
}

/// The share of its starting strength that a side has left at the end of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[expect(missing_docs, reason = "percentiles over the games")]
pub struct Band {
    pub p5: f64,
    pub p25: f64,
    pub median: f64,
    pub p75: f64,
    pub p95: f64,
}

/// How long the result stays open. A position is judged by how the games that stood like it at that
/// turn, in strength or in score, went on to end.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Suspense {
    /// At the end of each turn from turn 0, the share of games that are over or stand where one side
    /// goes on to win nine times in ten.
    pub decided_by: Vec<f64>,
    /// The first turn by which half of the games are decided. 0 means before a die is rolled.
    pub usually_decided: Option<u32>,
    /// Half the length of the median game.
    pub half_time: u32,
    /// Of the games still on at half time and later won, the share won by the side then behind.
    pub comebacks: Option<Estimate>,
}

/// What giving the first order of the game is worth.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FirstMove {
    /// The games in which each side gave it.
    pub games: [u64; 2],
    /// How much a side's share of the results rises when it does.
    pub worth: Estimate,
}

/// What becomes of a unit. Amounts are means for a game.
#[derive(Clone, Debug, Default, Serialize)]
pub struct UnitFate {
    /// Its name.
    pub name: String,
    /// Its side.
    pub side: usize,
    /// Its command's name.
    pub command: String,
    /// Its troop type.
    pub troop: String,
    /// The figures that it starts with.
    pub figures: u32,
    /// How many men a figure stands for.
    pub men_per_figure: f64,
    /// The share of games that it ends with a figure left.
    pub survived: Estimate,
    /// Figures left at the end.
    pub figures_left: f64,
    /// Figures lost, by each of [`Play::loss_kinds`].
    pub lost: Vec<f64>,
    /// Strength lost.
    pub strength_lost: f64,
    /// Enemy figures removed by its own actions and rules, including any that later came back.
    pub inflicted: f64,
    /// The share of its turns in play in which it had no order, did not move and did not fight.
    pub idle: f64,
    /// The share of games in which it neither attacked, was attacked nor touched an enemy.
    pub never_fought: f64,
    /// The share of games in which it was told to move three turns running and got nowhere.
    pub stuck: f64,
}

/// How much a command has to do, which is how much its player has to do.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CommandFate {
    /// Its name.
    pub name: String,
    /// Its side.
    pub side: usize,
    /// The share of its turns in play in which all its units were idle.
    pub idle: f64,
    /// The share of games in which none of its units fought.
    pub never_fought: f64,
}

/// Grids of square cells laid over the table, row by row from its origin: the point `(x, y)` is in cell
/// `floor(y / cell) * columns + floor(x / cell)`. Amounts are means for a game.
#[derive(Clone, Debug, Default, Serialize)]
pub struct HeatMaps {
    /// Cells across.
    pub columns: usize,
    /// Cells deep.
    pub rows: usize,
    /// The side of a cell, in the book's unit of distance.
    pub cell: f32,
    /// How often a unit of each side ends a turn with its centre in each cell.
    pub presence: [Vec<f64>; 2],
    /// The strength that each side loses in each cell.
    pub losses: [Vec<f64>; 2],
}

/// How much a rule, action or note is used.
#[derive(Clone, Debug, Serialize)]
pub struct RuleUse {
    /// What it is.
    pub kind: MarkKind,
    /// Its name, or a note's text.
    pub name: String,
    /// The file that declares it.
    pub file: String,
    /// The line that declares it.
    pub line: u32,
    /// Its uses in all games.
    pub uses: u64,
    /// Its mean uses in a game.
    pub per_game: f64,
    /// The share of games that used it at all.
    pub games: f64,
}

/// A game worth replaying.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Notable {
    /// Why it was picked.
    pub kind: NotableKind,
    /// The same in words: `A typical British win`.
    pub title: String,
    /// Its number.
    pub game: u64,
}

/// Why a game was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NotableKind {
    /// It has the median margin of this side's wins.
    TypicalWin(usize),
    /// It has the smallest margin.
    Closest,
    /// It has the largest margin.
    MostExtreme,
}
