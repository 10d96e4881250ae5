//! Figures with their 95% intervals.

use serde::Serialize;

/// A figure and its 95% interval, which covers the luck of the dice and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    /// The figure. Rates run from 0 to 1.
    pub value: f64,
    /// The bottom of the interval.
    pub low: f64,
    /// The top of the interval.
    pub high: f64,
}
