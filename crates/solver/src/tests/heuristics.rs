//! Each search with each kind of database. Small boards can be checked in full, but are solved before a
//! search gets any database, so these tests hand it the databases themselves.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tiles::{Board, NamedGoal, Puzzle, Tile};

use super::reference::{Dice, Distances, Prices, distances, least};
use crate::best_first::{Method, Portfolio};
use crate::depth_first::{self, Pruning, Setup};
use crate::heuristic::{Group, Heuristic};
use crate::pdb::{Candidate, Pattern, Spec, Store, groups_with_walls};
use crate::problem::{Problem, Progress, blank_of};
use crate::resources::{Clock, Cores, Memory};
use crate::space::{Cells, Nibbles, Quintets};
use crate::stages::Shared;

/// Databases for the tiles in reading order, `size` at a time.
fn groups(
    problem: &Problem,
    target: &[Tile],
    size: usize,
    as_bits: bool,
    memory: &Arc<Memory>,
) -> Vec<Group> {
    let (store, prices) = (Store::new(memory, None), problem.prices_by_cell(target));
    let cells: Vec<_> = (0..target.len())
        .filter(|&cell| target[cell] != 0)
        .collect();
    let group = |homes: &[usize]| {
        let prices: Vec<_> = homes.iter().map(|&home| prices[home]).collect();
        let mut pattern = Pattern::new(problem.shape, homes.to_vec(), blank_of(target), &prices);
        if as_bits {
            pattern.keep_only_bits();
        }
        Group::new(
            store.build(&pattern, &Clock::unlimited(&())).unwrap(),
            &prices,
        )
    };
    cells.chunks(size).map(group).collect()
}

fn best_first<C: Cells>(
    problem: &Problem,
    heuristics: [&[Heuristic]; 2],
    methods: &[Method],
    trial: u64,
    shared: &Shared,
) -> Progress {
    let (clock, mut progress) = (&Clock::unlimited(&()), Progress::default());
    let portfolio = Portfolio {
        problem,
        heuristics,
        shared,
        split_from: shared.split_after,
        clock,
    };
    portfolio
        .run::<C>(methods, trial, u64::MAX, &mut progress)
        .1
        .unwrap();
    progress
}

/// A puzzle of each kind of price, with a size of group and every board's distance from the goal.
fn cases(seed: u64) -> impl Iterator<Item = (Puzzle, usize, Distances)> {
    let mut dice = Dice::new(seed);
    let settings = Prices::ALL
        .into_iter()
        .flat_map(|kind| [((4, 2), kind, 3), ((2, 4), kind, 5), ((4, 2), kind, 6)]);
    settings
        .chain([((3, 3), Prices::Equal, 4), ((3, 3), Prices::Even, 7)])
        .map(move |(shape, kind, size)| {
            let puzzle = dice.puzzle(shape, kind, 0);
            let distances = distances(puzzle.goal(), &Problem::new(&puzzle).prices[1..]);
            (puzzle, size, distances)
        })
}

/// No estimate is too high, and none falls by more than a move costs.
fn assert_consistent(problem: &Problem, databases: &[Group], distances: &Distances) {
    let heuristic = Heuristic::new(problem.shape, &problem.goal, &problem.prices, databases);
    let estimates: FxHashMap<_, _> = distances
        .keys()
        .map(|board| (board, heuristic.evaluate(board).0))
        .collect();
    for (&board, &estimate) in &estimates {
        assert!(
            u64::from(estimate) <= distances[board].0,
            "{board:?} of {:?}",
            problem.prices
        );
        for from in problem.shape.neighbours(blank_of(board)) {
            let mut next = board.clone();
            next.swap(from, blank_of(board));
            assert!(estimate <= estimates[&next] + problem.prices[usize::from(board[from])]);
        }
    }
}

