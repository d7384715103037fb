//! `puzzlebatch test`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use formats::{Inputs, write_atomically};
use grading::Assignment;
use grading::judge::{CheaperThanLeast, Judgement, Question, Verdict};
use grading::marks::{Marks, Student};
use grading::programs::{OwnProgram, Recipe};
use grading::roster::Identity;
use grading::shrink::{Case, Program, Shrunk, shrink};
use grading::task::{self, CommandLine, Task};
use solver::{Options, solve_each};
use tiles::{Puzzle, Solution, parallel};

use super::Exit;
use super::console::{self, Progress, harmless};
use super::grade::task_help;
use super::marking::{MarkingArgs, NoTerm};
use super::run_limits::RunLimitArgs;
use super::search_args::SearchArgs;
use super::set_args::SetArgs;

const HEADING: &str = "Your solver";
/// Stands in the marks where a student's name would.
const NAME: &str = "solver";

/// Run your own solver on each entry, and judge and time it
///
/// It runs in the working folder, with no sandbox. With no task, the command takes placeholders such as
/// {start}, {goal} and {costs...}, and the last answer line that it prints counts. The exit code is 1
/// unless every answer is correct.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch test tricky.toml --run './solver {start} {tile_costs...}' --shrink
  puzzlebatch test korf100.csv --run 'python3 wastar.py {start}' --within 1.5 --trust-expect
  puzzlebatch test week3.toml --task solver --junit report.xml")]
pub struct Args {
    /// The set
    set: PathBuf,
    /// Command that runs the solver [default: the task's]
    #[arg(long, value_name = "CMD", required_unless_present = "task", help_heading = HEADING)]
    run: Option<CommandLine>,
    #[arg(long, value_name = "NAME|FILE", help = task_help("Its input and output: a task file, or one of"), help_heading = HEADING)]
    task: Option<String>,
    /// Command that builds it first [default: the task's, unless --run is given]
    #[arg(long, value_name = "CMD", help_heading = HEADING)]
    build: Option<CommandLine>,
    /// Require exit code 0, and a game's output byte for byte
    #[arg(long, help_heading = HEADING)]
    strict: bool,
    /// Reduce the first failure to a small puzzle that fails alike, and write it to shrunk.toml
    #[arg(long, help_heading = HEADING)]
    shrink: bool,
    /// The most runs that --shrink may make
    #[arg(long, value_name = "N", default_value_t = 400, requires = "shrink", help_heading = HEADING)]
    shrink_runs: usize,
    #[command(flatten)]
    marking: MarkingArgs<NoTerm>,
    #[command(flatten)]
    reading: SetArgs,
    #[command(flatten)]
    limits: RunLimitArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    console::catch_interrupts();
    match test(args) {
        Err(_) if console::is_interrupted() => Ok(Exit::Interrupted),
        Err(error) => match error.downcast_ref::<CheaperThanLeast>() {
            Some(cheaper) => Err(args.marking.contradiction(NAME, cheaper)),
            None => Err(error),
        },
        exit => exit,
    }
}

