//! Random programs give the same results compiled as they do when read plainly. Folding, inlining and
//! the reuse of registers have more combinations than examples can cover.

use std::fmt;
use std::rc::Rc;

use proptest::prelude::*;
use sandtable_resolver::{Setup, run_example};
use sandtable_rules::Request;

use crate::{load, seeded, sound};

const RULES: &str = "
    game { stored = 5 }
    rule second(a: whole, b: whole) = b
    rule is_less(a: whole, b: whole) { if a < b { return true }; return false }
    rule doubled(a: whole) { a += a; return a }
    table band(key: whole) { up to -1: 9, 0: 8, 1..2: 7, else: 6 }
";

/// The variables `v0` and `v1`, and the member `m` of the innermost loop.
type Values = [i64; 3];

/// An expression as text, and what it comes to.
#[derive(Clone)]
struct Term(String, Rc<dyn Fn(Values) -> i64>);

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn term(text: String, value: impl Fn(Values) -> i64 + 'static) -> Term {
    Term(text, Rc::new(value))
}

fn combine((form, Term(a, x), Term(b, y), Term(c, z)): (u8, Term, Term, Term)) -> Term {
    let with = |m, [v0, v1, _]: Values| [v0, v1, m];
    match form {
        0 => term(format!("({a} + {b})"), move |v| x(v) + y(v)),
        1 => term(format!("({a} - {b})"), move |v| x(v) - y(v)),
        2 => term(format!("({a} * {b} mod 7)"), move |v| (x(v) * y(v)).rem_euclid(7)),
        3 => term(format!("second({a}, {b})"), move |v| y(v)),
        4 => term(format!("doubled({a})"), move |v| 2 * x(v)),
        5 => term(format!("band({a})"), move |v| [9, 8, 7, 7, 6][(x(v).clamp(-1, 3) + 1) as usize]),
        6 => term(format!("max(abs({a}), {b})"), move |v| x(v).abs().max(y(v))),
        7 => term(format!("up({a} * 2 / 3)"), move |v| (2 * x(v) + 2).div_euclid(3)),
        8 => term(
            format!("({a} if is_less({b}, {c}) else {b})"),
            move |v| if y(v) < z(v) { x(v) } else { y(v) },
        ),
        9 => term(format!("({a} if {b} > 0 and not ({c} > 1 or {a} == 2))"), move |v| {
            if y(v) > 0 && z(v) <= 1 && x(v) != 2 { x(v) } else { 0 }
        }),
        10 => term(format!("sum(m in [{a}, 1] where m != 2: {b})"), move |v| {
            [x(v), 1].into_iter().filter(|&m| m != 2).map(|m| y(with(m, v))).sum()
        }),
        11 => {
            term(format!("least(m in 0..2: {a})"), move |v| (0..=2).min_by_key(|&m| x(with(m, v))).unwrap())
        }
        12 => term(format!("({b} if any(m in 0..2 where {a} > 1))"), move |v| {
            if (0..=2).any(|m| x(with(m, v)) > 1) { y(v) } else { 0 }
        }),
        _ => term(format!("modifiers {{ \"\": {a} if {b} > 0, \"\": {c} }}"), move |v| {
            z(v) + if y(v) > 0 { x(v) } else { 0 }
        }),
    }
}

fn terms() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        (-1_i64..4).prop_map(|constant| term(format!("({constant})"), move |_| constant)),
        (0_usize..3).prop_map(|index| term(["v0", "v1", "m"][index].to_owned(), move |v| v[index])),
        Just(term("game.stored".to_owned(), |_| 5)),
    ];
    leaf.prop_recursive(3, 40, 3, |inner| (0_u8..14, inner.clone(), inner.clone(), inner).prop_map(combine))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn compiled_code_agrees_with_a_plain_reading(first in terms(), second in terms(), third in terms()) {
        let mut values = [1, 2, 0];
        for member in 1..=2 {
            values[2] = member;
            let kept = first.1(values);
            values[0] = second.1(values).rem_euclid(11);
            values[1] = (third.1(values) + kept).rem_euclid(11);
        }
        let [v0, v1, _] = values;
        let book = sound(load(&format!(
            "{RULES} example \"\" {{
                let v0 = 1
                let v1 = 2
                for m in 1..2 {{
                    let kept = {first:?}
                    v0 = {second:?}
                    v0 = v0 mod 11
                    v1 = ({third:?} + kept) mod 11
                }}
                expect v0 == {v0} and v1 == {v1}
            }}"
        )));
        let setup = Setup::for_trial(sound(book.compile_trial(0, &Request::default()))).unwrap();
        prop_assert_eq!(run_example(&setup), Ok(()));
    }
}
