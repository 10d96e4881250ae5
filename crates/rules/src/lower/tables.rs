//! Tables: one lookup where the keys are whole and all else is constant, and otherwise a chain of tests.

use super::chunk::Label;
use super::exits::Exit;
use super::{Lowerer, Val, intern};
use crate::model::{Axis, Expr, Kind, Table, Ty};
use crate::program::{Arithmetic, Comparison, Op, Reg};

/// The most values that a key of a lookup may take.
const SPREAD: i64 = 128;
/// With fewer cells than this, tests are quicker than a lookup.
const WORTH_A_LOOKUP: usize = 4;

/// The heading that each value of a key falls under, from `low` up.
struct Spread {
    key: Val,
    low: i64,
    headings: Vec<usize>,
    /// Whether all values past the low and the high end fall under the heading at that end.
    open: [bool; 2],
}

impl<'a> Lowerer<'a> {
    pub(super) fn table(&mut self, table: &'a Table, exit: &mut Exit) {
        self.steps += table.cells.len();
        let no_fit = format!("no heading of the table `{}` fits", table.name);
        let spreads: Option<Vec<_>> = table.axes.iter().map(|axis| self.spread(axis)).collect();
        let cells: Option<Vec<_>> = table.cells.iter().map(|cell| self.peek(cell)).collect();
        match spreads.zip(cells) {
            Some((spreads, cells))
                if cells.len() >= WORTH_A_LOOKUP
                    && spreads.iter().any(|spread| matches!(spread.key, Val::In(_))) =>
            {
                let width = table.axes.get(1).map_or(1, |columns| columns.headings.len());
                let dst = self.workspace(exit);
                let cell = self.look_up(&spreads, dst, |row, column| cells[row * width + column], &no_fit);
                self.arrive(exit, cell);
            }
            _ => self.test_headings(&table.axes, &table.cells, &no_fit, exit),
        }
    }

    fn test_headings(&mut self, axes: &'a [Axis], cells: &'a [Expr], no_fit: &str, exit: &mut Exit) {
        let Some((axis, inner)) = axes.split_first() else {
            return self.deliver(exit, &cells[0], cells[0].ty);
        };
        for (conditions, cells) in axis.headings.iter().zip(cells.chunks(cells.len() / axis.headings.len())) {
            self.when(conditions, |this| this.test_headings(inner, cells, no_fit, exit));
        }
        self.fail(no_fit);
    }

    fn spread(&self, axis: &Axis) -> Option<Spread> {
        let test = |condition: &Expr| match &condition.kind {
            Kind::Compare(test, _, bound) if bound.ty == Ty::WHOLE => Some((*test, self.peek(bound)?)),
            _ => None,
        };
        let headings = axis.headings.iter().map(|conditions| conditions.iter().map(test).collect());
        let headings: Vec<Vec<_>> = headings.collect::<Option<_>>()?;
        let bounds = || headings.iter().flatten().map(|&(_, bound)| i32::try_from(bound).ok());
        let (low, high) = (i64::from(bounds().min()??), i64::from(bounds().max()??));
        if high - low > SPREAD {
            return None;
        }
        let fitting = |key: i64| {
            headings.iter().position(|tests| tests.iter().all(|(test, bound)| test.holds(key.cmp(bound))))
        };
        let open = [fitting(low - 1).is_some(), fitting(high + 1).is_some()];
        let (low, high) = (low - i64::from(open[0]), high + i64::from(open[1]));
        let headings = (low..=high).map(fitting).collect::<Option<_>>()?;
        Some(Spread { key: self.locals[axis.key], low, headings, open })
    }

    fn look_up(
        &mut self,
        spreads: &[Spread],
        dst: Reg,
        cell: impl Fn(usize, usize) -> i64,
        no_fit: &str,
    ) -> Val {
        let (outside, inside) = (self.chunk.label(), self.chunk.label());
        let keys: Vec<_> = spreads.iter().map(|spread| self.confine(spread, outside)).collect();
        self.jump(inside);
        self.chunk.bind(outside);
        self.fail(no_fit);
        self.chunk.bind(inside);

        let rows = &spreads[0];
        let (mut index, mut first) = (keys[0], rows.low);
        let columns = spreads.get(1).map_or(&[0][..], |columns| &columns.headings);
        if let Some(spread) = spreads.get(1) {
            let width = columns.len() as i64;
            index = self.whole(Arithmetic::Multiply, dst, index, Val::Const(width));
            index = self.whole(Arithmetic::Add, dst, index, keys[1]);
            first = first * width + spread.low;
        }
        // A little padding at the front saves an instruction.
        let padding = if (0..=SPREAD).contains(&first) { first } else { 0 };
        if padding != first {
            index = self.whole(Arithmetic::Subtract, dst, index, Val::Const(first));
        }
        let mut entries = vec![0; padding as usize];
        for &row in &rows.headings {
            entries.extend(columns.iter().map(|&column| cell(row, column)));
        }
        self.steps += entries.len() / 16;
        let (table, index) = (intern(&mut self.program.lookups, &entries[..]), self.reg(index));
        self.emit(Op::Lookup { dst, table, index });
        Val::In(dst)
    }

    /// The key, brought within the spread at an open end and refused at a closed one.
    fn confine(&mut self, spread: &Spread, outside: Label) -> Val {
        let high = spread.low + spread.headings.len() as i64 - 1;
        let ends =
            [(spread.low, Arithmetic::Max, Comparison::Less), (high, Arithmetic::Min, Comparison::Greater)];
        let (mut key, dst) = (spread.key, self.registers.temporary());
        for ((end, clamp, beyond), open) in ends.into_iter().zip(spread.open) {
            if open {
                key = self.whole(clamp, dst, key, Val::Const(end));
            } else {
                self.jump_if(beyond, Ty::WHOLE, key, Val::Const(end), outside);
            }
        }
        key
    }
}
