//! Dice through their public interface.

mod pools;
mod streams;
