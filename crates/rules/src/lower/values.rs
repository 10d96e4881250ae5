//! Expressions that give a value.

use super::exits::Sink;
use super::{Lowerer, Val};
use crate::model::{Expr, Kind, Ty};
use crate::program::{Arithmetic, Comparison, MarkKind, NONE, Op, Owner, Phrase, Query, Reg};

impl<'a> Lowerer<'a> {
    /// Works out an expression, using `dst`, which it must not read, unless the value is somewhere already.
    pub(super) fn evaluate(&mut self, value: &'a Expr, dst: Reg) -> Val {
        self.step(value.at, Val::Const(0), |this| this.scoped(|this| this.evaluate_here(value, dst)))
    }

    pub(super) fn evaluate_as(&mut self, value: &'a Expr, ty: Ty, dst: Reg) -> Val {
        let result = self.evaluate(value, dst);
        if ty.is_fraction() && value.ty == Ty::WHOLE { self.widen(result, dst) } else { result }
    }

    /// Works out an expression, taking a temporary if it needs one.
    pub(super) fn operand(&mut self, value: &'a Expr) -> Val {
        if let Kind::Local(local) = value.kind {
            return self.locals[local];
        }
        if let Some(constant) = self.peek(value) {
            return Val::Const(constant);
        }
        let (taken, dst) = (self.registers.taken(), self.registers.temporary());
        let result = self.evaluate(value, dst);
        if result != Val::In(dst) {
            self.registers.release_to(taken);
        }
        result
    }

    pub(super) fn operands(&mut self, values: &'a [Expr]) -> Vec<Val> {
        values.iter().map(|value| self.operand(value)).collect()
    }

    /// Like [`Self::operand`], for a value that must outlast assignments to locals.
    pub(super) fn lasting(&mut self, value: &'a Expr) -> Val {
        let taken = self.registers.taken();
        let result = self.operand(value);
        let unchanging = matches!(value.kind, Kind::Local(local) if !self.model.reassigned[local]);
        if unchanging || matches!(result, Val::Const(_)) || self.registers.taken() > taken {
            return result;
        }
        Val::In(self.variable(result))
    }

    /// A temporary that starts with this value.
    pub(super) fn variable(&mut self, value: Val) -> Reg {
        let reg = self.registers.temporary();
        self.copy(reg, value);
        reg
    }

    pub(super) fn discard(&mut self, value: &'a Expr) {
        match &value.kind {
            Kind::Call(rule, arguments) => self.call(*rule, arguments, Sink::Discard),
            _ => self.scoped(|this| this.operand(value)),
        };
    }

    fn evaluate_here(&mut self, value: &'a Expr, dst: Reg) -> Val {
        match &value.kind {
            Kind::Const(constant) => Val::Const(*constant),
            Kind::Local(local) => self.locals[*local],
            Kind::Parameter(index) => self.setting(*index, dst),
            Kind::Named(id, name) => Val::Const(self.named(*id, name, value.ty)),
            Kind::Load(thing, field) => {
                let holder = self.evaluate(thing, dst);
                self.load(thing.ty.owner().unwrap_or(Owner::Game), dst, holder, *field)
            }
            Kind::Ask(query, arguments) => {
                let arguments = self.operands(arguments);
                self.ask(*query, dst, &arguments)
            }
            Kind::Do(command, arguments) => {
                let arguments = self.operands(arguments);
                let [a, b, c] = self.regs(&arguments);
                self.emit(Op::Do { command: *command, dst, a, b, c });
                Val::In(dst)
            }
            Kind::Arithmetic(op, a, b) => {
                let (x, y) = (self.evaluate(a, dst), self.operand(b));
                self.notice_distances([(a, x), (b, y)]);
                self.arithmetic(*op, value.ty, dst, x, y)
            }
            Kind::Abs(inner) => {
                let size = self.operand(inner);
                let negated = self.arithmetic(Arithmetic::Subtract, value.ty, dst, Val::Const(0), size);
                self.arithmetic(Arithmetic::Max, value.ty, dst, size, negated)
            }
            Kind::Widen(whole) => self.evaluate_as(whole, value.ty, dst),
            Kind::Round(rounding, fraction) => self.round(*rounding, fraction, dst),
            Kind::Compare(..) | Kind::Not(_) | Kind::And(..) | Kind::Or(..) | Kind::Can(..) => {
                self.flag(value, dst)
            }
            Kind::Cases(..) | Kind::Table(_) | Kind::Call(..) | Kind::Search(..) => {
                self.send(value, Sink::Value(dst))
            }
            Kind::Modifiers(lines) => self.modifiers(lines, value.ty, dst),
            Kind::Act(action, arguments) => self.act(*action, arguments),
            Kind::Cost(action, arguments) => self.cost(*action, arguments, dst),
            Kind::Roll(roll) => self.roll(roll, dst),
            Kind::Chance(share) => self.chance(share, dst),
            Kind::Deal(deck) => self.deal(*deck, dst),
            Kind::Shuffle(deck) => self.shuffle(*deck),
            Kind::Choose(choice) => self.choose(choice, dst),
        }
    }

