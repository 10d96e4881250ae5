//! A club's own results, set against the simulated rate.

use statrs::distribution::{Binomial, DiscreteCDF};

use super::verdict;
use crate::summary::RecordTest;
use crate::wording::percent;
use crate::{Estimate, Summary};

impl Summary {
    /// Tests each side's wins at a real table against the games here, and adds the finding to the verdict.
    pub fn test_record(&mut self, wins: [u64; 2]) {
        let [first, second] = &self.sides;
        let expected = Estimate::rate(first.wins.games, first.wins.games + second.wins.games);
        let p_value = p_value(wins, expected);
        let compatible = p_value >= 0.05;
        let record = format!("Your record of {} {}, {} {}", first.label, wins[0], second.label, wins[1]);
        let sentence = if compatible {
            format!(
                "{record} is compatible with this: chance strays as far {} of the time.",
                percent(p_value)
            )
        } else {
            format!(
                "{record} does not fit this: chance strays as far only {} of the time. \
                 Your players, or your reading of the rules, differ from the simulation's.",
                percent(p_value.max(f64::MIN_POSITIVE))
            )
        };
        self.record = Some(RecordTest { wins, expected: expected.value, p_value, compatible, sentence });
        self.verdict = verdict::write(self);
    }
}

/// The exact two-sided binomial test, at the rate in the interval that is kindest to the record.
fn p_value([wins, losses]: [u64; 2], expected: Estimate) -> f64 {
    let games = wins + losses;
    let rate = (wins as f64 / games.max(1) as f64).clamp(expected.low, expected.high);
    let at_most =
        |rate: f64, count: u64| Binomial::new(rate, games).map_or(1.0, |binomial| binomial.cdf(count));
    (2.0 * at_most(rate, wins).min(at_most(1.0 - rate, losses))).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_tested_exactly() {
        let even = Estimate::normal(0.5, 0.0);
        assert!((p_value([7, 3], even) - 352.0 / 1024.0).abs() < 1e-12);
        assert!((p_value([0, 10], even) - 2.0 / 1024.0).abs() < 1e-12);
        assert!(p_value([0, 10], Estimate::rate(2, 4)) > 0.05, "four simulated games prove nothing");
    }
}
