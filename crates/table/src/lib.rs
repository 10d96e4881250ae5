//! The tabletop: footprints, terrain, sight, contact and movement.
