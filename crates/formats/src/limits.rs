//! The most that is read of any file. `Shape::MAX_SIDE` bounds a board.

/// Bytes in a file, and in all the files of a folder that is one set.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in a workbook once it is unpacked.
pub const WORKBOOK_BYTES: u64 = 512 << 20;
/// The points of an entry.
pub const POINTS: f64 = 1e9;

/// The limits on counts, which tests pass in smaller.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub entries: usize,
    /// Lines of plain text, where a grid takes several for one entry.
    pub lines: usize,
    /// Cells in a table, up to the last filled one of each row.
    pub cells: usize,
    /// Commands in all the scripts of a set. A default script counts once for each entry.
    pub commands: usize,
}

pub const LIMITS: Limits = Limits {
    entries: 2_000_000,
    lines: 16_000_000,
    cells: 64_000_000,
    commands: 50_000_000,
};

/// An error if the file has more of `what` than `limit`.
pub fn check(count: usize, limit: usize, what: &str, file: &str) -> Result<(), tiles::Diagnostic> {
    if count <= limit {
        return Ok(());
    }
    let error =
        tiles::Diagnostic::error(format!("there are more than the limit of {limit} {what}"));
    Err(error
        .with_fix("split the file into smaller ones")
        .in_file(file))
}
