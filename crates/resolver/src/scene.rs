//! What a scenario puts on the table, as plain data. Things are numbered by their place in these lists.

use sandtable_rules::program::Routine;
use sandtable_table::{PieceSet, Shape, Spot, Surface, Vec2};

/// The ground, the forces and the length of a game.
#[derive(Clone, Debug)]
pub struct Scene {
    /// How the table is measured, if there is one.
    pub surface: Surface,
    /// The table's width and depth.
    pub size: Vec2,
    /// The terrain features.
    pub terrain: Vec<Terrain>,
    /// The two sides.
    pub sides: [Side; 2],
    /// The commands of both sides.
    pub commands: Vec<Command>,
    /// The roster of both sides.
    pub units: Vec<Unit>,
    /// The last turn.
    pub turn_limit: u32,
}

/// A terrain feature or structure.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Its name on maps and in replays.
    pub name: String,
    /// The index of its kind in the program.
    pub kind: u16,
    /// Its outline.
    pub shape: Shape,
    /// How many figures a side it holds, if it is a place.
    pub capacity: Option<u32>,
    /// The places that it joins, if it is a portal; `None` is open ground.
    pub joins: Option<[Option<usize>; 2]>,
    /// The starting value of each terrain field.
    pub values: Vec<i64>,
}

/// One of the two sides.
#[derive(Clone, Debug, Default)]
pub struct Side {
    /// Its name in reports.
    pub name: String,
    /// The starting value of each side field.
    pub values: Vec<i64>,
    /// The plan that its player follows. The resolver itself never reads it.
    pub plan: Vec<Directive>,
}

/// A group of units under one commander.
#[derive(Clone, Debug)]
pub struct Command {
    /// Its name in reports.
    pub name: String,
    /// Its side.
    pub side: usize,
    /// The starting value of each command field.
    pub values: Vec<i64>,
}

/// A unit of the roster.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Its name, which also keys its dice.
    pub name: String,
    /// Its side.
    pub side: usize,
    /// Its command.
    pub command: usize,
    /// The index of its troop type in the program.
    pub troop: u16,
    /// How many figures it starts with: at least one.
    pub figures: u32,
    /// How many men a figure stands for.
    pub men_per_figure: f64,
    /// The width and depth of its footprint.
    pub size: Vec2,
    /// Where it starts, or comes on.
    pub spot: Spot,
    /// If its spot is taken at the start, the nearest free ground will do.
    pub roughly: bool,
    /// The way it faces, as a unit vector.
    pub facing: Vec2,
    /// When it comes on.
    pub arrival: Arrival,
    /// The starting value of each unit field.
    pub values: Vec<i64>,
}

/// When a unit comes into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It is deployed at the start.
    Deployed,
    /// At the start of this turn, or the first after it with room near its spot.
    Turn(u32),
    /// When the rules call it up.
    Called,
}

/// One line of a plan.
#[derive(Clone, Debug)]
pub struct Directive {
    /// The units of the roster that it is for. Their parties follow it too.
    pub units: PieceSet,
    /// A condition on the unit. An aim that says where to be stays in force once this has held.
    pub when: Option<Routine>,
    /// What they are to do.
    pub aim: Aim,
}

/// What a line of a plan asks for. Of the aims that say where to be, the last in force counts.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// Go to this feature and stay there.
    Hold(usize),
    /// Go by way of this feature, and then fight on freely.
    Attack(usize),
    /// Do not move.
    Stay,
    /// Make for the nearest enemy, whatever the risk.
    Rush,
    /// Move as the player sees fit: the end of an earlier aim.
    Free,
    /// Aim at enemies for which this holds, where there are any.
    Prefer(Routine),
    /// Take this action whenever it is legal.
    Do(u16),
    /// Never take this action.
    Never(u16),
}
