//! Optimal solutions and grading for sliding-tile puzzles in which each tile has its own price.
//!
//! The library does four things: it [reads a set](read_set), [solves a puzzle](solve),
//! [replays a script](replay_script) and [judges an answer](judge_answer).
//!
//! ```
//! use puzzlebatch::{Options, Puzzle, Verdict, judge_answer, solve};
//!
//! let puzzle = Puzzle::parse("7418362 5", &[3, 5, 2, 3, 7, 19, 12, 4])?;
//! let solution = solve(&puzzle, &Options::default());
//! assert_eq!(solution.path().map(|path| path.cost()), Some(130));
//!
//! let judgement = judge_answer(&puzzle, &solution, "5635287413528741256 = $130")?;
//! assert_eq!(judgement.verdict, Verdict::Correct);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod batch;
mod cli;
mod game;
mod generate;
mod grade;
mod input;
mod judge;
mod puzzle;
mod report;
mod solve;

pub use api::{judge_answer, read_set, replay_script, solve};
#[doc(hidden)]
pub use cli::command_line;
pub use game::{Outcome, Replayed};
#[cfg(fuzzing)]
pub use input::fuzz;
pub use input::{Diagnostic, Entry, Expect, Format, Invalid, ReadOptions, Set};
pub use judge::{CheaperThanLeast, Judgement, Verdict};
pub use puzzle::{Board, Costs, Path, Puzzle, Tile};
pub use solve::{Algorithm, Limit, Options, Solution};
