//! Bounds on what a book may ask for, far above real use. `docs/language.md` lists them.

use crate::fault::{At, Fault};

/// Bytes in one file.
pub const FILE_BYTES: usize = 1 << 20;
/// Files in one book.
pub const FILES: usize = 64;
/// Brackets and blocks inside one another.
pub const NESTING: usize = 40;
/// Operators in one expression.
pub const OPERATORS: usize = 500;
/// Expressions and statements inside one another, counting those of the rules that they call.
pub const DEPTH: usize = 200;
/// Troop types, kinds of terrain, fields, words, actions, parameters: each of these.
pub const DECLARATIONS: usize = 1000;
/// Expressions and statements in a program once every rule is written out where it is called.
pub const STEPS: usize = 500_000;
/// Instructions, registers, or entries in any one table of a program, so that all fit a `u16`.
pub const PROGRAM: usize = 60_000;
/// Faces on a die.
pub const FACES: i64 = 1000;
/// Figures in a unit or a place.
pub const FIGURES: i64 = 10_000;
/// Parties that one unit has away.
pub const PARTIES: i64 = 100;
/// Units, or terrain features, in an example or question.
pub const GIVENS: usize = 32;

/// The fault of going past [`DEPTH`].
pub fn too_deep(at: At) -> Fault {
    at.fault(format!("this is nested more than {DEPTH} deep, counting the rules that lead here"))
}
