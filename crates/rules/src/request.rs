//! What a caller tells the compiler, and what it can learn of a book.

use std::sync::Arc;

use serde::Serialize;

use crate::Source;
use crate::program::Owner;

/// Finds the books that `extends` and `use` name.
pub trait Library {
    /// The book that `from` calls `name`, or why there is none. One book always has the same
    /// [`Source::name`], and different books have different ones.
    fn find(&self, name: &str, from: &Source) -> Result<Arc<Source>, String>;
}

/// What a book is compiled for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// New values for parameters, as text. The last for a name wins.
    pub settings: Vec<(String, String)>,
    /// The things in the scenario.
    pub names: Names,
    /// Expressions to compile as routines. They see `unit`, `target` and `side`, and change nothing.
    pub expressions: Vec<Arc<Source>>,
}

/// The display names of a scenario's things. A thing's index is its id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Names {
    pub sides: Vec<String>,
    pub commands: Vec<String>,
    pub units: Vec<String>,
    pub terrain: Vec<String>,
}

impl Names {
    /// The names of one kind of thing.
    pub fn of(&self, owner: Owner) -> &[String] {
        match owner {
            Owner::Game => &[],
            Owner::Side => &self.sides,
            Owner::Command => &self.commands,
            Owner::Unit => &self.units,
            Owner::Terrain => &self.terrain,
        }
    }
}

/// A `param` or `assume` declaration.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    /// Its name in the book.
    pub name: String,
    /// What it means, or the reason for assuming it.
    pub description: String,
    /// The book's source does not settle it.
    pub assumed: bool,
    /// Its value after every amendment, as text that a setting could give.
    pub default: String,
    /// The values that it may take.
    pub domain: Domain,
}

/// The values that a parameter may take. Ranges include both ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Domain {
    Whole {
        low: i64,
        high: i64,
    },
    Number {
        low: f64,
        high: f64,
    },
    /// In the book's unit of distance, which a setting may leave out.
    Distance {
        low: f64,
        high: f64,
    },
    Flag,
    Words {
        words: Vec<String>,
    },
    /// Any dice expression, such as `2d6 + 1`.
    Dice,
}

/// An `example` or `question`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TrialInfo {
    /// Its title.
    pub name: String,
    /// It is an example and not a question.
    pub is_example: bool,
    /// It has no `given` lines, so it is played on the scenario.
    pub on_scenario: bool,
    /// The name of its file.
    pub file: String,
    /// Its first line.
    pub line: u32,
}
