//! The library as a solver's author embeds it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use puzzlebatch::{
    Algorithm, Options, Puzzle, ReadOptions, Solution, Solver, read_set, replay_script, solve,
};

fn options() -> Options {
    let mut options = Options::default();
    (options.use_cache, options.jobs) = (false, Some(1));
    options
}

#[test]
fn typed_constructors_make_the_puzzle_that_text_does() {
    let typed = Puzzle::from_cells(&[3, 1, 5, 2, 0, 4], 3)
        .and_then(|puzzle| puzzle.with_goal_cells(&[0, 1, 2, 3, 4, 5]))
        .and_then(|puzzle| puzzle.with_whole_prices(&[10, 20, 30, 40, 50]));
    let parsed = Puzzle::parse("3 1 5/2 _ 4", &[30, 10, 50, 20, 40]).unwrap();
    assert_eq!(typed.unwrap(), parsed.with_goal("blank-first").unwrap());
}

#[test]
fn typed_constructors_say_what_is_wrong() {
    let puzzle = Puzzle::from_cells(&[1, 2, 3, 0], 2).unwrap();
    for (made, cause) in [
        (Puzzle::from_cells(&[1, 2, 3, 0], 0), "at least 2 columns"),
        (Puzzle::from_cells(&[], 2), "at least 2 columns"),
        (Puzzle::from_cells(&[1, 2, 3, 4, 0], 3), "this one has 5"),
        (Puzzle::from_cells(&[1, 1, 3, 0], 2), "more than once"),
        (puzzle.with_goal_cells(&[1, 2, 3, 4]), "no blank"),
        (puzzle.with_whole_prices(&[1, 2]), "needs 3"),
        (
            puzzle.with_whole_prices(&[1, 2, 1_000_001]),
            "above the limit",
        ),
        (Puzzle::parse("1 2/3 _", &[4]), "needs 3"),
    ] {
        let error = made.unwrap_err();
        assert!(error.cause().contains(cause), "{}", error.cause());
    }
}

#[test]
fn a_solver_keeps_its_pattern_databases_and_finds_the_same_path() {
    let puzzle = Puzzle::parse("14 1 9 6/4 8 12 5/7 2 3 _/10 11 13 15", &[]).unwrap();
    let puzzle = puzzle.with_goal("blank-first").unwrap();
    let mut solver = Solver::new(&options());
    let [first, second] = [(); 2].map(|()| solver.solve(&puzzle).unwrap());
    assert!(second.stats.generated < first.stats.generated / 2);
    assert_eq!(first.solution.path().unwrap().cost(), 45);
    assert_eq!(first.solution, second.solution);
    assert_eq!(solve(&puzzle, &options()), first.solution);
}

#[test]
fn another_thread_cancels_a_search_and_the_solver_goes_on() {
    let cells: Vec<u16> = (0..36).rev().collect();
    let hard = Puzzle::from_cells(&cells, 6).unwrap();
    let hard = if hard.is_solvable() {
        hard
    } else {
        hard.with_goal("blank-first").unwrap()
    };
    assert!(hard.is_solvable());
    let mut solver = Solver::new(&options());
    let flag = solver.cancel_flag();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(50));
            flag.store(true, Relaxed);
        });
        assert!(solver.solve(&hard).is_none());
    });
    flag.store(false, Relaxed);
    let easy = solver.solve(&Puzzle::parse("1 2/_ 3", &[]).unwrap());
    assert!(matches!(easy.unwrap().solution, Solution::Optimal(_)));
}

#[test]
fn costs_and_bounds_of_decimal_prices_are_the_amounts_themselves() {
    let reading = ReadOptions {
        tile_costs: Some("sqrt".to_owned()),
        ..ReadOptions::default()
    };
    let file = tempfile::NamedTempFile::with_suffix(".txt").unwrap();
    std::fs::write(
        &file,
        "1 2 3/_ 5 6/4 7 8\n15 13 8 4/11 3 9 6/2 10 5 1/_ 12 7 14\n",
    )
    .unwrap();
    let entries = read_set(&file, &reading).unwrap().entries;
    let [easy, hard] = [0, 1].map(|index| entries[index].puzzle.clone().unwrap());

    let cost = solve(&easy, &options()).path().unwrap().cost();
    assert_eq!(cost.to_string(), "7.4742");
    assert!(cost > 7 && cost < 8 && cost != 74742);
    assert_eq!(replay_script(&easy, &["down", "right", "right"]).cost, cost);

    let mut limited = options();
    limited.node_limit = Some(100);
    let Solution::Bounded {
        path, lower_bound, ..
    } = solve(&hard, &limited)
    else {
        panic!("100 nodes prove nothing");
    };
    // The tiles are over 30 moves from home, and each move costs from 1 to 4.
    assert!(lower_bound > 30 && lower_bound < path.cost());
    assert!(path.cost() < 4 * path.tiles().len() as u64);
}

#[test]
#[should_panic(expected = "another puzzle's")]
fn the_directions_of_another_puzzles_path_are_refused() {
    let solution = solve(&Puzzle::parse("_ 2/1 3", &[]).unwrap(), &options());
    Puzzle::parse("1 2/_ 3", &[])
        .unwrap()
        .directions(solution.path().unwrap());
}

#[test]
fn the_options_choose_the_search_and_the_stats_name_it() {
    let puzzle = Puzzle::parse("7418362_5", &[]).unwrap();
    let mut options = options();
    options.algorithm = Algorithm::AStar;
    let stats = Solver::new(&options).solve(&puzzle).unwrap().stats;
    assert_eq!(stats.algorithm, "astar");
    assert!(stats.generated > stats.expanded && stats.table_time <= stats.time);
}
