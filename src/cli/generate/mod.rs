//! `puzzlebatch generate`.

mod destination;
mod values;

use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use destination::Destination;
pub use destination::{student_of, write_unless_different};
use grading::roster::read_roster;
use tiles::notation::{parse_board, parse_goal};
use tiles::{NamedGoal, PriceModel, Shape};

use super::Exit;
use super::console::{self, Progress};
use super::search_args::SearchArgs;
use crate::generate::{Format, Kind, Pricing, Request, generate};

/// Write a seeded set of puzzles, with their least costs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch generate --size 3x3 --count 50 --seed 7 --out week3.toml
  puzzlebatch generate --size 4x4 --costs 1..35 --length 20..30 --unsolvable 0.1 --out week4.csv
  puzzlebatch generate --tricky --seed 7 --out tricky.toml
  puzzlebatch generate --roster roster.csv --count 5 --seed 7 --out week5")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// A .toml or .csv file to write, or with --roster a folder [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The format, where no file's ending gives it [default: toml]
    #[arg(long, ignore_case = true, value_parser = super::choices::generated_format())]
    format: Option<Format>,
    /// The same seed and options give the same file, on any platform and in any later release [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Columns and rows [default: those of a --goal board, or 3x3; 4x4 with --tricky]
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = values::size)]
    size: Option<Shape>,
    /// blank-last, blank-first, snail or a board
    #[arg(long, default_value = "blank-last", allow_hyphen_values = true)]
    goal: String,
    /// The number of entries
    #[arg(long, value_name = "N", default_value = "10", value_parser = values::count)]
    count: usize,
    /// The prices: random ones from LOW to HIGH, or unit, heavy, sqrt, inverse, squared, reverse or reverse-inverse [default: unit]
    #[arg(long, value_name = "MODEL|LOW..HIGH", value_parser = values::pricing)]
    costs: Option<Pricing>,
    /// The share of boards that cannot be solved, such as 0.1
    #[arg(long, value_name = "FRACTION", default_value = "0", value_parser = values::fraction)]
    unsolvable: f64,
    /// The moves of the cheapest path, both ends included [default: uniformly random boards]
    #[arg(long, value_name = "LOW..HIGH", value_parser = values::length)]
    length: Option<RangeInclusive<u32>>,
    /// Make each board by this many random moves from the goal, with no search and so no `expect`
    #[arg(long, value_name = "LOW..HIGH", value_parser = values::length, conflicts_with = "length")]
    walk: Option<RangeInclusive<u32>>,
    /// Give each entry a script for the game
    #[arg(long)]
    scripts: bool,
    /// Leave out `expect` and the seed: for sets to hand out, and for boards too large to solve exactly
    #[arg(long)]
    no_expect: bool,
    /// What each entry is worth in `check` and `grade` [default: 1]
    #[arg(long, value_name = "N", value_parser = values::points)]
    points: Option<f64>,
    /// Replace a file that has another content
    #[arg(long)]
    force: bool,
    /// Write a small set in which each entry exposes one common mistake of a solver or a game
    ///
    /// With --costs, the set is for solvers alone, and every entry has those prices and the one --size.
    #[arg(long, conflicts_with_all = ["count", "unsolvable", "length", "walk"])]
    tricky: bool,
    /// Write a different set, of like difficulty, for each student in this list or table
    #[arg(long, value_name = "FILE", requires = "out")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn main(args: &Args) -> Result<Exit> {
    let kind = args.kind()?;
    let students = args.roster.as_deref().map(read_roster).transpose()?;
    let destination = match (&args.out, &students, &args.roster) {
        (Some(folder), Some(students), Some(roster)) => {
            Destination::for_students(folder, args.format, students, roster)?
        }
        _ => Destination::for_one(args.out.as_deref(), args.format)?,
    };
    // The standard library takes a hasher's keys from the system's source of randomness.
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) >> 1);
    let (options, progress) = (args.search.options(), Progress::new("generating", 1));
    let mut sets = generate(&kind, seed, students.as_deref(), options, &progress)?;
    drop(progress);
    for entry in sets.iter_mut().flatten() {
        entry.points = args.points;
    }
    destination.write(&sets, &args.command(&kind, seed), args.force)?;
    if args.seed.is_none() {
        console::alert(format!(
            "The seed is {seed}: add --seed {seed} to make these puzzles again."
        ));
    }
    Ok(Exit::AllWell)
}

