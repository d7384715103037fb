//! Paths, their replay through the rules, and how they are written.

use std::fmt::{self, Display, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::amount::Amount;
use super::costs::write_spaced;
use super::{Board, Direction, Puzzle, Shape, Tile};

/// What stands in place of a path or an answer line when there is none.
pub const UNSOLVABLE: &str = "Unsolvable.";

/// Moves that take a puzzle's start to its goal. Only a replay through the rules makes one, and `serde` trusts what it reads back.
/// Displays as the tiles moved, in decimal, split by spaces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredPath", try_from = "StoredPath")]
pub struct Path {
    shape: Shape,
    /// Shared, since a path on a large board takes a megabyte, and several entries may have it.
    tiles: Arc<[Tile]>,
    units: u64,
    decimals: u8,
}

#[derive(Serialize, Deserialize)]
struct StoredPath {
    tiles: Vec<Tile>,
    cost: Amount,
    size: [usize; 2],
    /// Those of the prices.
    decimals: u8,
}

impl From<Path> for StoredPath {
    fn from(path: Path) -> Self {
        Self {
            tiles: path.tiles.to_vec(),
            cost: path.cost(),
            size: [path.shape.width(), path.shape.height()],
            decimals: path.decimals,
        }
    }
}

impl TryFrom<StoredPath> for Path {
    type Error = &'static str;

    fn try_from(
        StoredPath {
            tiles,
            cost,
            size,
            decimals,
        }: StoredPath,
    ) -> Result<Self, Self::Error> {
        let shape = Shape::new(size[0], size[1]).ok().filter(|shape| {
            tiles
                .iter()
                .all(|&tile| (1..=shape.tiles()).contains(&tile.into()))
        });
        let units = Some(u32::from(decimals))
            .filter(|&it| it <= crate::Costs::MAX_DECIMALS)
            .and_then(|it| cost.to_units(it));
        let (shape, units) = shape
            .zip(units)
            .ok_or("the path does not fit its size or its decimals")?;
        Ok(Self {
            shape,
            tiles: tiles.into(),
            units,
            decimals,
        })
    }
}

/// How far some moves got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The board after the last legal move.
    pub board: Board,
    /// How many moves were made: all of them, or those before the first illegal one.
    pub legal_moves: usize,
    /// The price of the moves made, in units.
    pub cost: u64,
}

impl Puzzle {
    /// Slides the tiles in turn, up to the first that is not beside the blank.
    pub fn replay(&self, tiles: &[Tile]) -> Replay {
        let mut board = self.start().clone();
        let legal_moves = tiles
            .iter()
            .take_while(|&&tile| board.slide(tile).is_some())
            .count();
        Replay {
            board,
            legal_moves,
            cost: self.costs().total(&tiles[..legal_moves]),
        }
    }

    /// The path made of these moves, if all are legal and they end on the goal.
    pub fn path(&self, tiles: Vec<Tile>) -> Option<Path> {
        let replay = self.replay(&tiles);
        (replay.legal_moves == tiles.len() && replay.board == *self.goal()).then(|| Path {
            shape: self.shape(),
            tiles: tiles.into(),
            units: replay.cost,
            decimals: self.costs().decimals() as u8,
        })
    }

    /// The same, for moves of the blank.
    pub fn path_of_moves(&self, moves: &[Direction]) -> Option<Path> {
        let mut board = self.start().clone();
        let mut tiles = Vec::with_capacity(moves.len());
        for &way in moves {
            tiles.push(board.move_blank(way)?);
        }
        (board == *self.goal()).then(|| Path {
            shape: self.shape(),
            units: self.costs().total(&tiles),
            decimals: self.costs().decimals() as u8,
            tiles: tiles.into(),
        })
    }
}

impl Path {
    /// The tiles moved, in order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The total price of the moves, exactly. It compares with a whole number.
    pub fn cost(&self) -> Amount {
        Amount::from_units(self.units, self.decimals())
    }

    /// The total price of the moves, in the units of the puzzle's [`Costs`](crate::Costs).
    pub fn units(&self) -> u64 {
        self.units
    }

    pub(crate) fn decimals(&self) -> u32 {
        self.decimals.into()
    }

    /// The tiles moved and the total, such as `5635287413528741256 = $130`. Tiles are hex digits on
    /// boards of up to 16 cells, and decimal numbers split by spaces on larger ones.
    pub fn answer_line(&self) -> String {
        if !self.shape.is_compact() {
            return format!("{self} = ${}", self.cost());
        }
        let mut line = String::with_capacity(self.tiles.len() + 12);
        line.extend(
            self.tiles
                .iter()
                .map(|&tile| char::from(b"0123456789ABCDEF"[usize::from(tile)])),
        );
        // Writing to a `String` cannot fail.
        let _ = write!(line, " = ${}", self.cost());
        line
    }

    /// The way the blank goes at each move, from the start that the path was made for.
    pub fn blank_moves(&self, start: &Board) -> impl Iterator<Item = Direction> {
        let mut board = start.clone();
        self.tiles.iter().map_while(move |&tile| board.slide(tile))
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(f, self.tiles.iter())
    }
}
