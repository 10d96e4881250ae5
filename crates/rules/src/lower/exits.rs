//! Values that arrive by several paths: the arms of an `if`, the cells of a table, a rule's returns.

use super::chunk::Label;
use super::{Lowerer, Val};
use crate::model::{Expr, Ty};
use crate::program::{Op, Reg};

/// What is wanted of a value.
#[derive(Clone, Copy)]
pub enum Sink {
    Value(Reg),
    /// A jump, if the flag is this.
    Branch(bool, Label),
    Discard,
}

/// Where the paths meet.
#[derive(Clone, Copy)]
pub struct Exit {
    sink: Sink,
    end: Label,
    arrivals: usize,
    /// The first value, and the gap for its copy: if no other arrives, it can stay where it is.
    first: Option<(Val, usize)>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn open_exit(&mut self, sink: Sink) -> Exit {
        Exit { sink, end: self.chunk.label(), arrivals: 0, first: None }
    }

    /// A register in which to build the value that will leave by an exit.
    pub(super) fn workspace(&mut self, exit: &Exit) -> Reg {
        if let Sink::Value(dst) = exit.sink { dst } else { self.registers.temporary() }
    }

    /// Compiles code whose every path leaves by one exit.
    pub(super) fn paths(&mut self, sink: Sink, write: impl FnOnce(&mut Self, &mut Exit)) -> Val {
        let mut exit = self.open_exit(sink);
        self.scoped(|this| write(this, &mut exit));
        self.meet(&exit);
        self.result(&exit)
    }

    /// Works out an expression as a value of this type, and leaves with it.
    pub(super) fn deliver(&mut self, exit: &mut Exit, value: &'a Expr, ty: Ty) {
        match exit.sink {
            Sink::Value(dst) => {
                let result = self.evaluate_as(value, ty, dst);
                self.arrive(exit, result);
            }
            Sink::Branch(sense, to) => {
                self.branch(value, sense, to);
                self.jump(exit.end);
            }
            Sink::Discard => {
                self.discard(value);
                self.jump(exit.end);
            }
        }
    }

    /// Leaves with a value that has been worked out.
    pub(super) fn arrive(&mut self, exit: &mut Exit, value: Val) {
        if !self.chunk.is_reachable() {
            return;
        }
        exit.arrivals += 1;
        match exit.sink {
            Sink::Value(_) if exit.arrivals == 1 => {
                exit.first = Some((value, self.chunk.gap(self.at.location())))
            }
            Sink::Value(dst) => self.copy(dst, value),
            Sink::Branch(sense, to) => self.branch_on(value, sense, to),
            Sink::Discard => {}
        }
        self.jump(exit.end);
    }

    pub(super) fn meet(&mut self, exit: &Exit) {
        self.chunk.bind(exit.end);
    }

    /// Where the value is. The temporaries of its paths must have been freed.
    pub(super) fn result(&mut self, exit: &Exit) -> Val {
        let (Sink::Value(dst), Some((first, gap))) = (exit.sink, exit.first) else { return Val::Const(0) };
        if exit.arrivals == 1 && !matches!(first, Val::In(reg) if self.registers.is_free(reg)) {
            return first;
        }
        if first != Val::In(dst) {
            let src = self.reg(first);
            self.chunk.fill(gap, Op::Copy { dst, src });
        }
        Val::In(dst)
    }
}
