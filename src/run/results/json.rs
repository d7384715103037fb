//! `results.json`, and what `solve --json` prints. Fields are named after the columns of `results.csv`.

use std::io::{self, Write};

use formats::json::{FormatVersion, Streamed, write_line, write_outline};
use formats::sets::Expect;
use schemars::JsonSchema;
use serde::Serialize;
use tiles::{Amount, Path, Puzzle, Solution, Tile, UNSOLVABLE};

use super::cells::{GoalNames, push_blank_moves, push_board};
use super::{Row, Status};

/// The results.json that `puzzlebatch run` writes. `puzzlebatch solve --json` prints a
/// #/$defs/solve, and `run --out - --json` a #/$defs/entry on each line. Fields may be added
/// without a new format version.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "puzzlebatch results")]
struct ResultsFile<Entries> {
    format_version: FormatVersion,
    summary: Summary,
    /// In the set's order.
    entries: Entries,
}

/// How many entries there are: in all, of each status, and with a missed expectation.
#[derive(Serialize, JsonSchema)]
struct Summary {
    entries: usize,
    optimal: usize,
    unsolvable: usize,
    bounded: usize,
    invalid: usize,
    missed_expectations: usize,
}

/// What `puzzlebatch solve --json` prints.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "solve")]
struct SolveRecord<'a> {
    format_version: FormatVersion,
    #[serde(flatten)]
    solution: SolutionRecord<'a>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "entry")]
struct EntryRecord<'a> {
    /// Unique among the entries that are not invalid.
    id: &'a str,
    #[serde(flatten)]
    solution: SolutionRecord<'a>,
    expect: Option<Expected>,
    /// Whether the result rules out `expect`.
    missed_expectation: bool,
    /// How the entry's script ended, if it has one.
    #[schemars(extend("enum" = ["won", "exited", "unfinished", null]))]
    script_outcome: Option<&'static str>,
    /// The price of the script's legal moves.
    #[schemars(with = "Option<f64>")]
    script_cost: Option<Amount>,
    /// For people. Its wording may change in any release.
    note: String,
}

/// What the set expects: the least cost, or `Unsolvable.`
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Expected {
    Cost(#[schemars(with = "f64")] Amount),
    Unsolvable(&'static str),
}

#[derive(Serialize, JsonSchema)]
#[schemars(extend(
    "if" = {"properties": {"status": {"enum": ["optimal", "bounded"]}}},
    "then" = {"properties": {"cost": {"type": "number"}, "path": {"type": "array"}, "lower_bound": {"type": "number"}}},
    "else" = {"properties": {"cost": {"type": "null"}, "path": {"type": "null"}, "lower_bound": {"type": "null"}}},
))]
struct SolutionRecord<'a> {
    /// The board, such as `1 2 3/4 5 6/7 8 _`. For an invalid entry, the text as it was written.
    start: String,
    /// `blank-last`, `blank-first`, `snail`, or a board.
    goal: Option<String>,
    /// The prices by tile number: the first is tile 1's.
    #[schemars(with = "Option<Vec<f64>>")]
    tile_costs: Option<Vec<Amount>>,
    status: Status,
    /// The total price of the path.
    #[schemars(with = "Option<f64>")]
    cost: Option<Amount>,
    /// The number of moves in the path.
    length: Option<usize>,
    /// The tiles moved, in order.
    path: Option<&'a [Tile]>,
    /// The same path as game commands, split by spaces.
    blank_moves: Option<String>,
    /// The answer line, or `Unsolvable.`
    answer: Option<String>,
    /// No path costs less. It equals `cost` when the status is `optimal`.
    #[schemars(with = "Option<f64>")]
    lower_bound: Option<Amount>,
}

