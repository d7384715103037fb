//! `puzzlebatch handout`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use formats::{Inputs, write_atomically};
use grading::Assignment;

use super::set_args::SetArgs;
use super::{Exit, console};
use crate::html::Handout;

/// Write a set as a page to print for students
///
/// The page has the boards and prices, and no answers, scripts, hidden entries or seed. Open it in
/// a browser to print it or to save it as a PDF. An invalid entry is left out, and gives exit code 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch handout week3.toml --out week3.html
  puzzlebatch handout sets/ --out class.html")]
pub struct Args {
    /// The set, or a folder of sets named after the students, who then get a page each
    set: PathBuf,
    /// The HTML file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    reading: SetArgs,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let assignment = Assignment::load(&args.set, |path| args.reading.read(path))?;
    let handout = Handout {
        title: assignment.title.as_deref().unwrap_or(&assignment.name),
        sets: assignment.all(),
        is_personal: assignment.has_a_set_for_each(),
    };
    let entries = handout.entries();
    if entries == 0 {
        bail!(
            "{} has no entry to hand out; correct an invalid one, or take `hidden` off one",
            args.set.display()
        );
    }
    if args.out == Path::new("-") {
        console::with_stdout(|out| handout.write(out))?;
    } else {
        prepare(&args.out, &Inputs::new(&assignment.sources))?;
        write_atomically(&args.out, |out| handout.write(out))?;
        let name = args.out.display().to_string();
        console::summary(format_args!(
            "Wrote {}, with {entries} {}. Open it in a browser to print it.",
            console::harmless(&name),
            if entries == 1 { "entry" } else { "entries" },
        ));
    }
    let mut questions = assignment.all().iter().flat_map(|set| &set.questions);
    Ok(if questions.all(|question| question.puzzle.is_ok()) {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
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
