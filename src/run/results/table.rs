//! `results.csv`.

use std::io::{self, Write};

use super::Row;
use crate::files::{CsvWriter, push_number, push_numbers};
use crate::puzzle::{BLANK, Board, NamedGoal, Path, Puzzle, UNSOLVABLE};

pub(super) const COLUMNS: [&str; 14] = [
    "id",
    "start",
    "goal",
    "tile_costs",
    "status",
    "cost",
    "length",
    "path",
    "blank_moves",
    "answer",
    "lower_bound",
    "script_outcome",
    "script_cost",
    "note",
];

pub fn write_table(out: &mut dyn Write, rows: &[Row<'_>]) -> io::Result<()> {
    let mut table = Table {
        csv: CsvWriter::new(out),
        last_goal: None,
    };
    table.csv.row(COLUMNS)?;
    for row in rows {
        table.row(row)?;
    }
    table.csv.finish()
}

struct Table<'a, W: Write> {
    csv: CsvWriter<W>,
    /// Most entries have the goal of the one before, and finding a goal's name is slow.
    last_goal: Option<(&'a Board, String)>,
}

impl<'a, W: Write> Table<'a, W> {
    fn row(&mut self, row: &Row<'a>) -> io::Result<()> {
        self.csv.cell(&row.entry.id);
        match &row.entry.puzzle {
            Ok(puzzle) => self.puzzle(puzzle),
            Err(invalid) => self.cells([&invalid.start, "", ""]),
        }
        self.csv.cell(row.status().name());
        match (row.puzzle(), row.path()) {
            (Some(puzzle), Some(path)) => self.path(puzzle.start(), path),
            (Some(_), None) => self.cells(["", "", UNSOLVABLE, "", UNSOLVABLE]),
            (None, _) => self.cells([""; 5]),
        }
        self.number(row.lower_bound());
        let script = row.script.as_ref();
        self.cells([script.map_or("", |script| script.outcome.name())]);
        self.number(script.map(|script| script.cost));
        self.csv.cell(&row.note());
        self.csv.end_row()
    }

    fn puzzle(&mut self, puzzle: &'a Puzzle) {
        self.csv.build(|text| push_board(text, puzzle.start()));
        let goal = puzzle.goal();
        self.last_goal.take_if(|(last, _)| *last != goal);
        let describe = || (goal, NamedGoal::describe(goal));
        self.csv
            .cell(&self.last_goal.get_or_insert_with(describe).1);
        let prices = puzzle.costs().by_tile();
        self.csv.build(|text| push_numbers(text, prices));
    }

    fn path(&mut self, start: &Board, path: &Path) {
        self.number(Some(path.cost()));
        self.number(Some(path.tiles().len() as u64));
        self.csv.build(|text| push_numbers(text, path.tiles()));
        self.csv.build(|text| {
            for direction in path.blank_moves(start) {
                text.push_str(direction.word());
                text.push(' ');
            }
            text.pop();
        });
        self.csv.cell(&path.answer_line());
    }

    fn number(&mut self, number: Option<u64>) {
        match number {
            Some(number) => self.csv.build(|text| push_number(text, number)),
            None => self.csv.cell(""),
        }
    }

    fn cells<const N: usize>(&mut self, cells: [&str; N]) {
        for cell in cells {
            self.csv.cell(cell);
        }
    }
}

/// What the board displays as, several times faster.
fn push_board(text: &mut String, board: &Board) {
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
    use super::*;
    use crate::puzzle::Shape;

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