impl Args {
    fn kind(&self) -> Result<Kind> {
        let side = if self.tricky { 4 } else { 3 };
        let of_goal = || Some(parse_board(&self.goal, None).ok()?.shape());
        let shape = (self.size.or_else(of_goal)).map_or_else(|| Shape::new(side, side), Ok)?;
        let goal =
            parse_goal(&self.goal, shape).context("in --goal, for a board of this --size")?;
        if self.tricky && self.costs.is_none() {
            ensure!(
                shape.is_compact() && shape.width().min(shape.height()) >= 3,
                "the games of --tricky need a --size from 3x3 to 4x4; add --costs for a set that is for solvers alone"
            );
            return Ok(Kind::Tricky {
                goal: NamedGoal::of(&goal).context(
                    "--tricky has boards of two sizes, so give --goal as blank-last, blank-first or snail",
                )?,
                game_shape: shape,
                expect: !self.no_expect,
            });
        }
        let request = Request {
            goal,
            count: self.count,
            pricing: self
                .costs
                .clone()
                .unwrap_or(Pricing::Model(PriceModel::Unit)),
            unsolvable: self.unsolvable,
            length: self.length.clone(),
            walk: self.walk.clone(),
            scripts: self.scripts,
            expect: !self.no_expect && self.walk.is_none(),
        };
        if self.tricky {
            ensure!(
                shape.cells() <= 25,
                "--tricky takes a --size of at most 25 cells, such as 5x5"
            );
            return Ok(Kind::TrickyPriced(request));
        }
        request.refuse_the_impossible()?;
        Ok(Kind::Random(request))
    }

    /// The options that decide the set, spelled one way, and no path.
    fn command(&self, kind: &Kind, seed: u64) -> String {
        let mut command = "puzzlebatch generate".to_owned();
        // Writing to a `String` cannot fail.
        let mut add = |words: String| _ = write!(command, " {words}");
        // With the seed, a student could make the set again with its answers.
        if !self.no_expect {
            add(format!("--seed {seed}"));
        }
        match kind {
            Kind::Tricky {
                goal, game_shape, ..
            } => {
                add(format!(
                    "--tricky --size {game_shape} --goal {}",
                    goal.name()
                ));
            }
            Kind::Random(request) | Kind::TrickyPriced(request) => {
                let goal = NamedGoal::describe(&request.goal);
                let quote = if goal.contains(' ') { "'" } else { "" };
                add(format!(
                    "--size {} --goal {quote}{goal}{quote}",
                    request.shape()
                ));
                let entries = if self.tricky {
                    "--tricky".to_owned()
                } else {
                    format!("--count {}", self.count)
                };
                add(format!("{entries} --costs {}", request.pricing));
            }
        }
        if self.unsolvable > 0.0 {
            add(format!("--unsolvable {}", self.unsolvable));
        }
        for (flag, range) in [("--length", &self.length), ("--walk", &self.walk)] {
            if let Some(range) = range {
                add(format!("{flag} {}..{}", range.start(), range.end()));
            }
        }
        if let Some(points) = self.points {
            add(format!("--points {points}"));
        }
        for (is_given, words) in [
            (self.scripts, "--scripts"),
            (self.no_expect, "--no-expect"),
            (self.roster.is_some(), "--roster FILE"),
        ] {
            if is_given {
                add(words.to_owned());
            }
        }
        command
    }
}
