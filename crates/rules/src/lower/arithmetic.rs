//! Arithmetic: folded where it can be, and kept to whole numbers where fractions are not needed.

use super::{Lowerer, Val};
use crate::Fraction;
use crate::model::{Expr, Kind, Ty};
use crate::program::{Arithmetic, Op, Reg, Rounding};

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

    pub(super) fn widen(&mut self, whole: Val, dst: Reg) -> Val {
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

    pub(super) fn round(&mut self, rounding: Rounding, fraction: &'a Expr, dst: Reg) -> Val {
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
}
