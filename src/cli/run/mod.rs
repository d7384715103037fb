//! `puzzlebatch run`.

mod pipe;
mod places;
mod publish;
mod summary;

pub use places::default_folder;
pub use publish::Publication;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{anyhow, ensure};
use formats::sets::Set;
use solver::Options;
use tiles::diagnostic::counted;

use super::Exit;
use super::console::{self, Progress, Searches};
use super::search_args::{SearchArgs, parse_factor};
use super::set_args::SetArgs;
use crate::run::results::{ResultsFolder, SHARD_JSON};
use crate::run::{Batch, Encoding, Shard, ShardFile};

/// Replay every script, solve every entry and write the results
///
/// Each set gets a folder with results.csv, results.json, report.html and a transcript for each
/// script. The exit code is 1 if an entry is invalid, misses its `expect` or is not proved optimal.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch run puzzles/set1.toml
  puzzlebatch run week1.csv --dry-run
  puzzlebatch run week1.csv --out - --json
  puzzlebatch run hard.csv --resume --time-limit 1h
  puzzlebatch run large.csv --within 1.1
  puzzlebatch run big.csv --shard 2/8 --out shards/2")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// A file of puzzles, a folder of such files, or - for standard input
    #[arg(value_name = "SET", required = true)]
    sets: Vec<PathBuf>,
    /// Folder for the results of a single set, or - for rows on standard output [default: results/NAME]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// With --out -, write JSON Lines in place of CSV
    #[arg(long)]
    json: bool,
    /// Say how each set is understood, and solve and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Keep the folder's results, and solve only what is missing, changed or bounded
    #[arg(long)]
    resume: bool,
    /// Solve only share I of N, counted from 1, for `merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop once a path is proved to cost at most this many times the least, such as 1.1
    #[arg(long, value_name = "FACTOR", value_parser = parse_factor)]
    within: Option<f64>,
    /// Exit with 0 even if an entry is not proved optimal
    #[arg(long)]
    allow_bounded: bool,
    /// Also write times and node counts to stats.csv
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    reading: SetArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    fn options(&self) -> Options {
        let mut options = self.search.options();
        options.within = self.within;
        options
    }
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    places::check_arguments(&args.sets, args.out.as_deref())?;
    let is_piped = args.out.as_ref().is_some_and(|out| out.as_os_str() == "-");
    ensure!(
        is_piped || !args.json,
        "--json is for --out -; a folder always gets results.json"
    );
    ensure!(
        !is_piped || !(args.resume || args.stats),
        "--resume and --stats need a folder, and --out - writes none; name a folder"
    );
    let sets = args.sets.iter().map(|path| args.reading.read(path));
    let sets = sets.collect::<anyhow::Result<Vec<Set>>>()?;
    let paths = places::folders(&args.sets, &sets, args.out.as_deref(), args.shard)?;
    if args.dry_run {
        return describe(&sets);
    }
    if is_piped {
        let encoding = if args.json {
            Encoding::JsonLines
        } else {
            Encoding::Csv
        };
        return pipe::run(
            &sets[0],
            args.shard,
            &args.options(),
            encoding,
            args.allow_bounded,
        );
    }
    let inputs = places::inputs(&args.sets, &sets);
    let mut jobs = Vec::new();
    for (set, path) in sets.iter().zip(paths) {
        let positions = match args.shard {
            Some(shard) => {
                inputs.protect_from(&path.join(SHARD_JSON))?;
                shard.positions(&set.entries)
            }
            None => (0..set.entries.len()).collect(),
        };
        let entries = positions.iter().map(|&position| &set.entries[position]);
        let folder = ResultsFolder::prepare(path, entries, args.stats, &inputs)?;
        jobs.push((set, positions, folder));
    }
    console::catch_interrupts();
    let mut exit = Exit::AllWell;
    for (set, positions, folder) in &jobs {
        exit = exit.max(if console::is_interrupted() {
            Exit::Interrupted
        } else {
            run_set(args, set, positions, folder)?
        });
    }
    args.search.warn_if_memory_was_passed();
    if exit == Exit::Interrupted {
        console::alert(format_args!(
            "Interrupted. To go on:\n  {}",
            resume_command(args)
        ));
    }
    Ok(exit)
}

