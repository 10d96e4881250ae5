//! CSV files, charts, maps and pages.
