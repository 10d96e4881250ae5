//! How a figure varies from game to game.

use serde::Serialize;

use crate::Estimate;

/// How a figure varies from game to game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Distribution {
    /// Its mean.
    pub mean: Estimate,
    /// The least seen.
    pub min: f64,
    /// One game in twenty is at or below this.
    pub p5: f64,
    /// The lower quartile.
    pub p25: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    pub p75: f64,
    /// One game in twenty is above this.
    pub p95: f64,
    /// The most seen.
    pub max: f64,
    /// Every value is a whole number.
    pub whole: bool,
    /// A histogram of up to about sixty adjoining bins of one width, in rising order.
    pub bins: Vec<Bin>,
}

/// One bar of a histogram. Bins of whole numbers have their edges at halves: 3 alone is 2.5 to 3.5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Bin {
    /// Its lower edge, which it includes.
    pub from: f64,
    /// Its upper edge, which it leaves out.
    pub to: f64,
    /// The games in it.
    pub games: u64,
}
