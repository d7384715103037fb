//! Times `puzzlebatch run` beside other solvers, whole process against whole process, and checks
//! every cost. With no arguments it runs the cases that need nothing from outside the project.

mod cases;
mod cliffs;
mod ours;
mod peers;
mod plain;
mod random;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::Parser;

use cases::Bench;
use peers::Peer;

const OWN_CASES: [&str; 9] = [
    "pathfinding:tests/data/known/weighted8.csv",
    "baseline:tests/data/known/weighted15.csv",
    "shared-3x3",
    "two-jobs:tests/data/known/weighted15.csv",
    "alone:tests/data/known/awkward15.csv",
    "memory:tests/data/known/awkward15.csv",
    "large-board-memory",
    "priced-gap",
    "cliffs",
];

#[derive(Parser)]
#[command(after_help = "\
Cases:
  baseline:SET             beside benches/baseline/solver.cpp, for 4x4 boards; it is built with $CXX, or c++
  cost-solver=PROGRAM:SET  beside a program that reads lines of an id, the start's cells, the goal's
                           cells and the prices by tile number, and prints each id and its cost
  build=PROGRAM:SET        beside another build of puzzlebatch, within --time-limit and --memory-limit
  cliffs[:BOARDS]          seeded 15-puzzles with steep prices, against a budget of nodes and a plain A*
  price-models:SET         on all cores, under each price model of the literature
  slidy=PROGRAM:SET        beside slidy-cli, for unit prices
  pathfinding:SET          the solvable boards, beside the pathfinding crate's dijkstra
  two-jobs:SET             --jobs 2 beside --jobs 1
  alone:SET                on all cores, with the nodes generated
  memory:SET               peak memory beside several --memory-limit values
  large-board-memory       the same for random priced 5x5, 32x32 and 64x64 boards, and with --resume
  gap:SET                  at --entry-time an entry, the paths' costs beside each `expect`
  priced-gap               the same for random priced 5x5, 10x10 and 32x32 boards, beside their lower bounds
  shared-3x3               100,000 entries that share prices, beside 100 that do not

A SET is a file, or random-SIDE-COUNT for seeded boards that each have their own prices up to 35.")]
struct Args {
    cases: Vec<String>,
    /// Stop a peer after this long
    #[arg(long, default_value = "10min", value_parser = humantime::parse_duration)]
    cap: Duration,
    /// The --time-limit of the gap cases
    #[arg(long, default_value = "5s")]
    entry_time: String,
    /// For each entry of the build cases
    #[arg(long, default_value = "5min")]
    time_limit: String,
    /// For each run of the build cases
    #[arg(long, default_value = "12GiB")]
    memory_limit: String,
    /// Be the pathfinding peer
    #[arg(long, hide = true)]
    dijkstra_for: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let mut args = Args::parse();
    if let Some(set) = args.dijkstra_for {
        return peers::print_dijkstra_costs(&set);
    }
    if args.cases.is_empty() {
        args.cases = OWN_CASES.map(String::from).into();
    }
    for case in &args.cases {
        println!("{case}");
        let bench = Bench::new(args.cap)?;
        let (kind, name) = case.split_once(':').unwrap_or((case, ""));
        let (kind, program) = kind.split_once('=').unwrap_or((kind, ""));
        let set = &bench.find_set(name)?;
        let limits = [
            "--time-limit",
            &args.time_limit,
            "--memory-limit",
            &args.memory_limit,
        ];
        let outcome = match kind {
            "baseline" => bench.beside_baseline(set),
            "cost-solver" => bench.beside(&Peer::CostSolver(program.into()), set),
            "build" => bench.beside_build(program.as_ref(), set, &limits),
            "cliffs" => cliffs::hunt(if name.is_empty() { 1000 } else { name.parse()? }),
            "price-models" => bench.price_models(set),
            "slidy" => bench.beside(&Peer::Slidy(program.into()), set),
            "pathfinding" => bench.beside(&Peer::Pathfinding, set),
            "two-jobs" => bench.two_jobs(set),
            "alone" => bench.alone(set),
            "memory" => bench.memory(set),
            "gap" => bench.gap(set, &args.entry_time),
            "large-board-memory" => bench.large_board_memory(),
            "priced-gap" => bench.priced_gap(&args.entry_time),
            "shared-3x3" => bench.shared_3x3(),
            _ => bail!("there is no case {kind:?}; see --help"),
        };
        outcome.with_context(|| case.clone())?;
    }
    Ok(())
}
