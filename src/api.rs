//! The library's four functions: one puzzle at a time, with none of the commands' options.

use std::sync::OnceLock;

use crate::files::Diagnostic;
use crate::game::{self, Replayed};
use crate::judge::{self, CheaperThanLeast, Judgement, Question, Rules};
use crate::notation;
use crate::notation::answer::Answer;
use crate::puzzle::Puzzle;
use crate::sets;
use crate::sets::{ReadOptions, Set};
use crate::solve::{Options, Solution};

impl Puzzle {
    /// A puzzle with the blank-last goal, from a board in any notation that a set accepts. The
    /// `costs` follow the order in which the tiles appear in it; with none, every move costs 1.
    ///
    /// ```
    /// let puzzle = puzzlebatch::Puzzle::parse("3 1/2 _", &[7, 14, 17])?;
    /// assert_eq!(puzzle.costs().by_tile(), [14, 17, 7]);
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no board, or the costs do not fit it.
    pub fn parse(start: &str, costs: &[u32]) -> Result<Self, Diagnostic> {
        let board = notation::parse_board(start, None)?;
        let words: Vec<_> = [board.to_string()]
            .into_iter()
            .chain(costs.iter().map(u32::to_string))
            .collect();
        notation::parse_command_line(&words, None, None, None)
    }

    /// The same puzzle with another goal: `blank-last`, `blank-first`, `snail` or a board.
    ///
    /// # Errors
    /// If the text is neither a goal's name nor a board of the same shape.
    pub fn with_goal(&self, goal: &str) -> Result<Self, Diagnostic> {
        Ok(Self::new(
            self.start().clone(),
            notation::parse_goal(goal, self.shape())?,
            self.costs().clone(),
        ))
    }
}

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
    crate::solve::solve_all(&[puzzle], &[0], options, &(), &|_, solution, _| {
        _ = solved.set(solution);
    });
    solved.into_inner().expect("nothing interrupts the search")
}

/// Plays the game's commands from the puzzle's start, until the game is over or they run out.
///
/// ```
/// use puzzlebatch::{Outcome, Puzzle, replay_script};
///
/// let replayed = replay_script(&Puzzle::parse("1 2/_ 3", &[1, 1, 9])?, &["down", "right"]);
/// assert_eq!((replayed.outcome, replayed.cost), (Outcome::Won, 9));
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
