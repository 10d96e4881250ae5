//! Problems as the parser, checker and compiler raise them, before they are tied to a file's text.

use std::ops::Range;
use std::sync::Arc;

use crate::program::Location;
use crate::{Problem, Problems, Source};

/// A stretch of one of the book's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct At {
    pub file: u16,
    pub line: u32,
    pub start: u32,
    pub end: u32,
}

impl At {
    /// From here to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn location(self) -> Location {
        Location { source: self.file, line: self.line }
    }

    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault(Some(Box::new((self, Problem::new(message)))))
    }
}

/// Why some part of a book was given up on.
#[derive(Clone, Debug)]
pub struct Fault(Option<Box<(At, Problem)>>);

pub type Fallible<T> = Result<T, Fault>;

impl Fault {
    /// It depends on another part, whose own fault has been reported.
    pub const KNOCK_ON: Self = Self(None);

    pub fn help(self, help: impl Into<String>) -> Self {
        self.map(|problem| problem.help(help))
    }

    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        self.map(|problem| problem.suggest(name, candidates))
    }

    fn map(self, change: impl FnOnce(Problem) -> Problem) -> Self {
        Self(self.0.map(|fault| Box::new((fault.0, change(fault.1)))))
    }

    /// The fault in one line, for text that is in no file.
    pub fn sentence(self) -> String {
        self.0.map(|fault| fault.1.sentence()).unwrap_or_default()
    }
}

/// The faults found so far.
#[derive(Debug, Default)]
pub struct Faults(Vec<(At, Problem)>);

impl Faults {
    /// Past this many, more would only waste the reader's time and ours.
    const ENOUGH: usize = 100;

    pub fn push(&mut self, fault: Fault) {
        self.0.extend(fault.0.map(|fault| *fault));
    }

    /// The value, or else nothing, having noted the fault so that work can go on.
    pub fn keep<T>(&mut self, result: Fallible<T>) -> Option<T> {
        result.map_err(|fault| self.push(fault)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::ENOUGH
    }

    /// The problems, in the order of the text.
    pub fn into_problems(mut self, sources: &[Arc<Source>]) -> Problems {
        self.0.sort_by_key(|(at, _)| (at.file, at.start));
        self.0.dedup();
        let tie = |(at, problem): (At, Problem)| match sources.get(usize::from(at.file)) {
            Some(source) => problem.at(source, at.bytes()),
            None => problem,
        };
        Problems(self.0.into_iter().map(tie).collect())
    }
}
