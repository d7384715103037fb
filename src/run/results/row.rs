//! All that is known about one entry after a run.

use formats::sets::{Entry, Expect};
use tiles::game::{self, Outcome, Replayed};
use tiles::{Amount, Limit, Path, Puzzle, Solution, UNSOLVABLE};

/// `bounded` means that the path is legal, but that a limit was reached before it was proved the cheapest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Optimal,
    Unsolvable,
    Bounded,
    Invalid,
}

impl Status {
    pub const ALL: [Self; 4] = [
        Self::Optimal,
        Self::Unsolvable,
        Self::Bounded,
        Self::Invalid,
    ];

    pub fn of(solution: &Solution) -> Self {
        match solution {
            Solution::Optimal(_) => Self::Optimal,
            Solution::Unsolvable => Self::Unsolvable,
            Solution::Bounded { .. } => Self::Bounded,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Unsolvable => "unsolvable",
            Self::Bounded => "bounded",
            Self::Invalid => "invalid",
        }
    }
}

pub struct Row<'a> {
    pub entry: &'a Entry,
    /// `None` only for an invalid entry: one that an interruption left unsolved has no row.
    pub solution: Option<&'a Solution>,
    /// `None` if the entry has no script, or is invalid.
    pub script: Option<Replayed>,
}

impl<'a> Row<'a> {
    /// Replays the entry's script.
    pub fn new(entry: &'a Entry, solution: Option<&'a Solution>) -> Self {
        let game = entry.puzzle.as_ref().ok().zip(entry.script.as_deref());
        Self {
            entry,
            solution,
            script: game.map(|(puzzle, script)| game::replay_script(puzzle, script)),
        }
    }

    pub fn puzzle(&self) -> Option<&'a Puzzle> {
        self.entry.puzzle.as_ref().ok()
    }

    pub fn status(&self) -> Status {
        self.solution.map_or(Status::Invalid, Status::of)
    }

    pub fn path(&self) -> Option<&'a Path> {
        self.solution?.path()
    }

    pub fn limit(&self) -> Option<Limit> {
        self.solution?.limit()
    }

    /// The least cost that is possible, as far as it was proved.
    pub fn lower_bound(&self) -> Option<u64> {
        self.solution?.least_units()
    }

    /// Whether the result rules out the entry's `expect`. A bounded result rules out only what lies
    /// outside its bounds.
    pub fn missed_expectation(&self) -> bool {
        match (self.entry.expect, self.puzzle(), self.solution) {
            (Some(expect), Some(puzzle), Some(solution)) => !expect.is_met_by(puzzle, solution),
            _ => false,
        }
    }

    /// A cost in the puzzle's units, as it is written.
    pub fn amount(&self, units: Option<u64>) -> Option<Amount> {
        Some(self.puzzle()?.costs().amount(units?))
    }

    /// What a reader should know about the row. Most rows have an empty note.
    pub fn note(&self) -> String {
        if let Err(invalid) = &self.entry.puzzle {
            return invalid.diagnostic.to_string();
        }
        let limit = self.limit().map(|limit| limit_note(limit).to_owned());
        let parts = [self.expectation_note(), limit, self.script_note()];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    /// What was expected and what was found, if they differ.
    pub fn expectation_note(&self) -> Option<String> {
        if !self.missed_expectation() {
            return None;
        }
        let expected = match self.entry.expect.as_ref()? {
            cost @ Expect::Cost(_) => cost.written(self.puzzle()),
            Expect::Unsolvable => format!("\"{UNSOLVABLE}\""),
        };
        let found = match self.solution? {
            Solution::Optimal(path) => format!("the least cost is {}", path.cost()),
            Solution::Unsolvable => "the board is unsolvable".to_owned(),
            Solution::Bounded {
                path, lower_bound, ..
            } => format!("the least cost is from {} to {}", lower_bound, path.cost()),
        };
        Some(format!("expected {expected}, but {found}"))
    }

    fn script_note(&self) -> Option<String> {
        let script = self.script.as_ref()?;
        let end = match script.outcome {
            Outcome::Won => "the win",
            Outcome::Exited | Outcome::Unfinished => "exit",
        };
        match script.ignored {
            0 => None,
            1 => Some(format!("1 command ignored after {end}")),
            many => Some(format!("{many} commands ignored after {end}")),
        }
    }
}

/// Why a path is not proved optimal, and the flag to raise.
pub fn limit_note(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "not proved optimal in the time allowed: raise --time-limit",
        Limit::Nodes => "not proved optimal in the nodes allowed: raise --node-limit",
        Limit::Within => "proved within the factor allowed: leave out --within to prove it optimal",
        Limit::Interrupted => "not proved optimal before the search was interrupted",
        Limit::Memory => {
            "not proved optimal, as memory ran short and then time: raise --memory-limit or --time-limit"
        }
    }
}
