//! Rules, tables, triggers and the steps of the sequence.

use super::statements::always_leaves;
use super::{Checker, Context, Job, Progress, forbid};
use crate::fault::{At, Fallible, Fault};
use crate::model::{Axis, Effects, Expr, Input, Kind, Rule, RuleId, Stmt, StmtKind, Table, Ty};
use crate::outline::Space;
use crate::program::{Comparison, MarkKind};
use crate::syntax::ast::{self, Body, Declaration, Declared, Heading, Name, Typed};

impl Checker<'_> {
    /// Checks every rule, action and trigger, used or not.
    pub(super) fn procedures(&mut self) {
        for space in [Space::Procedure, Space::Sequence] {
            for item in 0..self.outline.items(space).len() {
                self.attempt(Context::default(), |checker| checker.current(space, item, At::default()));
            }
        }
        self.actions();
        for trigger in &self.outline.triggers {
            let whenever = self.attempt(Context::default(), |checker| checker.lone_trigger(trigger));
            self.model.whenevers.extend(whenever.flatten());
        }
        let [setup, turn, victory, at_limit] =
            ["setup", "turn", "victory", "at limit"].map(|name| self.checked(Space::Sequence, name));
        (self.model.setup, self.model.turn, self.model.victory, self.model.at_limit) =
            (setup, turn, victory, at_limit);
        self.model.score = self.special("score", "side", Ty::SIDE);
        self.model.strength = self.special("strength", "unit", Ty::UNIT);
    }

    /// The rule of this name, if there is one and it is sound.
    pub(super) fn checked(&mut self, space: Space, name: &str) -> Option<RuleId> {
        let item = self.outline.items(space).get_index_of(name)?;
        self.current(space, item, At::default()).ok()
    }

    fn special(&mut self, name: &str, parameter: &str, ty: Ty) -> Option<RuleId> {
        let id = self.checked(Space::Procedure, name)?;
        let rule = self.rule(id);
        let sound = if rule.ty.is_numeric() && rule.inputs.iter().map(|input| input.ty).eq([ty]) {
            forbid(rule.effects, Effects::IMPURE, &format!("`{name}`"), rule.at)
        } else {
            let fault =
                rule.at.fault(format!("`{name}` has a special meaning: a number for each {parameter}"));
            Err(fault.help(format!("write `rule {name}({parameter}) = …`, or choose another name")))
        };
        self.faults.keep(sound).map(|()| id)
    }

    /// Does a job unless it has been done. `at` is the text that needs it.
    pub(super) fn once(
        &mut self,
        job: Job,
        name: &str,
        at: At,
        check: impl FnOnce(&mut Self) -> Fallible<usize>,
    ) -> Fallible<usize> {
        match self.progress.get(&job) {
            Some(Progress::Done(index)) => Ok(*index),
            Some(Progress::Failed) => Err(Fault::KNOCK_ON),
            Some(Progress::Started) => {
                let circle = self.chain.iter().skip_while(|(started, _)| *started != job);
                let circle: Vec<_> = circle.map(|(_, name)| name.as_str()).chain([name]).collect();
                let fault = at.fault(format!("`{name}` leads back to itself: {}", circle.join(" → ")));
                Err(fault
                    .help("use a loop instead; inside a replaced rule, `previous(…)` calls the earlier one"))
            }
            None => {
                self.progress.insert(job, Progress::Started);
                self.chain.push((job, name.to_owned()));
                let context = Context { job: Some(job), ..Context::default() };
                let index = self.attempt(context, |checker| checker.deeper(at, check));
                self.chain.pop();
                self.progress.insert(job, index.map_or(Progress::Failed, Progress::Done));
                index.ok_or(Fault::KNOCK_ON)
            }
        }
    }

    pub(super) fn current(&mut self, space: Space, item: usize, at: At) -> Fallible<RuleId> {
        self.version(space, item, self.outline.items(space)[item].earlier.len(), at)
    }

    pub(super) fn previous(&mut self, at: At) -> Fallible<RuleId> {
        match self.context.job {
            Some(Job::Body { space, item, version: version @ 1.. }) => {
                self.version(space, item, version - 1, at)
            }
            _ => Err(at.fault("`previous` has a meaning only inside something that starts with `replace`")),
        }
    }

    fn version(&mut self, space: Space, item: usize, version: usize, at: At) -> Fallible<RuleId> {
        let versions = &self.outline.items(space)[item];
        let declaration = versions.earlier.get(version).copied().unwrap_or(versions.current);
        self.once(Job::Body { space, item, version }, &declaration.name.text, at, |checker| {
            let mut rule = checker.declared_rule(declaration)?;
            if version == versions.earlier.len() {
                checker.attach_triggers(&mut rule);
                let told =
                    matches!(declaration.kind, Declared::Rule(..)) && rule.effects.any_of(Effects::IMPURE);
                rule.tally = told.then(|| checker.tally(MarkKind::Rule, &declaration.name));
            }
            Ok(checker.add_rule(rule))
        })
    }

    pub(super) fn add_rule(&mut self, rule: Rule) -> RuleId {
        self.model.rules.push(rule);
        self.model.rules.len() - 1
    }

    fn declared_rule(&mut self, declaration: &Declaration) -> Fallible<Rule> {
        let name = &declaration.name;
        let (parameters, body) = match &declaration.kind {
            Declared::Rule(parameters, body) => (parameters, body),
            Declared::Sequence(block) => return self.procedure(name, Vec::new(), block),
            Declared::Action(action) => {
                let (inputs, _) = self.action_inputs(name, &action.parameters)?;
                return self.procedure(name, inputs, &action.body);
            }
            _ => return Err(Fault::KNOCK_ON),
        };
        let inputs = self.all(parameters, |checker, parameter| {
            let ty = checker.parameter_type(parameter)?;
            checker.parameter(&parameter.name, ty, true)
        })?;
        if let [only] = &inputs[..]
            && only.ty.owner().is_some_and(|owner| self.field(owner, &name.text).is_some())
        {
            return Err(name.at.fault(format!("`{}` is also a field", name.text)).help("rename one of them"));
        }
        let value = match body {
            Body::Block(block) => return self.block_rule(name, inputs, block),
            Body::Value(value) => self.expression(value)?,
            Body::Table(columns, rows) => self.table(name, &inputs, columns, rows)?,
        };
        let (ty, at) = (value.ty, value.at);
        let kind = if ty == Ty::Nothing { StmtKind::Expr(value) } else { StmtKind::Return(Some(value)) };
        Ok(self.new_rule(name, inputs, vec![Stmt { kind, at }], ty))
    }

    pub(super) fn parameter(&mut self, name: &Name, ty: Ty, assignable: bool) -> Fallible<Input> {
        if self.local(&name.text).is_some() {
            return Err(name.at.fault(format!("two things here are called `{}`", name.text)));
        }
        Ok(Input { name: name.text.clone(), local: self.declare(&name.text, Some(ty), assignable), ty })
    }

    fn new_rule(&self, name: &Name, inputs: Vec<Input>, body: Vec<Stmt>, ty: Ty) -> Rule {
        let (before, after, effects) = (Vec::new(), Vec::new(), self.context.effects);
        Rule { name: name.text.clone(), at: name.at, inputs, body, ty, effects, before, after, tally: None }
    }

    fn block_rule(&mut self, name: &Name, inputs: Vec<Input>, block: &[ast::Stmt]) -> Fallible<Rule> {
        let body = self.block(block);
        if self.context.lost_result {
            return Err(Fault::KNOCK_ON);
        }
        let results = &self.context.results;
        let ty = if results.is_empty() { Ty::Nothing } else { self.common(results.iter())? };
        if ty != Ty::Nothing && !always_leaves(block) {
            let fault = name.at.fault(format!("`{}` can reach its end without giving a value", name.text));
            return Err(fault.help("finish it with a `return`"));
        }
        Ok(self.new_rule(name, inputs, body, ty))
    }

    /// A block that gives no value.
    pub(super) fn procedure(
        &mut self,
        name: &Name,
        inputs: Vec<Input>,
        block: &[ast::Stmt],
    ) -> Fallible<Rule> {
        let body = self.block(block);
        if let Some(result) = self.context.results.iter().find(|result| result.ty != Ty::Nothing) {
            return Err(result.at.fault("only a rule can give a value").help("write `return` alone"));
        }
        Ok(self.new_rule(name, inputs, body, Ty::Nothing))
    }

    fn attach_triggers(&mut self, rule: &mut Rule) {
        for trigger in &self.outline.triggers {
            if let Declared::Trigger { before, parameters, body } = &trigger.kind
                && trigger.name.text == rule.name
            {
                let text = format!("{} {}", if *before { "before" } else { "after" }, rule.name);
                let name = Name { text, at: trigger.name.at };
                let checked = self.attempt(Context::default(), |checker| {
                    let inputs = checker.trigger_inputs(parameters, rule)?;
                    checker.procedure(&name, inputs, body)
                });
                let Some(checked) = checked else { continue };
                rule.effects |= checked.effects;
                let id = self.add_rule(checked);
                if *before { rule.before.push(id) } else { rule.after.push(id) }
            }
        }
    }

    /// A trigger names the first parameters of its rule, or all of them.
    fn trigger_inputs(&mut self, parameters: &[Typed], rule: &Rule) -> Fallible<Vec<Input>> {
        self.all(parameters.iter().enumerate(), |checker, (index, Typed { name, ty })| {
            let extra = || name.at.fault(format!("`{}` has no parameter to go with this one", rule.name));
            let own = rule.inputs.get(index).ok_or_else(extra)?.ty;
            if let Some(ty) = ty
                && checker.named_type(ty)? != own
            {
                return Err(ty.at.fault(format!("in `{}` this is {}", rule.name, checker.describe(own))));
            }
            checker.parameter(name, own, false)
        })
    }

    /// Checks a `whenever`, or that a `before` or `after` has something to go with.
    fn lone_trigger(&mut self, trigger: &Declaration) -> Fallible<Option<RuleId>> {
        let name = &trigger.name;
        let Declared::Whenever(condition, body) = &trigger.kind else {
            let found = self
                .outline
                .find(Space::Sequence, name)
                .or_else(|_| self.outline.find(Space::Procedure, name));
            return found.map(|_| None);
        };
        let condition = self.pure("the condition of a `whenever`", |checker| checker.condition(condition));
        let mut rule = self.procedure(name, Vec::new(), body)?;
        if rule.effects.any_of(Effects::OFFERS_ACTIONS) {
            let fault = name.at.fault("a `whenever` cannot offer actions, since it runs after each of them");
            return Err(fault.help("use `after ACTION(unit) { … }`"));
        }
        rule.body = vec![Stmt { kind: StmtKind::If(vec![(condition?, rule.body)], Vec::new()), at: name.at }];
        Ok(Some(self.add_rule(rule)))
    }

    fn table(
        &mut self,
        name: &Name,
        keys: &[Input],
        columns: &[Heading],
        rows: &[(Heading, Vec<ast::Expr>)],
    ) -> Fallible<Expr> {
        if !(1..=2).contains(&keys.len()) || rows.is_empty() {
            return Err(name.at.fault("a table has one or two parameters, and at least one row"));
        }
        let width = columns.len().max(1);
        self.all(rows, |_, (heading, cells)| match cells.len() {
            length if length == width => Ok(()),
            length => {
                Err(heading.at.fault(format!("the table has {width} columns, but this row has {length}")))
            }
        })?;
        let headings = [rows.iter().map(|(heading, _)| heading).collect(), Vec::from_iter(columns)];
        let axes = self.all(keys.iter().zip(headings), |checker, (key, headings)| {
            let headings = checker.all(headings, |checker, heading| checker.heading(key, heading))?;
            Ok(Axis { key: key.local, headings })
        });
        let cells = self.alike(rows.iter().flat_map(|(_, cells)| cells));
        let (axes, (cells, ty)) = self.both(axes, cells)?;
        Ok(Expr { kind: Kind::Table(Table { name: name.text.clone(), axes, cells }.into()), ty, at: name.at })
    }

    fn heading(&mut self, key: &Input, heading: &Heading) -> Fallible<Vec<Expr>> {
        self.all(&heading.tests, |checker, (test, bound)| {
            let key = Expr { kind: Kind::Local(key.local), ty: key.ty, at: bound.at };
            match (test, key.ty, bound.as_name()) {
                (Comparison::Equal, Ty::UNIT | Ty::TERRAIN, Some(kind)) => checker.is(key, &kind, bound.at),
                _ => {
                    let bound = checker.pure("a heading", |checker| checker.value(bound))?;
                    checker.compare(*test, key, bound, heading.at)
                }
            }
        })
    }
}
