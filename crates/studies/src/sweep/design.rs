//! Which settings a sweep plays.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::Factor;

/// Every combination, as an index into each factor's values. The last factor changes fastest.
pub(super) fn grid(factors: &[Factor]) -> Vec<Vec<usize>> {
    factors.iter().map(|factor| 0..factor.values.len()).multi_cartesian_product().collect()
}

/// A Latin hypercube: each factor's values are used equally, and in an order of their own.
pub(super) fn hypercube(factors: &[Factor], points: usize, seed: u64) -> Vec<Vec<usize>> {
    let mut dice = Pcg64::seed_from_u64(seed);
    let column = |factor: &Factor| {
        let mut column =
            (0..points).map(|point| (2 * point + 1) * factor.values.len() / (2 * points)).collect_vec();
        column.shuffle(&mut dice);
        column
    };
    let columns = factors.iter().map(column).collect_vec();
    (0..points)
        .map(|point| columns.iter().map(|column| column[point]).collect_vec())
        .sorted()
        .dedup()
        .collect()
}
