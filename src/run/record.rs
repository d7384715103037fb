//! A solution as one line of text, for journals and shards, and the way back through the rules.

use formats::push_numbers;
use tiles::{Limit, Path, Puzzle, Solution, Tile};
use xxhash_rust::xxh3::xxh3_128;

pub const LIMITS: [(Limit, &str); 5] = [
    (Limit::Time, "time"),
    (Limit::Memory, "memory"),
    (Limit::Nodes, "nodes"),
    (Limit::Within, "within"),
    (Limit::Interrupted, "interrupted"),
];

/// The same for equal puzzles on every machine, and in practice different for all others.
pub fn fingerprint(puzzle: &Puzzle) -> u128 {
    let mut bytes = Vec::with_capacity(1 + 8 * puzzle.shape().cells());
    bytes.push(puzzle.shape().width() as u8);
    for board in [puzzle.start(), puzzle.goal()] {
        bytes.extend(board.cells().iter().flat_map(|tile| tile.to_le_bytes()));
    }
    let prices = puzzle.costs().by_tile();
    bytes.extend(prices.iter().flat_map(|price| price.to_le_bytes()));
    bytes.extend(Some(puzzle.costs().decimals() as u8).filter(|&decimals| decimals > 0));
    xxh3_128(&bytes)
}

/// `unsolvable:`, `optimal:` and the tiles moved, or a limit, a lower bound and the tiles, as
/// in `time 120:5 6 3`.
pub fn encode(solution: &Solution) -> String {
    let mut text = String::new();
    match solution {
        Solution::Unsolvable => text.push_str("unsolvable"),
        Solution::Optimal(_) => text.push_str("optimal"),
        Solution::Bounded { limit, .. } => {
            let name = LIMITS.iter().find(|(other, _)| other == limit);
            text.extend(name.map(|(_, name)| format!("{name} ")));
            push_numbers(&mut text, solution.least_units().as_slice());
        }
    }
    text.push(':');
    if let Some(path) = solution.path() {
        push_numbers(&mut text, path.tiles());
    }
    text
}

/// The solution that [`encode`] wrote, if the rules bear it out for this puzzle.
pub fn decode(text: &str, puzzle: &Puzzle) -> Option<Solution> {
    let (kind, tiles) = text.split_once(':')?;
    let tiles = tiles.split_ascii_whitespace().map(str::parse::<Tile>);
    let path = puzzle.path(tiles.collect::<Result<_, _>>().ok()?);
    match kind.split_once(' ') {
        None if kind == "unsolvable" => (!puzzle.is_solvable()).then_some(Solution::Unsolvable),
        None if kind == "optimal" => path.map(Solution::Optimal),
        None => None,
        Some((limit, bound)) => {
            let &(limit, _) = LIMITS.iter().find(|&&(_, name)| name == limit)?;
            let lower_bound = bound.parse().ok()?;
            let path = path.filter(|path| lower_bound <= path.units())?;
            Some(Solution::bounded(path, lower_bound, limit))
        }
    }
}

/// All that two results for one puzzle prove together.
pub fn combine(earlier: Solution, later: Solution) -> Solution {
    // Such a row is the same on every run, and where a run was stopped must not change it.
    let repeats = matches!(later.limit(), Some(Limit::Nodes | Limit::Within));
    match (earlier, later) {
        (earlier, later) if repeats && earlier.limit() == Some(Limit::Interrupted) => later,
        // A search that was stopped before it got further leaves the row as it was.
        (earlier, later)
            if later.limit() == Some(Limit::Interrupted) && !adds_to(&earlier, &later) =>
        {
            earlier
        }
        (
            Solution::Bounded {
                path: old,
                lower_bound: old_bound,
                ..
            },
            Solution::Bounded {
                path: new,
                lower_bound: new_bound,
                limit,
            },
        ) => Solution::Bounded {
            path: if old.units() < new.units() { old } else { new },
            lower_bound: old_bound.max(new_bound),
            limit,
        },
        (proved, Solution::Bounded { .. }) | (_, proved) => proved,
    }
}

fn adds_to(earlier: &Solution, later: &Solution) -> bool {
    let cost = |solution: &Solution| solution.path().map(Path::units);
    cost(later) < cost(earlier) || later.least_units() > earlier.least_units()
}

#[cfg(test)]
mod tests {
    use tiles::{Board, Costs, NamedGoal, Shape};

    use super::*;

    fn puzzle(cells: [Tile; 4], prices: [u32; 3]) -> Puzzle {
        let shape = Shape::new(2, 2).unwrap();
        Puzzle::new(
            Board::new(shape, cells.into()).unwrap(),
            NamedGoal::BlankLast.board(shape),
            Costs::by_tile_number(shape, &prices).unwrap(),
        )
    }

    #[test]
    fn every_kind_of_solution_comes_back_as_it_was_written() {
        for (cells, text) in [
            ([1, 2, 0, 3], "optimal:3"),
            ([1, 2, 3, 0], "optimal:"),
            ([2, 1, 3, 0], "unsolvable:"),
            ([1, 2, 0, 3], "time 4:3 3 3"),
            ([1, 2, 0, 3], "memory 0:1 1 3"),
            ([1, 2, 0, 3], "within 4:1 1 3"),
            ([1, 2, 0, 3], "interrupted 4:1 1 3"),
        ] {
            let solution = decode(text, &puzzle(cells, [1, 2, 4])).unwrap();
            assert_eq!(encode(&solution), text);
        }
    }

    #[test]
    fn a_claim_that_the_rules_contradict_is_not_believed() {
        let puzzle = puzzle([1, 2, 0, 3], [1, 2, 4]);
        for text in [
            "optimal:2",
            "optimal:1",
            "optimal:",
            "optimal:3 99",
            "optimal:0",
            "unsolvable:",
            "time 5:3",
            "time:3",
            "",
        ] {
            assert_eq!(decode(text, &puzzle), None, "{text}");
        }
    }

    #[test]
    fn two_attempts_keep_the_cheaper_path_and_the_higher_bound() {
        let read = |text| decode(text, &puzzle([1, 2, 0, 3], [1, 2, 4])).unwrap();
        for (earlier, later, both) in [
            ("time 1:1 1 3", "memory 3:3 3 3", "memory 3:1 1 3"),
            ("time 1:1 1 3", "optimal:3", "optimal:3"),
            ("optimal:3", "time 1:1 1 3", "optimal:3"),
            ("interrupted 4:1 1 3", "nodes 2:3 3 3", "nodes 2:3 3 3"),
            ("time 4:1 1 3", "interrupted 2:3 3 3", "time 4:1 1 3"),
            ("time 1:1 1 3", "interrupted 2:3 3 3", "interrupted 2:1 1 3"),
        ] {
            assert_eq!(encode(&combine(read(earlier), read(later))), both);
        }
    }

    #[test]
    fn a_change_of_price_changes_the_fingerprint() {
        let of = |prices| fingerprint(&puzzle([1, 2, 0, 3], prices));
        assert_eq!(of([1, 2, 4]), of([1, 2, 4]));
        assert_ne!(of([1, 2, 4]), of([1, 4, 2]));
    }
}
