//! Frames and statistics over the games played.
