//! Writing a rule out where it is called.

use super::chunk::Label;
use super::exits::{Exit, Sink};
use super::{Lowerer, Val};
use crate::fault::At;
use crate::model::{Action, Effects, Expr, Input, Rule, RuleId, Ty};
use crate::program::{MarkKind, NONE, Op, Owner, Phrase, Query};

/// A rule that is being written out.
pub struct Frame<'a> {
    pub name: &'a str,
    pub at: At,
    ty: Ty,
    exit: Exit,
    /// How many `together` blocks were open when it began.
    together: usize,
    /// The things among its arguments, and among the variables of the loops in hand.
    arguments: Vec<(Owner, Val)>,
    members: Vec<(Owner, Val)>,
    /// Where `stop` goes, and how many `together` blocks are open there.
    pub stop: Option<(Label, usize)>,
}

/// A choice whose effects have not yet played out.
pub struct PendingChoice {
    pub site: u16,
    /// The game has been changed since.
    pub acted_on: bool,
    /// Its rule has ended, but inside a `together` that is holding the changes back.
    pub due: bool,
}

impl<'a> Lowerer<'a> {
    pub(super) fn call(&mut self, rule: RuleId, arguments: &'a [Expr], sink: Sink) -> Val {
        let taken = self.registers.taken();
        let arguments = self.operands(arguments);
        let result = self.inline(rule, &arguments, sink, None);
        self.registers.release_to(taken);
        match (sink, result) {
            (Sink::Value(dst), Val::In(reg)) if self.registers.is_free(reg) => {
                self.copy(dst, result);
                Val::In(dst)
            }
            _ => result,
        }
    }

    pub(super) fn run_all(&mut self, rules: impl IntoIterator<Item = RuleId>) {
        rules.into_iter().for_each(|rule| self.run(rule, &[]));
    }

    fn run(&mut self, rule: RuleId, arguments: &[Val]) {
        self.inline(rule, arguments, Sink::Discard, None);
    }

    pub(super) fn whenevers(&mut self) {
        if !std::mem::replace(&mut self.in_whenever, true) {
            self.run_all(self.model.whenevers.iter().copied());
            self.in_whenever = false;
        }
    }

    /// Writes out a rule with its triggers. If it is the body of an action, that moves the unit first.
    pub(super) fn inline(&mut self, id: RuleId, arguments: &[Val], sink: Sink, action: Option<usize>) -> Val {
        let rule = &self.model.rules[id];
        let has_more_to_do = !rule.after.is_empty() || rule.effects.any_of(Effects::CHOOSES);
        if let Sink::Branch(sense, to) = sink
            && has_more_to_do
        {
            return self.scoped(|this| {
                let dst = this.registers.temporary();
                let flag = this.inline(id, arguments, Sink::Value(dst), action);
                this.branch_on(flag, sense, to);
                flag
            });
        }
        self.step(rule.at, Val::Const(0), |this| {
            let first_choice = this.pending_choices.len();
            let result = this.with_triggers(rule, arguments, sink, action);
            if rule.tally.is_some() || action.is_some() {
                let choices = &mut this.pending_choices[first_choice..];
                choices.iter_mut().for_each(|choice| choice.due = choice.acted_on);
                this.settle_choices();
            }
            result
        })
    }

    fn with_triggers(&mut self, rule: &'a Rule, arguments: &[Val], sink: Sink, action: Option<usize>) -> Val {
        let cut_short = self.chunk.label();
        if rule.tally.is_some() {
            self.announce(MarkKind::Rule, &rule.name, &rule.inputs, arguments, rule.tally);
        }
        rule.before.iter().for_each(|&trigger| self.run(trigger, arguments));
        if action.is_some() && !rule.before.is_empty() {
            self.require(Query::InPlay, &arguments[..1], cut_short);
        }
        let exit = self.framed(&rule.name, &rule.inputs, arguments, (sink, rule.ty), |this| {
            if let Some(action) = action {
                this.make_move(action, arguments);
            }
            for (input, &argument) in rule.inputs.iter().zip(arguments) {
                let changes = this.model.reassigned[input.local];
                this.locals[input.local] = if changes { Val::In(this.variable(argument)) } else { argument };
            }
            this.block(&rule.body);
        });
        let result = self.result(&exit);
        rule.after.iter().for_each(|&trigger| self.run(trigger, arguments));
        self.chunk.bind(cut_short);
        result
    }

