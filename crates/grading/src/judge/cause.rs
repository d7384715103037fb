//! Recognises the usual mistakes behind a wrong answer. A cause never changes a verdict.

use std::borrow::Cow;

use tiles::{Board, Costs, Direction, NamedGoal, Puzzle};

use super::mistaken::Mistake;
use super::standard::Standard;
use super::verdict::Verdict;
use crate::answer::{Accept, Attempt, Mover, Moves, Stated, Statement};

const BY_TILE_NUMBER: &str = "the costs were read by tile number, but they follow the order in which the tiles appear in the start board";
const BY_APPEARANCE: &str =
    "the prices by tile number were read in the order in which the tiles appear";
const FEWEST_MOVES: &str = "the fewest moves were sought in place of the least cost";
const MOVES_COUNTED: &str =
    "the moves were counted, as for the fewest moves, and their prices not added up";
const STATES_COUNTED: &str = "states were counted as moves";
const REVERSED: &str = "the path is reversed";
const TILE_DIRECTIONS: &str = "tile directions were given in place of blank directions";
const BLANK_DIRECTIONS: &str = "blank directions were given in place of tile directions";
const WRAP: &str = "the move wraps around the end of a row";

pub fn likely(
    standard: &Standard<'_>,
    statement: &Statement,
    verdict: Verdict,
) -> Option<Cow<'static, str>> {
    let puzzle = standard.puzzle;
    match (statement, verdict) {
        (Statement::Cost(cost, tiles), Verdict::WrongCost) => {
            let of_cost = of_cost(standard, *cost);
            let of_tiles = || tiles.as_ref().filter(|tiles| tiles.moves.count() > 5);
            (of_cost.map(Cow::from)).or_else(|| of_moves(puzzle, of_tiles()?))
        }
        (Statement::Path(attempt), Verdict::WrongCost) => of_sum(standard, attempt).map(Cow::from),
        (Statement::Path(attempt), Verdict::Suboptimal)
            if standard.accept() != Accept::Shortest =>
        {
            of_detour(standard, attempt).map(Cow::from)
        }
        (
            Statement::Path(attempt),
            Verdict::IllegalMove | Verdict::NotAtGoal | Verdict::MissedUnsolvable,
        ) => of_moves(puzzle, attempt),
        _ => None,
    }
}

fn is_least_after(standard: &Standard<'_>, mistake: Mistake, cost: u64) -> bool {
    let mistaken = &standard.question.worked_out.mistaken;
    (standard.best_path())
        .is_some_and(|best| mistaken.is_least(standard.puzzle, best, mistake, cost))
}

