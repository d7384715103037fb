//! The board that a player types.

use std::io::BufRead;

use super::Words;
use crate::{Board, Diagnostic, Shape, notation};

/// Reads a board's cells and not a word more. `None` if the input ends before the first.
pub fn scan_board(
    words: &mut Words<impl BufRead>,
    shape: Shape,
) -> Result<Option<Board>, Diagnostic> {
    let mut cells: Vec<String> = Vec::new();
    let (mut line, mut cells_in_line) = (1, 0);
    let locate = |error: Diagnostic, line| error.in_file("stdin").at_line(line);
    let wrong_size = |found: String, line| {
        let cause = format!(
            "a {shape} board has {} rows of {} cells, but {found}",
            shape.height(),
            shape.width()
        );
        let fix =
            "type rows of numbers with -1 for the blank, or give the board's --size, such as 3x3";
        locate(Diagnostic::error(cause).with_fix(fix), line)
    };
    while cells.len() < shape.cells() {
        let unreadable = |error| Diagnostic::error(format!("cannot read standard input: {error}"));
        let word = match words.read().map_err(unreadable)? {
            Some(word) => word,
            None if cells.is_empty() => return Ok(None),
            None => {
                return Err(wrong_size(
                    format!("the input ends after {}", cells.len()),
                    line,
                ));
            }
        };
        if word.line != line {
            // Any layout of whole rows will do, and so will one cell a line.
            if cells_in_line > 1 && cells_in_line % shape.width() != 0 {
                return Err(wrong_size(format!("this line has {cells_in_line}"), line));
            }
            (line, cells_in_line) = (word.line, 0);
        }
        let parts = word.text.split([',', '/', ';', '|', '[', ']']);
        for cell in parts.filter(|cell| !cell.is_empty()) {
            if cell.starts_with(char::is_alphabetic) && !cell.eq_ignore_ascii_case("x") {
                let start: String = cell.chars().take(20).collect();
                return Err(wrong_size(
                    format!("\"{start}\" comes after {}", cells.len()),
                    line,
                ));
            }
            cells.push(cell.to_owned());
            cells_in_line += 1;
        }
    }
    if cells.len() > shape.cells() {
        return Err(wrong_size(format!("this one has {}", cells.len()), line));
    }
    let board = notation::parse_board(&cells.join(" "), Some(shape.width()));
    match board.map_err(|error| locate(error, line))? {
        board if board.shape() == shape => Ok(Some(board)),
        board => Err(wrong_size(format!("this one is {}", board.shape()), line)),
    }
}
