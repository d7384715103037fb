//! The rectangle that tiles slide in. Cells are numbered row by row from 0.

use std::fmt;

/// Why no board has these sides.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    #[error("a board needs at least 2 columns and 2 rows, but this one is {width}x{height}")]
    TooSmall { width: usize, height: usize },
    #[error("a board has at most {max} columns and {max} rows, but this one is {width}x{height}", max = Shape::MAX_SIDE)]
    TooLarge { width: usize, height: usize },
}

/// A way for the blank to move.
///
/// ```
/// # use puzzlebatch_tiles as puzzlebatch;
/// use puzzlebatch::Direction;
///
/// assert_eq!(Direction::ALL.map(Direction::word), ["up", "down", "left", "right"]);
/// assert_eq!(Direction::Up.opposite(), Direction::Down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
}

impl Direction {
    /// The four directions.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The game's command for this direction.
    pub fn word(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.word() == word)
    }

    /// The direction that undoes this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// Columns and rows, each from 2 to [`Shape::MAX_SIDE`]. Displays as `4x3`, columns first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    width: u8,
    height: u8,
}

impl Shape {
    pub const MAX_SIDE: usize = 64;

    pub fn new(width: usize, height: usize) -> Result<Self, ShapeError> {
        if width.min(height) < 2 {
            return Err(ShapeError::TooSmall { width, height });
        }
        if width.max(height) > Self::MAX_SIDE {
            return Err(ShapeError::TooLarge { width, height });
        }
        Ok(Self {
            width: width as u8,
            height: height as u8,
        })
    }

    pub fn width(self) -> usize {
        self.width.into()
    }

    pub fn height(self) -> usize {
        self.height.into()
    }

    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub fn tiles(self) -> usize {
        self.cells() - 1
    }

    /// Whether one hex digit can name every tile.
    pub fn is_compact(self) -> bool {
        self.cells() <= 16
    }

    pub fn row(self, cell: usize) -> usize {
        cell / self.width()
    }

    pub fn column(self, cell: usize) -> usize {
        cell % self.width()
    }

    /// The cell one step from `cell`, unless a wall is in the way.
    #[inline]
    pub fn step(self, cell: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Up => cell.checked_sub(self.width()),
            Direction::Down => Some(cell + self.width()).filter(|&next| next < self.cells()),
            Direction::Left => (self.column(cell) > 0).then(|| cell - 1),
            Direction::Right => (self.column(cell) + 1 < self.width()).then_some(cell + 1),
        }
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| self.step(cell, direction))
    }

    /// The Manhattan distance between two cells.
    pub fn distance(self, from: usize, to: usize) -> usize {
        self.row(from).abs_diff(self.row(to)) + self.column(from).abs_diff(self.column(to))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
