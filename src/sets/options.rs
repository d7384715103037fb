//! What the user says about how to read a set.

/// A way to read a set's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A TOML file with a table for each puzzle
    Toml,
    /// A table with any separator, or a workbook
    Csv,
    /// One board or command line a line
    Lines,
    /// Grids split by empty lines
    Grids,
    /// A size, and then a grid
    SizeAndGrid,
    /// A count, and then that many grids
    CountAndGrids,
}

/// How to read a set, where the file does not say.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The goal of the entries that have none: a name or a board.
    pub goal: Option<String>,
    /// The prices of the entries that have none: `unit`, `heavy`, or prices by tile number.
    pub tile_costs: Option<String>,
    /// The format, where the content should not decide it.
    pub format: Option<Format>,
    /// The sheet of a workbook, by name or by number.
    pub sheet: Option<String>,
}
