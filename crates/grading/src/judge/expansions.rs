//! How many boards a graph search can expand, under any way of breaking ties.
//!
//! The estimates are consistent, so a search expands each board at most once. It must expand every board
//! whose rank is below the least cost, and those of some cheapest path, and it can expand no board
//! whose rank is above the least cost.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tiles::{Board, Costs, Estimate, Flood, Puzzle};

use super::{Question, Verdict};
use crate::answer::SearchKind;

/// The most boards that are counted for one entry.
pub(super) const MOST_BOARDS: u64 = 1_500_000;

/// What is wrong with a program's count, if anything is. A search may or may not count the goal.
pub fn fault(
    question: &Question,
    search: SearchKind,
    count: Option<f64>,
) -> Option<(Verdict, String)> {
    let puzzle = question.puzzle.as_ref().ok()?;
    // A program may tell by parity that a board is unsolvable, and search nothing.
    if !puzzle.is_solvable() && count.is_none_or(|count| count <= 1.0) {
        return None;
    }
    let review = |why: &str| Some((Verdict::Review, format!("the answer is right, but {why}")));
    let Some(count) = count else {
        return review("the output has no count of expanded boards in the task's form");
    };
    let Some(range) =
        question.worked_out.expansions[search as usize].get_or_init(|| range(puzzle, search))
    else {
        return review("the entry is too hard to work out how many boards the search expands");
    };
    let name = match search {
        SearchKind::Bfs => "breadth-first search",
        SearchKind::Dijkstra => "Dijkstra's algorithm",
        SearchKind::AstarMisplaced => "A* with the misplaced tiles",
        SearchKind::AstarManhattan => "A* with the Manhattan distance",
    };
    let (fewest, most) = (range.start(), range.end());
    (count + 1.0 < *fewest as f64 || count - 1.0 > *most as f64).then(|| {
        let detail = format!("the answer is right, but {name} expands {fewest} to {most} boards here, and the program counts {count}");
        (Verdict::WrongSearch, detail)
    })
}

/// The counts without the goal. `None` if there are too many boards to count.
pub fn range(puzzle: &Puzzle, search: SearchKind) -> Option<RangeInclusive<u64>> {
    let (goal, shape) = (puzzle.goal(), puzzle.shape());
    let (costs, estimate) = match search {
        SearchKind::Bfs => (&Costs::unit(shape), Estimate::Zero),
        SearchKind::Dijkstra => (puzzle.costs(), Estimate::Zero),
        SearchKind::AstarMisplaced => (puzzle.costs(), Estimate::Misplaced),
        SearchKind::AstarManhattan => (puzzle.costs(), Estimate::Manhattan),
    };
    let mut flood = Flood::new(
        &Puzzle::new(puzzle.start().clone(), goal.clone(), costs.clone()),
        estimate,
    );
    let (mut ranks, mut least, mut tied) = (Vec::new(), None, HashSet::new());
    for reached in flood.by_ref() {
        if least.is_some_and(|least| reached.rank > least) {
            break;
        } else if ranks.len() as u64 >= MOST_BOARDS {
            return None;
        } else if ranks.last() != Some(&reached.rank) {
            tied.clear();
        }
        ranks.push(reached.rank);
        least = least.or((reached.board == *goal).then_some(reached.cost));
        tied.insert(reached.board);
    }
    let below = |rank: u64| ranks.partition_point(|&other| other < rank) as u64;
    let all = ranks.len() as u64;
    Some(match least {
        None => all..=all,
        // A search that tests for the goal early may meet it from the first board of the layer before.
        Some(depth @ 1..) if search == SearchKind::Bfs => below(depth - 1) + 1..=all - 1,
        Some(least) => below(least) + fewest_tied(&flood, costs, puzzle, tied)..=all - 1,
    })
}

/// The fewest boards before the goal that any cheapest path has among those `tied` with it.
fn fewest_tied(flood: &Flood, costs: &Costs, puzzle: &Puzzle, mut tied: HashSet<Board>) -> u64 {
    let all_tied = tied.clone();
    let mut layer = Vec::from_iter(tied.take(puzzle.goal()));
    let mut steps = 0;
    while !layer.is_empty() && !layer.contains(puzzle.start()) {
        let mut next = Vec::new();
        for board in &layer {
            for (_, tile, before) in board.neighbours() {
                let cost = flood
                    .cost_of(&before)
                    .map(|cost| cost + u64::from(costs.of(tile)));
                if cost == flood.cost_of(board) && !all_tied.contains(&before) {
                    return steps;
                } else if cost == flood.cost_of(board) {
                    next.extend(tied.take(&before));
                }
            }
        }
        (layer, steps) = (next, steps + 1);
    }
    steps
}
