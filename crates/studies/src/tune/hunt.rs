//! The search for small changes that reach the target.
//!
//! It glances at the far end of every dial, closes in along the few that promise the smallest change, and if
//! no one dial will do, goes on from the best with another.

use itertools::Itertools;

use super::Target;
use super::dials::{Dials, Position};
use crate::search::{Reading, Search};
use crate::study::Result;

/// The most dials that one fix turns.
pub(super) const MOST_TURNED: usize = 4;
/// How many dials are followed up in each round.
const FOLLOWED: usize = 4;
/// A fix may leave this many more of the games undecided. A game that nobody wins is even, but not mended.
const MORE_UNDECIDED: f64 = 0.15;

pub(super) struct Hunt<'a> {
    pub search: Search<'a, Position>,
    pub dials: &'a Dials<'a>,
    pub target: Target,
    /// The scenario as it is.
    pub start: Reading,
    /// The ladders followed so far, each with the measure at its foot.
    pub followed: Vec<(f64, Vec<Position>)>,
}

impl Hunt<'_> {
    /// The positions that seem to reach the target, smallest first, or else the nearest miss.
    pub fn run(&mut self) -> Result<Vec<Position>> {
        let mut best = (Position::new(), self.start);
        for _ in 0..MOST_TURNED {
            let found = self.round(&best.0, &best.1)?;
            let hits = found.iter().filter(|(_, reading)| self.target.holds(reading.estimate.value));
            let hits = hits.map(|(position, _)| position.clone()).unique();
            let hits = hits.sorted_by(|a, b| self.dials.size(a).total_cmp(&self.dials.size(b))).collect_vec();
            if !hits.is_empty() {
                return Ok(hits);
            }
            match found.into_iter().min_by(|a, b| self.miss(&a.1).total_cmp(&self.miss(&b.1))) {
                Some(nearer) if self.miss(&nearer.1) < self.miss(&best.1) => best = nearer,
                _ => break,
            }
        }
        Ok([best.0].into_iter().filter(|position| !position.is_empty()).collect())
    }

    /// The next rung towards the target from a position that fresh dice put at this value, if it seems to reach it.
    pub fn second_choice(&mut self, position: &Position, value: f64) -> Result<Option<Position>> {
        let target = self.target;
        let next = self.followed.iter().rev().find_map(|(foot, ladder)| {
            let index = 1 + ladder[1..].iter().position(|rung| rung == position)?;
            let falls_short = (value < target.value) == (*foot < target.value);
            ladder.get(if falls_short { index + 1 } else { index - 1 }).cloned()
        });
        let read = self.best_of(next.into_iter())?;
        Ok(read.filter(|(_, reading)| target.holds(reading.estimate.value)).map(|(position, _)| position))
    }

    /// The best that each of the most promising dials can do from a position.
    fn round(&mut self, position: &Position, from: &Reading) -> Result<Vec<(Position, Reading)>> {
        let most_undecided = self.most_undecided();
        let mut leads = Vec::new();
        for mut ladder in self.dials.ladders(position) {
            let Some((last, to)) = self.search.furthest(&ladder, |it| it.undecided <= most_undecided)? else {
                continue;
            };
            ladder.truncate(last + 1);
            let rank = if self.search.straddle(from, &to) {
                (0, self.dials.size(&ladder[last]) * self.search.share_of_the_way(from, &to))
            } else {
                (1, self.miss(&to))
            };
            leads.push((rank, ladder));
        }
        leads.sort_by(|a, b| a.0.0.cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)));
        let mut found = Vec::new();
        for (_, ladder) in leads.into_iter().take(FOLLOWED) {
            let mut rungs = self.search.narrow(&ladder)?;
            // A rung on the edge of the band may fail on fresh dice, so the next is in the running too.
            let next = ladder.iter().skip_while(|&rung| *rung != rungs[0]).nth(1);
            rungs.extend(next.filter(|_| rungs.len() == 1).cloned());
            found.extend(self.best_of(rungs.into_iter().filter(|rung| rung != position))?);
            self.followed.push((from.estimate.value, ladder));
        }
        Ok(found)
    }

    /// Of neighbouring rungs, the first that is surely in the band, or else the nearest to the target.
    fn best_of(&mut self, rungs: impl Iterator<Item = Position>) -> Result<Option<(Position, Reading)>> {
        let (target, mut read) = (self.target, Vec::new());
        for rung in rungs {
            let reading = self.search.read_until(&rung, |estimate| target.is_settled(estimate))?;
            match reading.filter(|it| it.undecided <= self.most_undecided()) {
                Some(it) if it.estimate.is_within([target.low, target.high]) => return Ok(Some((rung, it))),
                reading => read.extend(reading.map(|it| (rung, it))),
            }
        }
        Ok(read.into_iter().min_by(|a, b| self.miss(&a.1).total_cmp(&self.miss(&b.1))))
    }

    fn most_undecided(&self) -> f64 {
        if self.search.measure.is_share() { self.start.undecided + MORE_UNDECIDED } else { 1.0 }
    }

    /// How far a reading is from the target. Among games that one side always wins, closer losses are nearer.
    fn miss(&self, reading: &Reading) -> f64 {
        let off = reading.estimate.value - self.target.value;
        if self.search.measure.is_share()
            && reading.is_saturated()
            && !self.target.holds(reading.estimate.value)
        {
            2.0 + off.signum() * reading.margin / 100.0
        } else {
            off.abs()
        }
    }
}
