//! Where a value was written, so that a problem with it can point there.

use std::ops::{Deref, Range};
use std::sync::Arc;

use sandtable_rules::{Problem, Problems, Source};

/// A stretch of a file or of a setting.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Origin {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        Self { source: Arc::clone(source), span }
    }

    /// A problem with the text here.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.blame(Problem::new(message))
    }

    /// Points an existing problem here.
    pub fn blame(&self, problem: Problem) -> Problem {
        problem.at(&self.source, self.span.clone())
    }
}

/// A value and where it was written.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Rule text inside a scenario file, as a source of its own with the same line numbers.
#[derive(Clone, Debug)]
pub struct Embedded {
    pub source: Arc<Source>,
    origin: Origin,
    padding: usize,
}

impl Embedded {
    pub fn new(text: &At<String>) -> Self {
        let file = &text.origin.source;
        let start = start_of(&text.origin, text).unwrap_or(text.origin.span.start);
        let padding = file.text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        let source = Source { name: file.name.clone(), text: "\n".repeat(padding) + text };
        Self { source: Arc::new(source), origin: text.origin.clone(), padding }
    }

    /// Points the problems in this text at the scenario file.
    pub fn relocate(&self, problems: &mut Problems) {
        for excerpt in problems.0.iter_mut().filter_map(|problem| problem.excerpt.as_mut()) {
            if excerpt.source != self.source {
                continue;
            }
            // Text written with escapes does not match the file byte for byte, so all of it is blamed.
            excerpt.span = match start_of(&self.origin, &self.source.text[self.padding..]) {
                Some(start) => {
                    let shift = |at: usize| start + at.saturating_sub(self.padding);
                    shift(excerpt.span.start)..shift(excerpt.span.end)
                }
                None => self.origin.span.clone(),
            };
            excerpt.source = Arc::clone(&self.origin.source);
        }
    }
}

/// Where a string's contents start in its file, if they stand there verbatim.
fn start_of(origin: &Origin, contents: &str) -> Option<usize> {
    Some(origin.span.start + origin.source.text.get(origin.span.clone())?.find(contents)?)
}

/// Lets a check note its problem and carry on, so that one pass finds them all.
pub trait Noted<T> {
    fn noted(self, problems: &mut Problems) -> Option<T>;
}

impl<T> Noted<T> for Result<T, Problem> {
    fn noted(self, problems: &mut Problems) -> Option<T> {
        self.map_err(|problem| problems.push(problem)).ok()
    }
}

impl<T> Noted<T> for Result<T, Problems> {
    fn noted(self, problems: &mut Problems) -> Option<T> {
        self.map_err(|found| found.0.into_iter().for_each(|problem| problems.push(problem))).ok()
    }
}
