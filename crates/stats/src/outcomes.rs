//! Who won how many games.

use sandtable_resolver::Verdict;
use sandtable_runner::{Row, merge_fields};
use serde::{Deserialize, Serialize};

use crate::{Estimate, Z};

/// Who won how many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcomes {
    /// Each side's wins.
    pub wins: [u64; 2],
    /// Games that the rules called a draw.
    pub draws: u64,
    /// Games that ran out of turns undecided.
    pub unfinished: u64,
}
merge_fields!(Outcomes: wins, draws, unfinished);

impl Outcomes {
    /// The outcomes of some games.
    pub fn of(rows: &[Row]) -> Self {
        let mut outcomes = Self::default();
        for row in rows {
            match row.outcome.verdict {
                Verdict::Win(side) => outcomes.wins[side] += 1,
                Verdict::Draw => outcomes.draws += 1,
                Verdict::Unfinished => outcomes.unfinished += 1,
            }
        }
        outcomes
    }

    /// How many games there were.
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.unfinished
    }

    /// A side's share of the games won outright.
    pub fn win_rate(&self, side: usize) -> Estimate {
        Estimate::rate(self.wins[side], self.games())
    }

    /// The first side's wins, with draws and unfinished games as half.
    pub fn balance(&self) -> Estimate {
        let (games, halves) = (self.games() as f64, (self.draws + self.unfinished) as f64);
        let points = self.wins[0] as f64 + halves / 2.0;
        // Halves vary less than wins and losses do, so they count as more trials. Wilson's imaginary
        // games keep that gain finite when every game is drawn.
        let padded = games + Z * Z;
        let centre = (points + Z * Z / 2.0) / padded;
        let spread = centre * (1.0 - centre);
        Estimate::wilson(points / games.max(1.0), games * spread / (spread - halves / padded / 4.0))
    }

    /// Whether both win rates are known to within so many percentage points.
    ///
    /// Stopping as soon as the interval looks narrow would favour runs that have drifted towards 0 or
    /// 100%, whose intervals then miss. So it is judged at the rate in the interval that is hardest to pin down.
    pub fn is_precise(&self, points: f64) -> bool {
        (0..2).all(|side| {
            let rate = self.win_rate(side);
            let hardest = 0.5_f64.clamp(rate.low, rate.high);
            Z * (hardest * (1.0 - hardest) / self.games() as f64).sqrt() <= points / 100.0
        })
    }
}

#[cfg(test)]
mod tests {
    use sandtable_runner::is_checkpoint;

    use super::*;

    /// The exact chance that a run stopped at a precision ends with an interval that covers the truth.
    fn coverage(truth: f64, points: f64) -> f64 {
        let (mut going_on, mut covered) = (vec![1.0], 0.0);
        for games in 1..=1200 {
            going_on.push(0.0);
            for wins in (0..going_on.len()).rev() {
                going_on[wins] = going_on[wins] * (1.0 - truth)
                    + wins.checked_sub(1).map_or(0.0, |it| going_on[it] * truth);
            }
            for (wins, chance) in (0..).zip(&mut going_on).filter(|_| is_checkpoint(games)) {
                let outcomes = Outcomes { wins: [wins, games - wins], ..Outcomes::default() };
                if outcomes.is_precise(points) {
                    let rate = outcomes.win_rate(0);
                    assert!((rate.high - rate.value).max(rate.value - rate.low) <= points / 100.0 + 1e-12);
                    covered += std::mem::take(chance) * f64::from(rate.covers(truth));
                }
            }
        }
        covered
    }

    #[test]
    fn stopping_at_a_precision_keeps_the_interval_honest() {
        for truth in [0.01, 0.03, 0.06, 0.12, 0.2, 0.35, 0.5] {
            let covered = coverage(truth, 3.0);
            assert!((0.935..0.975).contains(&covered), "{truth}: {covered}");
        }
    }

    #[test]
    fn draws_narrow_the_balance_but_never_to_nothing() {
        let decisive = Outcomes { wins: [50, 50], ..Outcomes::default() };
        assert!((decisive.balance().low - decisive.win_rate(0).low).abs() < 1e-12);
        let drawn = Outcomes { draws: 100, ..Outcomes::default() }.balance();
        assert!(decisive.balance().low < drawn.low && drawn.low < 0.49);
    }
}
