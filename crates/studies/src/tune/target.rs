//! What counts as fixed.

use sandtable_rules::Problem;
use sandtable_stats::Estimate;
use serde::Serialize;

use crate::Measure;

/// A value of the measure, give or take.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Target {
    /// The value.
    pub value: f64,
    /// The bottom of the band.
    pub low: f64,
    /// The top of the band.
    pub high: f64,
}

impl Target {
    /// From what the user gave, in which shares are percentages.
    pub(super) fn new(measure: &Measure, value: Option<f64>, within: Option<f64>) -> Result<Self, Problem> {
        let per = if measure.is_share() { 100.0 } else { 1.0 };
        if let Some(value) = value.filter(|value| measure.is_share() && !(1.0..=99.0).contains(value)) {
            return Err(Problem::new(format!("a target of {value}% cannot be tuned for"))
                .help("give a percentage from 1 to 99"));
        }
        let value = value.map(|value| value / per).or(measure.even()).filter(|value| value.is_finite());
        let value = value.ok_or_else(|| {
            Problem::new(format!("`{}` needs a target", measure.name)).help("add --target VALUE")
        })?;
        let usual = if measure.is_share() || value == 0.0 { 5.0 } else { value.abs() / 10.0 };
        match within.unwrap_or(usual) / per {
            within if within > 0.0 && within.is_finite() => {
                Ok(Self { value, low: value - within, high: value + within })
            }
            _ => Err(Problem::new("the tolerance must be above 0")),
        }
    }

    /// Whether the band holds a value.
    pub fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Whether more games could not move an estimate into the band or out of it.
    pub(super) fn is_settled(&self, estimate: Estimate) -> bool {
        !estimate.covers(self.low) && !estimate.covers(self.high)
    }

    /// The value to look for from a start outside the band. The near edge would be the smallest change, but
    /// fresh dice would put it outside half the time.
    pub(super) fn aim_from(&self, start: f64) -> f64 {
        self.value + 0.3 * (start.clamp(self.low, self.high) - self.value)
    }

    pub(super) fn in_words(&self, measure: &Measure) -> String {
        format!("{} give or take {}", measure.show(self.value), measure.show_size(self.high - self.value))
            .replace(".0%", "%")
            .replace(".0 ", " ")
    }
}
