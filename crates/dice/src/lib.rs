//! Dice pools, their exact distributions, and keyed random streams.

mod pool;

pub use pool::{Die, Faces, Keep, Pool, Reading, Throw};
