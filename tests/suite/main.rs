//! Tests of the whole product. Those that loop over the bundled scenarios cover a new one unasked.

mod allocation;
mod behaviour;
mod cli;
mod determinism;
mod fixtures;
mod invariants;
mod statistics;