#[test]
fn heuristics_are_consistent_and_every_search_finds_the_least_cost_with_every_database() {
    let memory = Memory::new(1 << 30);
    let clock = Clock::unlimited(&());
    let cores = Cores::new(2);
    let mut dice = Dice::new(2);
    for (puzzle, size, distances) in cases(3) {
        let mut problem = Problem::new(&puzzle);
        let (shape, range) = (problem.shape, problem.price_range());
        let forward = groups(&problem, &problem.goal, size, false, &memory);
        let second = groups(
            &problem,
            &problem.goal,
            if size == 4 { 3 } else { 4 },
            false,
            &memory,
        );
        assert_consistent(&problem, &forward, &distances);
        let bits = (range == (1, 1)).then(|| groups(&problem, &problem.goal, size, true, &memory));
        let (shallow, deep) = (Pruning::new(shape, range), Pruning::new(shape, range));
        let nodes = if range.0 > 0 { u64::MAX } else { 0 };
        deep.after_iteration(nodes, &memory, true, &clock).unwrap();
        let mut shared = Shared::new(1 << 30, 1, None);
        for moves in 10..90 {
            problem.start = dice.walk(puzzle.goal(), moves).cells().to_vec();
            if problem.start == problem.goal {
                continue;
            }
            let backward =
                [3, 4].map(|size| groups(&problem, &problem.start, size, false, &memory));
            let toward =
                |target, databases| Heuristic::new(shape, target, &problem.prices, databases);
            let to_goal = [&forward, &second].map(|groups| toward(&problem.goal, groups));
            let to_start = backward
                .each_ref()
                .map(|groups| toward(&problem.start, groups));
            let [both_ways, from_start, from_goal] = Method::ALL.map(|method| [method]);
            for (count, methods, trial) in [
                (1, &Method::ALL[..], 0),
                (1, &both_ways, 0),
                (1, &from_start, 0),
                (2, &Method::ALL, 3),
                (2, &from_start, 0),
                (2, &from_goal, 0),
            ] {
                let heuristics = [&to_goal[..count], &to_start[..count]];
                shared.split_after = [u64::MAX, moves as u64 / 4][moves % 2];
                let progress = best_first::<Nibbles>(&problem, heuristics, methods, trial, &shared);
                assert_eq!(
                    u64::from(progress.cost),
                    distances[&problem.start].0,
                    "{puzzle:?}"
                );
                let start = Board::new(shape, problem.start.clone()).unwrap();
                let asked = Puzzle::new(start, puzzle.goal().clone(), puzzle.costs().clone());
                let path = asked.path_of_moves(&progress.path.unwrap()).unwrap();
                assert_eq!(path.units(), u64::from(progress.cost * problem.factor));
            }
            if moves % 4 > 0 {
                continue;
            }
            let deepen = |databases, pruning| {
                let (heuristics, mut progress) =
                    (&[toward(&problem.goal, databases)], Progress::default());
                let setup = Setup {
                    makes_do: true,
                    problem: &problem,
                    heuristics,
                    pruning,
                    budget: u64::MAX,
                    memory: &memory,
                    cores: &cores,
                    clock: &clock,
                };
                depth_first::search::<Nibbles>(&setup, &mut progress).unwrap();
                // The packing for larger boards finds its values by way of the memo.
                let mut remembering = Progress::default();
                depth_first::search::<Quintets>(&setup, &mut remembering).unwrap();
                assert_eq!(remembering.cost, progress.cost, "{puzzle:?}");
                assert!(pruning.is_none() || remembering.path == progress.path);
                assert_eq!(
                    u64::from(progress.cost),
                    distances[&problem.start].0,
                    "{puzzle:?}"
                );
                progress.path
            };
            deepen(&forward, None);
            if range.0 > 0 && range.1 <= 2 * range.0 {
                let plain = deepen(&[], Some(&shallow));
                assert_eq!(
                    deepen(bits.as_ref().unwrap_or(&forward), Some(&deep)),
                    plain,
                    "tables and pruning keep the path"
                );
            }
        }
    }
}

#[test]
fn steep_prices_leave_every_estimate_consistent() {
    let (memory, mut dice) = (Memory::new(1 << 30), Dice::new(13));
    let kinds = [
        Prices::OneDear,
        Prices::ThreeTiers,
        Prices::Skewed,
        Prices::FewDear,
    ];
    for (round, kind) in kinds.into_iter().cycle().take(120).enumerate() {
        let shape = [(3, 2), (2, 3)][round / 4 % 2];
        let puzzle = dice.puzzle(if round < 8 { (4, 2) } else { shape }, kind, 0);
        let problem = Problem::new(&puzzle);
        let databases = groups(&problem, &problem.goal, 3 + dice.below(2), false, &memory);
        assert_consistent(
            &problem,
            &databases,
            &distances(puzzle.goal(), &problem.prices[1..]),
        );
    }
}

