//! The control flow of a program.

use sandtable_rules::Program;
use sandtable_rules::program::{Op, Pc, Reg};

/// Where play may go from an instruction, and the registers written on the way.
pub(crate) struct Exit {
    pub to: usize,
    pub written: Vec<Reg>,
}

/// The instructions that play can reach, in order, with their exits.
pub(crate) type Control = Vec<(usize, Vec<Exit>)>;

pub(crate) fn reachable(program: &Program) -> Control {
    let mut found: Vec<Option<Vec<Exit>>> = program.code.iter().map(|_| None).collect();
    let mut pending = vec![program.entry as usize];
    while let Some(pc) = pending.pop() {
        if found[pc].is_none() {
            pending.extend(found[pc].insert(exits(program, pc)).iter().map(|exit| exit.to));
        }
    }
    found.into_iter().enumerate().filter_map(|(pc, exits)| Some((pc, exits?))).collect()
}

fn exits(program: &Program, pc: usize) -> Vec<Exit> {
    let jump = |to: Pc| Exit { to: to as usize, written: Vec::new() };
    let onward = |written: &[Reg]| Exit { to: pc + 1, written: written.to_vec() };
    match program.code[pc] {
        Op::Next { cursor, body, .. } => vec![onward(&[]), Exit { written: vec![cursor], ..jump(body) }],
        Op::Menu { menu, .. } => {
            let actions = program.menus[usize::from(menu)].actions.iter();
            let bodies = actions.map(|&action| &program.actions[usize::from(action)]).map(|action| Exit {
                written: vec![action.unit_register, action.target_register, action.return_register],
                ..jump(action.body)
            });
            bodies.chain([onward(&[])]).collect()
        }
        Op::Return { from } => return_points(program, from).map(jump).collect(),
        op => {
            let exit = |to: Pc| Exit { written: op.written().into_iter().collect(), ..jump(to) };
            op.successors(pc as Pc).map(exit).collect()
        }
    }
}

/// Every instruction that a return register may name: the menus that offer its action, and direct calls.
fn return_points(program: &Program, register: Reg) -> impl Iterator<Item = Pc> {
    let returns_by = move |&action: &u16| program.actions[usize::from(action)].return_register == register;
    (0..).zip(&program.code).filter_map(move |(pc, op)| match *op {
        Op::Menu { menu, .. } => {
            let menu = &program.menus[usize::from(menu)];
            menu.actions.iter().any(returns_by).then_some(pc + Pc::from(menu.once))
        }
        Op::Copy { dst, src } if dst == register => Some(program.registers[usize::from(src)] as Pc),
        _ => None,
    })
}
