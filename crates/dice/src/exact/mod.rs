//! Exact distributions of pools, and faces that fit a result.
//!
//! Both methods build a table forwards, a layer at a time. The last layer is the distribution. Walking
//! back through the layers from one result picks dice that give it, each set as often as real dice would.

mod independent;
mod ranked;
mod scores;

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{DiceError, Distribution, Keep, Pool, Reading, Throw};
use scores::Budget;

/// Explosions are followed until the chance of more is below this.
const NEGLIGIBLE: f64 = 1e-17;

/// A checked throw of a pool.
struct Roll<'a> {
    pool: &'a Pool,
    target: i64,
    dice: usize,
    opposing: usize,
}

/// The faces that stand after rerolls.
struct Hand {
    /// Each die of the throw, followed by the extra dice that came of it.
    chains: Vec<Vec<i64>>,
    opposing: Vec<i64>,
}

impl Pool {
    /// The chance of each result. It is exact but for rounding, except that exploding dice leave out
    /// results whose chances add up to less than 1e-16.
    pub fn distribution(&self, throw: Throw) -> Result<Distribution, DiceError> {
        let (roll, budget) = (Roll::new(self, throw)?, &mut Budget::default());
        let scores =
            if roll.is_ranked() { ranked::scores(&roll, budget) } else { independent::scores(&roll, budget) };
        Ok(Distribution::new(scores?.iter().collect()))
    }

    /// Faces that [`Pool::read`] turns into `result`, however unlikely it is, picked at random by `seed`.
    /// There are none for a result that the distribution lacks.
    pub fn faces_for(&self, throw: Throw, result: i64, seed: u64) -> Vec<i64> {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let hand = Roll::new(self, throw).ok().and_then(|roll| {
            if roll.is_ranked() {
                ranked::hand(&roll, result, rng)
            } else {
                independent::hand(&roll, result, rng)
            }
        });
        hand.map(|hand| self.in_rolling_order(&hand, rng)).unwrap_or_default()
    }

    /// Lays a hand out handful by handful, and makes up the faces that were rerolled.
    fn in_rolling_order(&self, hand: &Hand, rng: &mut Pcg64) -> Vec<i64> {
        let rerolled: Vec<i64> = self.die.faces.iter().copied().filter(|&face| self.rerolls(face)).collect();
        let mut faces = Vec::new();
        for depth in 0..hand.chains.iter().map(Vec::len).max().unwrap_or(0) {
            let mut second_tries = Vec::new();
            for &face in hand.chains.iter().filter_map(|chain| chain.get(depth)) {
                let first_try_ways = if self.rerolls(face) { 0 } else { self.die.faces.len() };
                if rng.random_range(0..(first_try_ways + rerolled.len()) as u64) < first_try_ways as u64 {
                    faces.push(face);
                } else {
                    faces.extend(rerolled.choose(rng));
                    second_tries.push(face);
                }
            }
            faces.extend(second_tries);
        }
        faces.extend(&hand.opposing);
        faces
    }
}

impl<'a> Roll<'a> {
    fn new(pool: &'a Pool, throw: Throw) -> Result<Self, DiceError> {
        let (dice, opposing) = pool.dice(throw)?;
        Ok(Self { pool, target: throw.target, dice, opposing })
    }

    /// Whether a die's worth depends on its rank among the others.
    fn is_ranked(&self) -> bool {
        self.pool.keep != Keep::All || matches!(self.pool.reading, Reading::Against { .. })
    }

    fn score(&self, face: i64) -> i64 {
        self.pool.reading.score(face, self.target)
    }

    /// In how many ways each face comes up on a plain die.
    fn plain_ways(&self) -> BTreeMap<i64, u64> {
        let mut ways = BTreeMap::new();
        for &face in &self.pool.die.faces {
            *ways.entry(face).or_default() += 1;
        }
        ways
    }

    /// In how many ways each face stands, out of every pair of a first and a second try.
    fn standing_ways(&self) -> BTreeMap<i64, u64> {
        let faces = &self.pool.die.faces;
        let rerolled = faces.iter().filter(|&&face| self.pool.rerolls(face)).count();
        let mut ways = self.plain_ways();
        for (&face, ways) in &mut ways {
            *ways *= (rerolled + if self.pool.rerolls(face) { 0 } else { faces.len() }) as u64;
        }
        ways
    }

    /// The chance of so many of the standing ways.
    fn chance(&self, ways: u64) -> f64 {
        let sides = self.pool.die.faces.len() as f64;
        ways as f64 / (sides * sides)
    }

    /// The chance that a die brings another.
    fn explosion_chance(&self) -> f64 {
        let exploding = self.standing_ways().into_iter().filter(|&(face, _)| self.pool.explodes(face));
        self.chance(exploding.map(|(_, ways)| ways).sum())
    }
}

/// One of the options, in proportion to its weight; `None` if none has any.
fn pick<T>(options: impl Iterator<Item = (T, f64)>, rng: &mut Pcg64) -> Option<T> {
    let mut total = 0.0;
    let mut picked = None;
    for (option, weight) in options.filter(|&(_, weight)| weight > 0.0) {
        total += weight;
        if rng.random::<f64>() < weight / total {
            picked = Some(option);
        }
    }
    picked
}