#[test]
fn further_partitions_and_their_mirror_images_save_nodes_and_keep_the_path() {
    let (memory, mut dice) = (Memory::new(1 << 30), Dice::new(4));
    let mut problem = Problem::new(&dice.puzzle((5, 5), Prices::Equal, 0));
    let shape = problem.shape;
    let goal = NamedGoal::BlankFirst.board(shape);
    problem.goal = goal.cells().to_vec();
    let mut partitions = [4, 3].map(|size| groups(&problem, &problem.goal, size, true, &memory));
    for groups in &mut partitions {
        groups.truncate(Quintets::GROUPS);
    }
    let mut generated = [0; 3];
    for moves in 30..50 {
        problem.start = dice.walk(&goal, moves).cells().to_vec();
        let (target, prices) = (&problem.goal, &problem.prices);
        let mirrors: [fn(usize) -> usize; 2] = [|cell| cell, |cell| cell % 5 * 5 + cell / 5];
        let views: Vec<_> = partitions
            .iter()
            .flat_map(|groups| {
                mirrors.map(|mirror| Heuristic::mirrored(shape, target, prices, groups, mirror))
            })
            .collect();
        let manhattan = [Heuristic::new(shape, target, prices, &[])];
        let [plain, one, both] = [&manhattan[..], &views[..2], &views].map(|heuristics| {
            let mut progress = Progress::default();
            let setup = Setup {
                makes_do: true,
                problem: &problem,
                heuristics,
                pruning: Some(&Pruning::new(shape, (1, 1))),
                budget: u64::MAX,
                memory: &memory,
                cores: &Cores::new(1),
                clock: &Clock::unlimited(&()),
            };
            depth_first::search::<Quintets>(&setup, &mut progress).unwrap();
            progress
        });
        assert!(plain.path.is_some() && one.path == plain.path && both.path == plain.path);
        for (sum, progress) in generated.iter_mut().zip([plain, one, both]) {
            *sum += progress.generated;
        }
    }
    assert!(
        generated[0] > generated[1] && generated[1] > generated[2],
        "{generated:?}"
    );
}

#[test]
fn groups_with_walls_are_consistent_and_every_search_finds_the_least_cost_with_them() {
    let (mut dice, mut shared) = (Dice::new(41), Shared::new(1 << 30, 1, None));
    let kinds = [
        Prices::FewDear,
        Prices::Skewed,
        Prices::ThreeTiers,
        Prices::OneDear,
        Prices::SomeFree,
    ];
    for (number, kind) in kinds.into_iter().cycle().take(20).enumerate() {
        let puzzle = dice.puzzle([(4, 2), (2, 4), (4, 2), (3, 3)][number % 4], kind, 0);
        let mut problem = Problem::new(&puzzle);
        let distances = distances(puzzle.goal(), &problem.prices[1..]);
        let walled = |problem: &Problem, target: &[Tile]| -> Vec<Group> {
            let tile = |(home, price)| Candidate {
                home,
                origin: None,
                price,
            };
            let mut tiles: Vec<_> = (0..)
                .zip(problem.prices_by_cell(target))
                .map(tile)
                .collect();
            tiles.remove(blank_of(target));
            let (store, walls) = (Store::new(&Memory::new(1 << 28), None), 1 + number % 4 / 3);
            let groups = groups_with_walls(
                problem.shape,
                blank_of(target),
                tiles,
                walls,
                (4 + walls, 3),
            );
            let build = |Spec { pattern, prices }: &Spec| {
                Group::new(
                    store.build(pattern, &Clock::unlimited(&())).unwrap(),
                    prices,
                )
            };
            groups.iter().map(build).collect()
        };
        let forward = [
            walled(&problem, &problem.goal),
            groups(&problem, &problem.goal, 3, false, &shared.memory),
        ];
        assert_consistent(&problem, &forward[0], &distances);
        for moves in 21..71 {
            problem.start = dice.walk(puzzle.goal(), moves).cells().to_vec();
            let backward = walled(&problem, &problem.start);
            let toward =
                |target, groups| Heuristic::new(problem.shape, target, &problem.prices, groups);
            let mut to_goal = forward
                .each_ref()
                .map(|groups| toward(&problem.goal, groups));
            to_goal.rotate_left(moves % 2);
            let to_start = [toward(&problem.start, &backward)];
            shared.split_after = if moves % 5 == 0 { 0 } else { u64::MAX };
            for method in Method::ALL {
                let progress =
                    best_first::<Nibbles>(&problem, [&to_goal, &to_start], &[method], 0, &shared);
                assert_eq!(
                    u64::from(progress.cost),
                    distances[&problem.start].0,
                    "{puzzle:?}"
                );
            }
        }
    }
}

/// Small enough for Miri, which sees a byte that one search has left uninitialised for the next.
#[test]
fn reused_pages_serve_one_search_after_another() {
    let shared = Shared::new(2 << 20, 1, None);
    let puzzle = Dice::new(5).puzzle((2, 2), Prices::Even, 5);
    let problem = Problem::new(&puzzle);
    let [to_goal, to_start] = [&problem.goal, &problem.start]
        .map(|end| [Heuristic::new(problem.shape, end, &problem.prices, &[])]);
    let (heuristics, methods) = ([&to_goal[..], &to_start], [Method::Bidirectional]);
    let first = best_first::<Quintets>(&problem, heuristics, &methods, 0, &shared);
    let second = best_first::<Nibbles>(&problem, heuristics, &methods, 0, &shared);
    assert_eq!(
        [first.cost, second.cost].map(|cost| u64::from(cost * problem.factor)),
        [least(&puzzle).0; 2]
    );
}
