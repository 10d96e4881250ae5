//! What the compiler promises the resolver and the AI about its code.

use sandtable_rules::Fraction;
use sandtable_rules::program::{MarkKind, Op, Owner, Program};

use crate::{GLIDDEN, compile, sound};

fn count(program: &Program, wanted: impl Fn(&Op) -> bool) -> usize {
    program.code.iter().filter(|op| wanted(op)).count()
}

#[test]
fn a_switch_that_is_off_costs_nothing_but_its_rules_are_still_listed() {
    let switched = sound(compile(
        "param on = false\ngame { n = 0 }\nrule bump { game.n += roll d6 }\nturn { if on and game.n < 9 { bump } }",
    ));
    assert_eq!(switched.code, sound(compile("turn { }")).code);
    assert!(switched.rolls.is_empty() && switched.fields_of(Owner::Game)[0].constant);
    assert_eq!(switched.tallies[0].name, "bump");
}

#[test]
fn glidden_needs_no_fractions_and_few_registers() {
    let program = sound(compile(GLIDDEN));
    assert_eq!(
        count(&program, |op| matches!(op, Op::Fraction { .. } | Op::Widen { .. } | Op::Round { .. })),
        0
    );
    assert_eq!(program.lookups.len(), 1);
    assert!(program.registers.len() < 80, "{}", program.registers.len());
    assert!(
        [9, 18, 24, 27].iter().all(|&range| program.distances.contains(&Fraction::whole(range).unwrap()))
    );
}

#[test]
fn conditions_are_split_by_what_they_read() {
    let program = sound(compile(
        "every unit { armed = true, tired = false }
         action rest(unit) { unit.tired = false }
         action aim(unit, target: enemy) when not unit.tired and target.armed
         action run(unit) when unit.armed and move.length > 1\" moves up to roll d6 inches",
    ));
    let routines = program.actions.iter().map(|action| {
        [action.ready, action.aimed, action.routed, action.ever, action.ever_aimed]
            .map(|test| u8::from(test.is_some()))
    });
    assert_eq!(Vec::from_iter(routines), [[0, 0, 0, 0, 0], [1, 1, 0, 0, 1], [1, 0, 1, 1, 0]]);
    assert!(program.actions[2].movement.unwrap().rolled);
}

#[test]
fn a_choice_settles_where_the_rule_that_uses_it_ends() {
    let program = sound(compile(
        "rule pick(unit) = choose(unit.side, \"Whom?\", unit.enemies)
         rule hit(unit) { pick(unit).figures -= 1 }
         turn { together { for unit in units { hit(unit) } } }",
    ));
    let mark = program.choices[0].settled_at.unwrap();
    assert_eq!(program.marks[usize::from(mark)].kind, MarkKind::Settled);
    assert!(
        program
            .code
            .windows(2)
            .any(|pair| matches!(pair[0], Op::Remove { .. }) && pair[1] == Op::Mark { mark })
    );
}

#[test]
fn rolls_and_kills_are_put_down_to_the_right_unit() {
    let program = sound(compile(
        "rule lose(unit, n: whole) { unit.figures -= n }
         action fire(unit, target: enemy) { lose(target, roll d6) }",
    ));
    let (fire, roll) = (&program.actions[0], &program.rolls[0]);
    assert_eq!(roll.subject, Some((Owner::Unit, fire.unit_register)));
    assert_eq!(program.streams[usize::from(roll.stream)], "fire");
    let credited = |op: &Op| matches!(*op, Op::Remove { unit, by, .. } if [unit, by] == [fire.target_register, fire.unit_register]);
    assert_eq!(count(&program, credited), 1);
}
