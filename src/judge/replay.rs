//! A student's moves, replayed through the rules.

use crate::notation::answer::{Mover, Moves};
use crate::puzzle::{Direction, Puzzle, Replay, Tile};

pub struct Walk {
    /// The tiles moved. Directions name tiles only as far as they are legal.
    pub tiles: Vec<Tile>,
    pub replay: Replay,
    /// The way that the blank could not go, if a direction ended the walk.
    pub wall: Option<Direction>,
}

impl Walk {
    pub fn new(puzzle: &Puzzle, moves: &Moves) -> Self {
        match moves {
            Moves::Tiles(tiles, _) => Self {
                replay: puzzle.replay(tiles),
                tiles: tiles.clone(),
                wall: None,
            },
            Moves::Steps(steps, whose) => Self::along(puzzle, steps, *whose),
        }
    }

    pub fn along(puzzle: &Puzzle, steps: &[Direction], mover: Mover) -> Self {
        let mut board = puzzle.start().clone();
        let mut tiles = Vec::with_capacity(steps.len());
        let wall = steps
            .iter()
            .map(|&step| mover.turn(step))
            .find(|&way| board.move_blank(way).map(|tile| tiles.push(tile)).is_none());
        let replay = Replay {
            board,
            legal_moves: tiles.len(),
            cost: puzzle.costs().total(&tiles),
        };
        Self {
            tiles,
            replay,
            wall,
        }
    }

    pub fn is_legal(&self) -> bool {
        self.wall.is_none() && self.replay.legal_moves == self.tiles.len()
    }

    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        self.is_legal() && self.replay.board == *puzzle.goal()
    }
}

impl Mover {
    /// Turns this mover's direction into the blank's, and back.
    pub fn turn(self, direction: Direction) -> Direction {
        match self {
            Self::Blank => direction,
            Self::Tile => direction.opposite(),
        }
    }
}
