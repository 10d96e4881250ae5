//! An error in play, such as a division by zero.

use sandtable_rules::program::{Pc, Program};

/// Why a game could not go on, and the rule line at which it stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {}\n    {}", .0.file, .0.line, .0.message, .0.text)]
pub struct Fault(Box<Details>);

/// Boxed, so that the interpreter's results stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    file: String,
    line: u32,
    text: String,
}

impl Fault {
    /// A fault at an instruction of the program.
    #[cold]
    pub fn new(program: &Program, at: Pc, message: impl Into<String>) -> Self {
        let location = program.locations[at as usize];
        let (file, text) = program.line(location);
        let (file, text) = (file.to_owned(), text.to_owned());
        Self(Box::new(Details { message: message.into(), file, line: location.line, text }))
    }

    /// What went wrong, without the line.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}
