//! What can be said of one student's work on one entry.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::puzzle::Tile;

/// The outcome of judging one answer, or one run of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// An optimal path, the least cost, or a true "unsolvable".
    Correct,
    /// The path reaches the goal at the cost stated, but a cheaper one exists.
    Suboptimal,
    /// The stated cost is not the path's or, with no path, not the least.
    WrongCost,
    /// A move breaks the rules.
    IllegalMove,
    /// The moves are legal, and end on another board than the goal.
    NotAtGoal,
    /// A solvable board was called unsolvable.
    FalseUnsolvable,
    /// An unsolvable board was given a path or a cost.
    MissedUnsolvable,
    /// The text is no answer in any accepted form.
    Unreadable,
    /// There is no answer.
    Missing,
    /// No dearer than the best path known, but the least cost was not proved.
    Unproven,
    /// The entry is invalid, or the task cannot express it.
    Skipped,
    /// The program did not build.
    BuildFailed,
    /// The program ran out of time.
    Timeout,
    /// The program crashed.
    Crashed,
    /// The program printed too much.
    OutputLimit,
    /// The program used too much memory.
    MemoryLimit,
    /// The game printed something other than the rules ask for.
    WrongTranscript,
}

impl Verdict {
    pub(crate) const ALL: [Self; 17] = [
        Self::Correct,
        Self::Suboptimal,
        Self::WrongCost,
        Self::IllegalMove,
        Self::NotAtGoal,
        Self::FalseUnsolvable,
        Self::MissedUnsolvable,
        Self::Unreadable,
        Self::Missing,
        Self::Unproven,
        Self::Skipped,
        Self::BuildFailed,
        Self::Timeout,
        Self::Crashed,
        Self::OutputLimit,
        Self::MemoryLimit,
        Self::WrongTranscript,
    ];

    /// The verdict as `verdicts.csv` writes it, such as `wrong-cost`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What the verdict means, in words that tell nothing about any one entry.
    pub(crate) fn meaning(self) -> &'static str {
        self.words().1
    }

    /// Whether the student did something wrong. `unproven` and `skipped` are not their doing.
    pub(crate) fn is_fault(self) -> bool {
        !matches!(self, Self::Correct | Self::Unproven | Self::Skipped)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Correct => ("correct", "the answer is right"),
            Self::Suboptimal => ("suboptimal", "a cheaper path exists"),
            Self::WrongCost => ("wrong-cost", "the stated cost is wrong"),
            Self::IllegalMove => ("illegal-move", "a move breaks the rules"),
            Self::NotAtGoal => ("not-at-goal", "the moves do not end on the goal"),
            Self::FalseUnsolvable => ("false-unsolvable", "the board can be solved"),
            Self::MissedUnsolvable => ("missed-unsolvable", "the board cannot be solved"),
            Self::Unreadable => ("unreadable", "the answer could not be read"),
            Self::Missing => ("missing", "no answer was given"),
            Self::Unproven => ("unproven", "the least cost is not proved yet"),
            Self::Skipped => ("skipped", "the entry counts for nothing"),
            Self::BuildFailed => ("build-failed", "the program did not build"),
            Self::Timeout => ("timeout", "the program ran out of time"),
            Self::Crashed => ("crashed", "the program crashed"),
            Self::OutputLimit => ("output-limit", "the program printed too much"),
            Self::MemoryLimit => ("memory-limit", "the program used too much memory"),
            Self::WrongTranscript => ("wrong-transcript", "the game printed something else"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A verdict, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The outcome.
    pub verdict: Verdict,
    /// One line that says what went wrong. It may give away the board, its cost or a path.
    pub detail: Cow<'static, str>,
    pub(crate) evidence: Evidence,
}

impl Judgement {
    pub(crate) fn new(verdict: Verdict, detail: impl Into<Cow<'static, str>>) -> Self {
        Self {
            verdict,
            detail: detail.into(),
            evidence: Evidence::None,
        }
    }

    pub(crate) fn with(self, evidence: Evidence) -> Self {
        Self { evidence, ..self }
    }

    /// Adds a clause to the detail.
    pub(crate) fn remark(&mut self, clause: &str) {
        let detail = self.detail.to_mut();
        if !detail.is_empty() {
            detail.push_str("; ");
        }
        detail.push_str(clause);
    }
}

/// What a report can show besides the detail.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Evidence {
    None,
    /// The tiles that the student moved, as they were read. Those after the first `legal_moves`
    /// need not be on the board. A direction that leaves the board names no tile, and ends the list.
    Path {
        tiles: Box<[Tile]>,
        legal_moves: usize,
    },
    Difference(Box<Difference>),
    /// What a program or a compiler said, on any number of lines.
    Message(Box<str>),
}

/// The first step at which a game printed the wrong thing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Difference {
    /// How many commands had been given: 0 is the opening board.
    pub step: usize,
    pub command: Option<String>,
    /// Lines of text, with invisible characters already made visible.
    pub expected: String,
    pub printed: String,
}
