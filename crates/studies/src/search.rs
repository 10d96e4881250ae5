//! Looks for the setting at which a measure meets a level, and spends games only where they decide something.

use std::collections::BTreeMap;

use sandtable_runner::Rows;
use sandtable_stats::{Estimate, Outcomes};

use crate::curve::crossing;
use crate::sample::mean;
use crate::study::{Case, Result};
use crate::{Measure, Study};

/// The games of a first look at a setting. Each further look doubles them.
const FIRST_LOOK: u64 = 40;
/// A setting is put aside once it is clear of the level by a bar that allows for this many looks.
const LOOKS: usize = 5;
/// A share this near to 0 or 1 no longer shows how far off the level is.
const SATURATED: f64 = 0.03;

/// What is known of one setting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub estimate: Estimate,
    /// The mean margin of losses, for the measure's side.
    pub margin: f64,
    /// The share of games that nobody won.
    pub undecided: f64,
    /// Each side's mean loss of strength.
    pub losses: [f64; 2],
}

impl Reading {
    pub fn new(measure: &Measure, rows: &Rows) -> Self {
        let average =
            |of: &dyn Fn(&sandtable_runner::Row) -> f64| mean(&rows.iter().map(of).collect::<Vec<_>>());
        let outcomes = Outcomes::of(rows);
        Self {
            estimate: measure.estimate(rows),
            margin: average(&|row| row.margin) * if measure.side() == Some(1) { -1.0 } else { 1.0 },
            undecided: (outcomes.draws + outcomes.unfinished) as f64 / rows.len().max(1) as f64,
            losses: [0, 1].map(|side| average(&|row| row.strength_lost[side])),
        }
    }

    /// Whether one side wins nearly every game, if the measure is a share.
    pub fn is_saturated(&self) -> bool {
        !(SATURATED..=1.0 - SATURATED).contains(&self.estimate.value)
    }
}

/// The settings tried so far, each known by a key that `load` turns into a case, if it can be played.
pub(crate) struct Search<'a, K> {
    study: &'a Study,
    pub measure: &'a Measure,
    /// The value looked for.
    pub level: f64,
    /// The most games of one setting.
    games: u64,
    load: Box<Load<'a, K>>,
    tried: BTreeMap<K, Option<(Case, Rows)>>,
}

type Load<'a, K> = dyn Fn(&K) -> Option<Case> + 'a;

impl<'a, K: Ord + Clone> Search<'a, K> {
    pub fn new(
        study: &'a Study,
        measure: &'a Measure,
        level: f64,
        games: u64,
        load: impl Fn(&K) -> Option<Case> + 'a,
    ) -> Self {
        Self { study, measure, level, games, load: Box::new(load), tried: BTreeMap::new() }
    }

    /// Plays a setting until `is_enough`, or it has had all its games. `None` if it cannot be played.
    pub fn read_until(&mut self, key: &K, is_enough: impl Fn(Estimate) -> bool) -> Result<Option<Reading>> {
        let entry =
            self.tried.entry(key.clone()).or_insert_with(|| Some(((self.load)(key)?, Rows::default())));
        let Some((case, rows)) = entry else { return Ok(None) };
        while (rows.len() as u64) < self.games
            && (rows.is_empty() || !is_enough(self.measure.estimate(rows).among(LOOKS)))
        {
            let played = rows.len() as u64;
            rows.append(
                self.study.play_one(case, played + 1..(2 * played).max(FIRST_LOOK).min(self.games) + 1)?,
            );
        }
        Ok(Some(Reading::new(self.measure, rows)))
    }

    /// Takes a first look at a setting.
    pub fn glance(&mut self, key: &K) -> Result<Option<Reading>> {
        self.read_until(key, |_| true)
    }

    /// Plays a setting until it is clear which side of the level it is on.
    pub fn read(&mut self, key: &K) -> Result<Option<Reading>> {
        let level = self.level;
        self.read_until(key, |estimate| !estimate.covers(level))
    }

    /// Whether the level lies between two readings.
    pub fn straddle(&self, a: &Reading, b: &Reading) -> bool {
        (a.estimate.value - self.level) * (b.estimate.value - self.level) <= 0.0
    }

    /// The index of the last setting on a ladder that can be played and passes a test, with its reading.
    pub fn furthest(
        &mut self,
        ladder: &[K],
        passes: impl Fn(&Reading) -> bool,
    ) -> Result<Option<(usize, Reading)>> {
        let mut last = ladder.len().saturating_sub(1);
        while last > 0 {
            if let Some(reading) = self.glance(&ladder[last])?.filter(&passes) {
                return Ok(Some((last, reading)));
            }
            last = last * 2 / 3;
        }
        Ok(None)
    }

    /// Closes in on the level from the ends of a ladder. It gives the two rungs either side, or else one that
    /// cannot be told from the level, or the last if the ladder falls short.
    pub fn narrow(&mut self, ladder: &[K]) -> Result<Vec<K>> {
        let mut ladder = ladder.to_vec();
        while let [first, .., last] = &ladder[..] {
            let Some((from, to)) = self.read(first)?.zip(self.read(last)?) else { break };
            if from.estimate.covers(self.level) {
                return Ok(vec![first.clone()]);
            } else if !self.straddle(&from, &to) {
                return Ok(vec![last.clone()]);
            } else if ladder.len() == 2 {
                break;
            }
            // Staying off the ends bounds the steps, however the curve bends.
            let share = self.share_of_the_way(&from, &to).clamp(0.15, 0.85);
            let next = (((ladder.len() - 1) as f64 * share).round() as usize).clamp(1, ladder.len() - 2);
            match self.read(&ladder[next])? {
                None => drop(ladder.remove(next)),
                Some(reading) if reading.estimate.covers(self.level) => {
                    return Ok(vec![ladder.swap_remove(next)]);
                }
                Some(reading) if self.straddle(&from, &reading) => ladder.truncate(next + 1),
                Some(_) => drop(ladder.drain(..next)),
            }
        }
        Ok(ladder)
    }

    /// A guess at how far from one reading to another the level lies. Where one side always wins, the
    /// margin of losses still shows the way.
    pub fn share_of_the_way(&self, from: &Reading, to: &Reading) -> f64 {
        let is_blind = self.measure.is_share() && (from.is_saturated() || to.is_saturated());
        let (from, to) = if is_blind && from.margin * to.margin < 0.0 {
            (from.margin, to.margin)
        } else {
            (from.estimate.value - self.level, to.estimate.value - self.level)
        };
        if from == to { 0.0 } else { from / (from - to) }
    }

    /// Where the settings tried meet the level, on a scale that `place` gives each.
    pub fn crossing(&self, place: impl Fn(&K, &Case) -> f64) -> Option<Estimate> {
        let points = self.played().map(|(key, case, rows)| (place(key, case), self.measure.estimate(rows)));
        let mut points: Vec<_> = points.collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        crossing(&points, self.level)
    }

    /// Plays a setting's games again, on dice that the search has not seen.
    pub fn confirm(&self, key: &K) -> Result<Option<(&Case, Rows)>> {
        let Some(Some((case, _))) = self.tried.get(key) else { return Ok(None) };
        Ok(Some((case, self.study.play_one(case, self.games + 1..2 * self.games + 1)?)))
    }

    /// Every setting played, with its games.
    pub fn played(&self) -> impl Iterator<Item = (&K, &Case, &Rows)> {
        self.tried.iter().filter_map(|(key, tried)| tried.as_ref().map(|(case, rows)| (key, case, rows)))
    }
}
