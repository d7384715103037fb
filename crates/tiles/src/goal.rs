//! The goals that have names.

use super::{BLANK, Board, Direction, Shape, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NamedGoal {
    #[default]
    BlankLast,
    BlankFirst,
    /// A clockwise spiral from the top left corner that ends in the blank.
    Snail,
}

impl NamedGoal {
    pub const ALL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Snail];

    pub fn name(self) -> &'static str {
        match self {
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
        }
    }

    pub fn board(self, shape: Shape) -> Board {
        let tiles = 1..=shape.tiles() as Tile;
        let cells = match self {
            Self::BlankLast => tiles.chain([BLANK]).collect(),
            Self::BlankFirst => [BLANK].into_iter().chain(tiles).collect(),
            Self::Snail => spiral(shape),
        };
        Board::new(shape, cells).expect("a named goal holds each tile once")
    }

    pub fn of(goal: &Board) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|named| named.board(goal.shape()) == *goal)
    }

    /// A goal as outputs write it: its name where it has one, and else the board.
    pub fn describe(goal: &Board) -> String {
        Self::of(goal).map_or_else(|| goal.to_string(), |named| named.name().to_owned())
    }
}

fn spiral(shape: Shape) -> Vec<Tile> {
    const CLOCKWISE: [Direction; 4] = [
        Direction::Right,
        Direction::Down,
        Direction::Left,
        Direction::Up,
    ];
    let mut cells = vec![BLANK; shape.cells()];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..=shape.tiles() as Tile {
        cells[cell] = tile;
        cell = loop {
            match shape.step(cell, CLOCKWISE[turns % 4]) {
                Some(next) if cells[next] == BLANK => break next,
                _ => turns += 1,
            }
        };
    }
    cells
}
