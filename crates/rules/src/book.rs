//! A rule book with all that it extends and uses.

use std::sync::{Arc, Mutex, PoisonError};

use crate::check::Checker;
use crate::fault::{At, Faults};
use crate::glossary::Glossary;
use crate::load::{File, Scope, load, within_size};
use crate::model::{Expr, Model, Trial};
use crate::outline::Outline;
use crate::program::DistanceUnit;
use crate::syntax::ast::{self, Declared, Name};
use crate::{
    Library, Names, Parameter, Problem, Problems, Program, Request, Source, TrialInfo, limits, literal,
    lower, syntax,
};

/// A rule book, parsed and with its amendments applied. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Book(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    files: Vec<File>,
    sources: Vec<Arc<Source>>,
    title: String,
    author: Option<String>,
    distance_unit: DistanceUnit,
    parameters: Vec<Parameter>,
    /// Checking depends on a scenario's names but not on settings, so hundreds of trials, or the points
    /// of a sweep, can share the last result.
    checked: Mutex<Option<Arc<Checked>>>,
}

#[derive(Debug)]
struct Checked {
    names: Names,
    expressions: Vec<Arc<Source>>,
    /// The book's sources and then the expressions.
    sources: Vec<Arc<Source>>,
    /// The whole book, and then each earlier state of it that has examples.
    models: Vec<Model>,
    /// Each with the index of its model.
    trials: Vec<Option<(usize, Trial)>>,
}

impl Book {
    /// Reads the roots and the books that they name. Later roots amend earlier ones.
    ///
    /// Names and types are checked by [`Book::compile`], since a scenario adds names of its own.
    pub fn load(roots: &[Arc<Source>], library: &dyn Library) -> Result<Self, Problems> {
        let (files, sources) = load(roots, library)?;
        Self::of(files, sources)
    }

    /// The book with one more file on top, which names no other books.
    pub fn amended(&self, source: Arc<Source>) -> Result<Self, Problems> {
        within_size(&source).map_err(Problem::new)?;
        let (mut files, mut sources) = (self.0.files.clone(), self.0.sources.clone());
        let mut faults = Faults::default();
        let declarations = syntax::parse_file(&source.text, sources.len() as u16, &mut faults);
        files.push(File { declarations, scope: (0..=files.len()).collect(), borrowed: false });
        sources.push(source);
        faults.into_problems(&sources).or(())?;
        Self::of(files, sources)
    }

    fn of(files: Vec<File>, sources: Vec<Arc<Source>>) -> Result<Self, Problems> {
        let mut faults = Faults::default();
        let outline = Outline::new(&files, &(0..files.len()).collect(), &mut faults);
        let glossary = Glossary::new(&outline, &mut faults);
        let text_at = |at: At| sources[usize::from(at.file)].text.get(at.bytes()).unwrap_or_default();
        let parameters = glossary
            .parameters
            .iter()
            .map(|(name, parameter)| parameter.describe(name, &glossary, text_at))
            .collect();
        let (title, author) = (outline.title.to_owned(), outline.author.map(str::to_owned));
        let distance_unit = outline.distance_unit;
        let problems = faults.into_problems(&sources);
        let contents =
            Contents { files, sources, title, author, distance_unit, parameters, checked: Mutex::default() };
        problems.or(Self(Arc::new(contents)))
    }

    /// The title on its `rules` line, or nothing.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The author on its `rules` line.
    pub fn author(&self) -> Option<&str> {
        self.0.author.as_deref()
    }

    /// Every file of the book, starting with the first root.
    pub fn sources(&self) -> &[Arc<Source>] {
        &self.0.sources
    }

    /// The unit in which it measures.
    pub fn distance_unit(&self) -> DistanceUnit {
        self.0.distance_unit
    }

