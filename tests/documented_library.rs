//! A program written from docs/library.md of eab8185. It must compile and pass with every later release,
//! unless CHANGELOG.md gives the upgrade step.

use puzzlebatch::{
    Options, Outcome, Puzzle, ReadOptions, Solver, Verdict, judge_answer, read_set, replay_script,
    solve,
};

#[test]
fn a_program_that_follows_the_released_docs_works() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::from_cells(&[7, 4, 1, 8, 3, 6, 2, 0, 5], 3)?
        .with_whole_prices(&[2, 12, 7, 5, 4, 19, 3, 3])?;
    let mut options = Options::default();
    options.jobs = Some(1);
    options.use_cache = false;
    options.memory_limit = Some(1 << 30);
    let mut solver = Solver::new(&options);
    let found = solver.solve(&puzzle).unwrap();
    assert_eq!(found.solution.path().unwrap().cost(), 130);
    let _ = solver.cancel_flag();

    let parsed = Puzzle::parse("7418362 5", &[3, 5, 2, 3, 7, 19, 12, 4])?;
    let solution = solve(&parsed, &options);
    assert_eq!(
        judge_answer(&parsed, &solution, "5635287413528741256 = $130")?.verdict,
        Verdict::Correct
    );
    assert!(parsed.with_goal("snail").is_ok());
    assert_eq!(
        replay_script(&Puzzle::parse("1 2/_ 3", &[1, 1, 9])?, &["down", "right"]).outcome,
        Outcome::Won
    );

    let set = read_set(
        "tests/data/released/eab8185/set.csv",
        &ReadOptions::default(),
    )?;
    assert_eq!(set.entries.len(), 18);
    Ok(())
}
