//! What can be known of a program's registers without running it.

use sandtable_rules::Program;
use sandtable_rules::program::{ARGUMENTS, Op, Pc, Reg};

/// By register, its value if nothing ever writes it.
pub(super) fn constants(program: &Program) -> Vec<Option<i64>> {
    let mut constants: Vec<_> = program.registers.iter().copied().map(Some).collect();
    let actions = program.actions.iter();
    let given =
        actions.flat_map(|action| [action.unit_register, action.target_register, action.return_register]);
    for register in program.code.iter().filter_map(|op| op.written()).chain(given).chain(ARGUMENTS) {
        constants[usize::from(register)] = None;
    }
    constants
}

/// Whether play from `start` is sure to write a register before it reads it. In doubt, it is not.
pub(super) fn is_dead(program: &Program, register: Reg, start: Pc) -> bool {
    /// Keeps the time to set up in proportion to the program's length.
    const MOST_VISITED: usize = 256;
    let mut visited = vec![start];
    for index in 0..MOST_VISITED {
        let Some(&pc) = visited.get(index) else { return program.trial.is_none() };
        let op = program.code[pc as usize];
        if op.reads().contains(&register) || matches!(op, Op::Return { .. }) {
            return false;
        }
        // A secret choice is written only later.
        if op.written() != Some(register) || matches!(op, Op::Choose { .. }) {
            for next in op.successors(pc) {
                if !visited.contains(&next) {
                    visited.push(next);
                }
            }
        }
    }
    false
}
