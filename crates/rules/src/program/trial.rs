//! The scene of an example or a question, which takes the place of a scenario.

use super::{Reg, Type};
use crate::Fraction;

/// What an `example` or `question` sets up. Its statements are the program's entry, and end at a `Yield`.
/// A failed `expect` is a `Fail`. Givens are numbered in order, units and terrain apart.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// Its title.
    pub name: String,
    /// The units. With no givens at all, the trial is played on the scenario.
    pub units: Vec<GivenUnit>,
    /// The terrain features.
    pub terrain: Vec<GivenTerrain>,
    /// An example's die faces, in order.
    pub dice: Vec<i64>,
    /// The answers to choices, in order.
    pub choices: Vec<i64>,
    /// An example's orders, in order.
    pub orders: Vec<GivenOrder>,
    /// How an example must end the game, if it does.
    pub ending: Option<GivenEnding>,
    /// Whether it looks through any group of units, sides or terrain.
    pub reads_things: bool,
    /// A question's `report` lines. Each register holds its value at the `Yield`, or zero if not reached.
    pub reports: Vec<(String, Reg, Type)>,
}

/// One of an example's `orders`.
#[derive(Clone, Debug)]
pub struct GivenOrder {
    /// The order as written.
    pub text: String,
    /// The index of its action.
    pub action: u16,
    /// The given unit that acts.
    pub unit: u16,
    /// The given unit or terrain that it acts on.
    pub target: Option<u16>,
}

/// An example's `ends` line.
#[derive(Clone, Copy, Debug)]
pub enum GivenEnding {
    /// The side with this index wins.
    WonBy(usize),
    /// Neither side does.
    Drawn,
}

/// `given NAME = TROOP …`
#[derive(Clone, Debug)]
pub struct GivenUnit {
    /// Its name in the trial.
    pub name: String,
    /// The index of its troop type.
    pub troop: u16,
    /// Whether it belongs to the second side.
    pub enemy: bool,
    /// Its figures.
    pub figures: u32,
    /// The starting value of each unit field.
    pub values: Vec<i64>,
    /// Its gap from the first unit.
    pub gap: Option<Fraction>,
    /// Where it stands, seen from the first unit: an index into [`ASPECTS`](super::ASPECTS).
    pub aspect: usize,
    /// The given terrain that it is `in`.
    pub inside: Option<u16>,
    /// The given portal that it is `at`.
    pub post: Option<u16>,
}

/// `given NAME = terrain KIND …`
#[derive(Clone, Debug)]
pub struct GivenTerrain {
    /// Its name in the trial.
    pub name: String,
    /// The index of its kind.
    pub kind: u16,
    /// The starting value of each terrain field.
    pub values: Vec<i64>,
    /// How far ahead of the first unit it lies across the way.
    pub gap: Option<Fraction>,
    /// For a portal, the given places that it joins; `None` is open ground.
    pub joins: Option<[Option<u16>; 2]>,
}
