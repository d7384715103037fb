//! How boards, goals, prices and numbers are written, whatever file they stand in.

mod board;
mod damage;
mod goal;
mod number;
mod prices;
mod script;
mod typed;
mod words;

pub use board::{parse_board, parse_size};
pub use goal::parse_goal;
pub use prices::parse_tile_costs;
pub use words::parse_command_line;

pub(super) use board::{Width, has_edge_blank, read_board, splits_cells};
pub(super) use damage::{is_spreadsheet_error, spreadsheet_damage};
pub(super) use goal::check_goal;
pub(super) use number::{read_expect, read_flag, read_points, read_width};
pub(super) use prices::{Order, check_costs, read_costs, read_price};
pub(super) use script::read_script;
pub(super) use typed::plain;
pub(super) use words::{Reading, costs_given_twice, fault, numbers_in, readings, two_readings};

use super::Diagnostic;
use crate::puzzle::Puzzle;

/// A puzzle from the three columns in which `results.csv` holds it.
pub fn parse_puzzle(start: &str, goal: &str, tile_costs: &str) -> Result<Puzzle, Diagnostic> {
    let start = parse_board(start, None)?;
    let shape = start.shape();
    Ok(Puzzle::new(
        start,
        parse_goal(goal, shape)?,
        parse_tile_costs(tile_costs, shape)?,
    ))
}
