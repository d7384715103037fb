//! The size or the count that stands on a line of its own before grids.

use tiles::diagnostic::counted;
use tiles::notation::{Width, numbers_in, parse_size, plain, read_board, splits_cells};
use tiles::{Diagnostic, Shape};

use super::blocks::{row_width, starts_grid};
use crate::sets::{Entry, Format};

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
        let next = rest.iter().find(|line| !line.is_empty())?;
        let line = plain(line);
        let mut words = line.split(splits_cells).filter(|word| !word.is_empty());
        let number = |word: &str| word.parse().ok().filter(|_| word.len() <= COUNT_DIGITS);
        let is_board = || read_board(&line, Width::Unknown).is_ok();
        let heading = match (words.next()?, words.next(), words.next()) {
            (word, None, _) if number(word).is_some() => {
                let is_compact_row = (2..=4).contains(&word.len())
                    && row_width(next) == word.len()
                    && numbers_in(next) == 1
                    || (word.len() == 3 && next.len() == 3);
                let count = number(word).filter(|&count| count <= rest.len() || !is_board());
                Self::Number(count.filter(|_| !is_compact_row)?)
            }
            (one, Some(other), None) if numbers_in(next) > 1 && !line.contains('/') => {
                let (one, other) = (number(one)?, number(other)?);
                let rows = rest
                    .iter()
                    .skip_while(|line| line.is_empty())
                    .take(Shape::MAX_SIDE + 1);
                let height = rows
                    .take_while(|row| numbers_in(row) == numbers_in(next))
                    .count();
                let fits = [(one, other), (other, one)].contains(&(numbers_in(next), height));
                fits.then_some(Self::Sides(one, other))?
            }
            _ if line.contains(['x', 'X']) => {
                Self::Size(parse_size(line.trim_matches(splits_cells)).ok()?)
            }
            _ => return None,
        };
        (!starts_grid(lines)).then_some(heading)
    }

    /// Whether a size stands on the first of `lines`, in the middle of a file. Only a line that is
    /// shorter than the row after it is taken for one.
    pub fn is_repeated_at(lines: &[&str]) -> bool {
        let line = lines[0].trim_matches(splits_cells);
        let is_shorter = |next: &&str| numbers_in(next) > numbers_in(line);
        (1..="64x64".len()).contains(&line.len())
            && lines[1..]
                .iter()
                .take(2)
                .find(|next| !next.is_empty())
                .is_some_and(is_shorter)
            && Self::of(lines).is_some_and(|size| {
                size.count()
                    .is_none_or(|side| (2..=Shape::MAX_SIDE).contains(&side))
            })
    }

    pub fn width(self) -> Option<Width> {
        match self {
            Self::Size(shape) => Some(Width::Usual(shape.width())),
            Self::Number(_) | Self::Sides(..) => None,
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
