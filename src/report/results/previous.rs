//! The `results.csv` that an earlier run left in a folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::bail;

use super::RESULTS_CSV;
use super::table::COLUMNS;
use crate::input::{self, Source, Table};

const PIECE_BYTES: usize = 256 << 10;

/// Calls `visit` with these columns of each row, if the folder has the file.
///
/// Long paths make it far larger than its results, so a file that is as `run` wrote it is read in pieces.
pub fn read_previous<const N: usize>(
    folder: &Path,
    names: [&str; N],
    mut visit: impl FnMut([&str; N]),
) -> anyhow::Result<()> {
    let path = folder.join(RESULTS_CSV);
    if !path.is_file() {
        return Ok(());
    }
    let mut visit_rows = |table: Table| {
        let mut rows = table.rows();
        let Some(columns) = rows.find_map(|row| row.find_columns(names)) else {
            bail!("it lacks columns that `run` writes");
        };
        rows.for_each(|row| visit(columns.map(|column| row.raw(column))));
        Ok(())
    };
    let header = COLUMNS.join(",") + "\n";
    let mut file = BufReader::new(File::open(&path)?);
    if !file.fill_buf()?.starts_with(header.as_bytes()) {
        return visit_rows(input::read_table(&path, None)?);
    }
    file.consume(header.len());
    loop {
        let mut piece = header.clone().into_bytes();
        if append_rows(&mut file, &mut piece)? == 0 {
            return Ok(());
        }
        visit_rows(Table::from_text(Source::decode(RESULTS_CSV, piece)?)?)?;
    }
}

/// Reads whole rows until the piece is full, and returns how many bytes they have.
fn append_rows(file: &mut impl BufRead, piece: &mut Vec<u8>) -> io::Result<usize> {
    let (start, mut is_quoted) = (piece.len(), false);
    while is_quoted || piece.len() < PIECE_BYTES {
        let line = piece.len();
        if file.read_until(b'\n', piece)? == 0 {
            break;
        }
        let flip = |is_quoted, &byte| is_quoted ^ (byte == b'"');
        is_quoted = piece[line..].iter().fold(is_quoted, flip);
    }
    Ok(piece.len() - start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::file::CsvWriter;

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
        for mark in ["", "\u{feff}"] {
            let (folder, mut read) = (tempfile::tempdir().unwrap(), Vec::new());
            let bytes = [mark.as_bytes(), &text].concat();
            std::fs::write(folder.path().join(RESULTS_CSV), bytes).unwrap();
            read_previous(folder.path(), ["id"], |[id]| read.push(id.to_owned())).unwrap();
            assert!(read == ids);
        }
    }
}
