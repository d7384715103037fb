//! `puzzlebatch handout`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use formats::sets::ReadOptions;
use formats::{FileNames, Inputs};
use grading::Assignment;
use grading::judge::{ProblemSet, Question};
use tiles::characters::header_name;
use tiles::diagnostic::counted;

use super::generate::{student_of, write_unless_different};
use super::set_args::{SetArgs, read_set};
use super::{Exit, console};
use crate::generate::{Format, Generated, in_quotes, names_mistake};
use crate::html::{Handout, Sheet};

/// Write a set as students get it: a page to print, or a file
///
/// It has the boards and prices, and no answers, hidden entries or seed. If an id gives an answer away,
/// all the entries are numbered instead. An invalid entry is left out, and gives exit code 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch handout week3.toml --out week3.html
  puzzlebatch handout week3.toml --out for-students.csv
  puzzlebatch handout sets/ --out class.html")]
pub struct Args {
    /// The set, or a folder of sets named after the students, who then get a page each
    set: PathBuf,
    /// The .html page to write, or - for standard output; a .toml or .csv file is a copy of the set
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    #[arg(long, value_name = "NAME|FILE", help = super::marking::task_help("Also show one run's command, input and output: a task file, or one of"))]
    task: Option<PathBuf>,
    /// Replace a file that has another content
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: SetArgs,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let options = ReadOptions {
        hidden_matters: true,
        ..args.reading.options()?
    };
    let assignment = Assignment::load(&args.set, |path| read_set(path, &options))?;
    let sheets: Vec<Sheet> = assignment
        .all()
        .iter()
        .map(|set| sheet_of(set, &assignment))
        .collect();
    let entries: usize = sheets.iter().map(|sheet| sheet.entries.len()).sum();
    if entries == 0 {
        bail!(
            "{} has no entry to hand out; correct an invalid one, or take `hidden` off one",
            args.set.display()
        );
    }
    let example = args
        .task
        .as_deref()
        .map(|task| example_of(task, &assignment))
        .transpose()?
        .unwrap_or_default();
    let format = Format::of(&args.out);
    let content = match (format, &sheets[..]) {
        (Some(format), [sheet]) => {
            let title = assignment
                .title
                .as_deref()
                .map(|title| format!("title = {}", in_quotes(title)));
            format.render(
                &copy_of(sheet),
                title.as_deref().unwrap_or("# Puzzles to solve"),
            )?
        }
        (Some(_), _) => bail!(
            "{} holds a set for each student, and one file holds one set; name one student's set, or end --out in .html",
            args.set.display()
        ),
        (None, _) => {
            let name = student_of(&args.set).unwrap_or(assignment.name.clone());
            let (title, mut page) = (assignment.title.as_deref().unwrap_or(&name), Vec::new());
            Handout {
                title,
                example: &example,
                sheets: &sheets,
            }
            .write(&mut page)?;
            page
        }
    };
    if args.out == Path::new("-") {
        console::with_stdout(|out| out.write_all(&content))?;
    } else {
        prepare(&args.out, &Inputs::new(&assignment.sources))?;
        write_unless_different(&[(&args.out, content)], args.force)?;
        console::summary(format_args!(
            "Wrote {}, with {}.{}",
            console::escape_controls(&args.out.to_string_lossy()),
            counted(entries, "entry", "entries"),
            format.map_or(" Open it in a browser to print it.", |_| ""),
        ));
    }
    let mut questions = assignment.all().iter().flat_map(|set| &set.questions);
    Ok(if questions.all(|question| question.puzzle.is_ok()) {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
}

/// One run of each part of a task.
fn example_of(task: &Path, assignment: &Assignment) -> anyhow::Result<Vec<(String, String)>> {
    let mut entries: Vec<&Question> = assignment
        .all()
        .iter()
        .flat_map(|set| &set.questions)
        .collect();
    // The example takes its goal and prices from an entry, so a hidden one serves last.
    entries.sort_by_key(|entry| entry.hidden);
    let mut texts = Vec::new();
    for part in grading::task::load(task)?.parts {
        let is_shown = entries
            .iter()
            .any(|entry| !entry.hidden && part.skipped(entry).is_none());
        let titled = |(title, text)| {
            (
                if part.name.is_empty() {
                    title
                } else {
                    format!("{}: {title}", part.name)
                },
                text,
            )
        };
        texts.extend(
            part.example(&entries)
                .into_iter()
                .filter(|_| is_shown)
                .map(titled),
        );
    }
    anyhow::ensure!(
        !texts.is_empty(),
        "no visible entry suits the task {}; check --task and the set",
        task.display()
    );
    Ok(texts)
}

fn sheet_of<'a>(set: &'a ProblemSet, assignment: &Assignment) -> Sheet<'a> {
    let visible = || {
        (1_usize..)
            .zip(&set.questions)
            .filter(|(_, question)| !question.hidden)
    };
    // Every id goes if one does, since the odd one out would be a hint too.
    let is_numbered = visible().any(|(_, question)| is_telling(&question.id));
    let entry = |(position, question): (usize, &'a Question)| {
        let id = if is_numbered {
            position.to_string()
        } else {
            question.id.clone()
        };
        Some((id, question, question.puzzle.as_ref().ok()?))
    };
    let name = || {
        let file = assignment
            .sources
            .iter()
            .find(|file| file.file_stem() == Some(set.name.as_ref()));
        file.and_then(|file| student_of(file))
            .unwrap_or(FileNames::untagged(&set.name).to_owned())
    };
    Sheet {
        student: assignment.has_a_set_for_each().then(name),
        entries: visible().filter_map(entry).collect(),
    }
}

/// Whether an id says if its board can be solved, or names the mistake that it catches.
fn is_telling(id: &str) -> bool {
    let words = [
        "solvable",
        "soluble",
        "solved",
        "impossible",
        "nosolution",
        "nopath",
    ];
    names_mistake(id) || words.iter().any(|word| header_name(id).contains(word))
}

fn copy_of(sheet: &Sheet) -> Vec<Generated> {
    let entry = |(id, question, puzzle): &(String, &Question, &tiles::Puzzle)| {
        let mut entry = Generated::new(id.clone(), (*puzzle).clone());
        entry.script.clone_from(&question.script);
        entry.points = Some(question.points).filter(|points| points.total_cmp(&1.0).is_ne());
        entry.extra_credit = question.extra_credit;
        entry
    };
    sheet.entries.iter().map(entry).collect()
}

fn prepare(out: &Path, inputs: &Inputs) -> anyhow::Result<()> {
    let name = out.display();
    if inputs.contains(out) {
        bail!("{name} is a set, and would be overwritten; name another file with --out");
    }
    if out
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
    {
        bail!("a handout is HTML; end the name {name} in .html, and print that page to a PDF");
    }
    fs::create_dir_all(out.parent().unwrap_or(Path::new(".")))
        .with_context(|| format!("cannot write {name}"))
}