    /// Compiles code as part of a named rule, which gives its rolls their stream and its `return`s their exit.
    fn framed(
        &mut self,
        name: &'a str,
        inputs: &[Input],
        arguments: &[Val],
        (sink, ty): (Sink, Ty),
        write: impl FnOnce(&mut Self),
    ) -> Exit {
        let things =
            inputs.iter().zip(arguments).filter_map(|(input, &value)| Some((input.ty.owner()?, value)));
        let (exit, at, together) = (self.open_exit(sink), self.at, self.together);
        let arguments = things.collect();
        self.frames.push(Frame { name, at, ty, exit, together, arguments, members: Vec::new(), stop: None });
        self.scoped(write);
        let exit = self.frames.pop().map_or(exit, |frame| frame.exit);
        self.meet(&exit);
        exit
    }

    /// Works out part of an action's clauses, which may roll, outside its body.
    pub(super) fn on_behalf_of(&mut self, action: &'a Action, value: &'a Expr) -> Val {
        let dst = self.registers.temporary();
        let arguments: Vec<_> = action.inputs.iter().map(|input| self.locals[input.local]).collect();
        let exit =
            self.framed(&action.name, &action.inputs, &arguments, (Sink::Value(dst), value.ty), |this| {
                this.leave(Some(value));
            });
        self.result(&exit)
    }

    /// `return`
    pub(super) fn leave(&mut self, value: Option<&'a Expr>) {
        let Some(&Frame { mut exit, ty, together, .. }) = self.frames.last() else { return };
        match value {
            Some(value) if together == self.together => self.deliver(&mut exit, value, ty),
            _ => {
                let result = value.map_or(Val::Const(0), |value| {
                    let dst = self.registers.temporary();
                    self.evaluate_as(value, ty, dst)
                });
                self.close_together_to(together);
                self.arrive(&mut exit, result);
            }
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.exit = exit;
        }
    }

    /// Ends the `together` blocks that a jump is about to leave.
    pub(super) fn close_together_to(&mut self, open: usize) {
        (open..self.together).for_each(|_| self.emit(Op::EndTogether));
    }

    /// Marks the point by which the choices that are due have played out.
    pub(super) fn settle_choices(&mut self) {
        if !self.pending_choices.iter().any(|choice| choice.due) {
            return;
        }
        let mark = self.mark(MarkKind::Settled, Vec::new(), None);
        for choice in self.pending_choices.extract_if(.., |choice| choice.due) {
            if let Some(site) = self.program.choices.get_mut(usize::from(choice.site)) {
                site.settled_at = mark;
            }
        }
    }

    /// Marks the start of a rule or action: `strike: Company A, Umcijo, hits 3`.
    pub(super) fn announce(
        &mut self,
        kind: MarkKind,
        name: &str,
        inputs: &[Input],
        arguments: &[Val],
        tally: Option<u16>,
    ) {
        let mut text = vec![Phrase::Text(name.replace('_', " "))];
        for (index, (input, &argument)) in inputs.iter().zip(arguments).enumerate() {
            let separator = if index == 0 { ":" } else { "," };
            let label =
                if input.ty.owner().is_some() { String::new() } else { input.name.replace('_', " ") + " " };
            text.extend([Phrase::Text(format!("{separator} {label}")), self.phrase(argument, input.ty)]);
        }
        self.mark(kind, text, tally);
    }

    /// Compiles the body of a loop, whose member may be the one that rolls or kills.
    pub(super) fn looping_over(&mut self, ty: Ty, member: Val, write: impl FnOnce(&mut Self)) {
        let Some((owner, frame)) = ty.owner().zip(self.frames.len().checked_sub(1)) else {
            return write(self);
        };
        self.frames[frame].members.push((owner, member));
        write(self);
        self.frames[frame].members.pop();
    }

    /// The thing that a roll here is for.
    pub(super) fn subject(&self) -> Option<(Owner, Val)> {
        let things = self
            .frames
            .iter()
            .rev()
            .flat_map(|frame| frame.arguments.iter().chain(frame.members.iter().rev()));
        things.copied().find(|(owner, _)| matches!(owner, Owner::Unit | Owner::Side | Owner::Terrain))
    }

    /// The unit to credit with a loss here.
    pub(super) fn killer(&self, victim: Val) -> Val {
        let mut things =
            self.frames.iter().rev().flat_map(|frame| frame.members.iter().rev().chain(&frame.arguments));
        let killer = things.find(|&&(owner, thing)| owner == Owner::Unit && thing != victim);
        killer.map_or(Val::Const(NONE), |&(_, unit)| unit)
    }
}
