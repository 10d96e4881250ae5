//! The rule language: parser, checker and compiler. `docs/language.md` describes the language.

mod fraction;
pub mod program;

pub use fraction::Fraction;
pub use program::Program;