fn test(args: &Args) -> anyhow::Result<Exit> {
    let task = args
        .task
        .as_deref()
        .map(task::load)
        .transpose()?
        .unwrap_or_default();
    let (build, run) = (args.build.clone(), args.run.clone());
    let mut recipe = Recipe::new(task, build, run, args.limits.limits(), args.marking.rules())?;
    recipe.is_strict = args.strict;
    let mut assignment =
        Assignment::load(&args.set, |path| args.reading.read_for(path, &recipe.task))?;
    ensure!(
        !assignment.has_a_set_for_each(),
        "{} holds several sets; test one at a time",
        args.set.display()
    );
    let shrunk_file = args.marking.folder("test", &assignment).join("shrunk.toml");
    if args.shrink {
        Inputs::new(&assignment.sources).protect_from(&shrunk_file)?;
    }
    let output = args.marking.output("test", &assignment, &[])?;
    let program = OwnProgram::new(&recipe, Path::new("."), console::is_interrupted)?;
    let (task, options) = (&recipe.task, args.search.options());
    if task.game.is_none() {
        args.marking.solve(&mut assignment, &options, |puzzle| {
            task.cannot_take(puzzle).is_none()
        })?;
    }

    let problem_set = &assignment.all()[0];
    let questions: Vec<&Question> = problem_set.questions.iter().collect();
    let progress = Progress::new("testing", questions.len());
    let outcomes = program.judge_all(&questions, parallel::threads(options.jobs), || {
        progress.advance();
    })?;
    drop(progress);
    let (judgements, timings) = outcomes
        .into_iter()
        .map(|it| (it.judgement, it.timing))
        .unzip();
    let marks = Marks {
        command: "test",
        set: &assignment.name,
        title: assignment.title.as_deref(),
        credit: recipe.rules.credit.clone(),
        students: vec![Student {
            timings,
            ..Student::new(Identity::named(NAME), problem_set, judgements)
        }],
        alerts: Vec::new(),
    };
    let marks = output.finish(marks, &assignment)?;
    let judgements = &marks.students[0].judgements;
    let failure = questions
        .iter()
        .zip(judgements)
        .find(|(_, it)| it.verdict.is_fault() || it.verdict == Verdict::Review);
    if args.shrink
        && let Some((question, judgement)) = failure
    {
        let bench = Bench {
            program: &program,
            task,
            options,
        };
        bench.shrink(question, judgement, args.shrink_runs, &shrunk_file)?;
    }
    let is_well = assignment.missed_expectations == 0
        && judgements.iter().all(|it| it.verdict == Verdict::Correct);
    Ok(if is_well {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
}

struct Bench<'a> {
    program: &'a OwnProgram<'a>,
    task: &'a Task,
    options: Options,
}

impl Bench<'_> {
    fn shrink(
        &self,
        question: &Question,
        judgement: &Judgement,
        most_runs: usize,
        file: &Path,
    ) -> anyhow::Result<()> {
        let (id, progress) = (&question.id, Progress::new("shrinking", 1));
        let puzzle = question.puzzle.clone().map_err(anyhow::Error::msg)?;
        let solution = match &question.solution {
            Some(solution) => solution.clone(),
            None => self.solve(&[&puzzle])?.remove(0),
        };
        let first = Case {
            puzzle,
            solution,
            script: question.script.clone(),
        };
        let shrunk = shrink(self, id, first.clone(), judgement.clone(), most_runs)?;
        drop(progress);
        let Some(Shrunk {
            case,
            judgement,
            runs,
        }) = shrunk
        else {
            console::warn(format_args!(
                "nothing was shrunk, since the solver gets {} right when it is run again on its own; \
                 it may carry state from case to case, or not repeat its answers, or the set's expect may be wrong",
                harmless(id)
            ));
            return Ok(());
        };
        write_atomically(file, |out| case.write_toml(out, id))?;
        let right = case.solution.path().filter(|_| self.task.game.is_none());
        console::summary(format_args!(
            "\nShrunk {} in {runs} runs, from {first}\nto {case}: {}\n  {}: {}{}\nIt is in {}. To see the fault:",
            harmless(id),
            case.puzzle.start(),
            judgement.verdict,
            harmless(&judgement.detail),
            right.map_or(String::new(), |path| format!(
                "\n  a right answer: {}",
                path.answer_line()
            )),
            harmless(&file.to_string_lossy()),
        ));
        console::print(self.program.repeat(&case.question(id)).trim_end())
    }
}

impl Program for Bench<'_> {
    fn takes(&self, question: &Question) -> bool {
        self.task.skipped(question).is_none()
    }

    fn judge(&self, question: &Question) -> anyhow::Result<Judgement> {
        Ok(self
            .program
            .judge_all(&[question], 1, || {})?
            .remove(0)
            .judgement)
    }

    fn solve(&self, puzzles: &[&Puzzle]) -> anyhow::Result<Vec<Solution>> {
        solve_each(puzzles, &self.options, &Progress::hidden()).context("interrupted")
    }
}
