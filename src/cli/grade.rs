//! `puzzlebatch grade`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use formats::{Inputs, prepare_folder, write_atomically};
use grading::marks::Student;
use grading::pipeline::{Marking, Mode};
use grading::programs::ProgramMarker;
use grading::sites::gradescope;
use tiles::diagnostic::counted;

use super::marking::{ClassArgs, MarkingArgs, PROGRAMS, ProgramArgs, SITES, Terminal, summarise};
use super::search_args::parse_time;
use super::{Exit, console};

/// Build and run students' programs, then judge what they print
#[derive(clap::Args)]
#[command(mut_arg("task", |task| task.required_unless_present("update")), after_help = "\
Examples:
  puzzlebatch grade games.toml submissions.zip --task game-full
  puzzlebatch grade week3.csv submissions/ --task solver --gradebook export.csv
  puzzlebatch grade week3.csv late/ --update --run 'python3 puzzle.py'
  puzzlebatch grade week3.csv submissions/ --task task.toml --dry-run

Exits with 0 when everyone was graded, whatever the marks.")]
pub struct Args {
    /// The set, or a folder with a set for each student
    set: PathBuf,
    /// A folder with one folder or zip for each student, or a course site's download
    #[arg(required_unless_present_any = ["update", "dry_run"])]
    submissions: Option<PathBuf>,
    /// Show what one program is given for one entry and how its output is read, and write nothing
    #[arg(long, conflicts_with = "gradescope")]
    dry_run: bool,
    #[command(flatten)]
    marking: MarkingArgs,
    #[command(flatten)]
    programs: ProgramArgs,
    /// Let programs read this file or folder too, such as a library; may be repeated
    #[arg(long, value_name = "PATH", help_heading = PROGRAMS)]
    allow_read: Vec<PathBuf>,
    /// Let programs use your files and the network, where they cannot be confined
    #[arg(long, help_heading = PROGRAMS)]
    no_sandbox: bool,
    #[command(flatten)]
    class: ClassArgs,
    /// Write Gradescope's results.json, for a single submission
    #[arg(long, value_name = "FILE", help_heading = SITES)]
    gradescope: Option<PathBuf>,
    /// With --gradescope: write the results by this time, and leave unfinished entries pending
    #[arg(long, value_name = "TIME", default_value = "9min", value_parser = parse_time, requires = "gradescope", help_heading = SITES)]
    time_budget: Duration,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    console::catch_interrupts();
    match grade(args) {
        Err(_) if console::is_interrupted() => Ok(Exit::Interrupted),
        outcome => outcome,
    }
}

fn grade(args: &Args) -> anyhow::Result<Exit> {
    let budget = args.gradescope.as_ref().map(|_| args.time_budget);
    let deadline = budget.and_then(|budget| Instant::now().checked_add(budget));
    // However the work ends, the student is then told that there is no mark yet.
    if let Some(file) = args
        .gradescope
        .as_deref()
        .filter(|file| !file.exists() || gradescope::is_at(file))
    {
        prepare_parent(file)?;
        write_atomically(file, gradescope::write_unfinished)?;
    }
    let mut request = args.marking.request(&args.set)?;
    // Half of the budget is left for the student's program.
    let terminal = Terminal {
        time_to_solve: budget.map(|budget| budget / 2),
        ..Terminal::new(&args.marking)
    };
    if args.dry_run || args.gradescope.is_some() {
        request.mode = if args.dry_run {
            Mode::Preview
        } else {
            Mode::Fresh
        };
    }
    args.class.add_to(&mut request);
    args.programs.add_to(&mut request.given);
    request.given.allow_read.clone_from(&args.allow_read);
    let mut marker = ProgramMarker {
        submissions: args.submissions.clone(),
        is_confined: !args.no_sandbox,
        deadline,
        threads: terminal.threads(),
        is_interrupted: console::is_interrupted,
        runners: Vec::new(),
    };
    let mut marking = Marking::open(&request, &marker, &terminal)?;
    if args.dry_run {
        console::print(marker.preview(&mut marking.setup, &terminal)?.trim_end())?;
        return Ok(Exit::AllWell);
    }
    if let Some(file) = &args.gradescope {
        ensure!(
            !file.is_dir(),
            "--gradescope {} is a folder; name a file",
            file.display()
        );
        Inputs::new(
            marking
                .setup
                .inputs
                .iter()
                .chain(&args.submissions)
                .chain(&request.given.means.task),
        )
        .protect_from(file)?;
    }
    let outcome = marking.run(&mut marker, &terminal)?;
    if outcome.is_written {
        summarise(&outcome);
    }
    if outcome.unmarked > 0 {
        let state = if outcome.is_written {
            "and not among the marks"
        } else {
            "so no marks were written"
        };
        let advice = format!(
            "{} not graded, {state}; run the same command again to go on",
            counted(outcome.unmarked, "student was", "students were")
        );
        ensure!(console::is_interrupted(), advice);
        console::error(format_args!("interrupted: {advice}"));
    } else if let Some(file) = &args.gradescope {
        // A student with no set of their own has only skipped entries, which is not a mark of 0.
        let is_marked = |student: &&Student| {
            !student.is_absent
                && student
                    .problem_set
                    .questions
                    .iter()
                    .any(|entry| entry.puzzle.is_ok())
        };
        let student = outcome
            .marks
            .students
            .iter()
            .find(is_marked)
            .context("the submission has no marks for --gradescope")?;
        write_atomically(file, |out| gradescope::write(out, &outcome.marks, student))?;
    }
    Ok(if console::is_interrupted() {
        Exit::Interrupted
    } else {
        Exit::AllWell
    })
}

fn prepare_parent(file: &Path) -> anyhow::Result<()> {
    prepare_folder(&Path::new(".").join(file.parent().unwrap_or(file)))
        .with_context(|| format!("cannot write --gradescope {}", file.display()))
}
