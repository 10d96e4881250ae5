//! Frames and statistics over the games played.
//!
//! A [`Run`] streams its games through polars frames into [`Totals`], which are integers and merge
//! exactly. A [`Summary`] is worked out from totals alone, so a run that was resumed or sharded gives
//! the same one as a run that was not.

mod estimate;
pub mod frame;
mod histogram;
mod outcomes;
mod run;
mod shard;
pub mod skill;
mod summarise;
pub mod summary;
mod totals;
pub mod wording;

pub use estimate::{Estimate, Z};
pub use histogram::Histogram;
pub use outcomes::Outcomes;
pub use polars;
pub use run::{Error, Options, Run};
pub use shard::Shard;
pub use summary::Summary;
pub use totals::{PairedSums, Totals};
