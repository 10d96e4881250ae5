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

/// The registers that an instruction reads. The end of a question reads its reports.
pub(crate) fn reads(program: &Program, op: Op) -> Vec<Reg> {
    let ending = program.trial.iter().filter(|_| matches!(op, Op::End { .. } | Op::Yield { .. }));
    ending.flat_map(|trial| &trial.reports).map(|&(_, register, _)| register).chain(op.reads()).collect()
}
