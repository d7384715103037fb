//! What each case measures and prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use puzzlebatch::{Expect, PriceModel, Puzzle};

use crate::ours::{Ours, solvable, total};
use crate::peers::Peer;
use crate::random;
use crate::support::Measured;

const ONE_JOB: [&str; 2] = ["--jobs", "1"];

pub struct Bench {
    ours: Ours,
    cap: Duration,
}

impl Bench {
    pub fn new(cap: Duration) -> Result<Self> {
        Ok(Self {
            ours: Ours::new()?,
            cap,
        })
    }

    pub fn beside(&self, peer: &Peer, set: &Path) -> Result<()> {
        let mut puzzles = solvable(set)?;
        let (theirs, costs) = peer.solve(&puzzles, &self.ours, self.cap)?;
        println!(
            "  {:<16}{theirs}; {} of {} finished",
            "peer",
            costs.len(),
            puzzles.len()
        );
        let whole = self.ours.write_set("whole.csv", &puzzles)?;
        // Our run then fails unless it meets the peer's costs as well as the set's.
        for ((_, expect), &cost) in puzzles.iter_mut().zip(&costs) {
            ensure!(
                *expect.get_or_insert(Expect::Cost(cost)) == Expect::Cost(cost),
                "the peer's {cost} is not {expect:?}"
            );
        }
        let set = self
            .ours
            .write_set("finished.csv", &puzzles[..costs.len().max(1)])?;
        let report = |label: &str, measured: Measured| {
            let (speed, memory) = (
                theirs.seconds / measured.seconds,
                measured.peak_mib / theirs.peak_mib,
            );
            let at_least = if costs.is_empty() { "at least " } else { "" };
            println!(
                "  {label:<16}{measured}; {at_least}{speed:.1} times as fast, in {memory:.2} times the memory"
            );
        };
        report("empty cache", self.ours.run(&set, &ONE_JOB)?);
        let results = self.ours.rows("results.csv")?;
        if self.ours.has_cached_tables() {
            report("second run", self.ours.run_thrice(&set, &ONE_JOB)?);
        }
        let preparing = self.ours.command(&["cache", "prepare"], &whole)?;
        if self.ours.has_cached_tables() && set_shares_prices(&puzzles) {
            println!("  {:<16}{preparing}", "cache prepare");
            report("prepared cache", self.ours.run_thrice(&set, &ONE_JOB)?);
        }
        ensure!(
            self.ours.rows("results.csv")? == results,
            "the cache changed the results"
        );
        if costs.len() < puzzles.len() {
            println!(
                "  {:<16}{}",
                "the whole set",
                self.ours.run(&whole, &ONE_JOB)?
            );
        }
        Ok(())
    }

