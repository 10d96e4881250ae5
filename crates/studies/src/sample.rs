//! One measure over some games, and its difference from the same games of another setting.

use sandtable_runner::Row;
use sandtable_stats::{Estimate, Outcomes};

/// A figure, with a value for each game whose mean and spread are the figure's own.
pub(crate) struct Sample {
    values: Vec<f64>,
    is_share: bool,
}

impl Sample {
    pub fn mean(values: Vec<f64>) -> Self {
        Self { values, is_share: false }
    }

    /// Values of 0, a half or 1.
    pub fn share(values: Vec<f64>) -> Self {
        Self { values, is_share: true }
    }

    /// One total over another, made linear by the delta method. A total below 1 counts as 1.
    pub fn ratio(above: &[f64], below: &[f64]) -> Self {
        let divisor = below.iter().sum::<f64>().max(1.0) / below.len() as f64;
        let (ratio, mean_below) = (mean(above) / divisor, mean(below));
        Self::mean(above.iter().zip(below).map(|(a, b)| (a - ratio * (b - mean_below)) / divisor).collect())
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn estimate(&self) -> Estimate {
        if !self.is_share {
            return Estimate::normal(mean(&self.values), (variance(&self.values) / self.games()).sqrt());
        }
        let count = |value: f64| self.values.iter().filter(|&&it| it == value).count() as u64;
        Outcomes { wins: [count(1.0), count(0.0)], draws: count(0.5), unfinished: 0 }.balance()
    }

    /// This less another setting's, game by game.
    pub fn minus(&self, other: &Self) -> Estimate {
        // Few games may change hands, and Agresti and Min's imaginary one keeps that interval honest.
        let imaginary = if self.is_share { 1.0 / self.games() } else { 0.0 };
        let differences = self.differences(other);
        Estimate::normal(mean(&differences), ((variance(&differences) + imaginary) / self.games()).sqrt())
    }

    /// How many times as many games their difference would need on unpaired dice.
    pub fn gain_from_pairing(&self, other: &Self) -> Option<f64> {
        let paired = variance(&self.differences(other));
        (paired > 0.0).then(|| (variance(&self.values) + variance(&other.values)) / paired)
    }

    fn differences(&self, other: &Self) -> Vec<f64> {
        self.values.iter().zip(&other.values).map(|(a, b)| a - b).collect()
    }

    fn games(&self) -> f64 {
        self.values.len().max(1) as f64
    }
}

/// The change in the first side's wins, with a draw as half, between two settings played on paired dice.
pub fn change_in_balance(before: &[Row], after: &[Row]) -> Estimate {
    let sample = |rows: &[Row]| Sample::share(rows.iter().map(|row| row.result(0)).collect());
    sample(after).minus(&sample(before))
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64 + 0.0
}

fn variance(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (values.len().max(2) - 1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_of_the_totals_and_never_infinite() {
        let steady = Sample::ratio(&[2.0, 4.0, 6.0], &[1.0, 2.0, 3.0]).estimate();
        assert_eq!([steady.value, steady.low, steady.high], [2.0; 3]);
        assert_eq!(Sample::ratio(&[2.0, 4.0], &[0.0, 0.0]).estimate().value, 6.0);
    }

    #[test]
    fn no_change_of_winner_still_leaves_room_for_a_rare_one() {
        let wins = Sample::share(vec![1.0; 100]);
        let difference = wins.minus(&wins);
        assert!(difference.value == 0.0 && (0.019..0.02).contains(&difference.high));
    }
}
