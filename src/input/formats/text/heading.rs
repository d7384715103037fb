//! The size or the count that stands on a line of its own before grids.

use super::blocks::row_width;
use crate::input::diagnostic::counted;
use crate::input::formats::Format;
use crate::input::notation::{Width, numbers_in, parse_size, plain, read_board, splits_cells};
use crate::input::{Diagnostic, Entry};
use crate::puzzle::Shape;

/// A longer number is a board that has lost its blank.
const COUNT_DIGITS: usize = 7;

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
    /// The heading on the first of `lines`, unless that is a board or a grid's first row.
    pub fn of(lines: &[&str]) -> Option<Self> {
        let (line, rest) = lines.split_first()?;
        if line.len() > 4 * COUNT_DIGITS {
            return None;
        }
        let line = plain(line);
        let words: Vec<&str> = line
            .split(splits_cells)
            .filter(|word| !word.is_empty())
            .collect();
        let next = rest.iter().find(|line| !line.is_empty())?;
        let number = |word: &str| word.parse().ok().filter(|_| word.len() <= COUNT_DIGITS);
        let is_board = || read_board(&line, Width::Unknown).is_ok();
        match words[..] {
            [word] if number(word).is_some() => {
                let is_compact_row = (2..=4).contains(&word.len())
                    && (next.len() == word.len() || next.trim().len() == word.len());
                number(word)
                    .filter(|&count| !is_compact_row && (count <= rest.len() || !is_board()))
                    .map(Self::Number)
            }
            [one, other] if !line.contains('/') => {
                let (one, other) = (number(one)?, number(other)?);
                let rows = rest
                    .iter()
                    .skip_while(|line| line.is_empty())
                    .take(Shape::MAX_SIDE + 1);
                let height = rows
                    .take_while(|row| numbers_in(row) == numbers_in(next))
                    .count();
                let fits = [(one, other), (other, one)].contains(&(numbers_in(next), height));
                // In a grid two cells wide, the line could be the first row.
                let is_row = || read_board(&lines[..=height].join("\n"), Width::Unknown).is_ok();
                (fits && row_width(next) > 1 && !is_row()).then_some(Self::Sides(one, other))
            }
            _ if line.contains(['x', 'X']) && !is_board() => {
                parse_size(line.trim_matches(splits_cells))
                    .ok()
                    .filter(|_| row_width(next) != 3 || numbers_in(next) > 1)
                    .map(Self::Size)
            }
            _ => None,
        }
    }

    pub fn width(self) -> Width {
        match self {
            Self::Size(shape) => Width::Usual(shape.width()),
            Self::Number(_) | Self::Sides(..) => Width::Unknown,
        }
    }

    pub fn count(self) -> Option<usize> {
        match self {
            Self::Number(count) => Some(count),
            Self::Size(_) | Self::Sides(..) => None,
        }
    }

    /// Which format the entries after the heading bear out, with a warning if that is in doubt.
    pub fn check(
        self,
        entries: &[Entry],
        forced: Option<Format>,
    ) -> Result<(Format, Option<Diagnostic>), Diagnostic> {
        let mut shapes = entries
            .iter()
            .filter_map(|entry| Some(entry.puzzle.as_ref().ok()?.shape()));
        let misfit = shapes.find(|&shape| !self.is_size_of(shape));
        let is_size =
            misfit.is_none() && !entries.is_empty() && forced != Some(Format::CountAndGrids);
        let is_count = self.count() == Some(entries.len()) && forced != Some(Format::SizeAndGrid);
        let boards = counted(entries.len(), "board", "boards");
        match (self, misfit) {
            _ if is_count => Ok((Format::CountAndGrids, None)),
            (Self::Number(number), _) if is_size && entries.len() > 1 && forced.is_none() => {
                let warning = Diagnostic::warning(format!(
                    "{number} is read as a size, not as a count: the file has {boards}"
                ))
                .with_fix("look for missing or extra grids, or use --format size-and-grid");
                Ok((Format::SizeAndGrid, Some(warning)))
            }
            _ if is_size => Ok((Format::SizeAndGrid, None)),
            (Self::Number(number), _) => {
                let shape = misfit
                    .map(|shape| format!(", and one is {shape}"))
                    .unwrap_or_default();
                let meaning = match forced {
                    Some(Format::SizeAndGrid) => "not the size of",
                    Some(Format::CountAndGrids) => "not the count of",
                    _ => "neither the count nor the size of",
                };
                Err(Diagnostic::error(format!(
                    "{number} is {meaning} what follows: the file has {boards}{shape}"
                ))
                .with_fix("look for missing rows or grids, or correct the number"))
            }
            (_, Some(shape)) => Err(Diagnostic::error(format!(
                "this size is not that of the {shape} board after it"
            ))
            .with_fix("a size gives the columns, and then the rows")),
            (_, None) => Err(Diagnostic::error("this is a size, not a count")),
        }
    }

    fn is_size_of(self, shape: Shape) -> bool {
        let sides = (shape.width(), shape.height());
        match self {
            Self::Number(side) => sides == (side, side),
            Self::Size(size) => shape == size,
            Self::Sides(one, other) => sides == (one, other) || sides == (other, one),
        }
    }
}
