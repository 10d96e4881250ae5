//! Which registers still matter at each instruction. States that differ only in the others are one state.

use std::collections::BTreeSet;

use sandtable_rules::Program;
use sandtable_rules::program::{Op, Pc, Reg};

use crate::control::Control;

/// The registers that may be read before they are next written, at each instruction that play can reach.
/// Constants are left out.
pub(crate) struct Liveness {
    live: Vec<Box<[Reg]>>,
}

impl Liveness {
    pub fn of(program: &Program, flow: &Control) -> Self {
        let variables: BTreeSet<Reg> = (flow.iter().flat_map(|(_, exits)| exits))
            .flat_map(|exit| exit.written.iter().copied())
            .collect();
        let mut live = vec![BTreeSet::new(); program.code.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (pc, exits) in flow.iter().rev() {
                let mut needed: BTreeSet<Reg> = reads(program, program.code[*pc])
                    .into_iter()
                    .filter(|reg| variables.contains(reg))
                    .collect();
                for exit in exits {
                    needed.extend(live[exit.to].iter().filter(|reg| !exit.written.contains(reg)));
                }
                changed |= needed.len() > live[*pc].len();
                live[*pc] = needed;
            }
        }
        Self { live: live.into_iter().map(Box::from_iter).collect() }
    }

    #[inline]
    pub fn at(&self, pc: Pc) -> &[Reg] {
        &self.live[pc as usize]
    }
}

pub(crate) fn reads(program: &Program, op: Op) -> Vec<Reg> {
    let reports = program.trial.iter().flat_map(|trial| &trial.reports).map(|&(_, register, _)| register);
    match op {
        Op::Copy { src: a, .. }
        | Op::Widen { src: a, .. }
        | Op::Round { src: a, .. }
        | Op::Lookup { index: a, .. }
        | Op::Load { thing: a, .. }
        | Op::Offer { value: a }
        | Op::Choose { side: a, .. }
        | Op::Return { from: a } => vec![a],
        Op::Whole { a, b, .. }
        | Op::Fraction { a, b, .. }
        | Op::JumpIf { a, b, .. }
        | Op::JumpIfFraction { a, b, .. }
        | Op::Store { thing: a, src: b, .. }
        | Op::Ask { a, b, .. }
        | Op::Roll { count: a, target: b, .. }
        | Op::Menu { who: a, at: b, .. } => vec![a, b],
        Op::Next { cursor: a, of: b, and: c, .. }
        | Op::Do { a, b, c, .. }
        | Op::Remove { unit: a, figures: b, by: c, .. }
        | Op::Move { unit: a, target: b, reach: c, .. } => vec![a, b, c],
        Op::End { winner, .. } => reports.chain([winner]).collect(),
        Op::Yield { .. } => reports.collect(),
        Op::Jump { .. }
        | Op::BeginTogether
        | Op::EndTogether
        | Op::Reveal
        | Op::BeginTurn { .. }
        | Op::Reset { .. }
        | Op::EndTurn
        | Op::Unfinished
        | Op::Mark { .. }
        | Op::Fail { .. } => Vec::new(),
    }
}
