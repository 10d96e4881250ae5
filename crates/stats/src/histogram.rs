//! How many games gave each value of a figure.

use std::collections::BTreeMap;

use num_integer::Integer;
use sandtable_runner::merge_fields;
use serde::{Deserialize, Serialize};

use crate::{Bin, Distribution, Estimate};

/// Values are kept as whole millionths.
const PARTS: i64 = 1_000_000;
/// Values keep this many significant digits, which bounds a histogram's size however many games it holds.
const DIGITS: u32 = 5;
const MOST_BINS: i64 = 60;

/// How many games gave each value of a figure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Histogram {
    games: BTreeMap<i64, u64>,
}
merge_fields!(Histogram: games);

impl FromIterator<f64> for Histogram {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut histogram = Self::default();
        values.into_iter().for_each(|value| histogram.add(value, 1));
        histogram
    }
}

impl Histogram {
    /// Counts some games with this value.
    pub fn add(&mut self, value: f64, games: u64) {
        if games > 0 {
            *self.games.entry(key_of(value)).or_default() += games;
        }
    }

    /// Each value in rising order, with its games.
    pub fn iter(&self) -> impl Iterator<Item = (f64, u64)> {
        self.games.iter().map(|(&key, &games)| (value_of(key), games))
    }

    /// How many games it holds.
    pub fn games(&self) -> u64 {
        self.games.values().sum()
    }

    /// The games whose value passes a test.
    pub fn count(&self, test: impl Fn(f64) -> bool) -> u64 {
        self.iter().filter(|&(value, _)| test(value)).map(|(_, games)| games).sum()
    }

    /// The least value with at least this share of the games at or below it; 0 if there are none.
    pub fn quantile(&self, share: f64) -> f64 {
        let wanted = share * self.games() as f64;
        let mut seen = 0;
        let reached = self.iter().find(|&(_, games)| {
            seen += games;
            seen as f64 >= wanted
        });
        reached.map_or(0.0, |(value, _)| value)
    }

    /// The percentage of games below a value, with ties as half.
    pub fn percentile_of(&self, value: f64) -> f64 {
        let value = value_of(key_of(value));
        50.0 * (self.count(|it| it < value) + self.count(|it| it <= value)) as f64
            / self.games().max(1) as f64
    }

    /// The mean, with an interval that stays within the values seen.
    pub fn mean(&self) -> Estimate {
        let games = self.games().max(1) as f64;
        let mean = self.iter().map(|(value, games)| value * games as f64).sum::<f64>() / games;
        let squares: f64 =
            self.iter().map(|(value, games)| (value - mean) * (value - mean) * games as f64).sum();
        let Estimate { value, low, high } =
            Estimate::normal(mean, (squares / (games - 1.0).max(1.0) / games).sqrt());
        Estimate {
            value,
            low: low.max(self.quantile(0.0).min(value)),
            high: high.min(self.quantile(1.0).max(value)),
        }
    }

    /// Its mean, percentiles and bars.
    pub fn distribution(&self) -> Distribution {
        let [min, p5, p25, median, p75, p95, max] =
            [0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0].map(|it| self.quantile(it));
        let whole = self.games.keys().all(|key| key % PARTS == 0);
        Distribution { mean: self.mean(), min, p5, p25, median, p75, p95, max, whole, bins: self.bins() }
    }

    /// Every bar spans the same number of possible values, or losses in twenties would draw as a comb.
    fn bins(&self) -> Vec<Bin> {
        let (Some(&least), Some(&most)) = (self.games.keys().next(), self.games.keys().last()) else {
            return Vec::new();
        };
        let step = match self.games.keys().fold(0, |step, key| (key - least).gcd(&step)) {
            0 => PARTS,
            step => step,
        };
        let width = step * ((most - least) / step / MOST_BINS + 1);
        let edge = |bin: i64| (least as f64 - step as f64 / 2.0 + (bin * width) as f64) / PARTS as f64;
        let mut bins: Vec<_> = (0..=(most - least) / width)
            .map(|bin| Bin { from: edge(bin), to: edge(bin + 1), games: 0 })
            .collect();
        for (key, games) in &self.games {
            bins[((key - least) / width) as usize].games += games;
        }
        bins
    }
}

fn key_of(value: f64) -> i64 {
    // Far inside an i64, so that differences between keys cannot overflow.
    const LARGEST: f64 = 1e18;
    let parts = (value * PARTS as f64).round().clamp(-LARGEST, LARGEST) as i64;
    let step = 10_i64.pow((parts.abs().max(1).ilog10() + 1).saturating_sub(DIGITS));
    (parts + parts.signum() * step / 2) / step * step
}

fn value_of(key: i64) -> f64 {
    key as f64 / PARTS as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_and_mean_are_those_of_the_values() {
        let histogram: Histogram = (1..=100).map(f64::from).collect();
        let shape = histogram.distribution();
        assert_eq!([shape.min, shape.p5, shape.median, shape.p95, shape.max], [1.0, 5.0, 50.0, 95.0, 100.0]);
        assert!(shape.whole && shape.mean.value == 50.5 && (shape.mean.high - 56.186).abs() < 1e-3);
        assert_eq!([0.0, 30.0, 500.0].map(|it| histogram.percentile_of(it)), [0.0, 29.5, 100.0]);
    }

    #[test]
    fn bars_follow_the_step_between_values() {
        let bins = [20.0, 40.0, 40.0, 80.0].into_iter().collect::<Histogram>().bins();
        let bars: Vec<_> = bins.iter().map(|bin| (bin.from, bin.games)).collect();
        assert_eq!(bars, [(10.0, 1), (30.0, 2), (50.0, 0), (70.0, 1)]);
    }

    #[test]
    fn size_is_bounded_whatever_the_values() {
        let histogram: Histogram =
            (0..50_000).map(|n| 1.0 + f64::from(n) * 1e-6).chain([-1e300, 1e300]).collect();
        assert!(histogram.games.len() < 510 && histogram.bins().len() <= 61);
    }
}
