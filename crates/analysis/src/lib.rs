//! Frames and statistics over the games played.
//!
//! A [`Run`] streams its games through polars frames into [`Totals`], which are integers and merge
//! exactly. A [`Summary`] is worked out from totals alone, so a run that was resumed or sharded gives
//! the same one as a run that was not.

pub mod frame;
mod run;
pub mod skill;
mod summarise;
pub mod summary;
mod totals;

pub use polars;
pub use run::{Error, Options, Run};
pub use sandtable_stats::{Estimate, Histogram, Outcomes, Shard, Z, wording};
pub use summary::Summary;
pub use totals::{PairedSums, Totals};
