//! What is wrong with a user's file, and how to mend it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term;

use crate::Source;
use crate::spelling::nearest_spelling;

/// How many problems are shown at once. The rest are counted.
const SHOWN: usize = 30;
/// The most bytes of one line that a message quotes.
const LONGEST_LINE: usize = 500;

/// One mistake in a user's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// The offending text.
    pub excerpt: Option<Box<Excerpt>>,
    /// The likely fix.
    pub help: Option<String>,
}

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The file.
    pub source: Arc<Source>,
    /// The bytes at fault.
    pub span: Range<usize>,
    /// What is written under them, if anything.
    pub label: String,
}

impl Problem {
    /// A problem that points at no file.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), excerpt: None, help: None }
    }

    /// Points at some bytes of a file.
    pub fn at(mut self, source: &Arc<Source>, span: Range<usize>) -> Self {
        let text = &source.text;
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        self.excerpt = Some(Box::new(Excerpt { source: Arc::clone(source), span, label: String::new() }));
        self
    }

    /// Writes a remark under the text that [`Problem::at`] points at.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        if let Some(excerpt) = &mut self.excerpt {
            excerpt.label = label.into();
        }
        self
    }

    /// Says how to mend it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// The message and the help, in one line.
    pub fn sentence(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.message),
            None => self.message.clone(),
        }
    }

    /// Offers the nearest spelling of a name, or else lists the candidates if they are few.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let candidates: Vec<_> = candidates.into_iter().collect();
        match nearest_spelling(name, candidates.iter().copied()) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None if (1..=12).contains(&candidates.len()) => {
                self.help(format!("choose from `{}`", candidates.join("`, `")))
            }
            None => self,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut diagnostic = Diagnostic::error()
            .with_message(&self.message)
            .with_notes_iter(self.help.iter().map(|help| format!("help: {help}")));
        let mut file = SimpleFile::new("", "");
        if let Some(excerpt) = &self.excerpt {
            let Excerpt { source, span, label } = &**excerpt;
            let line = source.text[..span.start].matches('\n').count();
            let lines = source.text[span.clone()].matches('\n').count() + 1;
            if source.text.lines().skip(line).take(lines).any(|line| line.len() > LONGEST_LINE) {
                diagnostic
                    .notes
                    .insert(0, format!("in {}:{}, a line too long to show", source.name, line + 1));
            } else {
                file = SimpleFile::new(&source.name, &source.text);
                diagnostic.labels.push(Label::primary((), span.clone()).with_message(label));
            }
        }
        match term::emit_into_string(&term::Config::default(), &file, &diagnostic) {
            Ok(text) => f.write_str(text.trim_end()),
            Err(_) => write!(f, "error: {}", self.message),
        }
    }
}

impl std::error::Error for Problem {}

/// Everything that one pass found wrong. Each is displayed with its own `error:` heading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// Adds a problem, unless it is already listed.
    pub fn push(&mut self, problem: Problem) {
        if !self.0.iter().take(SHOWN).any(|listed| *listed == problem) {
            self.0.push(problem);
        }
    }

    /// Whether nothing is wrong.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value if nothing is wrong, and otherwise the problems.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.0.iter().take(SHOWN).map(Problem::to_string).collect();
        f.write_str(&shown.join("\n\n"))?;
        if self.0.len() > SHOWN {
            write!(f, "\n\n… and {} more", self.0.len() - SHOWN)?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}
