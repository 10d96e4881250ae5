//! Statements.

use super::{Binding, Checker};
use crate::fault::{At, Fallible, Fault};
use crate::model::{Block, Effects, Expr, Kind, Local, Members, Phrase, Stmt, StmtKind, Ty};
use crate::program::{Arithmetic, Command, MarkKind, Query};
use crate::syntax::ast::{self, ExprKind, Name, StmtKind as Written, Typed};

/// Whether play never goes on past the end of a block.
pub fn always_leaves(block: &[ast::Stmt]) -> bool {
    block.last().is_some_and(|last| match &last.kind {
        Written::Return(_) | Written::End(..) => true,
        Written::If(branches, otherwise) => {
            branches.iter().all(|(_, block)| always_leaves(block)) && always_leaves(otherwise)
        }
        Written::Phase(_, block) | Written::Together(block) => always_leaves(block),
        Written::While(condition, block) => matches!(condition.kind, ExprKind::Flag(true)) && !stops(block),
        _ => false,
    })
}

/// Whether a loop's body has a `stop` of its own.
fn stops(block: &[ast::Stmt]) -> bool {
    block.iter().any(|statement| match &statement.kind {
        Written::Stop => true,
        Written::If(branches, otherwise) => {
            branches.iter().any(|(_, block)| stops(block)) || stops(otherwise)
        }
        Written::Phase(_, block) | Written::Together(block) => stops(block),
        _ => false,
    })
}

