//! Exact odds, against values worked out by other means.

mod battles;
mod calls;
mod questions;
mod reference;

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "found {found}, expected {expected}");
}