fn describe(sets: &[Set]) -> anyhow::Result<Exit> {
    let descriptions: Vec<String> = sets.iter().map(Set::describe).collect();
    let descriptions: Vec<&str> = descriptions.iter().map(|text| text.trim_end()).collect();
    console::print(descriptions.join("\n\n"))?;
    let mut entries = sets.iter().flat_map(|set| &set.entries);
    Ok(if entries.all(|entry| entry.puzzle.is_ok()) {
        Exit::AllWell
    } else {
        Exit::FoundSomething
    })
}

fn run_set(
    args: &Args,
    set: &Set,
    positions: &[usize],
    folder: &ResultsFolder<'_>,
) -> anyhow::Result<Exit> {
    let (started, options, path) = (Instant::now(), args.options(), folder.path());
    let _lock = folder.lock()?;
    let mut batch = Batch::open(
        &set.entries,
        positions,
        &options,
        path,
        args.resume,
        &Progress::hidden(),
    )?;
    if args.shard.is_some() {
        ShardFile::remove(path)?;
    }
    let (kept, wanted) = (batch.kept(), batch.wanted().len());
    if args.resume {
        let kept = counted(kept, "result", "results");
        console::remark(format_args!("Resuming: {kept} kept, {wanted} to solve."));
    }
    let with_way_on = |error: anyhow::Error| {
        anyhow!(
            "{error:#}\nOnce that is fixed, go on with:\n  {}",
            resume_command(args)
        )
    };
    let valid = set.entries.iter().filter(|entry| entry.puzzle.is_ok());
    let ids = valid.map(|entry| &*entry.id).collect();
    let progress = Progress::new(&set.name, wanted);
    let searches = Searches::new(&progress, ids, args.within.is_none());
    let finished = batch.solve(args.stats, &searches, &|entry| searches.finish(entry));
    drop(progress);
    let finished = finished.map_err(with_way_on)?;
    let publication = Publication {
        name: &set.name,
        title: set.title.as_deref(),
        shard: args.shard,
        entries: &set.entries,
        finished: &finished,
        unfinished: positions.len() - finished.len(),
        with_stats: args.stats,
        allow_bounded: args.allow_bounded,
    };
    let rows = publication
        .write(folder, options.jobs)
        .map_err(with_way_on)?;
    // An entry that this run did not get to may have an earlier run's row, but the run is still unfinished.
    let is_cut_short = publication.unfinished > 0 || console::is_interrupted();
    if !is_cut_short {
        if let Some(shard) = args.shard {
            ShardFile::write(path, set, shard, options.algorithm, &finished, args.stats)
                .map_err(with_way_on)?;
        }
        batch.close()?;
    }
    Publication::explain_missed(&rows, &options);
    let exit = publication.report(&rows, path, Some(started.elapsed()));
    Ok(if is_cut_short {
        Exit::Interrupted
    } else {
        exit
    })
}

/// This command again, with `--resume`.
fn resume_command(args: &Args) -> String {
    let words = super::ARGUMENTS
        .get()
        .into_iter()
        .flatten()
        .map(|word| word.to_string_lossy().into_owned());
    let mut words: Vec<String> = words.collect();
    if !args.resume {
        let end_of_flags = words.iter().position(|word| word == "--");
        words.insert(end_of_flags.unwrap_or(words.len()), "--resume".to_owned());
    }
    let command = shlex::try_join(words.iter().map(String::as_str));
    console::escape_controls(&command.unwrap_or_else(|_| words.join(" "))).into_owned()
}
