//! An arrangement of tiles, and the rule for moving one.

use std::fmt;

use super::{Direction, Shape};

/// A tile's number, from 1. In a board's cells, 0 is the blank.
///
/// ```
/// # use puzzlebatch_tiles as puzzlebatch;
/// let cells: [puzzlebatch::Tile; 4] = [1, 2, 0, 3];
/// assert!(puzzlebatch::Puzzle::from_cells(&cells, 2).is_ok());
/// ```
pub type Tile = u16;

pub const BLANK: Tile = 0;

/// Why some cells do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("a {shape} board has {} cells, but this one has {found}", shape.cells())]
    CellCount { shape: Shape, found: usize },
    #[error("the board has no blank")]
    NoBlank,
    #[error("the board has more than one blank, and tile {missing} is missing")]
    ExtraBlank { missing: Tile },
    #[error("tile {tile} appears more than once, and tile {missing} is missing")]
    Repeated { tile: Tile, missing: Tile },
    #[error("a {shape} board has no tile {tile}, and tile {missing} is missing")]
    NoSuchTile {
        shape: Shape,
        tile: Tile,
        missing: Tile,
    },
}

/// A rectangle that holds the tiles 1 to n−1 and one blank. Displays as `1 2 3/4 5 6/7 8 _`.
///
/// ```
/// # use puzzlebatch_tiles as puzzlebatch;
/// let puzzle = puzzlebatch::Puzzle::parse("1 2 3/4 _ 5", &[])?;
/// assert_eq!((puzzle.start().width(), puzzle.start().cells()), (3, &[1, 2, 3, 4, 0, 5][..]));
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    blank: u16,
    cells: Box<[Tile]>,
}

impl Board {
    pub fn new(shape: Shape, cells: Vec<Tile>) -> Result<Self, BoardError> {
        if cells.len() != shape.cells() {
            return Err(BoardError::CellCount {
                shape,
                found: cells.len(),
            });
        }
        let blank = cells
            .iter()
            .position(|&tile| tile == BLANK)
            .ok_or(BoardError::NoBlank)?;
        let missing = || {
            (1..Tile::MAX)
                .find(|tile| !cells.contains(tile))
                .unwrap_or(BLANK)
        };
        let mut seen = vec![false; cells.len()];
        for &tile in &cells {
            match seen.get_mut(usize::from(tile)) {
                Some(seen @ false) => *seen = true,
                Some(_) if tile == BLANK => {
                    return Err(BoardError::ExtraBlank { missing: missing() });
                }
                Some(_) => {
                    return Err(BoardError::Repeated {
                        tile,
                        missing: missing(),
                    });
                }
                None => {
                    return Err(BoardError::NoSuchTile {
                        shape,
                        tile,
                        missing: missing(),
                    });
                }
            }
        }
        Ok(Self {
            shape,
            blank: blank as u16,
            cells: cells.into(),
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shape.width()
    }

    /// The tile in each cell, row by row, with 0 for the blank.
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cell that holds the blank.
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.cells.chunks(self.width())
    }

    /// The tiles in order of appearance.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.cells.iter().copied().filter(|&tile| tile != BLANK)
    }

    /// The cell of each tile, the blank's first.
    pub fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.cells.len()];
        for (cell, &tile) in self.cells.iter().enumerate() {
            places[usize::from(tile)] = cell;
        }
        places
    }

    /// Moves the blank, and returns the tile that slid. At a wall nothing changes.
    #[inline]
    pub fn move_blank(&mut self, direction: Direction) -> Option<Tile> {
        let (blank, from) = (self.blank(), self.shape.step(self.blank(), direction)?);
        self.cells.swap(blank, from);
        self.blank = from as u16;
        Some(self.cells[blank])
    }

    /// Slides a tile into the blank, and returns the way the blank went. Unless the two are side
    /// by side, nothing changes.
    #[inline]
    pub fn slide(&mut self, tile: Tile) -> Option<Direction> {
        let direction = Direction::ALL.into_iter().find(|&direction| {
            self.shape
                .step(self.blank(), direction)
                .is_some_and(|cell| self.cells[cell] == tile)
        })?;
        self.move_blank(direction).map(|_| direction)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in self.rows().enumerate() {
            let mut separator = if number == 0 { "" } else { "/" };
            for tile in row {
                f.write_str(std::mem::replace(&mut separator, " "))?;
                match *tile {
                    BLANK => f.write_str("_")?,
                    _ => tile.fmt(f)?,
                }
            }
        }
        Ok(())
    }
}
