//! The library: puzzles in, solutions and verdicts out, with none of the commands' options.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use formats::sets::{self, ReadOptions, Set};
use grading::answer::Answer;
use grading::judge::{self, CheaperThanLeast, Judgement, Question, Rules};
use solver::{self, Options, Stats, Watcher};
use tiles::game::{self, Replayed};
use tiles::{Diagnostic, Direction, Puzzle, Solution};

/// Reads a set from a file in any accepted form, from a folder of files, or from standard input for `-`.
///
/// ```
/// use puzzlebatch::{ReadOptions, read_set};
///
/// let set = read_set("puzzles/set1.toml", &ReadOptions::default())?;
/// assert!(set.entries.iter().all(|entry| entry.puzzle.is_ok()));
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
///
/// # Errors
/// If the set as a whole cannot be read, or is empty. A bad entry is no error: it is an entry whose
/// `puzzle` says what is wrong.
pub fn read_set(
    path: impl AsRef<std::path::Path>,
    options: &ReadOptions,
) -> Result<Set, Diagnostic> {
    sets::read_set(path.as_ref(), options)
}

/// Finds the cheapest path, or as good a one as the limits allow.
///
/// ```
/// use puzzlebatch::{Options, Puzzle, Solution, solve};
///
/// let mut options = Options::default();
/// options.time_limit = std::time::Duration::from_secs(10);
/// assert_eq!(solve(&Puzzle::parse("21345678_", &[])?, &options), Solution::Unsolvable);
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
#[expect(
    clippy::missing_panics_doc,
    reason = "only an interruption leaves a puzzle unsolved"
)]
pub fn solve(puzzle: &Puzzle, options: &Options) -> Solution {
    let solved = OnceLock::new();
    solver::solve_all(&[puzzle], &[0], options, &(), &|_, solution, _| {
        _ = solved.set(solution);
    });
    solved.into_inner().expect("nothing interrupts the search")
}

/// Solves one puzzle after another, and keeps the pattern databases that they can share.
///
/// ```
/// use puzzlebatch::{Options, Puzzle, Solver};
///
/// let mut solver = Solver::new(&Options::default());
/// for (cells, cost) in [([1, 2, 0, 3], 1), ([0, 2, 1, 3], 2)] {
///     let solved = solver.solve(&Puzzle::from_cells(&cells, 2)?).unwrap();
///     assert_eq!(solved.solution.path().unwrap().cost(), cost);
/// }
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
pub struct Solver {
    solver: solver::Solver,
    cancelled: Cancelled,
}

/// A solution, and what its search took.
///
/// ```
/// use puzzlebatch::{Options, Puzzle, Solved, Solver};
///
/// let puzzle = Puzzle::from_cells(&[0, 2, 1, 3], 2)?;
/// let Solved { solution, stats, .. } = Solver::new(&Options::default()).solve(&puzzle).unwrap();
/// assert!(solution.path().is_some() && stats.expanded > 0);
/// assert_eq!(stats.algorithm, "dijkstra");
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// What is known about the puzzle.
    pub solution: Solution,
    /// What the search took.
    pub stats: Stats,
}

#[derive(Default)]
struct Cancelled {
    flag: Arc<AtomicBool>,
    keeps_best: bool,
}

impl Watcher for Cancelled {
    fn is_interrupted(&self) -> bool {
        self.flag.load(Relaxed)
    }

    fn wants_unfinished(&self) -> bool {
        self.keeps_best
    }
}

impl Solver {
    /// A solver with no pattern databases yet. [`Solver`] has an example.
    pub fn new(options: &Options) -> Self {
        Self {
            solver: solver::Solver::reusable(options),
            cancelled: Cancelled::default(),
        }
    }

