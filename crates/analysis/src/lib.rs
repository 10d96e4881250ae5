//! Frames and statistics over the games played.

mod estimate;
pub mod summary;

pub use estimate::Estimate;
pub use summary::Summary;
