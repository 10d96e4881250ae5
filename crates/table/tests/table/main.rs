//! The tabletop, tested through its public interface.

mod contact;
mod geometry;
mod grids;
mod open_ground;
mod places;
mod random_play;
mod scene;
mod sight;
mod state;
