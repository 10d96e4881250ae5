//! Plays many games on every core.
