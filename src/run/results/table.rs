//! `results.csv`.

use std::io::{self, Write};

use formats::{CsvWriter, push_numbers};
use tiles::{Amount, Board, Path, Puzzle, UNSOLVABLE};

use super::Row;
use super::cells::{GoalNames, push_blank_moves, push_board};

pub const RESULTS_CSV: &str = "results.csv";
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
    let mut table = ResultsTable::start(out)?;
    rows.iter().try_for_each(|row| table.row(row))?;
    table.flush()
}

pub struct ResultsTable<W: Write> {
    csv: CsvWriter<W>,
    goals: GoalNames,
}

impl<W: Write> ResultsTable<W> {
    /// Writes the header.
    pub fn start(out: W) -> io::Result<Self> {
        let mut csv = CsvWriter::new(out);
        csv.row(COLUMNS)?;
        Ok(Self {
            csv,
            goals: GoalNames::default(),
        })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }

    pub fn row(&mut self, row: &Row<'_>) -> io::Result<()> {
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
        self.number(row.amount(row.lower_bound()));
        let script = row.script.as_ref();
        self.cells([script.map_or("", |script| script.outcome.name())]);
        self.number(script.map(|script| script.cost));
        self.csv.cell(&row.note());
        self.csv.end_row()
    }

    fn puzzle(&mut self, puzzle: &Puzzle) {
        self.csv.build(|text| push_board(text, puzzle.start()));
        self.csv.cell(self.goals.of(puzzle.goal()));
        match puzzle.costs() {
            whole if whole.decimals() == 0 => {
                self.csv.build(|text| push_numbers(text, whole.by_tile()));
            }
            decimal => self.csv.display(decimal),
        }
    }

    fn path(&mut self, start: &Board, path: &Path) {
        self.number(Some(path.cost()));
        self.number(Some((path.tiles().len() as u64).into()));
        self.csv.build(|text| push_numbers(text, path.tiles()));
        self.csv.build(|text| push_blank_moves(text, start, path));
        self.csv.cell(&path.answer_line());
    }

    fn number(&mut self, number: Option<Amount>) {
        match number {
            Some(number) => self.csv.display(number),
            None => self.csv.cell(""),
        }
    }

    fn cells<const N: usize>(&mut self, cells: [&str; N]) {
        for cell in cells {
            self.csv.cell(cell);
        }
    }
}
