//! A whole task, and which entries it can put to a program.

use std::path::{Path, PathBuf};
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use tiles::Puzzle;

use super::command::CommandLine;
use super::entries::Entries;
use super::file::Contents;
use super::input::{BoardLayout, Case, Input, Invocation, Text};
use super::placeholder::Placeholder;
use crate::answer::Several;
use crate::judge::transcript::Game;
use crate::judge::{AnswerForm, Judgement, Question, Verdict};

/// An assignment, or a part of one: how a program is built and run, what it is given, and what it must answer.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "puzzlebatch task")]
pub struct Task {
    /// The command that builds a submission. No shell runs it, but a bare * is expanded.
    #[schemars(with = "String")]
    pub build: CommandLine,
    /// The command that runs it. A placeholder stays one argument.
    #[schemars(with = "String")]
    pub run: CommandLine,
    /// A Python expression with placeholders, in place of `run`. It is evaluated among the names of `program`.
    pub call: Option<Text>,
    /// The file that students hand in, or a list of which they hand in one. By default the first that the commands name.
    pub program: Several,
    /// Your own files and folders, from where this file lies. They are copied beside the student's.
    pub provide: Vec<PathBuf>,
    /// Programs that the commands start without naming them, such as a Makefile's compiler.
    pub tools: Vec<String>,
    /// Seconds that a game may sleep for each command of a script, beyond the usual limit.
    pub sleep_per_command: f64,
    pub entries: Entries,
    pub input: Input,
    pub output: AnswerForm,
    pub game: Option<Game>,

    /// The parts. Each is the task with the part's own keys laid over it.
    pub(super) part: Vec<Task>,
    /// Of a part: letters, digits, - and _.
    pub name: String,
    /// Of a part: its worth, which its entries share by their points. By default their sum.
    pub points: Option<f64>,
    /// Of a part: it leaves the maximum as it is.
    pub extra_credit: bool,
    /// Of a part: it earns points only if every entry is correct.
    pub all_or_nothing: bool,
    /// Of a part: nothing is run, and the instructor gives the points.
    pub by_hand: bool,

    /// The files of `provide`, by their names beside the program.
    #[serde(skip)]
    pub provided: Contents,
    /// The files of `same_as`.
    #[serde(skip)]
    pub reference: Contents,
}

impl Task {
    /// Whether a verdict depends on the least cost.
    pub fn needs_solutions(&self) -> bool {
        self.game.is_none() && !self.by_hand && self.output.needs_least_cost()
    }

    /// Whether the part is marked as a whole, and not entry by entry.
    pub fn is_one_item(&self) -> bool {
        self.by_hand || self.output.heuristic.is_some()
    }

    /// How much longer than usual a run on these entries may sleep.
    pub fn extra_sleep(&self, questions: &[&Question]) -> Duration {
        let scripts = questions.iter().flat_map(|question| &question.script);
        let commands = scripts.map(Vec::len).sum::<usize>() as f64;
        Duration::from_secs_f64(commands * self.sleep_per_command)
    }

    /// The command that `run` makes with the task's own arguments.
    pub fn with_arguments(&self, run: &CommandLine) -> Result<CommandLine, String> {
        let arguments: Vec<String> = self.input.args.iter().map(|text| text.0.clone()).collect();
        run.followed_by(&arguments)
    }

    fn mentions(&self, wanted: &[Placeholder]) -> bool {
        let has = |text: &str| Placeholder::all_in(text).any(|found| wanted.contains(&found));
        self.call.iter().any(|call| has(&call.0))
            || self.input.texts().any(has)
            || self.run.words().any(|word| has(&word))
    }

    /// Whether a program can know which board to start from.
    pub fn tells_start(&self) -> bool {
        !self.entries.starts.is_empty()
            || self.mentions(&[
                Placeholder::Start,
                Placeholder::StartPlaces,
                Placeholder::Id,
                Placeholder::Script,
            ])
    }

    /// What differs among puzzles of one size, though a program is not told it.
    pub fn untold<'a>(&self, puzzles: impl Iterator<Item = &'a Puzzle>) -> Option<&'static str> {
        let tells_goal = self.by_hand
            || self.mentions(&[Placeholder::Goal, Placeholder::GoalPlaces, Placeholder::Id]);
        let tells_prices = !self.needs_solutions()
            || self.mentions(&[Placeholder::Costs, Placeholder::TileCosts, Placeholder::Id]);
        let mut firsts = std::collections::HashMap::new();
        puzzles.into_iter().find_map(|puzzle| {
            let first = *firsts.entry(puzzle.shape()).or_insert(puzzle);
            let goals = (!tells_goal && first.goal() != puzzle.goal()).then_some("goals");
            goals.or((!tells_prices && first.costs() != puzzle.costs()).then_some("prices"))
        })
    }

    /// Whether one run can take many entries: the input frames them, the output can be split, and
    /// nothing that stands once in a run differs from entry to entry.
    pub fn takes_many(&self) -> bool {
        let is_fixed =
            |text: &str| Placeholder::all_in(text).all(|found| found == Placeholder::Count);
        self.call.is_none()
            && self.input.frame().next().is_some()
            && self.output.lines.is_some()
            && self.input.frame().all(is_fixed)
            && self.input.args.iter().all(|text| is_fixed(&text.0))
            && self.run.words().all(|word| is_fixed(&word))
    }

    /// Why a puzzle cannot be put to a program.
    pub fn cannot_take(&self, puzzle: &Puzzle) -> Option<String> {
        let shape = puzzle.shape();
        (self.entries.excludes(puzzle, self.game.is_some())).or_else(|| {
            if self.input.board == BoardLayout::Packed && !shape.is_compact() {
                Some("a packed board has at most 16 cells".to_owned())
            } else if shape.width() != shape.height() && self.mentions(&[Placeholder::Side]) {
                Some("the task's boards are square".to_owned())
            } else {
                None
            }
        })
    }

    /// Why a valid entry cannot be put to a program.
    pub fn cannot_express(&self, question: &Question) -> Option<String> {
        let puzzle = question.puzzle.as_ref().ok()?;
        let of_script = match (&self.game, &question.script) {
            (Some(_), None) => Some("the game needs a script"),
            (Some(game), Some(script)) => game.cannot_play(script),
            (None, None) if self.mentions(&[Placeholder::Script]) => {
                Some("the task needs a script")
            }
            (None, _) => None,
        };
        (of_script.map(str::to_owned)).or_else(|| self.cannot_take(puzzle))
    }

    /// What every student gets for an entry that is not run.
    pub fn skipped(&self, question: &Question) -> Option<Judgement> {
        let inexpressible = || {
            Some(Judgement::new(
                Verdict::Skipped,
                self.cannot_express(question)?,
            ))
        };
        question.skipped().or_else(inexpressible)
    }

    /// What a run of `command` in `folder` is given for one or more entries that are not skipped.
    pub fn invocation(
        &self,
        command: &CommandLine,
        folder: &Path,
        questions: &[&Question],
    ) -> Invocation {
        let cases = questions.iter().filter_map(|question| {
            let puzzle = question.puzzle.as_ref().ok()?;
            let script = question.script.as_deref().unwrap_or_default();
            Some(Case {
                id: &question.id,
                puzzle,
                script: match &self.game {
                    Some(game) => game.typed(puzzle, script),
                    None => script.to_vec(),
                },
            })
        });
        let cases: Vec<Case<'_>> = cases.collect();
        match &self.call {
            Some(call) => self.calls(call, &cases),
            None => self.input.invocation(command, folder, &cases),
        }
    }
}
