//! The odds of a `question`, by enumeration or by sampling.

use std::collections::BTreeMap;

use sandtable_dice::mix;
use sandtable_resolver::{Game, SeededDice, Setup, State, Stop};
use sandtable_rules::Fraction;
use sandtable_rules::program::{Reg, Type};

use crate::enumerate::enumerate;
use crate::steps::advance;
use crate::{Answer, Method, OddsError, Possibility, Report};

const AT_RANDOM: &str = "every option is taken as equally likely";

/// The exact distribution of each report of a question.
///
/// Menus pass. Choices take the question's `choices` in order, and after those are made at random.
pub fn answer(setup: &Setup) -> Result<Answer, OddsError> {
    let found = enumerate(setup, reported, |_| 0.0)?;
    Ok(tabulate(setup, &found.ends, found.chose_at_random, Method::Exact { residual: found.residual }))
}

/// Plays a question with the dice of real games, and gives how often each value came up.
pub fn sample(setup: &Setup, samples: u32, seed: u64) -> Result<Answer, OddsError> {
    let (mut game, mut dice) = (Game::new(setup), SeededDice::new(setup));
    let mut times = BTreeMap::<Vec<i64>, u32>::new();
    let mut random_choices = 0;
    for number in 0..samples {
        game.load(setup.opening());
        dice.begin_game(seed, number.into());
        let mut choices_used = 0;
        let end = loop {
            match advance(&mut game, &mut dice, &mut (), &mut choices_used)? {
                end @ (Stop::Over(_) | Stop::Yielded(_)) => break end,
                Stop::Choice(_) => {
                    random_choices += 1;
                    let pick = mix(&[seed, number.into(), random_choices]) % game.options().len() as u64;
                    game.answer(game.options()[pick as usize], &mut ())?;
                }
                Stop::Menu(_) => game.pass(),
                Stop::Paused | Stop::TurnEnded => {}
            }
        };
        *times.entry(reported(setup, game.state(), end)).or_default() += 1;
    }
    let ends: Vec<_> =
        times.into_iter().map(|(end, times)| (end, f64::from(times) / f64::from(samples))).collect();
    Ok(tabulate(setup, &ends, random_choices > 0, Method::Sampled { samples }))
}

fn reports(setup: &Setup) -> &[(String, Reg, Type)] {
    setup.program.trial.as_ref().map_or(&[], |trial| &trial.reports)
}

fn reported(setup: &Setup, state: &State, _: Stop) -> Vec<i64> {
    reports(setup).iter().map(|&(_, register, _)| state.register(register)).collect()
}

fn tabulate(setup: &Setup, ends: &[(Vec<i64>, f64)], chose_at_random: bool, method: Method) -> Answer {
    let report = |(index, (name, _, ty)): (usize, &(String, Reg, Type))| {
        distribution(setup, name, *ty, ends.iter().map(|(values, chance)| (values[index], *chance)).collect())
    };
    Answer {
        question: setup.program.trial.as_ref().map(|trial| trial.name.clone()).unwrap_or_default(),
        reports: reports(setup).iter().enumerate().map(report).collect(),
        policy: chose_at_random.then_some(AT_RANDOM),
        method,
    }
}

/// Gathers the chances of equal values.
fn distribution(setup: &Setup, name: &str, ty: Type, mut chances: Vec<(i64, f64)>) -> Report {
    let order = |&(a, _): &(i64, f64), &(b, _): &(i64, f64)| {
        if ty.is_fraction() { Fraction::from_bits(a).cmp(&Fraction::from_bits(b)) } else { a.cmp(&b) }
    };
    chances.sort_by(order);
    let numeric = !matches!(ty, Type::Word(_) | Type::Thing(_));
    let outcomes: Vec<_> = chances
        .chunk_by(|a, b| order(a, b).is_eq())
        .map(|equal| Possibility {
            label: setup.show(ty, equal[0].0),
            value: numeric.then(|| ty.to_f64(equal[0].0)),
            chance: equal.iter().map(|(_, chance)| chance).sum(),
        })
        .collect();
    let mean = outcomes.iter().map(|outcome| Some(outcome.value? * outcome.chance)).sum();
    Report { name: name.into(), mean, outcomes }
}
