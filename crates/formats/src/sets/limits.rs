//! The most that the readers take. `Shape::MAX_SIDE` bounds a board.

use crate::limits::SCALE;

pub const ENTRIES: usize = 2_000_000 / SCALE;
/// Lines of plain text, where a grid takes several for one entry.
pub const TEXT_LINES: usize = 8 * ENTRIES;
/// Commands in all the scripts of a set. A default script counts once for each entry.
pub const SET_COMMANDS: usize = 50_000_000;
/// Bytes in a goal or a list of prices that every entry shares.
pub const DEFAULT_BYTES: usize = 64 << 10;
pub const POINTS: f64 = 1e9;