/// A cost alone, which is not the least.
fn of_cost(standard: &Standard<'_>, cost: Stated) -> Option<&'static str> {
    let (costs, unit) = (
        standard.puzzle.costs(),
        Costs::unit(standard.puzzle.shape()),
    );
    let is_least = |mistake, costs| {
        (cost.units(costs)).is_some_and(|cost| is_least_after(standard, mistake, cost))
    };
    if is_least(Mistake::ByTileNumber, costs) {
        Some(BY_TILE_NUMBER)
    } else if *costs == unit {
        cost.counts(standard.least?.best_known as usize + 1)
            .then_some(STATES_COUNTED)
    } else {
        is_least(Mistake::FewestMoves, &unit).then_some(FEWEST_MOVES)
    }
}

/// A path to the goal, whose prices or moves were added up wrongly.
fn of_sum(standard: &Standard<'_>, attempt: &Attempt) -> Option<&'static str> {
    let (puzzle, moves) = (standard.puzzle, attempt.moves.count());
    let Some(stated) = standard.false_cost(attempt) else {
        return attempt
            .stated_length?
            .counts(moves + 1)
            .then_some(STATES_COUNTED);
    };
    let sums_to = |costs: Costs| stated.is(&costs, costs.total(attempt.tiles()), moves);
    if sums_to(Mistake::ByTileNumber.costs(puzzle)) {
        Some(BY_TILE_NUMBER)
    } else if stated.counts(moves) {
        Some(MOVES_COUNTED)
    } else if sums_to(puzzle.costs().taken_by_appearance(puzzle.start())) {
        Some(BY_APPEARANCE)
    } else {
        let is_a_count = puzzle.costs().by_tile().iter().all(|&price| price == 1);
        (is_a_count && stated.counts(moves + 1)).then_some(STATES_COUNTED)
    }
}

/// A path to the goal that is not the cheapest.
fn of_detour(standard: &Standard<'_>, attempt: &Attempt) -> Option<&'static str> {
    let (moves, best) = (attempt.moves.count(), standard.best_path()?);
    if attempt.replay.cost <= best.units() {
        return None;
    }
    if moves < best.tiles().len() || is_least_after(standard, Mistake::FewestMoves, moves as u64) {
        return Some(FEWEST_MOVES);
    }
    // A true total shows that the prices were understood.
    let misread = || {
        Mistake::ByTileNumber
            .costs(standard.puzzle)
            .total(attempt.tiles())
    };
    (attempt.stated_cost.is_none() && is_least_after(standard, Mistake::ByTileNumber, misread()))
        .then_some(BY_TILE_NUMBER)
}

/// Moves that break a rule, or end in the wrong place.
fn of_moves(puzzle: &Puzzle, attempt: &Attempt) -> Option<Cow<'static, str>> {
    let (board, made, tiles) = (
        &attempt.replay.board,
        attempt.replay.legal_moves,
        attempt.tiles(),
    );
    let solves = |moves| Attempt::new(puzzle, moves).reaches_goal;
    match &attempt.moves {
        Moves::Directions(ways, mover) => {
            let (other, cause) = match mover {
                Mover::Blank => (Mover::Tile, TILE_DIRECTIONS),
                Mover::Tile => (Mover::Blank, BLANK_DIRECTIONS),
            };
            if solves(Moves::Directions(ways.clone(), other)) {
                return Some(cause.into());
            }
            // Read from the goal back to the start, each move is also turned around.
            if solves(Moves::Directions(reversed(ways), other)) {
                return Some(REVERSED.into());
            }
            if !attempt.is_legal
                && solves_by_wrapping(puzzle, ways.iter().map(|&way| mover.turn(way)))
            {
                return Some(WRAP.into());
            }
        }
        Moves::Slides(slides) => {
            let turned = slides.iter().map(|&(tile, way)| (tile, way.opposite()));
            if solves(Moves::Slides(turned.collect())) {
                return Some(BLANK_DIRECTIONS.into());
            }
        }
        Moves::Boards(boards) => {
            let next = boards
                .get(made + 1)
                .and_then(|next| next.iter().position(|&tile| tile == 0));
            if !attempt.starts_elsewhere(puzzle) && next.is_some_and(|cell| wraps(board, cell)) {
                return Some(WRAP.into());
            }
        }
        Moves::Tiles(_) | Moves::BlankCells(_) => {}
    }
    let backwards = match &attempt.moves {
        Moves::Tiles(tiles) => Moves::Tiles(reversed(tiles)),
        Moves::Directions(ways, mover) => Moves::Directions(reversed(ways), *mover),
        Moves::Slides(slides) => Moves::Slides(reversed(slides)),
        Moves::Boards(boards) => Moves::Boards(reversed(boards)),
        Moves::BlankCells(cells) => Moves::BlankCells(reversed(cells)),
    };
    if solves(backwards) {
        return Some(REVERSED.into());
    }
    if !attempt.is_legal {
        let cell = board
            .cells()
            .iter()
            .position(|tile| Some(tile) == tiles.get(made))?;
        return wraps(board, cell).then_some(WRAP.into());
    }
    let goal = other_goal(board).filter(|_| made > 0)?;
    Some(format!("the path aims at another goal, {}", goal.name()).into())
}

fn reversed<T: Clone>(items: &[T]) -> Vec<T> {
    items.iter().rev().cloned().collect()
}

/// Whether a cell is next to the blank in reading order, but in another row.
fn wraps(board: &Board, cell: usize) -> bool {
    cell.abs_diff(board.blank()) == 1 && board.shape().row(cell) != board.shape().row(board.blank())
}

fn other_goal(board: &Board) -> Option<NamedGoal> {
    // Every named goal starts with tile 1 or the blank, and this spares building them.
    board
        .cells()
        .iter()
        .take(2)
        .any(|&tile| tile == 1)
        .then(|| NamedGoal::of(board))?
}

/// Whether the blank's moves reach the goal if the rows are joined end to end.
fn solves_by_wrapping(puzzle: &Puzzle, ways: impl Iterator<Item = Direction>) -> bool {
    let (mut cells, mut blank) = (puzzle.start().cells().to_vec(), puzzle.start().blank());
    for way in ways {
        let next = match way {
            Direction::Left => blank.checked_sub(1),
            Direction::Right => Some(blank + 1).filter(|&next| next < cells.len()),
            Direction::Up | Direction::Down => puzzle.shape().step(blank, way),
        };
        let Some(next) = next else { return false };
        cells.swap(blank, next);
        blank = next;
    }
    cells == puzzle.goal().cells()
}
