//! How large a scenario may be. Each limit is far above real use, and input past one is refused at once.

pub use sandtable_table::{MAX_FEATURES, MAX_PIECES};

/// The newest scenario format that this release reads.
pub const FORMAT: u32 = 1;
/// The bytes in one file.
pub const MAX_FILE_BYTES: u64 = 1 << 20;
/// The bytes in a workbook once it is unpacked.
pub const MAX_UNPACKED_BYTES: u64 = 16 << 20;
/// The files of one scenario.
pub const MAX_FILES: usize = 64;
/// The values in a scenario, counting every number, name, list and table.
pub const MAX_VALUES: usize = 20_000;
/// The lines of a scenario file, or the rows of a sheet of forces.
pub const MAX_ROWS: usize = 10_000;
/// The columns of a sheet of forces.
pub const MAX_COLUMNS: usize = 256;
/// The entries of one table or list in a scenario, such as its commands or a polygon's corners.
pub const MAX_ENTRIES: usize = 1_000;
/// The lines of all a scenario's plans together.
pub const MAX_ORDERS: usize = 1_000;
/// The figures in a unit or place.
pub const MAX_FIGURES: u32 = 100_000;
/// The turns in a game.
pub const MAX_TURNS: u32 = 10_000;
/// Any distance, in the book's unit.
pub const MAX_DISTANCE: f32 = 10_000.0;
