//! CSV files, charts, maps and pages.

pub mod chart;
mod paint;
mod wording;
