//! `results.json`, and what `solve --json` prints. Fields are named after the columns of `results.csv`.

use std::io::{self, Write};

use crate::files::json::FORMAT_VERSION;
use crate::files::json::{Buffer, NUMERALS, Word};
use crate::puzzle::{BLANK, Board, NamedGoal, Path, Puzzle, UNSOLVABLE};
use crate::run::results::{Row, Status};
use crate::sets::Expect;
use crate::solve::Solution;

const NO_PATH: &str = r#","cost":null,"length":null,"path":null,"blank_moves":null"#;

/// Writes `results.json`. It depends on the rows alone, so equal results give equal bytes.
pub fn write_results(out: &mut dyn Write, rows: &[Row<'_>]) -> io::Result<()> {
    let mut writer = Writer::default();
    writer.head(rows);
    for (index, row) in rows.iter().enumerate() {
        writer
            .json
            .raw(if index == 0 { "\n    " } else { ",\n    " });
        writer.row(row);
        writer.json.flush_if_full(out)?;
    }
    writer.json.raw("\n  ]\n}\n").flush(out)
}

/// Writes one puzzle and its solution, on one line.
pub fn write_solution(out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> io::Result<()> {
    let mut writer = Writer::default();
    writer
        .json
        .raw(r#"{"format_version":"#)
        .number(FORMAT_VERSION);
    writer.solved(puzzle, solution);
    writer.json.raw("}\n").flush(out)
}

#[derive(Default)]
struct Writer<'a> {
    json: Buffer,
    /// The last goal and its text. Most entries share their goal with the one before.
    goal: Option<(&'a Board, String)>,
    /// The cell of each tile, while a path is written.
    places: Vec<usize>,
}

impl<'a> Writer<'a> {
    fn head(&mut self, rows: &[Row<'_>]) {
        let (mut counts, mut missed) = ([0u64; Status::ALL.len()], 0);
        for row in rows {
            counts[row.status() as usize] += 1;
            missed += u64::from(row.missed_expectation());
        }
        let json = &mut self.json;
        json.raw("{\n  \"format_version\": ").number(FORMAT_VERSION);
        json.raw(",\n  \"summary\": {\"entries\":")
            .number(rows.len() as u64);
        for status in Status::ALL {
            json.raw(",")
                .string(status.name())
                .raw(":")
                .number(counts[status as usize]);
        }
        json.raw(r#","missed_expectations":"#).number(missed);
        json.raw("},\n  \"entries\": [");
    }

    fn row(&mut self, row: &Row<'a>) {
        self.json.raw(r#"{"id":"#).string(&row.entry.id);
        match (&row.entry.puzzle, row.solution) {
            (Ok(puzzle), Some(solution)) => self.solved(puzzle, solution),
            (Ok(puzzle), None) => self.invalid(&puzzle.start().to_string()),
            (Err(invalid), _) => self.invalid(&invalid.start),
        }
        let json = self.json.raw(r#","expect":"#);
        match &row.entry.expect {
            Some(Expect::Cost(cost)) => json.number(*cost),
            Some(Expect::Unsolvable) => json.string(UNSOLVABLE),
            None => json.raw("null"),
        };
        json.raw(r#","missed_expectation":"#);
        json.raw(if row.missed_expectation() {
            "true"
        } else {
            "false"
        });
        json.raw(r#","script_outcome":"#);
        match &row.script {
            Some(script) => json.string(script.outcome.name()),
            None => json.raw("null"),
        };
        json.raw(r#","script_cost":"#);
        json.number_or_null(row.script.as_ref().map(|script| script.cost));
        json.raw(r#","note":"#).string(&row.note()).raw("}");
    }

    fn invalid(&mut self, start: &str) {
        let json = self.json.raw(r#","start":"#).string(start);
        json.raw(r#","goal":null,"tile_costs":null,"status":"invalid""#);
        json.raw(NO_PATH)
            .raw(r#","answer":null,"lower_bound":null"#);
    }

    fn solved(&mut self, puzzle: &'a Puzzle, solution: &Solution) {
        self.json.raw(r#","start":"#);
        self.board(puzzle.start());
        let goal = match &mut self.goal {
            Some((last, text)) if *last == puzzle.goal() => text,
            other => {
                &mut other
                    .insert((puzzle.goal(), NamedGoal::describe(puzzle.goal())))
                    .1
            }
        };
        let json = self.json.raw(r#","goal":""#).raw(goal);
        json.raw(r#"","tile_costs":"#)
            .array(puzzle.costs().by_tile());
        json.raw(r#","status":""#)
            .raw(Status::of(solution).name())
            .raw("\"");
        match solution {
            Solution::Optimal(path) => self.path(puzzle.start(), path, path.cost()),
            Solution::Bounded {
                path, lower_bound, ..
            } => self.path(puzzle.start(), path, *lower_bound),
            Solution::Unsolvable => {
                json.raw(NO_PATH).raw(r#","answer":"#).string(UNSOLVABLE);
                json.raw(r#","lower_bound":null"#);
            }
        }
    }

    fn board(&mut self, board: &Board) {
        let json = self.json.raw("\"");
        for row in board.rows() {
            let words = row.iter().map(|&tile| match tile {
                BLANK => const { Word::new("_") },
                _ => NUMERALS[usize::from(tile)],
            });
            json.words(words, b' ').raw("/");
        }
        json.drop_last(b'/').raw("\"");
    }

    fn path(&mut self, start: &Board, path: &Path, lower_bound: u64) {
        let json = self.json.raw(r#","cost":"#).number(path.cost());
        json.raw(r#","length":"#).number(path.tiles().len() as u64);
        json.raw(r#","path":"#).array(path.tiles());
        json.raw(r#","blank_moves":""#);
        self.blank_moves(start, path);
        let json = self.json.raw(r#"","answer":""#);
        let tiles = path.tiles().iter().map(|&tile| usize::from(tile));
        // The same text as `Path::answer_line`, without a string for each entry.
        if start.shape().is_compact() {
            json.ascii(tiles.map(|tile| b"0123456789ABCDEF"[tile % 16]));
        } else {
            json.words(tiles.map(|tile| NUMERALS[tile]), b' ');
        }
        json.raw(" = $").number(path.cost());
        json.raw(r#"","lower_bound":"#).number(lower_bound);
    }

    /// A `Path` is known to be legal, so each direction follows from where the tile and the blank are.
    fn blank_moves(&mut self, start: &Board, path: &Path) {
        const WORDS: [Word; 4] = [
            Word::new("up"),
            Word::new("down"),
            Word::new("left"),
            Word::new("right"),
        ];
        self.places.resize(start.cells().len(), 0);
        let places = &mut self.places[..];
        for (cell, &tile) in start.cells().iter().enumerate() {
            places[usize::from(tile)] = cell;
        }
        let mut blank = start.blank();
        let words = path.tiles().iter().map(move |&tile| {
            let to = std::mem::replace(&mut places[usize::from(tile)], blank);
            let from = std::mem::replace(&mut blank, to);
            WORDS[2 * usize::from(to.abs_diff(from) == 1) + usize::from(to > from)]
        });
        self.json.words(words, b' ');
    }
}
