//! Actions, and the statements and expressions that name them.

use super::{Checker, Context, Job, forbid};
use crate::fault::{At, Fallible, Fault};
use crate::model::{Action, Effects, Expr, Field, Input, Kind, Movement, Stage, StmtKind, Ty};
use crate::outline::Space;
use crate::program::{self, Comparison, MarkKind, Owner, Span, Target};
use crate::syntax::ast::{self, Declared, Name, Typed};

impl<'a> Checker<'a> {
    /// Gives every action its index, before anything can refer to one.
    pub(super) fn list_actions(&mut self) {
        for item in self.outline.items(Space::Procedure).values() {
            if let Declared::Action(_) = item.current.kind {
                let name = &item.current.name;
                let tally = self.tally(MarkKind::Action, name);
                self.model.actions.push(Action {
                    name: name.text.clone(),
                    at: name.at,
                    tally,
                    ..Action::default()
                });
            }
        }
    }

    pub(super) fn actions(&mut self) {
        for index in 0..self.model.actions.len() {
            self.attempt(Context::default(), |checker| checker.clauses(index, At::default()));
            let body = self.checked(Space::Procedure, &self.model.actions[index].name.clone());
            self.model.action_bodies.push(body);
        }
    }

    fn written_action(&self, index: usize) -> Fallible<(&'a Name, &'a ast::Action)> {
        let declaration =
            self.outline.items(Space::Procedure)[self.model.actions[index].name.as_str()].current;
        match &declaration.kind {
            Declared::Action(action) => Ok((&declaration.name, action)),
            _ => Err(Fault::KNOCK_ON),
        }
    }

    fn action_named(&self, name: &Name) -> Fallible<usize> {
        let actions = self.model.actions.iter().map(|action| action.name.as_str());
        actions.clone().position(|known| known == name.text).ok_or_else(|| {
            name.at.fault(format!("there is no action called `{}`", name.text)).suggest(&name.text, actions)
        })
    }

    pub(super) fn action_inputs(
        &mut self,
        name: &Name,
        parameters: &[Typed],
    ) -> Fallible<(Vec<Input>, Option<Target>)> {
        let (unit, target) = match parameters {
            [unit, rest @ ..] if rest.len() < 2 && unit.ty.as_ref().is_none_or(|ty| ty.text == "unit") => {
                (unit, rest.first())
            }
            _ => {
                let help = format!("write `{0}(unit)` or `{0}(unit, target: enemy)`", name.text);
                return Err(name.at.fault("an action takes a unit, and perhaps a target").help(help));
            }
        };
        let unit = self.parameter(&unit.name, Ty::UNIT, false)?;
        let Some(Typed { name, ty }) = target else { return Ok((vec![unit], None)) };
        let kind = ty.as_ref().unwrap_or(name);
        let (target, ty) = match kind.text.as_str() {
            "enemy" => (Target::Enemy, Ty::UNIT),
            "friend" => (Target::Friend, Ty::UNIT),
            "terrain" => (Target::Terrain(None), Ty::TERRAIN),
            other => {
                let kinds = self.outline.items(Space::Terrain);
                let index = kinds.get_index_of(other).ok_or_else(|| {
                    let fault =
                        kind.at.fault("an action's target is an `enemy`, a `friend` or a kind of terrain");
                    fault.suggest(
                        other,
                        ["enemy", "friend", "terrain"].into_iter().chain(kinds.keys().copied()),
                    )
                })?;
                (Target::Terrain(Some(index as u16)), Ty::TERRAIN)
            }
        };
        Ok((vec![unit, self.parameter(name, ty, false)?], Some(target)))
    }

