//! What a line of plain text is, short of a board: prose, a size or a count, or a row of a grid.

use tiles::notation::{numbers_in, parse_size, plain, splits_cells};
use tiles::{Board, Shape};

use super::{command, line};
use crate::sets::Format;
use crate::sets::entry::Form;
use crate::table::{SEPARATORS, cells_of};

/// A line of fewer cells is a row of a grid, unless it is a valid board.
pub const LEAST_LINE_CELLS: usize = 8;

/// A line without its comment.
pub fn content<'a>(line: &'a str, form: &Form) -> &'a str {
    let has_comments = form.options.blank.as_deref() != Some("#");
    let is_comment =
        |&at: &usize| has_comments && !tiles::notation::is_spreadsheet_error(&line[at..]);
    line.find('#')
        .filter(is_comment)
        .map_or(line, |at| line[..at].trim_end())
}

/// The lines without comments and the borders of grids, with one empty line for each gap.
pub fn content_lines<'a>(text: &'a str, form: &Form) -> Vec<&'a str> {
    let mut lines: Vec<&str> = Vec::new();
    for whole in text.lines() {
        let line = content(whole, form);
        let is_border = line.contains(['+', '─']) && !line.contains(char::is_alphanumeric);
        if words(line).next().is_some() {
            lines.extend((!is_border).then_some(line));
        } else if line == whole && lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push("");
        }
    }
    // Text that is pasted from a PDF may have an empty line after every row.
    if lines.windows(2).all(|pair| pair.contains(&"")) {
        lines.retain(|line| !line.is_empty());
    }
    lines
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| splits_cells(c) || c.is_whitespace() || c == '"')
        .filter(|word| !word.is_empty())
}

/// Whether a line has no digit and is no row of cells, or is words with few numbers and no board.
pub fn is_prose(line: &str, form: &Form) -> bool {
    if !line.contains(char::is_numeric) {
        let is_cell = |c: char| c.is_ascii_hexdigit() || "_xX*. ".contains(c);
        let cells = line
            .trim()
            .replace(form.options.blank.as_deref().unwrap_or("_"), "_");
        return cells.len() > 4 || !cells.chars().all(is_cell) || cells == "...";
    }
    let is_word = |word: &&str| {
        word.len() > 1 && word.contains(char::is_alphabetic) && !word.contains(char::is_numeric)
    };
    let numbers = || words(line).filter(|word| word.contains(char::is_numeric));
    let is_long = |word: &str| {
        word.as_bytes()
            .windows(5)
            .any(|run| run.iter().all(u8::is_ascii_digit))
    };
    let is_command = |words: Vec<&str>| {
        words
            .concat()
            .matches(|c: char| c.is_numeric() || c == '/')
            .count()
            > 3
    };
    let names = || words(line).filter(is_word).count();
    line.contains(char::is_alphabetic)
        && names() > 0
        && numbers().count() <= names().max(2)
        && !numbers().any(is_long)
        && !command::arguments(line).is_some_and(is_command)
        && !is_entry(line, form)
}

/// The cells on a line, which are characters if it is one word or has a long one.
pub fn row_width(line: &str) -> usize {
    let cells = words(line)
        .flat_map(|word| word.split('-'))
        .filter(|cell| !cell.is_empty());
    if cells.clone().count() == 1 || cells.clone().any(|cell| cell.len() > 4) {
        return cells.map(|cell| cell.chars().count()).sum();
    }
    cells.count()
}

/// How many rows each grid has, of lines that stand together, and the first grid if it is valid.
/// `None` if each line is a board.
pub fn grid_height(
    block: &[&str],
    heading: Option<Heading>,
    form: &Form,
    is_sheet: bool,
) -> Option<(usize, Option<Board>)> {
    let (format, count) = (form.options.format, block.len());
    if format == Some(Format::Lines) || count == 1 || block[0].contains(['/', ':']) {
        return None;
    }
    let columns = row_width(block[0]).max(row_width(block[1]));
    let declared = match heading {
        Some(Heading::Size(size)) => size.height(),
        Some(Heading::Sides(one, other)) => (one + other).saturating_sub(columns),
        Some(Heading::Number(grids)) => count / grids.max(1),
        None => form.size.map_or(0, Shape::height),
    };
    let divides = |rows: &usize| (2..=Shape::MAX_SIDE).contains(rows) && count % rows == 0;
    let grid = |rows: &[&str]| form.board(&grid_text(rows, is_sheet), form.width()).ok();
    let cut = |height: usize| {
        let mut grids = block.chunks(height).map(grid);
        let first = grids.next()?;
        (first.is_some() || grids.next()?.is_some()).then_some((height, first))
    };
    let mut heights = [count, columns, declared].into_iter().filter(divides);
    heights.find_map(cut).or_else(|| {
        // The block has no valid grid, so it is bad grids only if most of its lines are no boards either.
        let first = &block[..count.min(100)];
        let boards = || first.iter().filter(|line| is_entry(line, form)).count();
        let are_rows = columns < LEAST_LINE_CELLS && 2 * boards() < first.len();
        let height = Some(columns).filter(divides).unwrap_or(count);
        (format == Some(Format::Grids) || are_rows).then_some((height, None))
    })
}

