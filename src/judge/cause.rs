//! Recognises the usual mistakes behind a wrong answer. A cause never changes a verdict.

use std::borrow::Cow;

use super::Verdict;
use super::answer::{Case, Finding};
use super::mistaken::Mistake;
use super::replay::Walk;
use crate::notation::answer::{Mover, Moves, Reading};
use crate::puzzle::{Board, Costs, Direction, NamedGoal, Puzzle};

const BY_TILE_NUMBER: &str = "the costs were read by tile number, but they follow the order in which the tiles appear in the start board";
const BY_APPEARANCE: &str =
    "the prices by tile number were read in the order in which the tiles appear";
const FEWEST_MOVES: &str = "the fewest moves were sought in place of the least cost";
const MOVES_COUNTED: &str =
    "the moves were counted, as for the fewest moves, and their prices not added up";
const WRAP: &str = "the move wraps around the end of a row";
const ROUNDED: &str = "a spreadsheet rounded the path as if it were a number";
/// A spreadsheet turns any further digits of a number into zeros.
const SPREADSHEET_DIGITS: usize = 15;

pub fn likely(case: &Case<'_>, finding: &Finding) -> Option<Cow<'static, str>> {
    match (finding.verdict, &finding.reading, &finding.walk) {
        (Verdict::WrongCost, &Reading::Cost(cost), _) => of_cost(case, cost).map(Cow::from),
        (verdict, Reading::Path { moves, stated, .. }, Some(walk)) => match (verdict, stated) {
            (Verdict::WrongCost, &Some(stated)) => of_sum(case.puzzle, walk, stated).map(Cow::from),
            (Verdict::Suboptimal, _) => of_detour(case, walk, stated.is_some()).map(Cow::from),
            (Verdict::IllegalMove | Verdict::NotAtGoal | Verdict::MissedUnsolvable, _) => {
                of_moves(case.puzzle, moves, walk)
            }
            _ => None,
        },
        _ => None,
    }
}

/// A cost alone, which is not the least.
fn of_cost(case: &Case<'_>, cost: u64) -> Option<&'static str> {
    let is_least = |mistake| case.question.is_least_after(mistake, cost);
    if is_least(Mistake::ByTileNumber) {
        Some(BY_TILE_NUMBER)
    } else {
        is_least(Mistake::FewestMoves).then_some(FEWEST_MOVES)
    }
}

/// A path to the goal, whose prices were added up wrongly.
fn of_sum(puzzle: &Puzzle, walk: &Walk, stated: u64) -> Option<&'static str> {
    let by_appearance = || Costs::by_appearance(puzzle.start(), puzzle.costs().by_tile());
    if Mistake::ByTileNumber.costs(puzzle).total(&walk.tiles) == stated {
        Some(BY_TILE_NUMBER)
    } else if walk.tiles.len() as u64 == stated {
        Some(MOVES_COUNTED)
    } else {
        by_appearance()
            .is_ok_and(|costs| costs.total(&walk.tiles) == stated)
            .then_some(BY_APPEARANCE)
    }
}

/// A path to the goal that is not the cheapest.
fn of_detour(case: &Case<'_>, walk: &Walk, is_cost_stated: bool) -> Option<&'static str> {
    let is_least = |mistake, cost| case.question.is_least_after(mistake, cost);
    let is_shorter = || {
        let cheapest = case
            .question
            .solution
            .as_ref()
            .and_then(|solution| solution.path());
        cheapest.is_some_and(|path| walk.tiles.len() < path.tiles().len())
    };
    if is_shorter() || is_least(Mistake::FewestMoves, walk.tiles.len() as u64) {
        return Some(FEWEST_MOVES);
    }
    // A true total shows that the prices were understood.
    let misread = || Mistake::ByTileNumber.costs(case.puzzle).total(&walk.tiles);
    (!is_cost_stated && is_least(Mistake::ByTileNumber, misread())).then_some(BY_TILE_NUMBER)
}

/// Moves that break a rule, or end in the wrong place.
fn of_moves(puzzle: &Puzzle, moves: &Moves, walk: &Walk) -> Option<Cow<'static, str>> {
    let board = &walk.replay.board;
    if let Moves::Steps(steps, mover) = moves {
        let (other, cause) = match mover {
            Mover::Blank => (
                Mover::Tile,
                "tile directions were given in place of blank directions",
            ),
            Mover::Tile => (
                Mover::Blank,
                "blank directions were given in place of tile directions",
            ),
        };
        if Walk::along(puzzle, steps, other).solves(puzzle) {
            return Some(cause.into());
        }
        if walk.wall.is_some() {
            let ways = steps.iter().map(|&step| mover.turn(step));
            return solves_by_wrapping(puzzle, ways).then_some(WRAP.into());
        }
    }
    if walk.replay.legal_moves >= SPREADSHEET_DIGITS - 1
        && walk.tiles.len() > SPREADSHEET_DIGITS
        && walk.tiles[SPREADSHEET_DIGITS..]
            .iter()
            .all(|&tile| tile == 0)
    {
        return Some(ROUNDED.into());
    }
    if let Some(tile) = walk.tiles.get(walk.replay.legal_moves) {
        // The tile is not beside the blank, so being next in reading order means another row.
        let place = board.cells().iter().position(|cell| cell == tile)?;
        return (place.abs_diff(board.blank()) == 1).then_some(WRAP.into());
    }
    let goal = other_goal(board).filter(|_| !walk.tiles.is_empty())?;
    Some(format!("the path aims at another goal, {}", goal.name()).into())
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