    /// Checks all of an action but its body.
    fn clauses(&mut self, index: usize, at: At) -> Fallible<usize> {
        let (name, written) = self.written_action(index)?;
        self.once(Job::Clauses(index), &name.text, at, |checker| {
            let (inputs, target) = checker.action_inputs(name, &written.parameters)?;
            let conjuncts = written.conditions.iter().flat_map(ast::Expr::conjuncts);
            let conditions = checker.all(conjuncts, |checker, part| checker.staged(part, inputs.get(1)));
            let cost = checker.whole_clause("`costs`", written.cost.as_ref());
            let limit = checker.whole_clause("a limit", written.limit.as_ref().map(|(times, _)| times));
            let movement =
                written.movement.as_ref().map(|movement| checker.movement(movement, inputs.get(1)));
            let numbers = checker.both(cost, limit);
            let others = checker.both(conditions, movement.transpose());
            let ((cost, limit), (conditions, movement)) = checker.both(numbers, others)?;
            let routed = conditions.iter().find(|(stage, _)| *stage == Stage::Routed);
            if let (Some((_, condition)), None) = (routed, &movement) {
                return Err(condition.at.fault("this reads the move, but the action has no `moves` clause"));
            }
            if limit.is_some() {
                checker.counter(index)?;
            }
            let action = &mut checker.model.actions[index];
            *action = Action { inputs, target, limit, conditions, cost, movement, ..std::mem::take(action) };
            Ok(index)
        })
    }

    fn whole_clause(&mut self, what: &str, clause: Option<&ast::Expr>) -> Fallible<Option<Expr>> {
        clause.map(|clause| self.pure(what, |checker| checker.typed(clause, Ty::WHOLE))).transpose()
    }

    /// Checks a condition, and finds how much of an order it reads.
    fn staged(&mut self, condition: &ast::Expr, target: Option<&Input>) -> Fallible<(Stage, Expr)> {
        let reads = |checker: &Self| target.map(|target| checker.reads[target.local]);
        let before = reads(self);
        let (condition, effects) = self.observe(|checker| checker.condition(condition))?;
        forbid(effects, Effects::IMPURE, "a `when` condition", condition.at)?;
        let stage = match reads(self) == before {
            _ if effects.any_of(Effects::READS_MOVE | Effects::READS_HEADING) => Stage::Routed,
            true => Stage::Ready,
            false => Stage::Aimed,
        };
        Ok((stage, condition))
    }

    fn movement(&mut self, movement: &ast::Movement, target: Option<&Input>) -> Fallible<Movement> {
        if let Some(into) = &movement.into
            && target.is_none_or(|target| target.name != into.text || target.ty != Ty::UNIT)
        {
            return Err(into.at.fault("a move can be only `into` the action's target, which must be a unit"));
        }
        let (reach, effects) = self.observe(|checker| checker.typed(&movement.reach, Ty::DISTANCE))?;
        forbid(effects, Effects::CHANGES | Effects::CHOOSES, "the length of a move", reach.at)?;
        if effects.any_of(Effects::READS_MOVE) {
            return Err(reach.at.fault("the length of a move cannot depend on the move itself"));
        }
        Ok(Movement { reach, exact: movement.exact, into_target: movement.into.is_some() })
    }

    /// The hidden field that counts an action's uses, made when it is first needed.
    fn counter(&mut self, index: usize) -> Fallible<u16> {
        let (name, written) = self.written_action(index)?;
        let fields = &mut self.model.fields[Owner::Unit as usize];
        Ok(*self.model.actions[index].counter.get_or_insert_with(|| {
            let span = written.limit.as_ref().map_or(Span::Turn, |&(_, span)| span);
            let default = Expr::whole(0, name.at);
            fields.push(Field { name: format!("uses of {}", name.text), default, span, hidden: true });
            (fields.len() - 1) as u16
        }))
    }

    /// `unit.did(action)` or `unit.times(action)`.
    pub(super) fn uses(
        &mut self,
        as_flag: bool,
        unit: &ast::Expr,
        action: &ast::Expr,
        at: At,
    ) -> Fallible<Expr> {
        let unit = self.typed(unit, Ty::UNIT)?;
        let action = self.action_named(&Name { text: self.text_at(action.at).to_owned(), at: action.at })?;
        let times = Expr { kind: Kind::Load(unit.into(), self.counter(action)?), ty: Ty::WHOLE, at };
        if as_flag { self.compare(Comparison::Unequal, times, Expr::whole(0, at), at) } else { Ok(times) }
    }

