//! Resolves names and works out types, turning an [`Outline`] into a [`Model`].
//!
//! Nothing here depends on the values of parameters, so a mistake is found even in a branch that is
//! switched off. A rule is checked when it is first needed, since its callers need its type.

mod actions;
mod builtins;
mod calls;
mod expressions;
mod groups;
mod names;
mod rules;
mod statements;
mod things;
mod trials;
mod types;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::fault::{At, Fallible, Fault, Faults};
use crate::glossary::Glossary;
use crate::model::{Effects, Expr, Function, Input, Local, Model, Rule, RuleId, Trial, Ty};
use crate::outline::{Outline, Space};
use crate::program::{MarkKind, Owner, Tally};
use crate::syntax::ast::{self, Declared, Name};
use crate::{Names, Source, limits};

pub struct Checker<'a> {
    outline: &'a Outline<'a>,
    sources: &'a [Arc<Source>],
    /// The scenario's things, by the names that rule text knows them by.
    scenario: Vec<(String, Owner, i64)>,
    faults: &'a mut Faults,
    model: Model,
    progress: FxHashMap<Job, Progress>,
    /// The names of the jobs in hand, outermost first.
    chain: Vec<(Job, String)>,
    /// Fields whose declarations are at fault, so that their uses are not reported too.
    broken: FxHashSet<&'a str>,
    /// How often each local has been read.
    reads: Vec<u32>,
    depth: usize,
    context: Context,
}

/// A part of the book that is checked once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Job {
    /// One version of a rule, table, step of the sequence or action's body.
    Body { space: Space, item: usize, version: usize },
    /// An action's clauses.
    Clauses(usize),
}

#[derive(Clone, Copy)]
enum Progress {
    Started,
    Done(usize),
    Failed,
}

/// What is known inside the rule in hand.
#[derive(Default)]
struct Context {
    job: Option<Job>,
    locals: Vec<Binding>,
    effects: Effects,
    /// What each `return` gives.
    results: Vec<Expr>,
    /// A `return` was at fault, so the rule's type is unknown.
    lost_result: bool,
    in_loop: bool,
    trial: Option<TrialContext>,
}

struct TrialContext {
    is_example: bool,
    ends_game: bool,
    reports: Vec<(String, Ty)>,
}

struct Binding {
    name: String,
    local: Local,
    /// `None` if its `let` is at fault.
    ty: Option<Ty>,
    assignable: bool,
}

impl<'a> Checker<'a> {
    /// Checks all of a book but its trials.
    pub fn new(
        outline: &'a Outline,
        sources: &'a [Arc<Source>],
        names: &Names,
        faults: &'a mut Faults,
    ) -> Self {
        let model = Model {
            title: outline.title.to_owned(),
            losses_in: outline.losses_in.unwrap_or("figures").to_owned(),
            glossary: Glossary::new(outline, faults),
            ..Model::default()
        };
        let mut checker = Self {
            outline,
            sources,
            scenario: names::identifiers(names),
            faults,
            model,
            progress: FxHashMap::default(),
            chain: Vec::new(),
            broken: FxHashSet::default(),
            reads: Vec::new(),
            depth: 0,
            context: Context::default(),
        };
        checker.list_actions();
        checker.things();
        checker.clashes();
        checker.procedures();
        checker.measures();
        checker
    }

    pub fn finish(self) -> Model {
        self.model
    }

    pub fn check_trial(&mut self, name: &Name, trial: &ast::Trial) -> Option<Trial> {
        let context = Context {
            trial: Some(TrialContext {
                is_example: trial.is_example,
                ends_game: trial.ending.is_some(),
                reports: Vec::new(),
            }),
            ..Context::default()
        };
        self.attempt(context, |checker| checker.trial(name, trial))
    }

    /// Checks an expression that a scenario wants as a routine.
    pub fn check_expression(&mut self, expression: &ast::Expr) {
        let function = self.attempt(Context::default(), |checker| {
            let inputs = vec![checker.input("unit", Ty::UNIT), checker.input("target", Ty::UNIT)];
            let inputs = [inputs, vec![checker.input("side", Ty::SIDE)]].concat();
            let value = checker.pure("a condition", |checker| checker.value(expression))?;
            Ok(Function { inputs, value: checker.settle(value)? })
        });
        self.model.expressions.extend(function);
    }

