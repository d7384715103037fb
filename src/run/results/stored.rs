//! The rows of a `results.csv` that an earlier run wrote, as it stands or as a spreadsheet saved it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, bail};
use formats::sets::{read_table, split_table};
use formats::{Row, Source, Table};
use tiles::characters::header_name;
use tiles::notation::{parse_puzzle, plain, read_amount, read_whole};
use tiles::{Limit, Puzzle, Solution, Tile};

use super::table::COLUMNS;
use super::{Status, limit_note};

const PIECE_BYTES: usize = 256 << 10;
/// No cell that `run` puts in quotes is this long, so the quote is a stray one.
const MOST_QUOTED_BYTES: usize = 4 << 20;
const NEEDED: [&str; 8] = [
    "id",
    "start",
    "goal",
    "tile_costs",
    "status",
    "cost",
    "path",
    "lower_bound",
];

pub struct StoredRow<'a> {
    pub line: usize,
    row: Row<'a>,
    /// Where the file has each of [`COLUMNS`].
    columns: &'a [Option<usize>],
}

impl<'a> StoredRow<'a> {
    /// The cell in one of the columns that `run` writes.
    pub fn get(&self, column: &str) -> &'a str {
        let at = COLUMNS
            .iter()
            .position(|name| *name == column)
            .and_then(|at| self.columns[at]);
        at.map_or("", |at| self.row.get(at))
    }

    pub fn status(&self) -> Option<Status> {
        let name = header_name(self.get("status"));
        Status::ALL.into_iter().find(|status| status.name() == name)
    }

    pub fn puzzle(&self) -> Result<Puzzle, String> {
        parse_puzzle(self.get("start"), self.get("goal"), self.get("tile_costs"))
            .map_err(|error| error.cause().to_owned())
    }

    /// All that can be checked without a search is checked: the path, its cost, and parity.
    pub fn solution(&self, puzzle: &Puzzle) -> Result<Solution, &'static str> {
        let is_optimal = match self.status() {
            Some(Status::Unsolvable) if puzzle.is_solvable() => {
                return Err("the board is called unsolvable, but it can be solved");
            }
            Some(Status::Unsolvable) => return Ok(Solution::Unsolvable),
            Some(Status::Optimal) => true,
            Some(Status::Bounded) => false,
            Some(Status::Invalid) | None => {
                return Err("the status is none of optimal, unsolvable, bounded and invalid");
            }
        };
        let tile = |word| Tile::try_from(read_whole(word, "tile").ok()?).ok();
        let tiles: Option<Vec<Tile>> = plain(self.get("path"))
            .split_whitespace()
            .map(tile)
            .collect();
        let path = (tiles.and_then(|tiles| puzzle.path(tiles)))
            .ok_or("the path does not lead from the start to the goal")?;
        let units = |column| {
            puzzle
                .costs()
                .units(read_amount(&plain(self.get(column)), column).ok()?)
        };
        if units("cost") != Some(path.units()) {
            return Err("the cost is not what the path costs at these prices");
        }
        match units("lower_bound") {
            Some(bound) if is_optimal && bound == path.units() => Ok(Solution::Optimal(path)),
            Some(lower_bound) if !is_optimal && lower_bound <= path.units() => {
                let is_named = |&limit: &Limit| self.get("note").contains(limit_note(limit));
                let limit = crate::run::record::LIMITS
                    .into_iter()
                    .map(|(limit, _)| limit)
                    .find(is_named);
                Ok(Solution::bounded(
                    path,
                    lower_bound,
                    limit.unwrap_or(Limit::Time),
                ))
            }
            _ => Err("the lower bound does not agree with the status and the cost"),
        }
    }
}

