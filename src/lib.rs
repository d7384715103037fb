//! Optimal solutions and grading for sliding-tile puzzles in which each tile has its own price.
//!
//! The library does four things: it [reads a set](read_set), [solves a puzzle](solve),
//! [replays a script](replay_script) and [judges an answer](judge_answer). A [`Solver`] takes many
//! puzzles, keeps its pattern databases from call to call, and can be cancelled.
//!
//! ```
//! use puzzlebatch::{Options, Puzzle, Verdict, judge_answer, solve};
//!
//! let puzzle = Puzzle::parse("7418362 5", &[3, 5, 2, 3, 7, 19, 12, 4])?;
//! let solution = solve(&puzzle, &Options::default());
//! assert_eq!(solution.path().unwrap().cost(), 130);
//!
//! let judgement = judge_answer(&puzzle, &solution, "5635287413528741256 = $130")?;
//! assert_eq!(judgement.verdict, Verdict::Correct);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod api;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod diff;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod html;
#[cfg(feature = "cli")]
mod run;

pub use api::{Solved, Solver, judge_answer, read_set, replay_script, solve};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{command_line, parse_factor, parse_memory, parse_time, read_set_with_advice};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use generate::random_boards;
pub use solver::{Algorithm, Options, Stats};
pub use tiles::notation::Order as PriceOrder;
pub use tiles::{Amount, Board, Direction, ParseAmountError, PriceModel, Puzzle, Tile};
pub use tiles::{Limit, Solution};

// The types that the functions above take and give, each with an example of its use.

/// ```
/// let error = puzzlebatch::Puzzle::parse("1 1/2 _", &[]).unwrap_err();
/// assert!(error.line().is_none() && error.render().contains(error.cause()));
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
pub use tiles::Diagnostic;

/// ```
/// use puzzlebatch::{Outcome, Puzzle, Step, replay_script};
///
/// let puzzle = Puzzle::parse("1 2/_ 3", &[1, 1, 9])?;
/// let replayed = replay_script(&puzzle, &["down", "right"]);
/// assert_eq!(replayed.steps, [Step::InvalidMove, Step::Moved(3)]);
/// assert_eq!(replayed.outcome, Outcome::Won);
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
pub use tiles::game::{Outcome, Replayed, Step};

/// ```
/// use puzzlebatch::{Options, Puzzle, Verdict, judge_answer, solve};
///
/// let puzzle = Puzzle::parse("1 2/_ 3", &[1, 1, 9])?;
/// let solution = solve(&puzzle, &Options::default());
/// assert_eq!(judge_answer(&puzzle, &solution, "3 = $9")?.verdict, Verdict::Correct);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use grading::judge::{Judgement, Verdict};

/// ```
/// use puzzlebatch::{Options, Puzzle, judge_answer, solve};
///
/// let puzzle = Puzzle::parse("1 2/_ 3", &[1, 1, 9])?;
/// let solution = solve(&puzzle, &Options::default());
/// let cheaper = Puzzle::parse("1 2/_ 3", &[1, 1, 2])?;
/// let error = judge_answer(&cheaper, &solution, "3 = $2").unwrap_err();
/// assert!(error.cost == 2 && error.least == 9);
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
pub use grading::judge::CheaperThanLeast;

/// ```
/// use puzzlebatch::{Options, Puzzle, solve};
///
/// let puzzle = Puzzle::parse("1 2/_ 3", &[1, 1, 9])?;
/// let path = solve(&puzzle, &Options::default()).path().cloned().unwrap();
/// assert_eq!(path.tiles(), [3]);
/// assert_eq!(path.cost(), 9);
/// assert_eq!(path.answer_line(), "3 = $9");
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
pub use tiles::{Costs, Path};

/// ```
/// use puzzlebatch::{Expect, Format, ReadOptions, read_set};
///
/// let options = ReadOptions { format: Some(Format::Toml), ..ReadOptions::default() };
/// for entry in read_set("puzzles/set1.toml", &options)?.entries {
///     let puzzle = entry.puzzle.map_err(|invalid| invalid.diagnostic)?;
///     assert!(puzzle.is_solvable() || !matches!(entry.expect, Some(Expect::Cost(_))));
/// }
/// # Ok::<(), puzzlebatch::Diagnostic>(())
/// ```
pub use formats::sets::{Entry, Expect, Format, Invalid, ReadOptions, Set};
