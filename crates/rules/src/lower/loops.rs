//! Loops over groups, and the queries and choices that are made of them.

use super::calls::PendingChoice;
use super::exits::Exit;
use super::{Lowerer, Val, append};
use crate::model::{Choose, Each, Expr, Members, Search, Ty};
use crate::program::{Arithmetic, Chance, Choice, Comparison, NONE, Op, Reg};

const NO_MEMBER: &str = "the group is empty, and a number cannot be `none`";

impl<'a> Lowerer<'a> {
    /// Compiles `body` once, to run for each member that passes the filters.
    pub(super) fn each(&mut self, each: &'a Each, body: impl FnOnce(&mut Self, Val)) {
        if !self.chunk.is_reachable() {
            return;
        }
        let (taken, cursor) = (self.registers.taken(), self.registers.temporary());
        let (start, past) = (self.chunk.label(), self.chunk.label());
        let visit = |this: &mut Self| this.visit(each, Val::In(cursor), body);
        match &each.members {
            Members::Group(group, owners) => {
                let owners: Vec<_> = owners.iter().map(|owner| self.lasting(owner)).collect();
                let [of, and] = self.regs(&owners);
                self.copy(cursor, Val::Const(NONE));
                self.jump(past);
                self.chunk.bind_loop(start);
                visit(self);
                self.chunk.bind(past);
                self.emit(Op::Next { group: *group, cursor, of, and, body: start });
            }
            Members::Range(low, high) => {
                let (low, high) = (self.evaluate(low, cursor), self.lasting(high));
                self.jump_if(Comparison::Greater, Ty::WHOLE, low, high, past);
                self.copy(cursor, low);
                self.chunk.bind(start);
                visit(self);
                self.add_to(cursor, Ty::WHOLE, Val::Const(1));
                self.jump_if(Comparison::AtMost, Ty::WHOLE, Val::In(cursor), high, start);
                self.chunk.bind(past);
            }
            Members::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.lasting(item)).collect();
                let done = self.variable(Val::Const(0));
                self.copy(cursor, items[0]);
                self.chunk.bind(start);
                visit(self);
                self.add_to(done, Ty::WHOLE, Val::Const(1));
                for (index, &item) in (1..).zip(&items[1..]) {
                    self.copy(cursor, item);
                    self.jump_if(Comparison::Equal, Ty::WHOLE, Val::In(done), Val::Const(index), start);
                }
            }
        }
        self.registers.release_to(taken);
    }

    fn visit(&mut self, each: &'a Each, member: Val, body: impl FnOnce(&mut Self, Val)) {
        self.locals[each.variable] = member;
        self.looping_over(each.ty, member, |this| this.when(&each.filters, |this| body(this, member)));
    }

    pub(super) fn search(
        &mut self,
        search: Search,
        each: &'a Each,
        value: Option<&'a Expr>,
        exit: &mut Exit,
    ) {
        match (search, value) {
            (Search::Any, _) => {
                self.each(each, |this, _| this.arrive(exit, Val::Const(1)));
                return self.arrive(exit, Val::Const(0));
            }
            (Search::Sum, Some(value)) => {
                let total = self.workspace(exit);
                self.copy(total, Val::Const(0));
                self.each(each, |this, _| {
                    let amount = this.operand(value);
                    this.add_to(total, value.ty, amount);
                });
                return self.arrive(exit, Val::In(total));
            }
            (Search::Best, Some(value)) => self.extreme(Comparison::Greater, each, value, exit),
            (Search::Least, Some(value)) => self.extreme(Comparison::Less, each, value, exit),
            (Search::Random, Some(weight)) => self.random(each, weight, exit),
            _ => self.each(each, |this, member| this.arrive(exit, member)),
        }
        if each.ty.can_be_none() { self.arrive(exit, Val::Const(NONE)) } else { self.fail(NO_MEMBER) }
    }

    /// Falls through if the group is empty.
    fn extreme(&mut self, better: Comparison, each: &'a Each, value: &'a Expr, exit: &mut Exit) {
        let found = self.variable(Val::Const(0));
        let (leader, record) = (self.registers.temporary(), self.registers.temporary());
        self.each(each, |this, member| {
            let (score, take, skip) = (this.operand(value), this.chunk.label(), this.chunk.label());
            this.branch_on(Val::In(found), false, take);
            this.jump_if(better.negated(), value.ty, score, Val::In(record), skip);
            this.chunk.bind(take);
            this.copy(found, Val::Const(1));
            this.copy(leader, member);
            this.copy(record, score);
            this.chunk.bind(skip);
        });
        let empty = self.chunk.label();
        self.branch_on(Val::In(found), false, empty);
        self.arrive(exit, Val::In(leader));
        self.chunk.bind(empty);
    }

    /// Adds up the weights, rolls, and counts down to the member. Falls through if there is none.
    fn random(&mut self, each: &'a Each, weight: &'a Expr, exit: &mut Exit) {
        let weigh = |this: &mut Self| {
            let dst = this.registers.temporary();
            let weight = this.evaluate(weight, dst);
            this.whole(Arithmetic::Max, dst, weight, Val::Const(0))
        };
        let (left, empty) = (self.variable(Val::Const(0)), self.chunk.label());
        self.each(each, |this, _| {
            let weight = weigh(this);
            this.add_to(left, Ty::WHOLE, weight);
        });
        self.jump_if(Comparison::Equal, Ty::WHOLE, Val::In(left), Val::Const(0), empty);
        self.throw(Chance::Uniform, left, &[Val::In(left)]);
        self.each(each, |this, member| {
            let (weight, onward) = (weigh(this), this.chunk.label());
            this.whole(Arithmetic::Subtract, left, Val::In(left), weight);
            this.jump_if(Comparison::Greater, Ty::WHOLE, Val::In(left), Val::Const(0), onward);
            this.arrive(exit, member);
            this.chunk.bind(onward);
        });
        self.chunk.bind(empty);
    }

    pub(super) fn choose(&mut self, choice: &'a Choose, dst: Reg) -> Val {
        let side = self.operand(&choice.side);
        self.offer_all(&choice.options);
        let (label, ty) = (choice.label.clone(), choice.options.ty.settled());
        let site =
            append(&mut self.program.choices, Choice { label, ty, secret: choice.secret, settled_at: None });
        self.pending_choices.push(PendingChoice { site, acted_on: false, due: false });
        let side = self.reg(side);
        self.emit(Op::Choose { dst, side, site });
        Val::In(dst)
    }

    fn offer_all(&mut self, options: &'a Each) {
        let offer = |this: &mut Self, option| {
            let value = this.reg(option);
            this.emit(Op::Offer { value });
        };
        match &options.members {
            Members::List(items) if options.filters.is_empty() => {
                self.operands(items).into_iter().for_each(|item| offer(self, item));
            }
            _ if options.ty.can_be_none() => self.each(options, offer),
            _ => {
                let (offered, ready) = (self.variable(Val::Const(0)), self.chunk.label());
                self.each(options, |this, option| {
                    offer(this, option);
                    this.copy(offered, Val::Const(1));
                });
                self.branch_on(Val::In(offered), true, ready);
                self.fail(NO_MEMBER);
                self.chunk.bind(ready);
            }
        }
    }
}
