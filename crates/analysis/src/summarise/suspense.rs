//! How long the result stays open.
//!
//! Being ahead on losses means little where one side has to attack, so no position is called good or
//! bad in advance. It is judged by what became of the games that stood like it at the same turn.

use sandtable_runner::record::{Results, TurnRecord};
use sandtable_runner::{Merge, Record};

use crate::summary::{Length, Suspense};
use crate::{Estimate, Outcomes};

/// A position is decided when it leads to one result this often.
const DECISIVE: f64 = 0.9;

pub(super) fn measure(record: &Record, outcomes: &Outcomes, length: &Length) -> Suspense {
    let games = outcomes.games().max(1) as f64;
    let at_start = decided(&[[outcomes.wins[0], outcomes.wins[1], outcomes.draws + outcomes.unfinished]]);
    let mut decided_by = vec![at_start as f64 / games];
    for (turn, over) in record.turns.iter().zip(length.over_by.iter().skip(1)) {
        let going_on = views(turn).map(|pools| decided(&pools)).max().unwrap_or(0);
        let so_far = decided_by[decided_by.len() - 1];
        decided_by.push((over + going_on as f64 / games).clamp(so_far, 1.0));
    }
    let half_time = (length.turns.median as u32 / 2).max(1);
    Suspense {
        usually_decided: decided_by.iter().position(|&share| share >= 0.5).map(|turn| turn as u32),
        decided_by,
        half_time,
        comebacks: record.turns.get(half_time as usize - 1).and_then(comebacks),
    }
}

/// The games going on, pooled by strength and then by score. The one that tells more is used.
fn views(turn: &TurnRecord) -> impl Iterator<Item = Vec<Results>> {
    [&turn.by_strength, &turn.by_score]
        .into_iter()
        .filter(|bands| !bands.is_empty())
        .map(|bands| pooled(bands))
}

/// Joins neighbouring bands until a bigger lead always does better, which smooths away the luck of thin bands.
fn pooled(bands: &[Results]) -> Vec<Results> {
    let share = |&[first, second, neither]: &Results| {
        (2 * first + neither) as f64 / (first + second + neither) as f64
    };
    let mut pools: Vec<Results> = Vec::new();
    for mut band in bands.iter().copied().filter(|&band| band != [0; 3]) {
        while let Some(lower) = pools.pop_if(|lower| share(lower) >= share(&band)) {
            band.merge(&lower);
        }
        pools.push(band);
    }
    pools
}

/// The games in pools that nearly all end one way. Laplace's rule keeps a handful from passing for proof.
fn decided(pools: &[Results]) -> u64 {
    let sizes = pools.iter().map(|pool| (pool[0].max(pool[1]).max(pool[2]), pool.iter().sum::<u64>()));
    sizes.filter(|&(most, all)| (most + 1) as f64 >= DECISIVE * (all + 2) as f64).map(|(_, all)| all).sum()
}

fn comebacks(turn: &TurnRecord) -> Option<Estimate> {
    let count = |pools: Vec<Results>| {
        pools.iter().fold((0, 0), |(upsets, won), &[first, second, _]| {
            (upsets + first.min(second), won + first + second)
        })
    };
    views(turn).map(count).min().filter(|&(_, won)| won > 0).map(|(upsets, won)| Estimate::rate(upsets, won))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_counts_by_where_it_leads() {
        let by_strength = vec![[0, 50, 0], [0; 3], [12, 8, 0], [8, 12, 0], [57, 3, 0]];
        let turn = TurnRecord { by_strength, ..TurnRecord::default() };
        let pools = pooled(&turn.by_strength);
        assert_eq!(pools, [[0, 50, 0], [20, 20, 0], [57, 3, 0]]);
        assert_eq!(decided(&pools), 110);
        assert_eq!(comebacks(&turn), Some(Estimate::rate(23, 150)));
    }
}
