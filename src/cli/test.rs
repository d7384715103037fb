//! `puzzlebatch test`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use formats::{Inputs, write_atomically};
use grading::judge::{Accept, Judgement, Question, Verdict};
use grading::pipeline::Marking;
use grading::programs::OwnProgram;
use grading::shrink::{Case, Program, Shrunk, shrink};
use grading::task::Task;
use solver::{Options, solve_each};
use tiles::{Costs, Puzzle, Solution};

use super::Exit;
use super::console::{self, Progress, escape_controls};
use super::marking::{MarkingArgs, PROGRAMS, ProgramArgs, Terminal, summarise};

/// Run your own solver on each entry, and judge and time it
///
/// It runs in the working folder, with no sandbox. With no task, the command takes placeholders such as
/// {start}, {goal} and {costs...}, and the last answer line that it prints counts. The exit code is 1
/// unless every answer is correct.
#[derive(clap::Args)]
#[command(mut_arg("run", |run| run.required_unless_present("task")), after_help = "\
Examples:
  puzzlebatch test tricky.toml --run './solver {start} {tile_costs...}' --shrink
  puzzlebatch test korf100.csv --run 'python3 wastar.py {start}' --within 1.5 --trust-expect
  puzzlebatch test week3.toml --task solver --junit report.xml")]
pub struct Args {
    /// The set
    set: PathBuf,
    #[command(flatten)]
    marking: MarkingArgs,
    #[command(flatten)]
    programs: ProgramArgs,
    /// Reduce the first failure to a small puzzle that fails alike, and write it to shrunk.toml
    #[arg(long, help_heading = PROGRAMS)]
    shrink: bool,
    /// The most runs that --shrink may make
    #[arg(long, value_name = "N", default_value_t = 400, requires = "shrink", help_heading = PROGRAMS)]
    shrink_runs: usize,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    console::catch_interrupts();
    match test(args) {
        Err(_) if console::is_interrupted() => Ok(Exit::Interrupted),
        outcome => outcome,
    }
}

fn test(args: &Args) -> anyhow::Result<Exit> {
    let (mut request, terminal) = (
        args.marking.request(&args.set)?,
        Terminal::new(&args.marking),
    );
    args.programs.add_to(&mut request.given);
    let mut program = OwnProgram::new(terminal.threads(), console::is_interrupted);
    let mut marking = Marking::open(&request, &program, &terminal)?;
    let shrunk_file = marking.setup.folder.join("shrunk.toml");
    if args.shrink {
        Inputs::new(&marking.setup.inputs).protect_from(&shrunk_file)?;
    }
    let outcome = marking.run(&mut program, &terminal)?;
    summarise(&outcome);
    let (solver, parts) = (
        &outcome.marks.students[0],
        &outcome.setup.rubrics[0].task.parts,
    );
    let mut marks = outcome
        .marks
        .of(solver)
        .filter(|mark| !parts[mark.question.part].by_hand);
    let has_failed = |verdict: Verdict| verdict.is_fault() || verdict == Verdict::Review;
    let failure = outcome.marks.of(solver).find(|mark| {
        has_failed(mark.judgement.verdict) && !parts[mark.question.part].is_one_item()
    });
    if let Some(mark) = failure.filter(|_| args.shrink) {
        let bench = Bench {
            program: &program,
            part: mark.question.part,
            task: &parts[mark.question.part],
            options: &terminal.options,
        };
        bench.shrink(
            mark.question,
            mark.judgement,
            args.shrink_runs,
            &shrunk_file,
        )?;
    }
    let is_well = outcome.setup.assignment.missed_expectations == 0
        && marks.all(|mark| mark.judgement.verdict == Verdict::Correct);
    Ok(if is_well {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
}

struct Bench<'a> {
    program: &'a OwnProgram,
    part: usize,
    task: &'a Task,
    options: &'a Options,
}

impl Bench<'_> {
    fn shrink(
        &self,
        question: &Question,
        judgement: &Judgement,
        most_runs: usize,
        file: &Path,
    ) -> anyhow::Result<()> {
        let (id, progress) = (&question.entry, Progress::new("shrinking", 1));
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
                escape_controls(id)
            ));
            return Ok(());
        };
        write_atomically(file, |out| case.write_toml(out, id))?;
        let right = case.solution.path().filter(|_| self.task.game.is_none());
        console::summary(format_args!(
            "\nShrunk {} in {runs} runs, from {first}\nto {case}: {}\n  {}: {}{}\nIt is in {}. To see the fault:",
            escape_controls(id),
            case.puzzle.start(),
            judgement.verdict,
            escape_controls(&judgement.detail),
            right.map_or(String::new(), |path| format!(
                "\n  a right answer: {}",
                path.answer_line()
            )),
            escape_controls(&file.to_string_lossy()),
        ));
        console::print(
            self.program
                .repeat(&Question {
                    part: self.part,
                    ..case.question(id)
                })?
                .trim_end(),
        )
    }
}

impl Program for Bench<'_> {
    fn takes(&self, question: &Question) -> bool {
        self.task.skipped(question).is_none()
    }

    fn judge(&self, question: &Question) -> anyhow::Result<Judgement> {
        let mut question = Question {
            part: self.part,
            ..question.clone()
        };
        if let (Ok(puzzle), Accept::Shortest) = (&question.puzzle, self.task.output.accept) {
            let unpriced = Puzzle::new(
                puzzle.start().clone(),
                puzzle.goal().clone(),
                Costs::unit(puzzle.shape()),
            );
            question.shortest = self.solve(&[&unpriced])?.pop();
        }
        self.program.judge(&question)
    }

    fn solve(&self, puzzles: &[&Puzzle]) -> anyhow::Result<Vec<Solution>> {
        solve_each(puzzles, self.options, &Progress::hidden()).context("interrupted")
    }
}
