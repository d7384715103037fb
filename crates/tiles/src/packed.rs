//! A board of up to 16 cells in one word, for the plain search.

use super::{Board, Shape, Tile};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Packed(u64);

impl Packed {
    pub fn of(board: &Board) -> Self {
        let cells = board.cells().iter().rev();
        Self(cells.fold(0, |word, &tile| word << 4 | u64::from(tile)))
    }

    pub fn board(self, shape: Shape) -> Board {
        let cells = (0..shape.cells()).map(|cell| self.tile(cell));
        Board::new(shape, cells.collect()).expect("moves lose no tile")
    }

    pub fn tile(self, cell: usize) -> Tile {
        (self.0 >> (4 * cell) & 15) as Tile
    }

    /// The board after the tile in `from` has gone to the cell of the blank.
    pub fn slide(self, from: usize, blank: usize) -> Self {
        let tile = u64::from(self.tile(from));
        Self(self.0 ^ tile << (4 * from) ^ tile << (4 * blank))
    }
}
