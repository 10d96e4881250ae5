//! Intervals, histograms and the wording of figures: what runs and studies share, with no need of polars.

mod distribution;
mod estimate;
mod histogram;
mod outcomes;
mod shard;
pub mod wording;

pub use distribution::{Bin, Distribution};
pub use estimate::{Estimate, Z};
pub use histogram::Histogram;
pub use outcomes::Outcomes;
pub use shard::Shard;
