//! The most that the readers take. `Shape::MAX_SIDE` bounds a board.

/// Unit tests reach the limits on entries, cells and lines with a file this many times smaller.
const SCALE: usize = if cfg!(test) { 100 } else { 1 };

/// Bytes in a file, and in all the files of a folder that is one set.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in a workbook once it is unpacked.
pub const WORKBOOK_BYTES: u64 = 512 << 20;
/// Cells in a table, up to the last filled one of each row.
pub const TABLE_CELLS: usize = 64_000_000 / SCALE;
pub const ENTRIES: usize = 2_000_000 / SCALE;
/// Lines of plain text, where a grid takes several for one entry.
pub const TEXT_LINES: usize = 8 * ENTRIES;
pub const SCRIPT_COMMANDS: usize = 1_000_000;
/// Commands in all the scripts of a set. A default script counts once for each entry.
pub const SET_COMMANDS: usize = 50_000_000;
/// Bytes in a goal or a list of prices that every entry shares.
pub const DEFAULT_BYTES: usize = 64 << 10;
pub const POINTS: f64 = 1e9;
