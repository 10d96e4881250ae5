//! Plays a compiled rule book, deterministically, from one decision to the next.
