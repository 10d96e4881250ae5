//! Pools in which every die scores by itself: a convolution, with a layer for each die.

use std::collections::BTreeMap;

use rand_pcg::Pcg64;

use super::scores::{Budget, Scores};
use super::{Hand, NEGLIGIBLE, Roll, pick};
use crate::DiceError;

pub(super) fn scores(roll: &Roll, budget: &mut Budget) -> Result<Scores, DiceError> {
    Ok(layers(roll, &chain(roll, budget)?, budget)?.swap_remove(roll.dice))
}

pub(super) fn hand(roll: &Roll, result: i64, rng: &mut Pcg64) -> Option<Hand> {
    let budget = &mut Budget::default();
    let chain = chain(roll, budget).ok()?;
    let layers = layers(roll, &chain, budget).ok()?;
    if layers[roll.dice].chance(result) == 0.0 {
        return None;
    }
    let ways = roll.standing_ways();
    let mut left = result;
    let mut chains = Vec::new();
    for rest in layers[..roll.dice].iter().rev() {
        let mut score =
            pick(chain.iter().map(|(score, chance)| (score, chance * rest.chance(left - score))), rng)?;
        left -= score;
        let mut faces = Vec::new();
        while faces.last().is_none_or(|&face| roll.pool.explodes(face)) {
            let fit = |face| match score - roll.score(face) {
                short if roll.pool.explodes(face) => chain.chance(short),
                short => f64::from(short == 0),
            };
            let face = pick(ways.iter().map(|(&face, &ways)| (face, ways as f64 * fit(face))), rng)?;
            score -= roll.score(face);
            faces.push(face);
        }
        chains.push(faces);
    }
    Some(Hand { chains, opposing: Vec::new() })
}

/// The total of no dice, of one, and so on up to the whole throw.
fn layers(roll: &Roll, chain: &Scores, budget: &mut Budget) -> Result<Vec<Scores>, DiceError> {
    let mut layers = vec![Scores::only(0, 1.0)];
    for die in 0..roll.dice {
        let mut total = layers[die].plus(chain, budget)?;
        total.trim(if roll.pool.explode.is_some() { NEGLIGIBLE / roll.dice as f64 } else { 0.0 });
        layers.push(total);
    }
    Ok(layers)
}

/// The score of one die together with the extra dice that come of it.
fn chain(roll: &Roll, budget: &mut Budget) -> Result<Scores, DiceError> {
    let (mut last, exploding) = (one_die(roll, false, budget)?, one_die(roll, true, budget)?);
    let explosion = roll.explosion_chance();
    let mut chain = last.clone();
    let mut left_out = explosion * roll.dice as f64;
    while left_out > NEGLIGIBLE {
        last = last.plus(&exploding, budget)?;
        chain.add(&last, 0, 1.0, budget)?;
        left_out *= explosion;
    }
    Ok(chain)
}

/// The scores of either the faces that explode or those that do not.
fn one_die(roll: &Roll, exploding: bool, budget: &mut Budget) -> Result<Scores, DiceError> {
    let mut ways_to_score = BTreeMap::<i64, u64>::new();
    for (face, ways) in roll.standing_ways() {
        if roll.pool.explodes(face) == exploding {
            *ways_to_score.entry(roll.score(face)).or_default() += ways;
        }
    }
    let mut scores = Scores::default();
    for (score, ways) in ways_to_score {
        scores.add(&Scores::only(score, roll.chance(ways)), 0, 1.0, budget)?;
    }
    Ok(scores)
}
