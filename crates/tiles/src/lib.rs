//! Boards, prices, paths and their notation, the game, and the one implementation of the rules of a move.

mod amount;
mod board;
pub mod characters;
mod constructors;
mod costs;
pub mod diagnostic;
mod flood;
pub mod game;
mod goal;
mod instance;
pub mod notation;
mod packed;
pub mod parallel;
mod parity;
mod path;
mod price_model;
mod search;
mod shape;
mod solution;
mod stored;

pub use amount::{Amount, ParseAmountError};
pub use board::{BLANK, Board, BoardError, Tile};
pub use costs::{Costs, CostsError};
pub use diagnostic::Diagnostic;
pub use flood::{Estimate, Flood, Reached};
pub use goal::NamedGoal;
pub use instance::Puzzle;
pub use packed::Packed;
pub use path::{Path, Replay, UNSOLVABLE};
pub use price_model::PriceModel;
pub use search::{Flaw, Search, Ties, least_cost_within, lengths_to};
pub use shape::{Direction, Shape, ShapeError};
pub use solution::{Limit, Solution};