    /// Solves one puzzle, or gives `None` if it is [cancelled](Self::cancel_flag). [`Solver`] has an example.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Option<Solved> {
        self.solve_all([puzzle]).pop().flatten()
    }

    /// Solves many puzzles, side by side on [`Options::jobs`] threads. The results are in the puzzles'
    /// order, with `None` for those that were [cancelled](Self::cancel_flag).
    ///
    /// ```
    /// use puzzlebatch::{Options, Puzzle, Solver};
    ///
    /// let puzzles = [Puzzle::parse("1 2/_ 3", &[])?, Puzzle::parse("2 1/_ 3", &[])?];
    /// let solved = Solver::new(&Options::default()).solve_all(&puzzles);
    /// let have_paths = solved.iter().flatten().map(|solved| solved.solution.path().is_some());
    /// assert!(have_paths.eq([true, false]));
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    pub fn solve_all<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Option<Solved>> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let results = vec![OnceLock::new(); puzzles.len()];
        let done = |index: usize, solution, stats: &Stats| {
            let stats = stats.clone();
            _ = results[index].set(Solved { solution, stats });
        };
        self.solver.solve_all(&puzzles, &self.cancelled, &done);
        results.into_iter().map(OnceLock::into_inner).collect()
    }

    /// While this flag is set, from any thread, searches end at once and give no result.
    ///
    /// ```
    /// use std::sync::atomic::Ordering::Relaxed;
    /// use puzzlebatch::{Options, Puzzle, Solver};
    ///
    /// let (mut solver, puzzle) = (Solver::new(&Options::default()), Puzzle::parse("1 2/_ 3", &[])?);
    /// solver.cancel_flag().store(true, Relaxed);
    /// assert!(solver.solve(&puzzle).is_none());
    /// solver.cancel_flag().store(false, Relaxed);
    /// assert!(solver.solve(&puzzle).is_some());
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled.flag)
    }

    /// With `true`, a search that is cancelled while it is under way gives its best path so far, as
    /// [`Solution::Bounded`] with the limit [`Interrupted`](crate::Limit::Interrupted).
    pub fn keep_best_on_cancel(&mut self, keeps_best: bool) {
        self.cancelled.keeps_best = keeps_best;
    }

    /// Sets the limits for the calls that follow. The pattern databases stay, unless the memory limit, the
    /// threads or the use of the cache change.
    pub fn set_options(&mut self, options: &Options) {
        self.solver.set_options(options);
    }

    /// For each puzzle, every move of the blank that starts a cheapest path. A solved or an unsolvable board
    /// has none. It is `None` where a limit or a cancellation leaves them unknown.
    ///
    /// ```
    /// use puzzlebatch::{Direction, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::parse("_ 3/2 1", &[])?;
    /// let moves = Solver::new(&Options::default()).optimal_moves([&puzzle]);
    /// assert_eq!(moves, [Some(vec![Direction::Down, Direction::Right])]);
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    pub fn optimal_moves<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Option<Vec<Direction>>> {
        self.solver
            .optimal_moves(&Vec::from_iter(puzzles), &self.cancelled, &|| {})
    }
}

/// Plays the game's commands from the puzzle's start, until the game is over or they run out.
///
/// ```
/// use puzzlebatch::{Outcome, Puzzle, replay_script};
///
/// let replayed = replay_script(&Puzzle::parse("1 2/_ 3", &[1, 1, 9])?, &["down", "right"]);
/// assert_eq!((replayed.outcome, replayed.cost), (Outcome::Won, 9.into()));
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
pub fn replay_script(puzzle: &Puzzle, script: &[impl AsRef<str>]) -> Replayed {
    let script: Vec<_> = script
        .iter()
        .map(|command| command.as_ref().to_owned())
        .collect();
    game::replay_script(puzzle, &script)
}

/// Judges an answer in any form that `check` accepts, by replaying it. `solution` is what [`solve`]
/// gave for the same puzzle.
///
/// ```
/// use puzzlebatch::{Options, Puzzle, Verdict, judge_answer, solve};
///
/// let puzzle = Puzzle::parse("1 2/_ 3", &[1, 1, 9])?;
/// let solution = solve(&puzzle, &Options::default());
/// assert_eq!(judge_answer(&puzzle, &solution, "3 = $8")?.verdict, Verdict::WrongCost);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the answer is a legal path that is cheaper than `solution` allows.
pub fn judge_answer(
    puzzle: &Puzzle,
    solution: &Solution,
    answer: &str,
) -> Result<Judgement, CheaperThanLeast> {
    let question = Question {
        solution: Some(solution.clone()),
        ..Question::new("1".to_owned(), Ok(puzzle.clone()))
    };
    judge::judge_answer(
        &question,
        Answer {
            text: answer,
            ..Answer::default()
        },
        &Rules::default(),
    )
}
