//! Splits plain text into lines that matter, and runs of them into grids.

use tiles::notation::{
    Width, is_spreadsheet_error, numbers_in, read_board, splits_cells, spreadsheet_damage,
};
use tiles::{Diagnostic, Shape};

use super::command;
use super::line::cells_on;

/// How many lines decide whether a run of lines is a grid.
const SAMPLE: usize = 20;
/// The longest row that is taken for part of a grid when nothing near it is valid.
const LIKELY_GRID_WIDTH: usize = 6;

/// The lines without their comments. An empty one stands for whatever splits grids.
pub fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let is_comment = |&(at, _): &(usize, &str)| {
            let starts_word = line[..at]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace);
            starts_word && !is_spreadsheet_error(&line[at..])
        };
        let content = match line.match_indices('#').find(is_comment) {
            Some((at, _)) if line[..at].trim().is_empty() => return None,
            Some((at, _)) => line[..at].trim_end(),
            None if line.starts_with("\"#") => return None,
            None => line,
        };
        let is_decoration = |c: char| c.is_whitespace() || splits_cells(c) || "+-=\"".contains(c);
        match content.chars().all(is_decoration) {
            // The rule between two rows of a drawn grid.
            true if content.contains('+') => None,
            true => Some(&content[..0]),
            false => Some(content),
        }
    })
}

/// Whether a line is words, with nothing in it that could be a board, even a damaged one.
pub fn is_title(line: &str) -> bool {
    let words = || {
        line.split(|c: char| splits_cells(c) || c.is_whitespace())
            .filter(|word| !word.is_empty())
    };
    let is_cells = |word: &&str| {
        word.chars()
            .all(|c| c.is_ascii_hexdigit() || "_xX*.+".contains(c))
    };
    let digits: usize = words()
        .filter(is_cells)
        .map(|word| word.matches(char::is_numeric).count())
        .sum();
    let is_word =
        |word: &str| word.starts_with(char::is_alphabetic) && !word.eq_ignore_ascii_case("x");
    let has_words = !words().all(|word| is_cells(&word)) && words().any(is_word);
    let is_headers = words().count() > 3 && words().all(is_word);
    (is_headers || has_words && digits < 7 && !is_mostly_numbers(line))
        && spreadsheet_damage(line, "board").is_none()
        && command::arguments(line).is_none_or(|words| words.len() < 2)
        && cells_on(line).is_none()
}

/// Whether a line above a grid only names it. A grid that is called a goal is not a puzzle.
pub fn is_caption(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && is_title(line) && !line.to_lowercase().contains("goal")
}

fn is_mostly_numbers(line: &str) -> bool {
    let words = line
        .split([' ', '\t', ',', ';', '|'])
        .filter(|word| !word.is_empty());
    let numbers = words
        .clone()
        .filter(|word| word.parse::<u32>().is_ok())
        .count();
    numbers > 2 && 2 * numbers > words.count()
}

/// The number of cells in a row of a grid, as numbers or as one character a cell.
pub fn row_width(row: &str) -> usize {
    match numbers_in(row) {
        1 => row.trim_matches(splits_cells).chars().count(),
        numbers => numbers,
    }
}

/// A grid's rows as the text of one board. Line ends split its rows, so `;` and `|` split cells.
pub fn grid_text(rows: &[&str]) -> String {
    let text = with_empty_cell(rows).unwrap_or_else(|| rows.join("\n"));
    text.replace([';', '|'], " ")
}