    fn measures(&mut self) {
        for (&name, item) in self.outline.items(Space::Measure) {
            let Declared::Measure(expression) = &item.current.kind else { continue };
            let measure = self.attempt(Context::default(), |checker| {
                let value = checker.pure("a measure", |checker| checker.value(expression))?;
                if value.ty == Ty::FLAG { Ok(value) } else { checker.numeric(value) }
            });
            self.model.measures.extend(measure.map(|value| (name.to_owned(), value)));
        }
    }

    /// Checks something in a context of its own, and reports its fault.
    fn attempt<T>(&mut self, context: Context, check: impl FnOnce(&mut Self) -> Fallible<T>) -> Option<T> {
        if self.faults.is_full() {
            return None;
        }
        let outer = std::mem::replace(&mut self.context, context);
        let result = check(self);
        self.context = outer;
        self.faults.keep(result)
    }

    /// Checks something one level further in.
    fn deeper<T>(&mut self, at: At, check: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        if self.depth >= limits::DEPTH {
            return Err(limits::too_deep(at));
        }
        self.depth += 1;
        let result = check(self);
        self.depth -= 1;
        result
    }

    /// Checks something whose locals end with it.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context.locals.len();
        let result = check(self);
        self.context.locals.truncate(outer);
        result
    }

    /// Checks something, and says what it may do.
    fn observe<T>(&mut self, check: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<(T, Effects)> {
        let outer = std::mem::take(&mut self.context.effects);
        let result = check(self);
        let effects = self.context.effects;
        self.context.effects |= outer;
        Ok((result?, effects))
    }

    /// Checks an expression that must not roll, choose or change anything.
    fn pure(&mut self, what: &str, check: impl FnOnce(&mut Self) -> Fallible<Expr>) -> Fallible<Expr> {
        let (value, effects) = self.observe(check)?;
        forbid(effects, Effects::IMPURE, what, value.at)?;
        Ok(value)
    }

    /// Checks every item, so that one's fault does not hide the next one's.
    fn all<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut check: impl FnMut(&mut Self, I) -> Fallible<T>,
    ) -> Fallible<Vec<T>> {
        let mut checked = Ok(Vec::new());
        for item in items {
            if self.faults.is_full() {
                return Err(Fault::KNOCK_ON);
            }
            let result = check(self, item);
            match (self.faults.keep(result), &mut checked) {
                (Some(item), Ok(checked)) => checked.push(item),
                _ => checked = Err(Fault::KNOCK_ON),
            }
        }
        checked
    }

    /// Both results, having reported the first if both are faults.
    fn both<A, B>(&mut self, a: Fallible<A>, b: Fallible<B>) -> Fallible<(A, B)> {
        if let (Err(fault), Err(_)) = (&a, &b) {
            self.faults.push(fault.clone());
        }
        b.and_then(|b| Ok((a?, b)))
    }

    fn declare(&mut self, name: &str, ty: Option<Ty>, assignable: bool) -> Local {
        let local = self.reads.len();
        self.reads.push(0);
        self.model.reassigned.push(false);
        self.context.locals.push(Binding { name: name.to_owned(), local, ty, assignable });
        local
    }

    /// Declares a local that cannot be assigned to.
    fn input(&mut self, name: &str, ty: Ty) -> Input {
        Input { name: name.to_owned(), local: self.declare(name, Some(ty), false), ty }
    }

    /// Lists something whose use reports count.
    fn tally(&mut self, kind: MarkKind, name: &Name) -> u16 {
        self.model.tallies.push(Tally { kind, name: name.text.clone(), location: name.at.location() });
        (self.model.tallies.len() - 1) as u16
    }

    fn text_at(&self, at: At) -> &'a str {
        self.sources[usize::from(at.file)].text.get(at.bytes()).unwrap_or_default()
    }

    fn rule(&self, id: RuleId) -> &Rule {
        &self.model.rules[id]
    }
}

fn forbid(effects: Effects, forbidden: Effects, what: &str, at: At) -> Fallible<()> {
    let verbs =
        [(Effects::CHANGES, "change the game"), (Effects::CHOOSES, "ask a player"), (Effects::ROLLS, "roll")];
    match verbs.into_iter().find(|&(effect, _)| forbidden.any_of(effect) && effects.any_of(effect)) {
        Some((_, verb)) => Err(at
            .fault(format!("{what} cannot {verb}"))
            .help("do that beforehand, and keep the result in a field or with `let`")),
        None => Ok(()),
    }
}