    /// Works out an expression whose value may arrive by several paths.
    pub(super) fn send(&mut self, value: &'a Expr, sink: Sink) -> Val {
        if let Kind::Call(rule, arguments) = &value.kind {
            return self.call(*rule, arguments, sink);
        }
        self.paths(sink, |this, exit| match &value.kind {
            Kind::Cases(cases, otherwise) => {
                for (condition, result) in cases {
                    this.when(std::slice::from_ref(condition), |this| this.deliver(exit, result, value.ty));
                }
                this.deliver(exit, otherwise, value.ty);
            }
            Kind::Table(table) => this.table(table, exit),
            Kind::Search(search, each, each_value) => this.search(*search, each, each_value.as_deref(), exit),
            _ => this.deliver(exit, value, value.ty),
        })
    }

    /// A setting may come from no file, so its code is put down to the line that uses it.
    fn setting(&mut self, index: usize, dst: Reg) -> Val {
        let outer = self.pinned;
        self.pinned = outer.or(Some(self.at));
        let result = self.evaluate(&self.settings[index], dst);
        self.pinned = outer;
        result
    }

    /// A trial's own scene takes the place of the scenario, whose things are then missing.
    fn named(&self, id: i64, name: &str, ty: Ty) -> i64 {
        match self.trial.map(|trial| &trial.givens).filter(|givens| !givens.is_empty() && ty != Ty::SIDE) {
            Some(givens) => {
                let given = givens.iter().find(|given| given.input.name == name && given.input.ty == ty);
                given.map_or(NONE, |given| given.id.into())
            }
            None => id,
        }
    }

    pub(super) fn load(&mut self, owner: Owner, dst: Reg, thing: Val, field: u16) -> Val {
        let thing = self.reg(thing);
        self.emit(Op::Load { owner, dst, thing, field });
        Val::In(dst)
    }

    pub(super) fn ask(&mut self, query: Query, dst: Reg, arguments: &[Val]) -> Val {
        let [a, b] = self.regs(arguments);
        self.emit(Op::Ask { query, dst, a, b });
        Val::In(dst)
    }

    fn modifiers(&mut self, lines: &'a [(String, Expr)], ty: Ty, dst: Reg) -> Val {
        self.copy(dst, Val::Const(0));
        for (label, line) in lines {
            let (conditions, amount) = match &line.kind {
                Kind::Cases(cases, otherwise) if cases.len() == 1 && self.peek(otherwise) == Some(0) => {
                    (std::slice::from_ref(&cases[0].0), &cases[0].1)
                }
                _ => (&[][..], line),
            };
            self.when(conditions, |this| {
                let (amount, skip) = (this.operand(amount), this.chunk.label());
                this.jump_if(Comparison::Equal, ty, amount, Val::Const(0), skip);
                this.add_to(dst, ty, amount);
                let text = vec![Phrase::Text(format!("{label}: ")), this.phrase(amount, ty)];
                this.step(line.at, None, |this| this.mark(MarkKind::Modifier, text, None));
                this.chunk.bind(skip);
            });
        }
        Val::In(dst)
    }
}