/// Calls `visit` with each row that can be read, and then fails if there were others.
///
/// Long paths make the file far larger than its results, so one that starts with its header is read in pieces.
pub fn read_results(path: &Path, mut visit: impl FnMut(StoredRow<'_>)) -> anyhow::Result<()> {
    let mut visit_rows = |table: &Table, skipped: usize| {
        let mut rows = table.rows();
        let header = rows.find(|row| row.find_columns(NEEDED).is_some())?;
        let columns = &COLUMNS.map(|name| header.find_columns([name]).map(|[at]| at));
        rows.for_each(|row| {
            visit(StoredRow {
                line: row.line() + skipped,
                row,
                columns,
            });
        });
        Some(())
    };
    let mut file = path
        .is_file()
        .then(|| File::open(path).map(BufReader::new))
        .and_then(Result::ok);
    let start = file
        .as_mut()
        .map(BufRead::fill_buf)
        .transpose()?
        .unwrap_or_default();
    let header = lines(start).next().unwrap_or_default().to_vec();
    let mut visit_piece = |rows: &[u8], skipped| {
        let source = Source::decode("", [&header, rows].concat()).ok()?;
        visit_rows(&split_table(source).ok()?, skipped)
    };
    // In UTF-16, a line does not end with its line feed.
    let is_headed =
        !header.contains(&0) && header.ends_with(b"\n") && visit_piece(&[], 0).is_some();
    let Some(mut file) = file.filter(|_| is_headed) else {
        let lacking = || {
            format!(
                "it is no results.csv, which has the columns {}",
                NEEDED.join(", ")
            )
        };
        return visit_rows(&read_table(path, None)?, 0).with_context(lacking);
    };
    file.consume(header.len());
    let (mut skipped, mut damaged_line) = (0, None);
    while let Some(piece) = next_piece(&mut file)? {
        let is_read = visit_piece(&piece, skipped).is_some();
        for line in lines(&piece) {
            if !is_read && visit_piece(line, skipped).is_none() {
                damaged_line.get_or_insert(skipped + 2);
            }
            skipped += 1;
        }
    }
    if let Some(line) = damaged_line {
        bail!("line {line} is damaged");
    }
    Ok(())
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// Some whole rows.
fn next_piece(file: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut piece, mut is_quoted) = (Vec::new(), false);
    while piece.len() < PIECE_BYTES || is_quoted && piece.len() < MOST_QUOTED_BYTES {
        let line = piece.len();
        if file.read_until(b'\n', &mut piece)? == 0 {
            break;
        }
        let flip = |is_quoted, &byte| is_quoted ^ (byte == b'"');
        is_quoted = piece[line..].iter().fold(is_quoted, flip);
    }
    Ok(Some(piece).filter(|piece| !piece.is_empty()))
}

#[cfg(test)]
mod tests {
    use formats::CsvWriter;

    use super::*;
    use crate::run::results::RESULTS_CSV;

    #[test]
    fn pieces_give_the_rows_that_the_whole_file_gives() {
        let ids: Vec<_> = (0..40)
            .map(|number| format!("={number};\t\"a\"{}end", "line,\n".repeat(5000)))
            .collect();
        let mut text = Vec::new();
        let mut csv = CsvWriter::new(&mut text);
        csv.row(COLUMNS).unwrap();
        ids.iter().try_for_each(|id| csv.row([id, "1"])).unwrap();
        csv.finish().unwrap();
        assert!(text.len() > 4 * PIECE_BYTES);
        for mark in ["", "\u{feff}", "A title\n"] {
            let (folder, mut read) = (tempfile::tempdir().unwrap(), Vec::new());
            let bytes = [mark.as_bytes(), &text].concat();
            std::fs::write(folder.path().join(RESULTS_CSV), bytes).unwrap();
            read_results(&folder.path().join(RESULTS_CSV), |row| {
                read.push(row.get("id").to_owned());
            })
            .unwrap();
            assert!(read == ids);
        }
    }

    #[test]
    fn a_stray_quote_costs_only_its_own_line_and_is_found() {
        let header = NEEDED.join(",") + "\r\n";
        let mut rows = vec![&*header];
        rows.resize(100_000, "a,b\r\n");
        rows[90_000] = "a,\"b\r\n";
        let (folder, mut count) = (tempfile::tempdir().unwrap(), 0);
        std::fs::write(folder.path().join(RESULTS_CSV), rows.concat()).unwrap();
        let error = read_results(&folder.path().join(RESULTS_CSV), |_| count += 1).unwrap_err();
        assert_eq!(
            (count, &*error.to_string()),
            (99_998, "line 90001 is damaged")
        );
    }
}
