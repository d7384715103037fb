//! Boards that are nearer the goal than a failing one, or smaller.

use tiles::{BLANK, Board, Costs, Direction, NamedGoal, Puzzle, Shape};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Case;
use super::prices::in_units_of;

/// A step of the blank away from the goal, and the price of the tile that it moves.
type Step = (Direction, u32);

/// The same kind of goal on the smaller boards that people write solvers for, the smallest first.
pub fn smaller_goals(goal: &Board) -> Vec<Board> {
    let shapes = [
        (2, 2),
        (3, 2),
        (2, 3),
        (3, 3),
        (4, 3),
        (3, 4),
        (4, 4),
        (5, 5),
    ];
    let fits = |shape: &Shape| {
        *shape != goal.shape()
            && shape.width() <= goal.width()
            && shape.height() <= goal.shape().height()
    };
    let shapes = shapes
        .into_iter()
        .flat_map(|(width, height)| Shape::new(width, height))
        .filter(fits);
    NamedGoal::of(goal).map_or(Vec::new(), |named| {
        shapes.map(|shape| named.board(shape)).collect()
    })
}

/// Every board within `moves` of `goal`, the nearest first, as solvable as the case and with its prices.
pub fn nearest(case: &Case, goal: &Board, moves: usize) -> Vec<Puzzle> {
    let mut first = goal.clone();
    if case.solution.path().is_none() {
        let [one, other] = [1, 2].map(|back| goal.places()[goal.cells().len() - back]);
        first = swapped(goal, &[one, other]);
    }
    let (mut boards, mut done) = (vec![first], 0);
    for _ in 0..moves {
        for at in std::mem::replace(&mut done, boards.len())..done {
            for way in Direction::ALL {
                let mut next = boards[at].clone();
                if next.move_blank(way).is_some() && !boards.contains(&next) {
                    boards.push(next);
                }
            }
        }
    }
    let prices = &case.puzzle.costs().by_tile()[..goal.shape().tiles()];
    let costs = in_units_of(&case.puzzle, prices, goal.shape());
    (boards
        .into_iter()
        .filter_map(|start| Some(Puzzle::new(start, goal.clone(), costs.clone()?))))
    .collect()
}

/// Each cell takes the tile of the next, and the last that of the first.
fn swapped(board: &Board, cycle: &[usize]) -> Board {
    let mut cells = board.cells().to_vec();
    for pair in cycle.windows(2) {
        cells.swap(pair[0], pair[1]);
    }
    Board::new(board.shape(), cells).expect("no tile is lost")
}

/// The case's path with a part left out, the longest parts first, walked from `goal`. With no path,
/// the start with two more tiles at home.
pub fn shortened(case: &Case, goal: &Board, shortest_part: usize) -> Vec<Puzzle> {
    let (puzzle, start) = (&case.puzzle, case.puzzle.start());
    let Some(path) = case.solution.path() else {
        return if goal == puzzle.goal() {
            tidied(puzzle)
        } else {
            Vec::new()
        };
    };
    let steps = path.blank_moves(start).zip(path.tiles());
    let mut steps: Vec<Step> = steps
        .map(|(way, &tile)| (way.opposite(), puzzle.costs().of(tile)))
        .collect();
    steps.reverse();
    let remains = without_parts(&steps, shortest_part);
    remains
        .chain([steps.clone()])
        .filter_map(|steps| walked(puzzle, goal, &steps))
        .collect()
}

/// The list without one half, one quarter and so on, down to parts of `shortest` items.
pub fn without_parts<T: Clone>(items: &[T], shortest: usize) -> impl Iterator<Item = Vec<T>> {
    let halves = std::iter::successors(Some(items.len()), |&length| {
        (length > 1).then(|| length.div_ceil(2))
    });
    halves
        .filter(move |&length| length >= shortest.max(1))
        .flat_map(move |length| {
            let starts = (0..=items.len() - length).rev().step_by(length.div_ceil(2));
            starts.map(move |at| [&items[..at], &items[at + length..]].concat())
        })
}

/// A step into a wall is left out. Each tile takes the price of its first step, so that the dear
/// moves stay the dear ones.
fn walked(puzzle: &Puzzle, goal: &Board, steps: &[Step]) -> Option<Puzzle> {
    let (mut board, mut taken) = (goal.clone(), vec![None; goal.shape().tiles()]);
    for &(way, price) in steps {
        if let Some(tile) = board.move_blank(way) {
            taken[usize::from(tile) - 1].get_or_insert(price);
        }
    }
    let own = taken.iter().zip(puzzle.costs().by_tile());
    let prices: Vec<u32> = own.map(|(taken, &own)| taken.unwrap_or(own)).collect();
    Some(Puzzle::new(
        board,
        goal.clone(),
        in_units_of(puzzle, &prices, goal.shape())?,
    ))
}

/// Moving the blank, or three tiles in a circle, keeps a board unsolvable.
fn tidied(puzzle: &Puzzle) -> Vec<Puzzle> {
    let (start, homes) = (puzzle.start(), puzzle.goal().places());
    let home = |cell: usize| homes[usize::from(start.cells()[cell])];
    let circles = (0..homes.len()).map(|cell| [home(home(cell)), home(cell), cell]);
    let circles = circles.filter(|cells| {
        cells[0] != cells[2] && cells.iter().all(|&cell| start.cells()[cell] != BLANK)
    });
    let moved = Direction::ALL.into_iter().filter_map(|way| {
        let mut board = start.clone();
        board.move_blank(way).map(|_| board)
    });
    let boards = circles.map(|cells| swapped(start, &cells)).chain(moved);
    boards
        .map(|board| Puzzle::new(board, puzzle.goal().clone(), puzzle.costs().clone()))
        .collect()
}

/// Walks of up to `most_moves` from `goal`, on which a few tiles cost `dear`. The same arguments give the same.
pub fn scrambled(goal: &Board, most_moves: usize, dear: u32, count: u64) -> Vec<Puzzle> {
    let scramble = |seed: u64| {
        let mut draws = (0_u64..).map(|draw| xxh3_64_with_seed(&draw.to_le_bytes(), seed) as usize);
        let mut below = |bound: usize| draws.next().unwrap_or(0) % bound;
        let (mut board, mut back, mut left) = (goal.clone(), None, 1 + below(most_moves.max(1)));
        while left > 0 {
            let way = Direction::ALL[below(4)];
            if back != Some(way) && board.move_blank(way).is_some() {
                (back, left) = (Some(way.opposite()), left - 1);
            }
        }
        let prices: Vec<u32> = board
            .tiles()
            .map(|_| if below(4) == 0 { dear } else { 1 })
            .collect();
        Some(Puzzle::new(
            board,
            goal.clone(),
            Costs::by_tile_number(goal.shape(), &prices).ok()?,
        ))
    };
    (0..count).filter_map(scramble).collect()
}
