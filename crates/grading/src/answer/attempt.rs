//! A student's path, replayed.

use tiles::{Board, Puzzle, Replay, Tile};

use super::moves::Moves;
use super::stated::Stated;

#[derive(Clone, Debug)]
pub struct Attempt {
    pub moves: Moves,
    /// The tiles that a notation other than tiles names, as far as its moves are legal.
    pub(super) named: Vec<Tile>,
    pub replay: Replay,
    pub is_legal: bool,
    pub reaches_goal: bool,
    pub stated_cost: Option<Stated>,
    pub stated_length: Option<Stated>,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle, moves: Moves) -> Self {
        let named = match &moves {
            Moves::Tiles(_) => Vec::new(),
            Moves::Directions(ways, whose) => name_tiles(puzzle, ways, |board, &way| {
                board.move_blank(whose.turn(way))
            }),
            Moves::Slides(slides) => name_tiles(puzzle, slides, |board, &(tile, way)| {
                (board.move_blank(way.opposite())).filter(|&moved| moved == tile)
            }),
            Moves::BlankCells(cells) => name_tiles(puzzle, cells, |board, &cell| {
                let tile = *board.cells().get(usize::from(cell))?;
                board.slide(tile).map(|_| tile)
            }),
            Moves::Boards(boards) => match boards.split_first() {
                Some((first, rest)) if first == puzzle.start().cells() => {
                    name_tiles(puzzle, rest, |board, next| {
                        let tile = *next.get(board.blank())?;
                        board.slide(tile).filter(|_| board.cells() == next)?;
                        Some(tile)
                    })
                }
                _ => Vec::new(),
            },
        };
        let replay = puzzle.replay(match &moves {
            Moves::Tiles(tiles) => tiles,
            _ => &named,
        });
        let is_legal = replay.legal_moves == moves.count() && !starts_elsewhere(&moves, puzzle);
        Self {
            reaches_goal: is_legal && replay.board == *puzzle.goal(),
            moves,
            named,
            replay,
            is_legal,
            stated_cost: None,
            stated_length: None,
        }
    }

    pub fn no_moves(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, Moves::Tiles(Vec::new()))
    }

    /// With this cost, unless it has one.
    pub fn stating(self, cost: Option<Stated>) -> Self {
        Self {
            stated_cost: self.stated_cost.or(cost),
            ..self
        }
    }

    /// Of several readings, one that reaches the goal stands, or else the first that gets furthest.
    pub fn best(readings: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut best: Option<Self> = None;
        for reading in readings {
            if reading.reaches_goal {
                return Some(reading);
            }
            let reach = reading.replay.legal_moves;
            if best
                .as_ref()
                .is_none_or(|best| reach > best.replay.legal_moves)
            {
                best = Some(reading);
            }
        }
        best
    }

    /// The tiles moved. Those after the legal moves need not be on the board.
    pub fn tiles(&self) -> &[Tile] {
        match &self.moves {
            Moves::Tiles(tiles) => tiles,
            _ => &self.named,
        }
    }

    pub fn into_tiles(self) -> Vec<Tile> {
        match self.moves {
            Moves::Tiles(tiles) => tiles,
            _ => self.named,
        }
    }

    /// Whether a number is this path's cost.
    pub fn costs(&self, puzzle: &Puzzle, stated: Stated) -> bool {
        stated.is(puzzle.costs(), self.replay.cost, self.replay.legal_moves)
    }

    /// Whether the boards that were written begin with another than the start.
    pub fn starts_elsewhere(&self, puzzle: &Puzzle) -> bool {
        starts_elsewhere(&self.moves, puzzle)
    }
}

fn starts_elsewhere(moves: &Moves, puzzle: &Puzzle) -> bool {
    matches!(moves, Moves::Boards(boards)
        if boards.first().is_some_and(|first| first != puzzle.start().cells()))
}

fn name_tiles<M>(
    puzzle: &Puzzle,
    moves: &[M],
    make: impl Fn(&mut Board, &M) -> Option<Tile>,
) -> Vec<Tile> {
    let (mut board, mut tiles) = (puzzle.start().clone(), Vec::with_capacity(moves.len()));
    tiles.extend(moves.iter().map_while(|step| make(&mut board, step)));
    tiles
}
