//! Turns scenario files into a checked set-up.