fn is_entry(line: &str, form: &Form) -> bool {
    let read = |text: &str| form.board(text, form.width());
    line::parse(line, &read, false, &|| false).1.is_ok()
}

/// The rows as one board. Where a separator splits the cells, an empty one is the blank.
pub fn grid_text(rows: &[&str], is_sheet: bool) -> String {
    let with_blank = |separator: u8| {
        let cells: Vec<Vec<&str>> = rows
            .iter()
            .map(|row| cells_of(row, Some(separator)))
            .collect();
        let is_filled = |cell: &&str| numbers_in(cell) > 0;
        let first = cells
            .iter()
            .filter_map(|row| row.iter().position(is_filled))
            .min()?;
        let last = cells
            .iter()
            .filter_map(|row| row.iter().rposition(is_filled))
            .max()?;
        let mut text = String::new();
        for row in &cells {
            for at in first..=last {
                let cell = row.get(at).or(is_sheet.then_some(&""))?.trim();
                text.extend([if cell.is_empty() { "_" } else { cell }, " "]);
            }
            text.push('\n');
        }
        (first < last).then_some(text)
    };
    let is_even = rows
        .iter()
        .all(|row| numbers_in(row) == numbers_in(rows[0]));
    let with_blank = SEPARATORS
        .into_iter()
        .filter(|_| !is_even)
        .find_map(with_blank);
    with_blank.unwrap_or_else(|| rows.join("\n").replace(['|', ';', '│'], " "))
}

/// A size or a count on a line of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// The side of a square, or the number of boards.
    Number(usize),
    /// `4x3`.
    Size(Shape),
    /// `4 3`, which may give the rows or the columns first.
    Sides(usize, usize),
}

impl Heading {
    /// The heading on a line, unless the line is a row like the one before or after it.
    pub fn at(lines: &[&str], at: usize, form: &Form) -> Option<Self> {
        let (line, rest) = (lines[at], &lines[at + 1..]);
        let heading = Self::parse(line).filter(|heading| {
            !form.is_board(line) || matches!(heading, Self::Number(count) if *count <= rest.len())
        })?;
        let next = rest.iter().find(|line| !line.is_empty())?;
        let is_alike = |other: &str| match (numbers_in(line), numbers_in(other)) {
            (1, 1) => line.trim().len() == other.trim().len() || line.len() == other.len(),
            (1, _) | (_, 1) => line.len() == other.len() && line.len() > 2,
            (one, other) => one == other,
        };
        let stands_out = !is_alike(next) && (at == 0 || !is_alike(lines[at - 1]));
        let is_first = at == 0 || lines[at - 1].is_empty() || is_prose(lines[at - 1], form);
        let tops_grid = || {
            let rows = rest
                .split(|line| line.is_empty())
                .find(|rows| !rows.is_empty());
            rows.is_some_and(|rows| {
                rows.len() <= Shape::MAX_SIDE && form.is_board(&grid_text(rows, false))
            }) && (!rest[0].is_empty() || at == 0)
        };
        // A count may stand straight before a size, and a size straight after a count.
        let is_beside = |other: usize| {
            at + other == 1
                && lines.len() > 2
                && numbers_in(lines[2]) > 1
                && numbers_in(lines[other]) == 1
        };
        (stands_out
            || is_beside(usize::from(at == 0)) && line.trim().len() < 3
            || is_first && tops_grid())
        .then_some(heading)
    }

    fn parse(line: &str) -> Option<Self> {
        let line = plain(Some(line).filter(|line| line.trim_matches(splits_cells).len() < 8)?);
        let bare = line.trim_matches(splits_cells);
        let sides = line.trim().split_once([' ', '\t', ',', ';']);
        let sides = sides.and_then(|(one, other)| {
            Some(Self::Sides(
                one.parse().ok()?,
                other.trim_matches(' ').parse().ok()?,
            ))
        });
        bare.parse()
            .ok()
            .map(Self::Number)
            .or(sides)
            .or_else(|| parse_size(bare).ok().map(Self::Size))
    }

    pub fn is_size_of(self, shape: Shape) -> bool {
        let sides = (shape.width(), shape.height());
        match self {
            Self::Number(side) => sides == (side, side),
            Self::Size(size) => shape == size,
            Self::Sides(one, other) => sides == (one, other) || sides == (other, one),
        }
    }
}
