//! The rule language: parser, checker and compiler. `docs/language.md` describes the language.
//!
//! A [`Book`] goes through four stages. `syntax` parses each file; `outline` merges the files and applies
//! their amendments; `check` resolves names and types into a `model`; and `lower` turns that into a
//! [`Program`] for one choice of parameters. Nothing here reads a file: a [`Library`] does.

mod book;
mod check;
mod fault;
mod fraction;
mod glossary;
mod limits;
mod literal;
mod load;
mod lower;
mod model;
mod outline;
mod parameter;
mod problem;
pub mod program;
mod request;
mod spelling;
mod syntax;

pub use book::Book;
pub use fraction::Fraction;
pub use limits::DECLARATIONS as MAX_DECLARATIONS;
pub use literal::parse_distance;
pub use problem::{Excerpt, Problem, Problems};
pub use program::{Program, Source};
pub use request::{Domain, Library, Names, Parameter, Request, TrialInfo};
pub use spelling::{identifier, nearest_spelling};
