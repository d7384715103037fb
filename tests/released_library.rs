//! A program written against the library at d5922e4. It must compile and pass with every later release.
#![allow(clippy::duration_suboptimal_units)]

use std::time::Duration;

use puzzlebatch::{
    Algorithm, Board, Costs, Diagnostic, Entry, Expect, Format, Judgement, Options, Outcome, Path,
    Puzzle, ReadOptions, Replayed, Set, Solution, Tile, Verdict, judge_answer, read_set,
    replay_script, solve,
};

#[test]
fn the_released_api_works() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::parse("7418362 5", &[3, 5, 2, 3, 7, 19, 12, 4])?;
    let (start, costs): (&Board, &Costs) = (puzzle.start(), puzzle.costs());
    let (cells, prices): (&[Tile], &[u32]) = (start.cells(), costs.by_tile());
    assert_eq!(
        (start.width(), cells.len(), prices),
        (3, 9, &[2, 12, 7, 5, 4, 19, 3, 3][..])
    );
    assert_eq!(
        puzzle.with_goal("snail")?.goal().to_string(),
        "1 2 3/8 _ 4/7 6 5"
    );

    let mut options = Options::default();
    options.algorithm = Algorithm::Dijkstra;
    options.time_limit = Duration::from_secs(60);
    options.memory_limit = Some(1 << 30);
    options.jobs = Some(1);
    options.use_cache = false;
    let solution = solve(&puzzle, &options);
    let path: &Path = solution.path().ok_or("no path")?;
    let cost: u64 = path.cost();
    assert_eq!((cost, path.tiles().len()), (130, 19));
    let judgement: Judgement = judge_answer(&puzzle, &solution, &path.answer_line())?;
    assert_eq!(judgement.verdict, Verdict::Correct);
    assert_eq!(
        judge_answer(&puzzle, &solution, "$127")?.verdict,
        Verdict::WrongCost
    );

    let replayed: Replayed = replay_script(
        &Puzzle::parse("1 2/_ 3", &[1, 1, 9])?,
        &["down", "right", "up"],
    );
    let won = match replayed.outcome {
        Outcome::Won => true,
        Outcome::Exited | Outcome::Unfinished => false,
    };
    assert_eq!(
        (won, replayed.cost, replayed.ignored, replayed.steps.len()),
        (true, 9, 1, 2)
    );

    let error: Diagnostic = Puzzle::parse("1 1/2 _", &[])
        .err()
        .ok_or("a tile twice was accepted")?;
    assert!(!error.cause().is_empty() && !error.render().is_empty());

    let reading = ReadOptions {
        goal: None,
        tile_costs: None,
        format: Some(Format::Csv),
        sheet: None,
    };
    let set: Set = read_set("tests/data/released/d5922e4/set.csv", &reading)?;
    assert_eq!(set.entries.len(), 18);
    for Entry {
        puzzle,
        expect,
        points,
        ..
    } in &set.entries[..12]
    {
        let puzzle = puzzle
            .as_ref()
            .map_err(|invalid| invalid.diagnostic.render())?;
        let found = solve(puzzle, &options);
        match expect.as_ref().ok_or("no expect")? {
            Expect::Cost(least) => assert_eq!(found.path().map(Path::cost), Some(*least)),
            Expect::Unsolvable => assert!(found == Solution::Unsolvable && !puzzle.is_solvable()),
        }
        assert!((*points - 1.0_f64).abs() < f64::EPSILON);
    }
    Ok(())
}
