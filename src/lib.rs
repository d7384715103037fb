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

// The commands are the only callers of much that the lower layers offer.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, unused_variables)
)]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod files;
mod game;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod html;
mod judge;
#[cfg(feature = "cli")]
mod marking;
mod notation;
mod puzzle;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
#[cfg_attr(
    not(target_os = "linux"),
    expect(dead_code, reason = "only Linux has every guard")
)]
mod sandbox;
mod sets;
mod solve;

pub use api::{judge_answer, read_set, replay_script, solve};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
pub use files::Diagnostic;
pub use game::{Outcome, Replayed};
pub use judge::{CheaperThanLeast, Judgement, Verdict};
pub use puzzle::{Board, Costs, Path, Puzzle, Tile};
#[cfg(fuzzing)]
pub use sets::fuzz;
pub use sets::{Entry, Expect, Format, Invalid, ReadOptions, Set};
pub use solve::{Algorithm, Limit, Options, Solution};
