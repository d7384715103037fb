//! How boards, goals, prices and numbers are written, whatever file they stand in.

mod board;
mod damage;
mod goal;
mod number;
mod prices;
mod typed;
mod words;

pub use board::{parse_board, parse_size};
pub use goal::parse_goal;
pub use prices::parse_tile_costs;
pub use words::parse_command_line;

pub(super) use board::{Width, read_board};
pub(super) use goal::GoalSpec;
pub(super) use number::{read_count, read_expect, read_flag, read_points};
pub(super) use prices::{Order, read_costs};
