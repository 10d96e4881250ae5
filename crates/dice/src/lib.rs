//! Dice pools, their exact distributions, and keyed random streams.
//!
//! A game draws the result of a whole [`Pool`] in one step: a [`PoolCache`] holds its [`Distribution`], and
//! [`Streams`] gives the random bits. Distributions are worked out with `+ - * /` alone, so they are the
//! same on every platform.

mod cache;
mod distribution;
mod error;
mod exact;
mod pool;
mod streams;

pub use cache::PoolCache;
pub use distribution::Distribution;
pub use error::{DiceError, MAX_DICE, MAX_FACE};
pub use pool::{Die, Faces, Keep, Pool, Reading, Throw};
pub use streams::{Streams, key, mix};
