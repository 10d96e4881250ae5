//! A feel for small battles, learnt by playing many of them.
//!
//! Reckoning looks at one unit and one turn. In a fight between a few units the game turns on what it leaves
//! out: who acts next, who supports whom, and which objective one more unit would tip. Instinct is a small
//! neural network that adds a correction to each order's reckoned worth, from [cues] that mean the same in any
//! game. `cargo bench -p sandtable-ai --bench train` trains it and writes `network.json`.

mod bent;
pub(crate) mod cues;
mod lesson;
mod network;

pub(crate) use bent::Bent;
pub use cues::{Cue, Cues};
pub use lesson::{Lesson, Pick};
pub use network::{Layer, Network};
