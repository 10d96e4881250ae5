//! The rule language: parser, checker and compiler. `docs/language.md` describes the language.

mod book;
mod fraction;
mod problem;
pub mod program;
mod request;
mod spelling;

pub use book::{Book, parse_distance};
pub use fraction::Fraction;
pub use problem::{Excerpt, Problem, Problems};
pub use program::{Program, Source};
pub use request::{Domain, Library, Names, Parameter, Request, TrialInfo};
pub use spelling::{identifier, nearest_spelling};
