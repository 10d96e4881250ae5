//! CSV files, charts, maps and pages.
//!
//! Whatever is drawn or narrated comes back as bytes or text, for the caller to write or serve.

pub mod chart;
mod map;
mod page;
mod paint;
mod replay;
mod run;
mod study;
mod wording;

pub use map::{Atlas, map_png};
pub use page::MODULES;
pub use replay::{Detail, Replay};
pub use run::RunReport;
pub use study::{StudyReport, Table};

/// A file's name and its contents.
pub type File = (String, Vec<u8>);
