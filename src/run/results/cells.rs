//! Boards and paths as the text that `results.csv` and `results.json` share. A large set has
//! millions, so none goes through `fmt`.

use formats::push_number;
use tiles::{BLANK, Board, NamedGoal, Path};

/// What the board displays as, several times faster.
pub fn push_board(text: &mut String, board: &Board) {
    for row in board.rows() {
        for (column, &tile) in row.iter().enumerate() {
            match tile {
                BLANK => text.push('_'),
                _ => push_number(text, tile),
            }
            text.push(if column + 1 < row.len() { ' ' } else { '/' });
        }
    }
    text.pop();
}

#[cfg(test)]
mod tests {
    use tiles::Shape;

    use super::*;

    #[test]
    fn a_board_is_written_as_it_displays() {
        for (width, height) in [(2, 2), (4, 3), (11, 11)] {
            let board = NamedGoal::Snail.board(Shape::new(width, height).unwrap());
            let mut text = String::new();
            push_board(&mut text, &board);
            assert_eq!(text, board.to_string());
        }
    }
}

/// The path as game commands.
pub fn push_blank_moves(text: &mut String, start: &Board, path: &Path) {
    // The path is legal, so each direction follows from where the tile and the blank are.
    let (mut places, mut blank) = (start.places(), start.blank());
    for &tile in path.tiles() {
        let to = std::mem::replace(&mut places[usize::from(tile)], blank);
        let from = std::mem::replace(&mut blank, to);
        text.push_str(
            ["up ", "down ", "left ", "right "]
                [2 * usize::from(to.abs_diff(from) == 1) + usize::from(to > from)],
        );
    }
    text.pop();
}

/// Most entries have the goal of the one before, and finding a goal's name is slow.
#[derive(Clone, Default)]
pub struct GoalNames(Option<(Board, String)>);

impl GoalNames {
    pub fn of(&mut self, goal: &Board) -> &str {
        self.0.take_if(|(last, _)| last != goal);
        &self
            .0
            .get_or_insert_with(|| (goal.clone(), NamedGoal::describe(goal)))
            .1
    }
}
