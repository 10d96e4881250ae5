//! Dice pools, their exact distributions, and keyed random streams.
