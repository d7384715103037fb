//! The `results.csv` that an earlier run left in a folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, bail};

use super::RESULTS_CSV;
use crate::files::{Source, Table};
use crate::sets;
use crate::sets::split_table;

const PIECE_BYTES: usize = 256 << 10;
/// No cell that `run` puts in quotes is this long, so the quote is a stray one.
const MOST_QUOTED_BYTES: usize = 4 << 20;

/// Calls `visit` with these columns of each row that can be read, if the folder has the file.
///
/// Long paths make it far larger than its results, so a file that starts with its header is read in pieces.
pub fn read_previous<const N: usize>(
    folder: &Path,
    names: [&str; N],
    mut visit: impl FnMut([&str; N]),
) -> anyhow::Result<()> {
    let path = folder.join(RESULTS_CSV);
    if !path.is_file() {
        return Ok(());
    }
    let mut visit_rows = |table: &Table| {
        let mut rows = table.rows();
        let columns = rows.find_map(|row| row.find_columns(names))?;
        rows.for_each(|row| visit(columns.map(|column| row.raw(column))));
        Some(())
    };
    let mut file = BufReader::new(File::open(&path)?);
    let header = lines(file.fill_buf()?).next().unwrap_or_default().to_vec();
    let mut visit_piece = |rows: &[u8]| {
        let source = Source::decode(RESULTS_CSV, [&header, rows].concat()).ok()?;
        visit_rows(&split_table(source).ok()?)
    };
    // In UTF-16, a line does not end with its line feed.
    if header.contains(&0) || !header.ends_with(b"\n") || visit_piece(&[]).is_none() {
        let table = sets::read_table(&path, None)?;
        return visit_rows(&table).context("it lacks columns that `run` writes");
    }
    file.consume(header.len());
    let (mut next_line, mut damaged_line) = (2, None);
    while let Some(piece) = next_piece(&mut file)? {
        let is_read = visit_piece(&piece).is_some();
        for line in lines(&piece) {
            if !is_read && visit_piece(line).is_none() {
                damaged_line.get_or_insert(next_line);
            }
            next_line += 1;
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
    use super::*;
    use crate::files::CsvWriter;
    use crate::run::results::table::COLUMNS;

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
            read_previous(folder.path(), ["id"], |[id]| read.push(id.to_owned())).unwrap();
            assert!(read == ids);
        }
    }

    #[test]
    fn a_stray_quote_costs_only_its_own_line_and_is_found() {
        let mut rows = vec!["id,note\r\n"; 1];
        rows.resize(100_000, "a,b\r\n");
        rows[90_000] = "a,\"b\r\n";
        let (folder, mut count) = (tempfile::tempdir().unwrap(), 0);
        std::fs::write(folder.path().join(RESULTS_CSV), rows.concat()).unwrap();
        let error = read_previous(folder.path(), ["id"], |_| count += 1).unwrap_err();
        assert_eq!(
            (count, &*error.to_string()),
            (99_998, "line 90001 is damaged")
        );
    }
}
