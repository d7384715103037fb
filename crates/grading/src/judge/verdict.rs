//! What can be said of one student's work on one entry.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};
use tiles::Tile;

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
    /// The file is binary or too large, or the text has no letter or digit.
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
    /// The game printed the right boards, in other words than the task asks for.
    WrongWording,
    /// The rules do not settle what was meant, so the points wait for the instructor.
    Review,
    /// The answer is right, but is not in the exact form that the task asks for.
    WrongFormat,
    /// A function's value is not the right one.
    WrongValue,
    /// A heuristic is above the least cost on some board.
    Inadmissible,
    /// A heuristic drops by more than a move's price across some move.
    Inconsistent,
    /// A heuristic is below the one that it must dominate.
    TooWeak,
    /// The search that was asked for cannot expand this number of boards.
    WrongSearch,
}

impl Verdict {
    pub const ALL: [Self; 25] = [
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
        Self::WrongWording,
        Self::Review,
        Self::WrongFormat,
        Self::WrongValue,
        Self::Inadmissible,
        Self::Inconsistent,
        Self::TooWeak,
        Self::WrongSearch,
    ];

    /// The verdict as `verdicts.csv` writes it, such as `wrong-cost`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What the verdict means, in words that tell nothing about any one entry.
    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    /// Whether the student did something wrong. What is pending or skipped is not held against them.
    pub fn is_fault(self) -> bool {
        !self.is_pending() && !matches!(self, Self::Correct | Self::Skipped)
    }

    /// Whether the points wait for a proof or for the instructor.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Unproven | Self::Review)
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
            Self::WrongWording => (
                "wrong-wording",
                "the boards are right, but the wording differs",
            ),
            Self::Review => ("review", "the instructor will look at this answer"),
            Self::WrongFormat => (
                "wrong-format",
                "the output is not in the form that was asked for",
            ),
            Self::WrongValue => ("wrong-value", "the value is wrong"),
            Self::Inadmissible => ("inadmissible", "the heuristic overestimates a cost"),
            Self::Inconsistent => (
                "inconsistent",
                "the heuristic drops by more than a move costs",
            ),
            Self::TooWeak => ("too-weak", "the heuristic is weaker than was asked"),
            Self::WrongSearch => (
                "wrong-search",
                "the count of expanded boards does not fit the search",
            ),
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
    pub evidence: Evidence,
    /// `None` if there is no answer, or if it is the solver's own answer line to the letter.
    #[serde(default)]
    pub response: Option<Box<Response>>,
}

/// What a student gave for one entry, and what was made of it. Unknown parts are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Response {
    /// Their own text, or the output that was judged. A long one is cut.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub text: Box<str>,
    /// Such as "directions of the blank".
    #[serde(skip_serializing_if = "str::is_empty")]
    pub read_as: Cow<'static, str>,
    /// The likely mistake, in the same words for every student and entry that shares it.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub cause: Cow<'static, str>,
    /// What their path costs if it reaches the goal or, with no path, the cost that they state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// The moves of their path, if it reaches the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
    /// The command and the input that repeat a program's run.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub repeat: Box<str>,
    /// Why the answer waits for review, in the same words for all that wait for this reason.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub group: Cow<'static, str>,
    /// What advice makes of an answer that waits for review. It never changes a mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Box<Suggestion>>,
}

/// One way to read a doubtful answer, for the instructor to accept or not.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Suggestion {
    /// The verdict if the answer is read in this way.
    pub verdict: Verdict,
    /// Such as "read as tile moves, it reaches the goal for $37; the least is $23".
    pub text: String,
    /// The flags or `[output]` lines that declare this reading. It is empty if none can.
    pub declaration: String,
}

impl Judgement {
    pub fn new(verdict: Verdict, detail: impl Into<Cow<'static, str>>) -> Self {
        Self {
            verdict,
            detail: detail.into(),
            evidence: Evidence::None,
            response: None,
        }
    }

    /// What every student gets for a part that the instructor marks.
    pub fn by_hand(part: &str) -> Self {
        Self::new(
            Verdict::Review,
            format!("the part {part} is marked by hand"),
        )
    }

    pub fn with(self, evidence: Evidence) -> Self {
        Self { evidence, ..self }
    }

    /// Whether it says `correct` and nothing else, as for the solver's own answer, which most are.
    pub fn is_bare(&self) -> bool {
        self.verdict == Verdict::Correct
            && self.detail.is_empty()
            && self.response.is_none()
            && matches!(self.evidence, Evidence::None)
    }

    /// The reason that an answer under review shares with others.
    pub fn group(&self) -> &str {
        let named = self.response.as_ref().map(|it| &*it.group);
        named
            .filter(|it| !it.is_empty())
            .unwrap_or(match self.verdict {
                Verdict::Review => &self.detail,
                other => other.meaning(),
            })
    }

    pub fn suggestion(&self) -> Option<&Suggestion> {
        self.response.as_ref()?.suggestion.as_deref()
    }

    pub fn response_mut(&mut self) -> &mut Response {
        self.response.get_or_insert_default()
    }

    /// Adds a clause to the detail.
    pub fn remark(&mut self, clause: &str) {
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
    /// The board before the step, a row a line.
    #[serde(default)]
    pub before: String,
    /// The lines of each side, from 0, that cost marks. Any other difference was accepted.
    #[serde(default)]
    pub wrong_expected: Vec<usize>,
    #[serde(default)]
    pub wrong_printed: Vec<usize>,
}
