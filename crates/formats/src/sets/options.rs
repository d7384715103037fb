//! What the user says about how to read a set.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A way to read a set's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

/// How to read a set, where the file does not say. Most fields are the flag of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is declared on its own")]
pub struct ReadOptions {
    /// The goal of the entries that have none: a name or a board.
    pub goal: Option<String>,
    /// The prices of the entries that have none: a model such as `heavy`, or prices by tile number.
    pub tile_costs: Option<String>,
    /// The format, where the content should not decide it.
    pub format: Option<Format>,
    /// The sheet of a workbook, by name or by number.
    pub sheet: Option<String>,
    /// What the file's words are, in order, such as `count:start,goal,tile_costs`.
    pub fields: Option<String>,
    /// A regular expression. Each match is an entry, and its named groups are keys.
    pub pattern: Option<String>,
    /// The boards' columns and rows, such as `4x3`.
    pub size: Option<String>,
    /// The blank's symbol, or `first` or `last` where the blank is not written.
    pub blank: Option<String>,
    /// A file that holds the goal of the entries that have none.
    pub goal_file: Option<PathBuf>,
    /// Keys, each with the header of the column that holds it.
    pub columns: Vec<(String, String)>,
    /// Whether `1,250` is one and a quarter.
    pub decimal_comma: bool,
    /// Whether scripts name the tiles to slide: `--script-moves tiles`.
    pub scripts_name_tiles: bool,
    /// Whether scripts of numbers alone are meant as they are: `--script-moves blank`.
    pub scripts_name_directions: bool,
    /// The text's encoding, such as `windows-1251`.
    pub encoding: Option<String>,
    /// The ids of the only entries to keep.
    pub only: Option<Vec<String>>,
    /// Whether the columns and the encoding may be meant for files of answers.
    #[serde(skip)]
    pub is_beside_answers: bool,
    /// Whether scripts are for a task's game in which a player types tiles.
    #[serde(skip)]
    pub game_takes_tiles: bool,
    /// Whether students will see what the set does not hide, so that an unknown column of yes and no is an error.
    #[serde(skip)]
    pub hidden_matters: bool,
}
