//! Figures with their 95% intervals.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

/// The standard errors either side of a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// A figure and its 95% interval, which covers the luck of the dice and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The figure. Rates run from 0 to 1.
    pub value: f64,
    /// The bottom of the interval.
    pub low: f64,
    /// The top of the interval.
    pub high: f64,
}

impl Estimate {
    /// A rate with its Wilson interval, which has width even when every game goes one way.
    pub fn rate(successes: u64, games: u64) -> Self {
        Self::wilson(successes as f64 / games.max(1) as f64, games as f64)
    }

    /// The Wilson interval of a rate seen in so many trials.
    pub fn wilson(value: f64, trials: f64) -> Self {
        let weight = trials + Z * Z;
        let centre = (value * trials + Z * Z / 2.0) / weight;
        let half = Z * (value * (1.0 - value) * trials + Z * Z / 4.0).sqrt() / weight;
        let low = if value == 0.0 { 0.0 } else { centre - half };
        let high = if value == 1.0 { 1.0 } else { centre + half };
        Self { value, low, high }
    }

    /// A figure with a normal error.
    pub fn normal(value: f64, standard_error: f64) -> Self {
        Self { value, low: value - Z * standard_error, high: value + Z * standard_error }
    }

    /// This less an independent estimate, by Newcombe's method.
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        let joint = |a: f64, b: f64| (a * a + b * b).sqrt();
        Self {
            value,
            low: value - joint(self.value - self.low, other.high - other.value),
            high: value + joint(self.high - self.value, other.value - other.low),
        }
    }

    /// Widened so that the intervals of so many comparisons all hold together, 19 times in 20 (Bonferroni).
    pub fn among(self, comparisons: usize) -> Self {
        if comparisons <= 1 {
            return self;
        }
        let factor = Normal::standard().inverse_cdf(1.0 - 0.025 / comparisons as f64) / Z;
        self.map(|end| self.value + factor * (end - self.value))
    }

    /// The same on another scale, by a function that only rises or only falls.
    pub fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        let (low, high) = (scale(self.low), scale(self.high));
        Self { value: scale(self.value), low: low.min(high), high: low.max(high) }
    }

    /// Half the interval's width.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// One less this rate: the other side's view of it.
    pub fn complement(self) -> Self {
        Self { value: 1.0 - self.value, low: 1.0 - self.high, high: 1.0 - self.low }
    }

    /// Whether the interval holds a figure.
    pub fn covers(self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }

    /// Whether the whole interval lies between two figures.
    pub fn is_within(self, [low, high]: [f64; 2]) -> bool {
        low <= self.low && self.high <= high
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_interval(estimate: Estimate, low: f64, high: f64) {
        assert!((estimate.low - low).abs() < 5e-5 && (estimate.high - high).abs() < 5e-5, "{estimate:?}");
    }

    /// The worked examples of Newcombe's two 1998 papers in Statistics in Medicine.
    #[test]
    fn intervals_match_published_ones() {
        assert_interval(Estimate::rate(81, 263), 0.2553, 0.3662);
        assert_interval(Estimate::rate(0, 20), 0.0, 0.1611);
        assert_interval(Estimate::rate(56, 70).minus(Estimate::rate(48, 80)), 0.0524, 0.3339);
    }

    #[test]
    fn no_games_say_nothing() {
        assert_interval(Estimate::rate(0, 0), 0.0, 1.0);
    }
}
