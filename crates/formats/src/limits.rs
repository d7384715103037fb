//! The most that is read of any file.

/// Unit tests reach the limits on counts with a file this many times smaller.
pub const SCALE: usize = if cfg!(test) { 100 } else { 1 };

/// Bytes in a file, and in all the files of a folder that is one set.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in a workbook once it is unpacked.
pub const WORKBOOK_BYTES: u64 = 512 << 20;
/// Cells in a table, up to the last filled one of each row.
pub const TABLE_CELLS: usize = 64_000_000 / SCALE;