    pub fn beside_baseline(&self, set: &Path) -> Result<()> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline/solver.cpp");
        let program = self.ours.path("baseline");
        let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
        compiler
            .args(["-O3", "-march=native", "-std=c++17", "-o"])
            .args([&program, &source]);
        let is_dear =
            |(puzzle, _): &(Puzzle, _)| puzzle.costs().by_tile().iter().any(|&price| price > 60);
        compiler
            .arg("-w")
            .args(solvable(set)?.iter().any(is_dear).then_some("-DWIDE"));
        ensure!(
            compiler.status()?.success(),
            "the baseline does not compile"
        );
        self.beside(&Peer::CostSolver(program), set)
    }

    /// Races another build of puzzlebatch, each with one job and an empty cache of its own.
    pub fn beside_build(&self, program: &Path, set: &Path, limits: &[&str]) -> Result<()> {
        let flags = [&ONE_JOB[..], &["--allow-bounded"], limits].concat();
        let race = |label: &str, build: &Ours| {
            let measured = build.run(set, &flags)?;
            let ranges = build.cost_ranges()?;
            let proved = ranges
                .iter()
                .filter(|range| range.start() >= range.end())
                .count();
            let gaps = ranges
                .iter()
                .map(|range| (range.end() - range.start()) / range.start().max(1e-9));
            let gap = 100.0 * gaps.sum::<f64>() / ranges.len() as f64;
            println!(
                "  {label:<8}{measured}; {proved} of {} proved; paths {gap:.1}% above their bounds",
                ranges.len()
            );
            anyhow::Ok((measured.seconds, ranges))
        };
        let (their_time, theirs) = race("theirs", &Ours::of(std::path::absolute(program)?)?)?;
        let (our_time, ours) = race("ours", &self.ours)?;
        for (theirs, ours) in theirs.iter().zip(&ours) {
            let overlap = theirs.start() <= ours.end() && ours.start() <= theirs.end();
            ensure!(
                overlap,
                "a least cost cannot be in both {theirs:?} and {ours:?}"
            );
        }
        println!("  {:.1} times as fast", their_time / our_time);
        Ok(())
    }

    /// Each run fails unless every entry is proved within the default limits.
    pub fn price_models(&self, set: &Path) -> Result<()> {
        use PriceModel::{Inverse, Reverse, ReverseInverse, Sqrt, Squared};
        for model in [Sqrt, Inverse, Squared, Reverse, ReverseInverse] {
            let priced = |(puzzle, _): (Puzzle, _)| Ok((puzzle.with_price_model(model)?, None));
            let puzzles = solvable(set)?
                .into_iter()
                .map(priced)
                .collect::<Result<Vec<_>>>()?;
            let set = self.ours.write_set("set.csv", &puzzles)?;
            println!("  {model:?}: {}", self.ours.run(&set, &["--no-cache"])?);
        }
        Ok(())
    }

    pub fn two_jobs(&self, set: &Path) -> Result<()> {
        let one = self.ours.run_thrice(set, &["--no-cache", "--jobs", "1"])?;
        let results = self.ours.rows("results.csv")?;
        let two = self.ours.run_thrice(set, &["--no-cache", "--jobs", "2"])?;
        ensure!(
            self.ours.rows("results.csv")? == results,
            "the threads changed the results"
        );
        println!(
            "  one job   {one}\n  two jobs  {two}; {:.2} times as fast",
            one.seconds / two.seconds
        );
        Ok(())
    }

    pub fn alone(&self, set: &Path) -> Result<()> {
        let measured = self.ours.run(set, &["--stats", "--time-limit", "1h"])?;
        println!(
            "  {measured}; {:.1} million nodes generated",
            total(&self.ours.rows("stats.csv")?, "generated") / 1e6
        );
        Ok(())
    }

    pub fn memory(&self, set: &Path) -> Result<()> {
        for (mebibytes, jobs) in [(32, "2"), (32, "8"), (128, "2"), (512, "2")] {
            self.peak_within(mebibytes, set, &["--jobs", jobs, "--time-limit", "3s"])?;
        }
        Ok(())
    }

    pub fn large_board_memory(&self) -> Result<()> {
        for (side, count, mebibytes, time) in
            [(5, 8, 32, "2s"), (32, 100, 64, "100ms"), (64, 8, 64, "1s")]
        {
            println!("  {count} of {side}x{side}");
            let set = self.random_set(side, count, false)?;
            let flags = ["--jobs", "8", "--time-limit", time, "--resume"];
            self.peak_within(mebibytes, &set, &flags[..4])?;
            self.peak_within(mebibytes, &set, &flags)?;
        }
        Ok(())
    }

    fn peak_within(&self, mebibytes: u32, set: &Path, flags: &[&str]) -> Result<()> {
        let limit = format!("{mebibytes}MiB");
        let all_flags = [&["--memory-limit", &limit, "--allow-bounded"], flags].concat();
        let measured = self.ours.run(set, &all_flags)?;
        let share = 100.0 * measured.peak_mib / f64::from(mebibytes);
        println!(
            "  {limit:<8}{}: {measured}; {share:.0}% of the limit",
            flags.join(" ")
        );
        Ok(())
    }

    pub fn gap(&self, set: &Path, time: &str) -> Result<()> {
        let puzzles = solvable(set)?;
        let without_expect: Vec<_> = puzzles
            .iter()
            .map(|(puzzle, _)| (puzzle.clone(), None))
            .collect();
        let measured = self.ours.run(
            &self.ours.write_set("set.csv", &without_expect)?,
            &["--time-limit", time, "--allow-bounded"],
        )?;
        let (rows, mut excess) = (self.ours.rows("results.csv")?, 0.0);
        for (row, (_, expect)) in rows.iter().zip(&puzzles) {
            let Some(Expect::Cost(least)) = *expect else {
                anyhow::bail!("each entry needs an `expect`")
            };
            let (cost, lower_bound): (u64, u64) =
                (row["cost"].parse()?, row["lower_bound"].parse()?);
            ensure!(
                (lower_bound..=cost).contains(&least),
                "{least} is not from {lower_bound} to {cost}"
            );
            excess += cost as f64 / least as f64 - 1.0;
        }
        let proved = rows.iter().filter(|row| row["status"] == "optimal").count();
        println!(
            "  {measured}; {:.2}% above the optimum on average; {proved} proved",
            100.0 * excess / rows.len() as f64
        );
        Ok(())
    }

    pub fn priced_gap(&self, time: &str) -> Result<()> {
        for (side, count) in [(5, 6), (10, 4), (32, 2)] {
            let set = self.random_set(side, count, false)?;
            let measured = self
                .ours
                .run(&set, &["--time-limit", time, "--allow-bounded"])?;
            let rows = self.ours.rows("results.csv")?;
            println!(
                "  {count} of {side}x{side}: {measured}; cost / lower bound {:.2}",
                total(&rows, "cost") / total(&rows, "lower_bound")
            );
        }
        let quickest = self.ours.run(
            &self.random_set(32, 1, false)?,
            &["--time-limit", "1ms", "--allow-bounded"],
        )?;
        println!("  a first path for 32x32: {quickest}");
        Ok(())
    }

    pub fn shared_3x3(&self) -> Result<()> {
        let own = self
            .ours
            .run_thrice(&self.random_set(3, 100, false)?, &ONE_JOB)?;
        let shared = self
            .ours
            .run_thrice(&self.random_set(3, 100_000, true)?, &ONE_JOB)?;
        println!(
            "  100, own prices  {own}\n  100,000, shared  {shared}; {:.1} times as long",
            shared.seconds / own.seconds
        );
        Ok(())
    }

    fn random_set(&self, side: usize, count: usize, shares_prices: bool) -> Result<PathBuf> {
        let path = self.ours.path("random.csv");
        fs::write(&path, random::set(side, count, shares_prices))?;
        Ok(path)
    }

    /// A file's path, or `random-SIDE-COUNT`.
    pub fn find_set(&self, name: &str) -> Result<PathBuf> {
        match name
            .strip_prefix("random-")
            .and_then(|rest| rest.split_once('-'))
        {
            Some((side, count)) => self.random_set(side.parse()?, count.parse()?, false),
            None => Ok(name.into()),
        }
    }
}

fn set_shares_prices(puzzles: &[(Puzzle, Option<Expect>)]) -> bool {
    puzzles
        .windows(2)
        .all(|pair| pair[0].0.costs() == pair[1].0.costs())
}
