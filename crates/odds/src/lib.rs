//! Exact odds of rolls, procedures and small battles.
