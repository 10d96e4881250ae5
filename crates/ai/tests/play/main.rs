//! How well the players play, where the right play is known.

mod best_play;
mod puzzles;