    /// `can …` or `cost of …`
    pub(super) fn about_order(
        &mut self,
        name: &Name,
        arguments: &[ast::Expr],
        kind: fn(usize, Vec<Expr>) -> Kind,
        ty: Ty,
        at: At,
    ) -> Fallible<Expr> {
        let arguments = self.all(arguments, Self::value)?;
        let action = self.clauses(self.action_named(name)?, name.at)?;
        let arguments = self.pass(name, &self.model.actions[action].inputs, arguments)?;
        let kind = kind(action, arguments);
        if matches!(kind, Kind::Cost(..)) && self.model.actions[action].movement.is_some() {
            self.context.effects |= Effects::READS_MOVE;
        }
        Ok(Expr { kind, ty, at })
    }

    /// An action that is called like a rule.
    pub(super) fn act(&mut self, name: &Name, action: usize, arguments: Vec<Expr>, at: At) -> Fallible<Expr> {
        if self.context.trial.is_none() {
            let fault =
                name.at.fault(format!("`{}` is an action, so a player must give the order", name.text));
            let help =
                format!("write `unit must once {}`, or move its body to a rule and call that", name.text);
            return Err(fault.help(help));
        }
        self.clauses(action, name.at)?;
        let arguments = self.pass(name, &self.model.actions[action].inputs, arguments)?;
        self.context.effects |= Effects::IMPURE;
        Ok(Expr { kind: Kind::Act(action, arguments), ty: Ty::Nothing, at })
    }

    pub(super) fn menu(&mut self, menu: &ast::Menu) -> Fallible<StmtKind> {
        self.context.effects |= Effects::CHANGES | Effects::CHOOSES | Effects::OFFERS_ACTIONS;
        let who = self.value(&menu.who)?;
        let Some(owner @ (Owner::Side | Owner::Command | Owner::Unit)) = who.ty.owner() else {
            return Err(who.at.fault("only a side, a command or a unit can be given orders"));
        };
        let target = menu.target.as_ref().map(|target| self.value(target)).transpose()?;
        let budget = menu.budget.as_ref().map(|budget| self.budget(budget)).transpose();
        let actions = self.all(&menu.actions, |checker, name| checker.offered(name, target.as_ref()));
        let (budget, actions) = self.both(budget, actions)?;
        let site =
            program::Menu { who: owner, actions, compulsory: menu.compulsory, once: menu.once, budget };
        let target = target.unwrap_or(Expr::blank(Ty::UNIT, who.at));
        Ok(StmtKind::Menu(site, who, target))
    }

    fn offered(&mut self, name: &Name, target: Option<&Expr>) -> Fallible<u16> {
        let action = self.clauses(self.action_named(name)?, name.at)?;
        // An action's body has one set of registers, so it must never come to offer itself.
        self.current(Space::Procedure, self.outline.find(Space::Procedure, name)?, name.at)?;
        if let (Some(target), Some(input)) = (target, self.model.actions[action].inputs.get(1))
            && !self.fits(target, input.ty)
        {
            return Err(self.mismatch(target, input.ty));
        }
        Ok(action as u16)
    }

    /// After `spending`, `unit`, `command` and `side` stand for whoever acts.
    fn budget(&mut self, budget: &ast::Expr) -> Fallible<(Owner, u16)> {
        let value = self.scoped(|checker| {
            for (name, ty) in [("unit", Ty::UNIT), ("command", Ty::COMMAND), ("side", Ty::SIDE)] {
                checker.input(name, ty);
            }
            checker.typed(budget, Ty::WHOLE)
        })?;
        if let Kind::Load(thing, field) = &value.kind
            && let Some(owner @ (Owner::Side | Owner::Command | Owner::Unit)) = thing.ty.owner()
        {
            return Ok((owner, *field));
        }
        Err(budget.at.fault("a budget is a field of the acting unit, its command or its side"))
    }
}
