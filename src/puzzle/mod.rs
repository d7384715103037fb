//! Boards, prices, goals and the one implementation of the rules of a move.

mod board;
mod costs;
mod goal;
mod instance;
mod parity;
mod path;
mod shape;

pub use board::{BLANK, Board, BoardError, Tile};
pub use costs::Costs;
pub use goal::NamedGoal;
pub use instance::Puzzle;
pub use path::{Path, Replay, UNSOLVABLE};
pub use shape::{Direction, Shape};
