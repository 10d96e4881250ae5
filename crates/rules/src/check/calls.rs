//! Calls: of the book's own rules, which come first, and of what is built in.

use super::builtins::{self, Builtin, Primitive};
use super::types::widen;
use super::{Checker, Job};
use crate::fault::{At, Fallible, Fault};
use crate::model::{Effects, Expr, Input, Kind, RuleId, Ty};
use crate::outline::Space;
use crate::program::{Arithmetic, Query, Rounding};
use crate::syntax::ast::{self, ExprKind, Name};

impl Checker<'_> {
    pub(super) fn call(&mut self, name: &Name, arguments: &[ast::Expr], at: At) -> Fallible<Expr> {
        let queries = arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Each(..)));
        let own = self.arity(&name.text) == Some(arguments.len()) && !self.is_inside(&name.text) && !queries;
        if !own && builtins::FORMS.contains(&name.text.as_str()) {
            return self.form(name, arguments, at);
        }
        let arguments = self.all(arguments, Self::value);
        let known = name.text == "previous"
            || self.arity(&name.text).is_some()
            || builtins::named(&name.text).next().is_some();
        let known = if known { Ok(()) } else { Err(self.unknown_procedure(name)) };
        let (arguments, ()) = self.both(arguments, known)?;
        self.apply(name, arguments, at)
    }

    /// Whether the rule or action of this name is the one being checked.
    fn is_inside(&self, name: &str) -> bool {
        let index = self.outline.items(Space::Procedure).get_index_of(name);
        matches!(self.context.job, Some(Job::Body { space: Space::Procedure, item, .. }) if Some(item) == index)
    }

    fn unknown_procedure(&self, name: &Name) -> Fault {
        if builtins::is_group(&name.text) {
            return builtins::group_as_value(name);
        }
        let known = self.outline.items(Space::Procedure).keys().copied().chain(builtins::names());
        name.at.fault(format!("there is no rule called `{}`", name.text)).suggest(&name.text, known)
    }

    /// Calls a rule, an action or a built-in with arguments that have been checked.
    pub(super) fn apply(&mut self, name: &Name, arguments: Vec<Expr>, at: At) -> Fallible<Expr> {
        let text = name.text.as_str();
        let builtin = self.overload(builtins::named(text), &arguments);
        let action = self.model.actions.iter().position(|action| action.name == text);
        let gives_way = self.is_inside(text)
            || self.arity(text) != Some(arguments.len())
            || action.is_some() && self.context.trial.is_none();
        match (self.outline.items(Space::Procedure).get_index_of(text), action) {
            (Some(_), _) if gives_way && builtin.is_some() => self.builtin(name, arguments, at),
            (_, Some(action)) => self.act(name, action, arguments, at),
            (Some(item), None) => {
                let rule = self.current(Space::Procedure, item, name.at)?;
                self.call_rule(name, rule, arguments, at)
            }
            _ if text == "previous" => {
                let rule = self.previous(name.at)?;
                self.call_rule(name, rule, arguments, at)
            }
            _ => self.builtin(name, arguments, at),
        }
    }

    fn call_rule(&mut self, name: &Name, id: RuleId, arguments: Vec<Expr>, at: At) -> Fallible<Expr> {
        let (effects, ty) = (self.rule(id).effects, self.rule(id).ty);
        self.context.effects |= effects;
        Ok(Expr { kind: Kind::Call(id, self.pass(name, &self.rule(id).inputs, arguments)?), ty, at })
    }

    /// Fits arguments to parameters.
    pub(super) fn pass(&self, name: &Name, inputs: &[Input], arguments: Vec<Expr>) -> Fallible<Vec<Expr>> {
        if inputs.len() != arguments.len() {
            let names: Vec<_> = inputs.iter().map(|input| input.name.as_str()).collect();
            let fault = miscounted(name, inputs.len(), arguments.len());
            return Err(fault.help(format!("write `{}({})`", name.text, names.join(", "))));
        }
        arguments.into_iter().zip(inputs).map(|(argument, input)| self.coerce(argument, input.ty)).collect()
    }

    /// The built-in that these arguments fit.
    fn overload<T>(
        &self,
        mut candidates: impl Iterator<Item = &'static Builtin<T>>,
        arguments: &[Expr],
    ) -> Option<&'static Builtin<T>> {
        candidates.find(|builtin| {
            builtin.takes.len() == arguments.len()
                && arguments.iter().zip(builtin.takes).all(|(argument, &ty)| self.fits(argument, ty))
        })
    }

    /// Picks among built-ins of one name, and fits the arguments to it.
    pub(super) fn resolve<T>(
        &self,
        name: &Name,
        candidates: impl Iterator<Item = &'static Builtin<T>> + Clone,
        arguments: Vec<Expr>,
    ) -> Fallible<(&'static Builtin<T>, Vec<Expr>)> {
        let likeliest = || candidates.clone().max_by_key(|builtin| builtin.takes.len() == arguments.len());
        let builtin = self.overload(candidates.clone(), &arguments).or_else(likeliest);
        let builtin = builtin.ok_or_else(|| self.unknown_procedure(name))?;
        if builtin.takes.len() != arguments.len() {
            let takes: Vec<_> = builtin.takes.iter().map(|&ty| self.describe(ty)).collect();
            let fault = miscounted(name, takes.len(), arguments.len());
            return Err(if takes.is_empty() {
                fault
            } else {
                fault.help(format!("give it {}", takes.join(", ")))
            });
        }
        if let [only] = &arguments[..]
            && !self.fits(only, builtin.takes[0])
        {
            return Err(name.at.fault(format!("{} has no `{}`", self.describe(only.ty), name.text)));
        }
        let fitted =
            arguments.into_iter().zip(builtin.takes).map(|(argument, &ty)| self.coerce(argument, ty));
        Ok((builtin, fitted.collect::<Fallible<_>>()?))
    }

    pub(super) fn builtin(&mut self, name: &Name, arguments: Vec<Expr>, at: At) -> Fallible<Expr> {
        let (builtin, arguments) = self.resolve(name, builtins::named(&name.text), arguments)?;
        let (kind, effects) = match builtin.is {
            Primitive::Ask(query @ Query::MoveLength) => (Kind::Ask(query, arguments), Effects::READS_MOVE),
            Primitive::Ask(query @ Query::MoveTurn) => (Kind::Ask(query, arguments), Effects::READS_HEADING),
            Primitive::Ask(query) => (Kind::Ask(query, arguments), Effects::default()),
            Primitive::Do(command) => (Kind::Do(command, arguments), Effects::CHANGES),
        };
        self.context.effects |= effects;
        Ok(Expr { kind, ty: builtin.gives, at })
    }

    /// One of [`builtins::FORMS`].
    fn form(&mut self, name: &Name, arguments: &[ast::Expr], at: At) -> Fallible<Expr> {
        match (name.text.as_str(), arguments) {
            ("min", [_, _, ..]) => self.extreme(Arithmetic::Min, arguments, at),
            ("max", [_, _, ..]) => self.extreme(Arithmetic::Max, arguments, at),
            ("min" | "max", _) => Err(at
                .fault(format!("`{}` takes two values or more", name.text))
                .help("over a group, use `least(…)` or `best(…)`")),
            ("abs", [value]) => {
                let value = self.value(value).and_then(|value| self.numeric(value))?;
                Ok(Expr { ty: value.ty, kind: Kind::Abs(value.into()), at })
            }
            ("down", [value]) => self.rounded(Rounding::Down, value, at),
            ("up", [value]) => self.rounded(Rounding::Up, value, at),
            ("round", [value]) => self.rounded(Rounding::Nearest, value, at),
            ("deal" | "shuffle", [deck]) => self.deck_call(name.text == "deal", deck, at),
            ("did" | "times", [unit, action]) => self.uses(name.text == "did", unit, action, at),
            ("did" | "times", _) => Err(miscounted(name, 2, arguments.len())),
            ("choose", _) => self.choose(arguments, at),
            ("nearest", _) => self.nearest(arguments, at),
            (_, [argument]) => self.query(name, argument, at),
            _ => Err(miscounted(name, 1, arguments.len())),
        }
    }

    fn extreme(&mut self, op: Arithmetic, arguments: &[ast::Expr], at: At) -> Fallible<Expr> {
        let (mut values, _) = self.alike(arguments)?;
        // Pairing the values off keeps the tree shallow however many there are.
        while values.len() > 1 {
            let mut unpaired = std::mem::take(&mut values).into_iter();
            while let Some(a) = unpaired.next() {
                values.push(match unpaired.next() {
                    Some(b) => self.arithmetic(op, a, b, at)?,
                    None => a,
                });
            }
        }
        values.pop().ok_or(Fault::KNOCK_ON)
    }

    fn rounded(&mut self, rounding: Rounding, value: &ast::Expr, at: At) -> Fallible<Expr> {
        let value = self.value(value).and_then(|value| self.numeric(value))?;
        let is_distance = value.ty == Ty::DISTANCE;
        let whole = Expr { kind: Kind::Round(rounding, widen(value).into()), ty: Ty::WHOLE, at };
        Ok(if is_distance { Expr { ty: Ty::DISTANCE, ..widen(whole) } } else { whole })
    }

    fn deck_call(&mut self, deals: bool, deck: &ast::Expr, at: At) -> Fallible<Expr> {
        let name = self.text_at(deck.at);
        let decks = self.model.decks.iter().map(|deck| deck.name.as_str());
        let unknown =
            || deck.at.fault(format!("there is no deck called `{name}`")).suggest(name, decks.clone());
        let index = decks.clone().position(|known| known == name).ok_or_else(unknown)?;
        self.context.effects |= Effects::CHANGES;
        if !deals {
            return Ok(Expr { kind: Kind::Shuffle(index), ty: Ty::Nothing, at });
        }
        self.context.effects |= Effects::ROLLS;
        Ok(Expr { kind: Kind::Deal(index), ty: self.named_type(&Name { text: name.to_owned(), at })?, at })
    }
}

fn miscounted(name: &Name, takes: usize, given: usize) -> Fault {
    let plural = if takes == 1 { "" } else { "s" };
    name.at.fault(format!("`{}` takes {takes} argument{plural}, but is given {given}", name.text))
}