impl Checker<'_> {
    /// Checks a block. A statement at fault is reported and left out.
    pub(super) fn block(&mut self, block: &[ast::Stmt]) -> Block {
        if let Some(pair) =
            block.windows(2).find(|pair| matches!(pair[0].kind, Written::Return(_) | Written::Stop))
        {
            let help = "to leave only sometimes, write `if … { return … }`";
            self.faults.push(pair[1].at.fault("play can never reach this line").help(help));
        }
        self.scoped(|checker| {
            let mut checked = Block::new();
            for statement in block {
                if checker.faults.is_full() {
                    break;
                }
                let kind = checker.deeper(statement.at, |checker| checker.statement(statement));
                checked.extend(checker.faults.keep(kind).map(|kind| Stmt { kind, at: statement.at }));
            }
            checked
        })
    }

    fn statement(&mut self, statement: &ast::Stmt) -> Fallible<StmtKind> {
        let at = statement.at;
        match &statement.kind {
            Written::Let(name, value) => {
                let value = self.value(value);
                self.bind(name, value).map(|(local, value)| StmtKind::Let(local, value))
            }
            Written::Assign(place, change, value) => self.assign(place, *change, value, at),
            Written::Remove { figures, unit, loss } => self.remove(figures, unit, loss.as_ref()),
            Written::If(branches, otherwise) => self.branches(branches, otherwise),
            Written::For(each, body) => self.scoped(|checker| {
                let (each, body) = (checker.each(each), checker.loop_body(body));
                Ok(StmtKind::For(each?.into(), body))
            }),
            Written::Repeat(times, body) => self.repeat(times, body),
            Written::While(condition, body) => {
                let (condition, body) = (self.condition(condition), self.loop_body(body));
                Ok(StmtKind::While(condition?, body))
            }
            Written::Stop if self.context.in_loop => Ok(StmtKind::Stop),
            Written::Stop => {
                Err(at.fault("there is no loop to stop").help("to leave a rule, write `return`"))
            }
            Written::Return(value) => self.result(value.as_ref(), at),
            Written::Phase(name, body) => {
                self.context.effects |= Effects::CHANGES;
                Ok(StmtKind::Phase(name.text.clone(), self.block(body)))
            }
            Written::Together(body) => Ok(StmtKind::Together(self.block(body))),
            Written::Secretly(body) => self.secretly(body),
            Written::Note(note, parts) => self.note(note, parts),
            Written::End(winner, reason) => self.end(winner.as_ref(), reason.as_ref(), at),
            Written::Menu(menu) => self.menu(menu),
            Written::Expect(condition) => self.expect(condition, at),
            Written::Report(name, value) => self.report(name, value),
            Written::Expr(expression) => self.for_effect(expression),
        }
    }

    fn branches(
        &mut self,
        branches: &[(ast::Expr, ast::Block)],
        otherwise: &[ast::Stmt],
    ) -> Fallible<StmtKind> {
        let branches = self.all(branches, |checker, (condition, block)| {
            let (condition, block) = (checker.condition(condition), checker.block(block));
            Ok((condition?, block))
        });
        let otherwise = self.block(otherwise);
        Ok(StmtKind::If(branches?, otherwise))
    }

    fn repeat(&mut self, times: &ast::Expr, body: &[ast::Stmt]) -> Fallible<StmtKind> {
        let (last, body) = (self.typed(times, Ty::WHOLE), self.loop_body(body));
        let each = self.each_of(Members::Range(Expr::whole(1, times.at), last?), Ty::WHOLE);
        Ok(StmtKind::For(each.into(), body))
    }

    fn loop_body(&mut self, body: &[ast::Stmt]) -> Block {
        let outer = std::mem::replace(&mut self.context.in_loop, true);
        let body = self.block(body);
        self.context.in_loop = outer;
        body
    }

    /// Declares the name of a `let`, even if its value is at fault.
    fn bind(&mut self, declared: &Typed, value: Fallible<Expr>) -> Fallible<(Local, Expr)> {
        let name = &declared.name;
        if self.local(&name.text).is_some() {
            let fault = name.at.fault(format!("`{}` already has a value here", name.text));
            return Err(fault.help("to change it, leave out `let`"));
        }
        let value = value.and_then(|value| match &declared.ty {
            Some(ty) => self.coerce(value, self.named_type(ty)?),
            None => self.settle(value),
        });
        let local = self.declare(&name.text, value.as_ref().ok().map(|value| value.ty), true);
        Ok((local, value?))
    }

    fn assign(
        &mut self,
        place: &ast::Expr,
        change: Option<Arithmetic>,
        value: &ast::Expr,
        at: At,
    ) -> Fallible<StmtKind> {
        let (target, value) = (self.value(place), self.value(value));
        let (target, value) = self.both(target, value)?;
        let target = if change.is_some() { self.numeric(target)? } else { target };
        let value = self.coerce(value, target.ty);
        let assignable = |binding: &Binding| binding.assignable;
        match (target.kind, change) {
            (Kind::Local(local), _) if self.local(self.text_at(place.at)).is_some_and(assignable) => {
                self.model.reassigned[local] = true;
                let old = Expr { kind: Kind::Local(local), ty: target.ty, at };
                Ok(StmtKind::Assign(
                    local,
                    match change {
                        Some(op) => self.arithmetic(op, old, value?, at)?,
                        None => value?,
                    },
                ))
            }
            (Kind::Load(thing, field), _) if !self.is_hidden(thing.ty, field) => {
                self.context.effects |= Effects::CHANGES;
                Ok(StmtKind::Store { thing: *thing, field, change, value: value? })
            }
            (Kind::Ask(Query::Figures, mut unit), Some(op)) => {
                self.context.effects |= Effects::CHANGES;
                if op == Arithmetic::Subtract {
                    return Ok(StmtKind::Remove {
                        unit: unit.remove(0),
                        figures: value?,
                        loss: "killed".to_owned(),
                    });
                }
                unit.push(value?);
                Ok(StmtKind::Expr(Expr { kind: Kind::Do(Command::Restore, unit), ty: Ty::Nothing, at }))
            }
            (kind, _) => Err(place.at.fault("this cannot be set").help(match kind {
                Kind::Ask(Query::Figures, _) => "take figures away with `-=`, or bring them back with `+=`",
                Kind::Parameter(_) => {
                    "a parameter keeps its value for the whole game; use a field of `game { … }`"
                }
                _ => "only fields and the names made by `let` can change",
            })),
        }
    }

    pub(super) fn is_hidden(&self, thing: Ty, field: u16) -> bool {
        thing.owner().is_none_or(|owner| self.model.fields[owner as usize][usize::from(field)].hidden)
    }

    fn remove(&mut self, figures: &ast::Expr, unit: &ast::Expr, loss: Option<&Name>) -> Fallible<StmtKind> {
        self.context.effects |= Effects::CHANGES;
        let (figures, unit) = (self.typed(figures, Ty::WHOLE), self.typed(unit, Ty::UNIT));
        let (figures, unit) = self.both(figures, unit)?;
        Ok(StmtKind::Remove { unit, figures, loss: loss.map_or("killed", |loss| &loss.text).to_owned() })
    }

    fn result(&mut self, value: Option<&ast::Expr>, at: At) -> Fallible<StmtKind> {
        let value = value.map(|value| self.value(value)).transpose();
        self.context.lost_result |= value.is_err();
        let value = value?;
        self.context.results.push(value.clone().unwrap_or(Expr::blank(Ty::Nothing, at)));
        Ok(StmtKind::Return(value))
    }

    /// The names are declared only after the last choice, so that no choice can read another.
    fn secretly(&mut self, body: &[ast::Stmt]) -> Fallible<StmtKind> {
        let only_choices = |at: At| at.fault("`secretly` holds only lines like `let x = choose(…)`");
        let mut choices = Vec::new();
        for statement in body {
            let Written::Let(name, written) = &statement.kind else { return Err(only_choices(statement.at)) };
            choices.push((name, self.value(written)));
        }
        let choices = self.all(choices, |checker, (name, value)| {
            let (local, mut value) = checker.bind(name, value)?;
            let Kind::Choose(choice) = &mut value.kind else { return Err(only_choices(value.at)) };
            choice.secret = true;
            Ok((local, value))
        });
        Ok(StmtKind::Secretly(choices?))
    }

    fn note(&mut self, note: &Name, parts: &[ast::Expr]) -> Fallible<StmtKind> {
        self.context.effects |= Effects::NARRATES;
        let phrases = self.all(parts, |checker, part| match &part.kind {
            ExprKind::Text(text) => Ok(Phrase::Text(text.clone())),
            _ => {
                let value = checker.pure("a note", |checker| checker.value(part))?;
                checker.settle(value).map(Phrase::Value)
            }
        })?;
        Ok(StmtKind::Note(phrases, self.context.trial.is_none().then(|| self.tally(MarkKind::Note, note))))
    }

    fn end(&mut self, winner: Option<&ast::Expr>, reason: Option<&Name>, at: At) -> Fallible<StmtKind> {
        self.context.effects |= Effects::CHANGES;
        let reason = reason.map_or(if winner.is_some() { "victory" } else { "draw" }, |reason| &reason.text);
        let winner = winner.map_or(Ok(Expr::blank(Ty::SIDE, at)), |winner| self.typed(winner, Ty::SIDE))?;
        Ok(StmtKind::End(winner, reason.to_owned()))
    }

    /// An expression on a line of its own, which must do something.
    fn for_effect(&mut self, expression: &ast::Expr) -> Fallible<StmtKind> {
        let (value, effects) = self.observe(|checker| checker.expression(expression))?;
        let is_call = matches!(value.kind, Kind::Call(..) | Kind::Do(..) | Kind::Deal(_));
        if value.ty == Ty::Nothing || is_call && effects.any_of(Effects::CHANGES | Effects::NARRATES) {
            return Ok(StmtKind::Expr(value));
        }
        Err(idle(&value))
    }
}

fn idle(value: &Expr) -> Fault {
    value.at.fault("this works out a value and then does nothing with it").help(match value.kind {
        Kind::Compare(..) => "to set something, write a single `=`",
        _ => "keep it with `let x = …`, or test it with `if`",
    })
}
