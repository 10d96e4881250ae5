//! A stretch of code with one entry, whose jumps name labels until it is finished.

use crate::program::{Location, Op, Pc, Reg};

/// How often jumps are followed, and the code is tidied. Both settle long before this.
const ROUNDS: usize = 8;

pub type Label = Pc;

#[derive(Default)]
pub struct Chunk {
    /// `None` is a gap that may yet be filled.
    code: Vec<(Option<Op>, Location)>,
    /// The position of each label, and whether anything jumps to it.
    labels: Vec<(usize, bool)>,
    last_bound: usize,
    unreachable: bool,
}

impl Chunk {
    pub fn len(&self) -> usize {
        self.code.len()
    }

    pub fn is_reachable(&self) -> bool {
        !self.unreachable
    }

    pub fn ops(&self) -> impl Iterator<Item = Op> {
        self.code.iter().filter_map(|&(op, _)| op)
    }

    pub fn label(&mut self) -> Label {
        self.labels.push((0, false));
        (self.labels.len() - 1) as Label
    }

    pub fn is_used(&self, label: Label) -> bool {
        self.labels[label as usize].1
    }

    /// Places a label that only earlier code jumps to.
    pub fn bind(&mut self, label: Label) {
        self.labels[label as usize].0 = self.code.len();
        self.last_bound = self.code.len();
        self.unreachable &= !self.is_used(label);
    }

    /// Places a label that later code will jump to.
    pub fn bind_loop(&mut self, label: Label) {
        self.bind(label);
        self.unreachable = false;
    }

    pub fn push(&mut self, mut op: Op, location: Location) {
        if self.unreachable {
            return;
        }
        if let Some(&mut label) = destination(&mut op) {
            self.labels[label as usize].1 = true;
        }
        self.unreachable = !falls_through(op);
        self.code.push((Some(op), location));
    }

    /// Leaves room for an instruction that may not be needed.
    pub fn gap(&mut self, location: Location) -> usize {
        self.code.push((None, location));
        self.code.len() - 1
    }

    pub fn fill(&mut self, gap: usize, op: Op) {
        self.code[gap].0 = Some(op);
    }

    /// Has the last instruction write to `to` in place of `from`, if every path runs through it.
    pub fn redirect(&mut self, from: Reg, to: Reg) -> bool {
        let joined = self.last_bound == self.code.len();
        match self.code.last_mut() {
            Some((Some(Op::Whole { dst, .. } | Op::Fraction { dst, .. } | Op::Load { dst, .. }), _))
                if *dst == from && !joined =>
            {
                *dst = to;
                true
            }
            _ => false,
        }
    }

    /// The tidied instructions, as they are to stand from `entry` on.
    pub fn finish(mut self, entry: Pc) -> Vec<(Op, Location)> {
        for to in self.code.iter_mut().filter_map(|(op, _)| op.as_mut().and_then(destination)) {
            *to = self.labels[*to as usize].0 as Pc;
        }
        let mut code = close_gaps(self.code);
        for _ in 0..ROUNDS {
            let length = code.len();
            shorten_paths(&mut code);
            code = close_gaps(prune(&code));
            if code.len() == length {
                break;
            }
        }
        code.iter_mut().filter_map(|(op, _)| destination(op)).for_each(|to| *to += entry);
        code
    }
}

fn destination(op: &mut Op) -> Option<&mut Pc> {
    match op {
        Op::Jump { to }
        | Op::JumpIf { to, .. }
        | Op::JumpIfFraction { to, .. }
        | Op::Next { body: to, .. }
        | Op::BeginTurn { at_limit: to } => Some(to),
        _ => None,
    }
}

fn falls_through(op: Op) -> bool {
    !matches!(
        op,
        Op::Jump { .. }
            | Op::Return { .. }
            | Op::End { .. }
            | Op::Unfinished
            | Op::Fail { .. }
            | Op::Yield { .. }
    )
}

fn close_gaps(code: Vec<(Option<Op>, Location)>) -> Vec<(Op, Location)> {
    let mut moved_to = vec![0];
    for (op, _) in &code {
        moved_to.push(moved_to[moved_to.len() - 1] + Pc::from(op.is_some()));
    }
    let mut closed: Vec<_> = code.into_iter().filter_map(|(op, location)| Some((op?, location))).collect();
    closed.iter_mut().filter_map(|(op, _)| destination(op)).for_each(|to| *to = moved_to[*to as usize]);
    closed
}

/// Sends jumps to jumps straight on, and ends a routine as soon as its value is known.
fn shorten_paths(code: &mut [(Op, Location)]) {
    for index in (0..code.len()).rev() {
        let op_at = |index: usize| code.get(index).map(|&(op, _)| op);
        let mut op = code[index].0;
        if let Some(to) = destination(&mut op) {
            for _ in 0..ROUNDS {
                let Some(Op::Jump { to: onward }) = op_at(*to as usize) else { break };
                *to = onward;
            }
        }
        let next = op_at(if let Op::Jump { to } = op { to as usize } else { index + 1 });
        code[index].0 = match (op, next) {
            (Op::Jump { .. }, Some(Op::Yield { value })) => Op::Yield { value },
            (Op::Copy { dst, src }, Some(Op::Yield { value })) if dst == value => Op::Yield { value: src },
            _ => op,
        };
    }
}

/// Drops what cannot be reached and jumps that go nowhere, and turns round a test that skips one jump.
fn prune(code: &[(Op, Location)]) -> Vec<(Option<Op>, Location)> {
    let mut is_target = vec![false; code.len() + 1];
    for &(mut op, _) in code {
        if let Some(&mut to) = destination(&mut op) {
            is_target[to as usize] = true;
        }
    }
    let mut pruned: Vec<_> = code.iter().map(|&(op, location)| (Some(op), location)).collect();
    let mut reachable = true;
    for index in 0..code.len() {
        let Some(mut op) = pruned[index].0 else { continue };
        reachable |= is_target[index] || matches!(op, Op::BeginTurn { .. });
        let next = index as Pc + 1;
        let idle = matches!(op, Op::Jump { to } | Op::JumpIf { to, .. } | Op::JumpIfFraction { to, .. } if to == next);
        if reachable
            && let Op::JumpIf { test, to, .. } | Op::JumpIfFraction { test, to, .. } = &mut op
            && let Some(&(Op::Jump { to: other }, _)) = code.get(index + 1)
            && *to == next + 1
            && !is_target[index + 1]
        {
            (*test, *to) = (test.negated(), other);
            pruned[index + 1].0 = None;
        }
        pruned[index].0 = (reachable && !idle).then_some(op);
        reachable &= idle || falls_through(op);
    }
    pruned
}
