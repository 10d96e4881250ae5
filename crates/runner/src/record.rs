//! What happened within many games, as integer totals. Arrays of two are by side.

use sandtable_resolver::{Setup, Verdict};
use sandtable_table::{Surface, Vec2};
use serde::{Deserialize, Serialize};

use crate::merge_fields;

/// Strength is counted in this many parts of one.
pub const STRENGTH_PARTS: f64 = 1000.0;
/// Turns after this are not recorded one by one.
pub const TURNS_RECORDED: usize = 200;

/// Games won by each side, and then games that neither won.
pub type Results = [u64; 3];

/// Where a verdict is counted in [`Results`].
pub(crate) fn result_index(verdict: Verdict) -> usize {
    if let Verdict::Win(side) = verdict { side } else { 2 }
}

/// What happened within many games. Lists may stop short where the rest would be zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Each unit of the roster, with its parties.
    pub units: Vec<UnitRecord>,
    /// Each command.
    pub commands: Vec<Activity>,
    /// The end of each turn, from turn 1.
    pub turns: Vec<TurnRecord>,
    /// The results of the games in which each side gave the first order.
    pub first_order: [Results; 2],
    /// Each of the program's tallies.
    pub tallies: Vec<TallyRecord>,
    /// Turns ended by a unit in each cell of the [`HeatGrid`].
    pub presence: [Vec<u64>; 2],
    /// Strength lost in each cell, in [`STRENGTH_PARTS`].
    pub losses: [Vec<u64>; 2],
}
merge_fields!(Record: units, commands, turns, first_order, tallies, presence, losses);

/// What became of one unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnitRecord {
    /// Games that it ended with a figure left.
    pub survived: u64,
    /// Figures left at the end.
    pub figures_left: u64,
    /// Figures lost, by each of the program's kinds of loss.
    pub lost: Vec<u64>,
    /// Strength left at the end, in [`STRENGTH_PARTS`].
    pub strength_left: u64,
    /// Enemy figures that it removed.
    pub inflicted: u64,
    /// Games in which it was told to move three turns running and got nowhere.
    pub stuck: u64,
    /// How much it had to do.
    pub activity: Activity,
}
merge_fields!(UnitRecord: survived, figures_left, lost, strength_left, inflicted, stuck, activity);

/// How much a unit or a command had to do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    /// Turns in play.
    pub turns: u64,
    /// Those in which it had no order, did not move and did not fight.
    pub idle_turns: u64,
    /// Games in which it attacked, was attacked or touched an enemy.
    pub fought: u64,
}
merge_fields!(Activity: turns, idle_turns, fought);

/// How games stood at the end of one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurnRecord {
    /// Games that went on, by the percentage of its strength that each side had left.
    pub going_on: [Vec<u64>; 2],
    /// Likewise the games that ended in this turn.
    pub ended: [Vec<u64>; 2],
    /// The later results of games that went on, by the first side's lead in strength, in rising bands.
    pub by_strength: Vec<Results>,
    /// Likewise by its lead in score.
    pub by_score: Vec<Results>,
}
merge_fields!(TurnRecord: going_on, ended, by_strength, by_score);

/// How much one rule, action or note was used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TallyRecord {
    /// Its uses.
    pub uses: u64,
    /// The games that used it.
    pub games: u64,
}
merge_fields!(TallyRecord: uses, games);

/// Square cells over the table, numbered row by row.
#[derive(Clone, Copy, Debug)]
pub struct HeatGrid {
    /// Cells across.
    pub columns: usize,
    /// Cells deep.
    pub rows: usize,
    /// The side of a cell.
    pub cell: f32,
}

impl HeatGrid {
    /// Cells along the table's longer side, at most.
    const CELLS: f32 = 64.0;

    /// The grid for a set-up, if it has a table.
    pub fn new(setup: &Setup) -> Option<Self> {
        let size = setup.scene.size;
        let cell = match setup.scene.surface {
            Surface::None => return None,
            Surface::Measured => size.max_element() / Self::CELLS,
            Surface::Squares | Surface::Hexes => (size.max_element() / Self::CELLS).ceil(),
        };
        let cells = (size / cell).ceil().max(Vec2::ONE);
        Some(Self { columns: cells.x as usize, rows: cells.y as usize, cell })
    }

    pub(crate) fn cell_of(&self, point: Vec2) -> usize {
        let at = point / self.cell;
        (at.y as usize).min(self.rows - 1) * self.columns + (at.x as usize).min(self.columns - 1)
    }
}