    /// Its parameters and assumptions.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.parameters
    }

    /// Checks the whole book, trials included, and compiles the game.
    pub fn compile(&self, request: &Request) -> Result<Program, Problems> {
        let checked = self.checked(request)?;
        let model = &checked.models[0];
        lower::game(model, &settings(model, &request.settings)?, &checked.sources)
    }

    /// Its examples and questions, those of the books that it builds on first.
    pub fn trials(&self) -> Vec<TrialInfo> {
        let describe = |(_, name, trial): (_, &Name, &ast::Trial)| TrialInfo {
            name: name.text.clone(),
            is_example: trial.is_example,
            on_scenario: trial.givens.is_empty(),
            file: self.sources()[usize::from(name.at.file)].name.clone(),
            line: name.at.line,
        };
        self.written_trials().map(describe).collect()
    }

    /// Compiles one of [`Book::trials`]. An example sees its own book as that stands, with its defaults. A
    /// question sees the whole book, and the request's settings.
    pub fn compile_trial(&self, index: usize, request: &Request) -> Result<Program, Problems> {
        let checked = self.checked(request)?;
        let Some(Some((model, trial))) = checked.trials.get(index) else {
            return Err(Problem::new(format!("the book has no example or question number {index}")).into());
        };
        let model = &checked.models[*model];
        let mut settings = settings(model, if trial.is_example { &[] } else { &request.settings })?;
        for (parameter, value) in &trial.settings {
            settings[*parameter] = value.clone();
        }
        lower::trial(model, trial, &settings, &checked.sources)
    }

    fn written_trials(&self) -> impl Iterator<Item = (&File, &Name, &ast::Trial)> {
        self.0.files.iter().flat_map(|file| {
            file.declarations.iter().filter_map(move |declaration| match &declaration.kind {
                Declared::Trial(trial) => Some((file, &declaration.name, &**trial)),
                _ => None,
            })
        })
    }

    fn checked(&self, request: &Request) -> Result<Arc<Checked>, Problems> {
        let mut last = self.0.checked.lock().unwrap_or_else(PoisonError::into_inner);
        match &*last {
            Some(checked) if checked.names == request.names && checked.expressions == request.expressions => {
                Ok(Arc::clone(checked))
            }
            _ => Ok(Arc::clone(last.insert(Arc::new(self.check(request)?)))),
        }
    }

    fn check(&self, request: &Request) -> Result<Checked, Problems> {
        let mut faults = Faults::default();
        let sources = [self.sources(), &request.expressions].concat();
        let expressions = self.parse_expressions(&request.expressions, &mut faults)?;
        let whole: Scope = (0..self.0.files.len()).collect();
        let mut scopes = indexmap::IndexSet::from([&whole]);
        let seen =
            self.written_trials().map(|(file, _, trial)| if trial.is_example { &file.scope } else { &whole });
        let scope_of: Vec<_> = seen.map(|scope| scopes.insert_full(scope).0).collect();
        let mut trials: Vec<_> = scope_of.iter().map(|_| None).collect();
        let mut models = Vec::new();
        for (index, scope) in scopes.into_iter().enumerate() {
            let outline = Outline::new(&self.0.files, scope, &mut faults);
            let mut checker = Checker::new(&outline, &sources, &request.names, &mut faults);
            for expression in expressions.iter().filter(|_| index == 0) {
                checker.check_expression(expression);
            }
            for (number, (_, name, trial)) in self.written_trials().enumerate() {
                if scope_of[number] == index {
                    trials[number] = checker.check_trial(name, trial).map(|trial| (index, trial));
                }
            }
            models.push(checker.finish());
        }
        let (names, expressions) = (request.names.clone(), request.expressions.clone());
        faults.into_problems(&sources).or(Checked { names, expressions, sources, models, trials })
    }

    fn parse_expressions(
        &self,
        sources: &[Arc<Source>],
        faults: &mut Faults,
    ) -> Result<Vec<ast::Expr>, Problem> {
        if sources.len() > limits::DECLARATIONS {
            return Err(Problem::new(format!(
                "a scenario can have at most {} conditions",
                limits::DECLARATIONS
            )));
        }
        let mut expressions = Vec::new();
        for (file, source) in (self.sources().len() as u16..).zip(sources) {
            within_size(source).map_err(Problem::new)?;
            expressions.extend(faults.keep(syntax::parse_expression(&source.text, file)));
        }
        Ok(expressions)
    }
}

/// The value of every parameter.
fn settings(model: &Model, given: &[(String, String)]) -> Result<Vec<Expr>, Problems> {
    let parameters = &model.glossary.parameters;
    let mut values: Vec<_> = parameters.values().map(|parameter| parameter.default.clone()).collect();
    let mut problems = Problems::default();
    for (name, text) in given {
        let Some((index, _, parameter)) = parameters.get_full(name.trim()) else {
            let unknown = Problem::new(format!("the rules have no parameter called `{name}`"));
            problems.push(unknown.suggest(name, parameters.keys().map(String::as_str)));
            continue;
        };
        match literal::read(text, |value| parameter.read(value, &model.glossary)) {
            Ok(value) => values[index] = value,
            Err(why) => problems.push(Problem::new(format!("cannot set `{name}` to `{text}`: {why}"))),
        }
    }
    problems.or(values)
}