/// Writes `results.json`. It depends on the rows alone, so equal results give equal bytes.
pub fn write_results(out: &mut dyn Write, rows: &[Row<'_>]) -> io::Result<()> {
    let count = |status| rows.iter().filter(|row| row.status() == status).count();
    let mut goals = GoalNames::default();
    let file = ResultsFile {
        format_version: FormatVersion::CURRENT,
        summary: Summary {
            entries: rows.len(),
            optimal: count(Status::Optimal),
            unsolvable: count(Status::Unsolvable),
            bounded: count(Status::Bounded),
            invalid: count(Status::Invalid),
            missed_expectations: rows.iter().filter(|row| row.missed_expectation()).count(),
        },
        entries: Streamed(rows.iter().map(move |row| EntryRecord::of(row, &mut goals))),
    };
    write_outline(out, &file)
}

/// Writes one entry of `results.json`, on one line.
pub fn write_row(out: &mut dyn Write, row: &Row<'_>) -> io::Result<()> {
    write_line(out, &EntryRecord::of(row, &mut GoalNames::default()))
}

/// Writes one puzzle and its solution, on one line.
pub fn write_solution(out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> io::Result<()> {
    let solution = SolutionRecord::of(puzzle, solution, &mut GoalNames::default());
    write_line(
        out,
        &SolveRecord {
            format_version: FormatVersion::CURRENT,
            solution,
        },
    )
}

impl<'a> EntryRecord<'a> {
    fn of(row: &Row<'a>, goals: &mut GoalNames) -> Self {
        let expected = |expect| match expect {
            Expect::Cost(cost) => Expected::Cost(row.amount(Some(cost)).unwrap_or(cost.into())),
            Expect::Unsolvable => Expected::Unsolvable(UNSOLVABLE),
        };
        Self {
            id: &row.entry.id,
            solution: match (&row.entry.puzzle, row.solution) {
                (Ok(puzzle), Some(solution)) => SolutionRecord::of(puzzle, solution, goals),
                (Ok(puzzle), None) => SolutionRecord::invalid(puzzle.start().to_string()),
                (Err(invalid), _) => SolutionRecord::invalid(invalid.start.clone()),
            },
            expect: row.entry.expect.map(expected),
            missed_expectation: row.missed_expectation(),
            script_outcome: row.script.as_ref().map(|script| script.outcome.name()),
            script_cost: row.script.as_ref().map(|script| script.cost),
            note: row.note(),
        }
    }
}

impl<'a> SolutionRecord<'a> {
    fn of(puzzle: &Puzzle, solution: &'a Solution, goals: &mut GoalNames) -> Self {
        let text = |room: usize, push: &dyn Fn(&mut String)| {
            let mut text = String::with_capacity(room);
            push(&mut text);
            text
        };
        let (start, path) = (puzzle.start(), solution.path());
        let moves = |path: &Path| {
            text(6 * path.tiles().len(), &|text| {
                push_blank_moves(text, start, path);
            })
        };
        Self {
            start: text(3 * start.cells().len(), &|text| push_board(text, start)),
            goal: Some(goals.of(puzzle.goal()).to_owned()),
            tile_costs: Some(puzzle.costs().amounts().collect()),
            status: Status::of(solution),
            cost: path.map(Path::cost),
            length: path.map(|path| path.tiles().len()),
            path: path.map(Path::tiles),
            blank_moves: path.map(moves),
            answer: Some(path.map_or_else(|| UNSOLVABLE.to_owned(), Path::answer_line)),
            lower_bound: match solution {
                Solution::Bounded { lower_bound, .. } => Some(*lower_bound),
                _ => path.map(Path::cost),
            },
        }
    }

    fn invalid(start: String) -> Self {
        Self {
            start,
            goal: None,
            tile_costs: None,
            status: Status::Invalid,
            cost: None,
            length: None,
            path: None,
            blank_moves: None,
            answer: None,
            lower_bound: None,
        }
    }
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    formats::json::assert_schema::<ResultsFile<Vec<EntryRecord>>>("results", |generator| {
        generator.subschema_for::<SolveRecord>();
    });
}
