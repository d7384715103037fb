//! Hunts for 15-puzzles that take far more nodes than most, or than a plain A* does.

use anyhow::{Context, Result, ensure};
use puzzlebatch::{Options, Puzzle, Solution, Solver};

use crate::plain;
use crate::random::Random;

const BUDGET: u64 = 100_000_000;
/// The plain search takes the boards that need so many nodes, and one in so many of the others.
const NOTICEABLE: u64 = 500_000;
const ONE_IN: usize = 25;
const PLAIN_BUDGET: u64 = 200_000;
const LISTED: usize = 10;
const KINDS: usize = 12;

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
        (9, _) if tile == 0 => 3 * 10_usize.pow(2 + random.below(4) as u32),
        (10, _) if tile < 2 => 10_usize.pow(3 + random.below(4) as u32),
        (9 | 10, _) => 1 + random.below(9),
        _ => random.below(1_000_001),
    } as u32;
    let mut prices: Vec<_> = (0..15).map(price).collect();
    random.shuffle(&mut prices);
    prices
}

fn row(puzzle: &Puzzle) -> String {
    format!("{},{},{}", puzzle.start(), puzzle.goal(), puzzle.costs())
}

/// One board in five is deep, and the others are 10 to 40 moves from their goals.
pub fn hunt(boards: usize) -> Result<()> {
    let (mut random, ordered) = (Random::new(), (0..16).collect::<Vec<_>>());
    let mut options = Options::default();
    (options.jobs, options.use_cache, options.node_limit) = (Some(1), false, Some(BUDGET));
    let (mut nodes, mut unproved, mut confirmed) = ([Vec::new(), Vec::new()], 0, 0);
    for number in 0..boards {
        let is_deep = number % 5 == 0;
        let goal = random.walk(&ordered, 200 + number % 2);
        let moves = 10 + random.below(31) + 1000 * usize::from(is_deep);
        let puzzle = Puzzle::from_cells(&random.walk(&goal, moves), 4)?
            .with_goal_cells(&goal)?
            .with_whole_prices(&prices(&mut random, number % KINDS))?;
        let solved = Solver::new(&options).solve(&puzzle).context("cancelled")?;
        let expanded = solved.stats.expanded;
        nodes[usize::from(is_deep)].push((expanded, puzzle.clone()));
        unproved += usize::from(!matches!(solved.solution, Solution::Optimal(_)));
        if (expanded >= NOTICEABLE || number % ONE_IN == 1)
            && let Some((least, plain_nodes)) = plain::solve(&puzzle, PLAIN_BUDGET)
        {
            let cost = solved.solution.path().context("no path")?.units();
            let range = solved.solution.least_units().context("no bound")?..=cost;
            ensure!(
                range.contains(&least),
                "{least} is not in {range:?} for {puzzle:?}"
            );
            confirmed += 1;
            if expanded >= NOTICEABLE {
                let row = row(&puzzle);
                println!("  a cliff, of {expanded} nodes beside {plain_nodes}: {row}");
            }
        }
    }
    println!(
        "  {boards} boards; {unproved} unproved in {BUDGET} nodes; {confirmed} confirmed by the plain search"
    );
    for (name, mut nodes) in ["shallow", "deep"].into_iter().zip(nodes) {
        nodes.sort_by_key(|&(nodes, _)| nodes);
        let median = nodes.get(nodes.len() / 2).map_or(0, |&(nodes, _)| nodes);
        let far = &nodes[nodes.partition_point(|&(nodes, _)| nodes <= 100 * median)..];
        println!(
            "  {} {name}: a median of {median} nodes; {} over 100 times that",
            nodes.len(),
            far.len()
        );
        for (nodes, puzzle) in far.iter().rev().take(LISTED) {
            println!("    {nodes} nodes: {}", row(puzzle));
        }
    }
    Ok(())
}
