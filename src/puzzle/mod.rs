//! Boards, prices, goals and the one implementation of the rules of a move.

mod amount;
mod board;
mod costs;
mod goal;
mod instance;
mod packed;
mod parity;
mod path;
mod price_model;
mod search;
mod shape;

pub use amount::{Amount, ParseAmountError};
pub use board::{BLANK, Board, BoardError, Tile};
pub use costs::{Costs, CostsError};
pub use goal::NamedGoal;
pub use instance::Puzzle;
pub use packed::Packed;
pub use path::{Path, Replay, UNSOLVABLE};
pub use price_model::PriceModel;
pub use search::{Flaw, Search, Ties, least_cost_within, lengths_to};
pub use shape::{Direction, Shape, ShapeError};
