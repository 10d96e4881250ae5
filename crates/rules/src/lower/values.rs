//! Expressions that give a value.

use super::exits::Sink;
use super::{Lowerer, Val};
use crate::Fraction;
use crate::model::{Expr, Kind, Ty};
use crate::program::{Arithmetic, Comparison, MarkKind, NONE, Op, Owner, Phrase, Query, Reg, Rounding};

fn fold(op: Arithmetic, fraction: bool, a: i64, b: i64) -> Option<i64> {
    if fraction {
        op.on_fractions(Fraction::from_bits(a), Fraction::from_bits(b)).map(Fraction::to_bits)
    } else {
        op.on_wholes(a, b)
    }
}

/// A whole number, or else 1, times a constant.
pub type Multiple<'a> = (Option<&'a Expr>, Fraction);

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

    /// The value of a simple constant, found without writing any code.
    pub(super) fn peek(&self, value: &Expr) -> Option<i64> {
        match &value.kind {
            Kind::Const(constant) => Some(*constant),
            Kind::Local(local) => {
                if let Val::Const(constant) = self.locals[*local] {
                    Some(constant)
                } else {
                    None
                }
            }
            Kind::Parameter(index) => self.peek(&self.settings[*index]),
            Kind::Widen(whole) => Fraction::whole(self.peek(whole)?).map(Fraction::to_bits),
            Kind::Arithmetic(op, a, b) => fold(*op, value.ty.is_fraction(), self.peek(a)?, self.peek(b)?),
            _ => None,
        }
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

    pub(super) fn notice_distances(&mut self, operands: [(&Expr, Val); 2]) {
        if operands.iter().all(|(_, value)| matches!(value, Val::Const(_))) {
            return;
        }
        for (operand, value) in operands {
            if let (Ty::DISTANCE, Val::Const(bits)) = (operand.ty, value) {
                self.program.distances.push(Fraction::from_bits(bits));
            }
        }
    }

    /// An operation that cannot be folded, such as a division by zero, is left to fail if play reaches it.
    pub(super) fn arithmetic(&mut self, op: Arithmetic, ty: Ty, dst: Reg, a: Val, b: Val) -> Val {
        use Arithmetic::{Add, Divide, Multiply, Subtract};
        // Zero and one have the same bits as whole numbers and as fractions.
        match (op, a, b) {
            (_, Val::Const(a), Val::Const(b)) if let Some(folded) = fold(op, ty.is_fraction(), a, b) => {
                return Val::Const(folded);
            }
            (Add | Subtract, same, Val::Const(0)) | (Multiply | Divide, same, Val::Const(1)) => {
                return self.keep(same, dst);
            }
            (Add, Val::Const(0), same) | (Multiply, Val::Const(1), same) => return self.keep(same, dst),
            _ => {}
        }
        let [a, b] = self.regs(&[a, b]);
        self.emit(if ty.is_fraction() {
            Op::Fraction { op, dst, a, b }
        } else {
            Op::Whole { op, dst, a, b }
        });
        Val::In(dst)
    }

    /// Moves a value to `dst`, since the temporary that holds it may be about to be freed.
    pub(super) fn keep(&mut self, value: Val, dst: Reg) -> Val {
        if let Val::Const(_) = value {
            return value;
        }
        self.copy(dst, value);
        Val::In(dst)
    }

    pub(super) fn whole(&mut self, op: Arithmetic, dst: Reg, a: Val, b: Val) -> Val {
        self.arithmetic(op, Ty::WHOLE, dst, a, b)
    }

    /// `total += amount`
    pub(super) fn add_to(&mut self, total: Reg, ty: Ty, amount: Val) {
        self.arithmetic(Arithmetic::Add, ty, total, Val::In(total), amount);
    }

    fn widen(&mut self, whole: Val, dst: Reg) -> Val {
        if let Val::Const(constant) = whole
            && let Some(fraction) = Fraction::whole(constant)
        {
            return Val::Const(fraction.to_bits());
        }
        let src = self.reg(whole);
        self.emit(Op::Widen { dst, src });
        Val::In(dst)
    }

    /// Sees a fraction as a multiple of a whole number, which can be rounded or compared without fractions.
    pub(super) fn as_multiple(&self, value: &'a Expr) -> Option<Multiple<'a>> {
        match (self.peek(value), &value.kind) {
            (Some(bits), _) => Some((None, Fraction::from_bits(bits))),
            (_, Kind::Widen(whole)) => Some((Some(whole), Fraction::ONE)),
            (_, Kind::Arithmetic(op, a, b)) => match (op, self.as_multiple(a)?, self.as_multiple(b)?) {
                (Arithmetic::Multiply | Arithmetic::Divide, (whole, x), (None, y))
                | (Arithmetic::Multiply, (None, x), (whole, y)) => Some((whole, op.on_fractions(x, y)?)),
                _ => None,
            },
            _ => None,
        }
    }

    /// A whole number, or else 1, times a factor.
    pub(super) fn scaled(&mut self, whole: Option<&'a Expr>, factor: i64) -> Val {
        let value = whole.map_or(Val::Const(1), |whole| self.operand(whole));
        if factor == 1 {
            return value;
        }
        let dst = self.registers.temporary();
        self.whole(Arithmetic::Multiply, dst, value, Val::Const(factor))
    }

    fn round(&mut self, rounding: Rounding, fraction: &'a Expr, dst: Reg) -> Val {
        if let Some((whole, factor)) = self.as_multiple(fraction) {
            let (top, bottom) = factor.parts();
            let (top, bias, bottom) = match rounding {
                Rounding::Down => (top, 0, bottom),
                Rounding::Up => (top, bottom - 1, bottom),
                Rounding::Nearest => (2 * top, bottom, 2 * bottom),
            };
            let mut value = self.scaled(whole, top);
            if bias != 0 {
                value = self.whole(Arithmetic::Add, dst, value, Val::Const(bias));
            }
            return self.whole(Arithmetic::Divide, dst, value, Val::Const(bottom));
        }
        if let Kind::Arithmetic(Arithmetic::Divide, top, bottom) = &fraction.kind
            && let (Kind::Widen(top), Kind::Widen(bottom), Rounding::Down) =
                (&top.kind, &bottom.kind, rounding)
        {
            let (top, bottom) = (self.evaluate(top, dst), self.operand(bottom));
            return self.whole(Arithmetic::Divide, dst, top, bottom);
        }
        match self.evaluate(fraction, dst) {
            Val::Const(bits) => Val::Const(rounding.apply(Fraction::from_bits(bits))),
            Val::In(src) => {
                self.emit(Op::Round { rounding, dst, src });
                Val::In(dst)
            }
        }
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
