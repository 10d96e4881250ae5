//! Conditions, compiled to jumps.

use super::chunk::Label;
use super::exits::Sink;
use super::{Lowerer, Val};
use crate::Fraction;
use crate::model::{Expr, Kind, Ty};
use crate::program::{Comparison, Op, Reg};

impl<'a> Lowerer<'a> {
    /// Jumps if the condition comes out as `sense`, and otherwise falls through.
    pub(super) fn branch(&mut self, condition: &'a Expr, sense: bool, to: Label) {
        self.step(condition.at, (), |this| this.scoped(|this| this.branch_here(condition, sense, to)));
    }

    fn branch_here(&mut self, condition: &'a Expr, sense: bool, to: Label) {
        match &condition.kind {
            Kind::Not(inner) => self.branch(inner, !sense, to),
            Kind::And(a, b) | Kind::Or(a, b) => {
                let deciding = matches!(condition.kind, Kind::Or(..));
                let past = self.chunk.label();
                self.branch(a, deciding, if deciding == sense { to } else { past });
                self.branch(b, sense, to);
                self.chunk.bind(past);
            }
            Kind::Compare(test, a, b) => self.compare(if sense { *test } else { test.negated() }, a, b, to),
            Kind::Can(action, arguments) => {
                let (arguments, past) = (self.operands(arguments), self.chunk.label());
                self.require_legal(*action, &arguments, if sense { past } else { to });
                if sense {
                    self.jump(to);
                }
                self.chunk.bind(past);
            }
            Kind::Cases(..) | Kind::Table(_) | Kind::Call(..) | Kind::Search(..) => {
                self.send(condition, Sink::Branch(sense, to));
            }
            _ => {
                let flag = self.operand(condition);
                self.branch_on(flag, sense, to);
            }
        }
    }

    pub(super) fn branch_on(&mut self, flag: Val, sense: bool, to: Label) {
        let test = if sense { Comparison::Unequal } else { Comparison::Equal };
        self.jump_if(test, Ty::FLAG, flag, Val::Const(0), to);
    }

    /// Compiles code that runs only if all the conditions hold.
    pub(super) fn when(&mut self, conditions: &'a [Expr], write: impl FnOnce(&mut Self)) {
        let past = self.chunk.label();
        conditions.iter().for_each(|condition| self.branch(condition, false, past));
        if self.chunk.is_reachable() {
            self.scoped(write);
        }
        self.chunk.bind(past);
    }

    /// A condition as a value.
    pub(super) fn flag(&mut self, condition: &'a Expr, dst: Reg) -> Val {
        self.paths(Sink::Value(dst), |this, exit| {
            this.when(std::slice::from_ref(condition), |this| this.arrive(exit, Val::Const(1)));
            this.arrive(exit, Val::Const(0));
        })
    }

    fn compare(&mut self, test: Comparison, a: &'a Expr, b: &'a Expr, to: Label) {
        if a.ty == Ty::NUMBER
            && let (Some((x, left)), Some((y, right))) = (self.as_multiple(a), self.as_multiple(b))
        {
            let ((p, q), (r, s)) = (left.parts(), right.parts());
            let (x, y) = (self.scaled(x, p * s), self.scaled(y, r * q));
            return self.jump_if(test, Ty::WHOLE, x, y, to);
        }
        let (x, y) = (self.operand(a), self.operand(b));
        self.notice_distances([(a, x), (b, y)]);
        self.jump_if(test, a.ty, x, y, to);
    }

    pub(super) fn jump_if(&mut self, test: Comparison, ty: Ty, a: Val, b: Val, to: Label) {
        if let (Val::Const(a), Val::Const(b)) = (a, b) {
            let ordering = if ty.is_fraction() {
                Fraction::from_bits(a).cmp(&Fraction::from_bits(b))
            } else {
                a.cmp(&b)
            };
            if test.holds(ordering) {
                self.jump(to);
            }
            return;
        }
        let [a, b] = self.regs(&[a, b]);
        self.emit(if ty.is_fraction() {
            Op::JumpIfFraction { test, a, b, to }
        } else {
            Op::JumpIf { test, a, b, to }
        });
    }
}