/// The rows with `_` in the one cell that a drawn grid, or a spreadsheet's, leaves empty.
fn with_empty_cell(rows: &[&str]) -> Option<String> {
    let widths = || rows.iter().map(|row| numbers_in(row));
    let most = widths().max()?;
    let short = widths().position(|width| width + 1 == most)?;
    let full = rows[usize::from(short == 0)];
    let wall = ['|', '\t', ';', ',']
        .into_iter()
        .find(|&wall| full.contains(wall))?;
    let with_blank = |(cell, beside): (&str, &str)| {
        let is_blank = cell.trim().is_empty() && !beside.trim().is_empty();
        if is_blank { "_" } else { cell }.to_owned()
    };
    let row: Vec<String> = rows[short]
        .split(wall)
        .zip(full.split(wall))
        .map(with_blank)
        .collect();
    let row = row.join(" ");
    let text = [&rows[..short], &[&*row], &rows[short + 1..]]
        .concat()
        .join("\n");
    read_board(&text.replace([';', '|'], " "), Width::Unknown)
        .is_ok()
        .then_some(text)
}

/// One line is never a grid, though it may be a board.
fn is_board(rows: &[&str]) -> bool {
    (2..=Shape::MAX_SIDE).contains(&rows.len())
        && read_board(&grid_text(rows), Width::Unknown).is_ok()
}

/// Whether the first of the lines is the first row of a valid grid.
pub fn starts_grid(lines: &[&str]) -> bool {
    let width = row_width(lines[0]);
    let rows = lines
        .iter()
        .take(Shape::MAX_SIDE)
        .take_while(|row| !row.is_empty());
    let height = rows
        .take_while(|row| numbers_in(row) == numbers_in(lines[0]))
        .count();
    [height, width.min(height)]
        .into_iter()
        .any(|height| height > 1 && is_board(&lines[..height]))
}

/// What is wrong, if rows that were left as one grid hold several.
pub fn uneven_grids(rows: &[&str]) -> Option<Diagnostic> {
    let width = row_width(rows[0]);
    let ones = rows
        .iter()
        .flat_map(|row| row.split(splits_cells))
        .filter(|&cell| cell == "1");
    (rows.len() > width && ones.count() > 1).then(|| {
        Diagnostic::error(format!(
            "these {} rows make neither one grid nor several of the same size",
            rows.len()
        ))
        .with_fix("look for a missing row, and put an empty line between grids")
    })
}

/// Whether a run of lines is the rows of one or more grids, rather than a board on each line.
pub fn is_grid(lines: &[&str]) -> bool {
    let sample = &lines[..lines.len().min(SAMPLE)];
    let width = sample.iter().map(|row| row_width(row)).max().unwrap_or(0);
    if lines.len() < 2 {
        return false;
    }
    if is_board(lines) || lines.chunks(width.max(2)).take(SAMPLE).any(is_board) {
        return true;
    }
    // A row of a 4x4 grid can be a 2x2 board by chance.
    let boards: Vec<usize> = sample.iter().filter_map(|line| cells_on(line)).collect();
    let has_boards = boards.iter().any(|&cells| cells > 4) || 2 * boards.len() > sample.len();
    let is_row = |row: &&str| {
        row.len() <= 4 || row.split(splits_cells).all(|cell| cell.len() <= 2) && !row.contains('/')
    };
    !has_boards
        && width <= LIKELY_GRID_WIDTH
        && 2 * sample.iter().filter(|row| is_row(row)).count() >= sample.len()
}

/// How many rows each grid has, in a run of rows with no gap. `count` is the number of grids that
/// the file announces.
///
/// Rows that do not divide evenly stay one invalid grid: a cut in the wrong place can give boards
/// that are valid, and that nobody wrote.
pub fn grid_height(rows: &[&str], count: Option<usize>) -> usize {
    let width = rows
        .iter()
        .take(SAMPLE)
        .map(|row| row_width(row))
        .max()
        .unwrap_or(0);
    let announced = count
        .filter(|&count| count > 0)
        .map(|count| rows.len() / count);
    let fits = |&height: &usize| height > 1 && rows.len().is_multiple_of(height);
    let has_boards = |&height: &usize| rows.chunks(height).take(SAMPLE).any(is_board);
    let heights = [Some(rows.len()), Some(width), announced]
        .into_iter()
        .flatten()
        .filter(fits);
    let found = heights.clone().find(has_boards);
    found.or(Some(width).filter(fits)).unwrap_or(rows.len())
}
