//! Hunts for boards on which `auto` is far slower than another of our algorithms, run in either direction.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use puzzlebatch::{Algorithm, Options, Puzzle, Solution, Solver};

use crate::random::Random;

/// No one notices a cliff below this.
const NOTICEABLE: Duration = Duration::from_millis(100);
const MOST_TIME: Duration = Duration::from_secs(2);
/// A rival is stopped once it can no longer be this many times as fast.
const RATIO_OF_NOTE: u32 = 3;
const KINDS: usize = 10;

fn prices(random: &mut Random, kind: usize) -> Vec<u32> {
    let few = 2 + random.below(6);
    let price = |tile: usize| match (kind, tile < few) {
        (0, _) | (1 | 2, false) => 1,
        (1, true) => 1_000_000,
        (2, true) => 100,
        (3, true) => 100_000 + random.below(900_001),
        (3, false) => 1 + random.below(3),
        (4, true) => 0,
        (4 | 5, _) => 1 + random.below(35),
        (6, _) => 1 << tile,
        (7, _) => [1, 1000, 1_000_000][random.below(3)],
        (8, _) => (1 + random.below(9)) * 10_usize.pow(random.below(6) as u32),
        _ => random.below(1_000_001),
    } as u32;
    let mut prices: Vec<_> = (0..15).map(price).collect();
    random.shuffle(&mut prices);
    prices
}

/// The time taken, and the least cost if it was proved.
fn solve(
    puzzle: &Puzzle,
    algorithm: Algorithm,
    time_limit: Duration,
) -> Result<(Duration, Option<u64>)> {
    let mut options = Options::default();
    (options.algorithm, options.time_limit) = (algorithm, time_limit);
    (options.jobs, options.use_cache) = (Some(1), false);
    let solved = Solver::new(&options).solve(puzzle).context("cancelled")?;
    let cost = match solved.solution {
        Solution::Optimal(path) => Some(path.units()),
        _ => None,
    };
    Ok((solved.stats.time, cost))
}

pub fn hunt(boards: usize) -> Result<()> {
    let (mut random, ordered) = (Random::new(), (0..16).collect::<Vec<_>>());
    let (mut slow, mut unproved, mut worst) = (0, 0, None);
    for number in 0..boards {
        let (goal, moves) = (
            random.walk(&ordered, 200 + number % 2),
            10 + random.below(31),
        );
        let (start, prices) = (
            random.walk(&goal, moves),
            prices(&mut random, number % KINDS),
        );
        let puzzle = |from, to| {
            Puzzle::from_cells(from, 4)?
                .with_goal_cells(to)?
                .with_whole_prices(&prices)
        };
        let both_ways = [puzzle(&start, &goal)?, puzzle(&goal, &start)?];
        let (time, cost) = solve(&both_ways[0], Algorithm::Auto, MOST_TIME)?;
        if time < NOTICEABLE {
            continue;
        }
        (slow, unproved) = (slow + 1, unproved + usize::from(cost.is_none()));
        for algorithm in [
            Algorithm::AStar,
            Algorithm::Bidirectional,
            Algorithm::DepthFirst,
        ] {
            for (puzzle, way) in both_ways.iter().zip(["forward", "backward"]) {
                let (rival_time, Some(rival_cost)) =
                    solve(puzzle, algorithm, time / RATIO_OF_NOTE)?
                else {
                    continue;
                };
                ensure!(
                    cost.is_none_or(|cost| cost == rival_cost),
                    "{algorithm:?} disagrees on {puzzle:?}"
                );
                let ratio = time.div_duration_f64(rival_time);
                if worst.as_ref().is_none_or(|(worst, _)| ratio > *worst) {
                    let (start, goal, costs) =
                        (both_ways[0].start(), both_ways[0].goal(), puzzle.costs());
                    let at_least = if cost.is_none() { "at least " } else { "" };
                    let line = format!(
                        "{at_least}{ratio:.1}, to {algorithm:?} {way}, in {time:.2?}, on\nstart,goal,tile_costs\n{start},{goal},{costs}"
                    );
                    worst = Some((ratio, line));
                }
            }
        }
    }
    println!(
        "  {boards} boards; {slow} took over {NOTICEABLE:?}, and {unproved} over {MOST_TIME:?}"
    );
    let worst = worst.map_or(format!("under {RATIO_OF_NOTE}"), |(_, line)| line);
    println!("  worst ratio: {worst}");
    Ok(())
}
