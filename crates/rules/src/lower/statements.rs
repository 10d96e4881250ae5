//! Statements.

use super::{Lowerer, Val, append, intern};
use crate::model::{self, Block, Expr, Local, Stmt, StmtKind};
use crate::program::{Arithmetic, MarkKind, Menu, Op, Owner, Phrase, Span, Write};

impl<'a> Lowerer<'a> {
    pub(super) fn block(&mut self, block: &'a [Stmt]) {
        self.scoped(|this| {
            for statement in block {
                this.step(statement.at, (), |this| match &statement.kind {
                    StmtKind::Let(local, value) => this.define(*local, value),
                    StmtKind::Secretly(choices) => this.secretly(choices),
                    other => this.scoped(|this| this.statement(other)),
                });
            }
        });
    }

    fn statement(&mut self, statement: &'a StmtKind) {
        match statement {
            // These keep their registers to the end of the block, which deals with them.
            StmtKind::Let(..) | StmtKind::Secretly(_) => {}
            StmtKind::Assign(local, value) => self.assign(*local, value),
            StmtKind::Store { thing, field, change, value } => {
                self.change_field(thing, *field, *change, value)
            }
            StmtKind::Remove { unit, figures, loss } => self.remove(unit, figures, loss),
            StmtKind::If(branches, otherwise) => self.branches(branches, otherwise),
            StmtKind::For(each, body) => self.stoppable(|this| this.each(each, |this, _| this.block(body))),
            StmtKind::While(condition, body) => self.stoppable(|this| {
                let again = this.chunk.label();
                this.chunk.bind(again);
                this.when(std::slice::from_ref(condition), |this| {
                    this.block(body);
                    this.jump(again);
                });
            }),
            StmtKind::Stop => {
                if let Some((past, together)) = self.frames.last().and_then(|frame| frame.stop) {
                    self.close_together_to(together);
                    self.jump(past);
                }
            }
            StmtKind::Return(value) => self.leave(value.as_ref()),
            StmtKind::Phase(name, body) => self.phase(name, body),
            StmtKind::Together(body) => self.together(body),
            StmtKind::Note(phrases, tally) => self.note(phrases, *tally),
            StmtKind::End(winner, reason) => {
                let winner = self.operand(winner);
                let (winner, reason) = (self.reg(winner), intern(&mut self.program.endings, reason.as_str()));
                self.close_together_to(0);
                self.emit(Op::End { winner, reason });
            }
            StmtKind::Menu(menu, who, target) => self.menu(menu, who, target),
            StmtKind::Expect(condition, text, telling) => self.expect(condition, text, telling),
            StmtKind::Report(index, value) => self.report(*index, value),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Expr(value) => self.discard(value),
        }
    }

    fn define(&mut self, local: Local, value: &'a Expr) {
        self.locals[local] = if self.model.reassigned[local] {
            let reg = self.registers.temporary();
            let first = self.evaluate(value, reg);
            self.copy(reg, first);
            Val::In(reg)
        } else {
            self.lasting(value)
        };
    }

    fn secretly(&mut self, choices: &'a [(Local, Expr)]) {
        choices.iter().for_each(|(local, choice)| self.define(*local, choice));
        self.emit(Op::Reveal);
    }

    fn assign(&mut self, local: Local, value: &'a Expr) {
        let (variable, dst) = (self.reg(self.locals[local]), self.registers.temporary());
        let result = self.evaluate(value, dst);
        if result != Val::In(dst) || !self.chunk.redirect(dst, variable) {
            self.copy(variable, result);
        }
    }

    fn change_field(&mut self, thing: &'a Expr, field: u16, change: Option<Arithmetic>, value: &'a Expr) {
        let (holder, dst) = (self.operand(thing), self.registers.temporary());
        let mut amount = self.evaluate(value, dst);
        if change == Some(Arithmetic::Subtract) {
            amount = self.arithmetic(Arithmetic::Subtract, value.ty, dst, Val::Const(0), amount);
        }
        let how = match change {
            None => Write::Set,
            Some(_) if value.ty.is_fraction() => Write::AddFraction,
            Some(_) => Write::Add,
        };
        self.store(thing.ty.owner().unwrap_or(Owner::Game), how, holder, field, amount);
    }

    pub(super) fn store(&mut self, owner: Owner, how: Write, thing: Val, field: u16, value: Val) {
        let [thing, src] = self.regs(&[thing, value]);
        self.emit(Op::Store { owner, how, thing, field, src });
    }

    fn remove(&mut self, unit: &'a Expr, figures: &'a Expr, loss: &str) {
        let (victim, figures) = (self.operand(unit), self.operand(figures));
        let [unit, figures, by] = self.regs(&[victim, figures, self.killer(victim)]);
        let loss = intern(&mut self.program.losses, loss);
        self.emit(Op::Remove { unit, figures, by, loss });
    }

    fn branches(&mut self, branches: &'a [(Expr, Block)], otherwise: &'a [Stmt]) {
        let past = self.chunk.label();
        for (condition, block) in branches {
            self.when(std::slice::from_ref(condition), |this| {
                this.block(block);
                this.jump(past);
            });
        }
        self.block(otherwise);
        self.chunk.bind(past);
    }

    fn stoppable(&mut self, write_loop: impl FnOnce(&mut Self)) {
        let Some(frame) = self.frames.len().checked_sub(1) else { return };
        let past = self.chunk.label();
        let outer = self.frames[frame].stop.replace((past, self.together));
        write_loop(self);
        self.frames[frame].stop = outer;
        self.chunk.bind(past);
    }

    fn phase(&mut self, name: &str, body: &'a [Stmt]) {
        self.mark(MarkKind::Phase, vec![Phrase::Text(name.to_owned())], None);
        if self.model.fields.iter().flatten().any(|field| field.span == Span::Phase) {
            self.emit(Op::Reset { span: Span::Phase });
        }
        self.block(body);
        self.whenevers();
    }

    /// A routine changes nothing, so it has nothing to hold back.
    fn together(&mut self, body: &'a [Stmt]) {
        if self.quiet {
            return self.block(body);
        }
        self.emit(Op::BeginTogether);
        self.together += 1;
        self.block(body);
        self.together -= 1;
        self.emit(Op::EndTogether);
        self.settle_choices();
    }

    pub(super) fn note(&mut self, phrases: &'a [model::Phrase], tally: Option<u16>) {
        if self.quiet {
            return;
        }
        let phrase = |phrase: &'a model::Phrase| match phrase {
            model::Phrase::Text(text) => Phrase::Text(text.clone()),
            model::Phrase::Value(value) => {
                let result = self.operand(value);
                self.phrase(result, value.ty)
            }
        };
        let text = phrases.iter().map(phrase).collect();
        self.mark(MarkKind::Note, text, tally);
    }

    fn menu(&mut self, site: &Menu, who: &'a Expr, target: &'a Expr) {
        let operands = [self.operand(who), self.operand(target)];
        let [who, at] = self.regs(&operands);
        site.actions.iter().for_each(|&action| self.wanted[usize::from(action)] = true);
        let menu = append(&mut self.program.menus, site.clone());
        self.emit(Op::Menu { menu, who, at });
    }
}
