//! How boards, goals, prices and paths are written, whatever file they stand in.

mod blank;
mod board;
mod damage;
mod goal;
mod number;
mod prices;
mod script;
mod separators;
mod typed;
mod words;

pub use blank::Blank;
pub use board::{Width, parse_board, parse_size, read_board};
pub use damage::is_spreadsheet_error;
pub use goal::{check_goal, parse_goal};
pub use number::{
    is_whole_either_way, point_or_thousands, read_amount, read_whole, read_width,
    with_decimal_points, without_zero_fraction,
};
pub use prices::{Order, check_costs, parse_tile_costs, price_model, read_costs};
pub use script::{MOST_COMMANDS, directions_of_tiles, read_script};
pub use separators::{numbers_in, splits_cells};
pub use typed::{plain, unquoted};
pub use words::{ReadBoard, Reading, fault, parse_command_line, readings, two_readings};

use crate::{Diagnostic, Puzzle};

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
