//! `puzzlebatch solve`.

use std::io::{self, Write};

use anyhow::bail;
use solver::Solver;
use tiles::{Amount, BLANK, Board, Limit, Path, Puzzle, Solution, UNSOLVABLE, notation};

use super::Exit;
use super::console::{self, Progress, Searches};
use super::search_args::{SearchArgs, parse_factor};
use crate::run::results::{json, limit_note};

/// Solve one board and print one answer line
///
/// The line is the tiles moved, in order, and their total price. The exit code is 1 if a limit is
/// reached before the path is proved optimal.
#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
#[command(after_help = "\
Examples:
  puzzlebatch solve '7418362 5' 3 5 2 3 7 19 12 4
  puzzlebatch solve '4 1 3/7 2 6/_ 5 8' --steps
  puzzlebatch solve 2831647_5 --goal snail --tile-costs heavy")]
pub struct Args {
    /// The start board, such as '7418362 5' or '7 4 1/8 3 6/2 _ 5'
    #[arg(allow_hyphen_values = true)]
    board: String,
    /// Each tile's price, in the order in which the tiles appear in BOARD [default: all 1]
    #[arg(value_name = "COST", allow_negative_numbers = true)]
    costs: Vec<String>,
    /// blank-last, blank-first, snail or a board [default: blank-last]
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// Columns of a board that has no row breaks [default: square]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Prices in place of COST: a list by tile number, or unit, heavy, sqrt, inverse, squared, reverse or reverse-inverse
    #[arg(long, value_name = "COSTS")]
    tile_costs: Option<String>,
    /// First print each board, with the move and the running cost
    #[arg(long)]
    steps: bool,
    /// Print a JSON object in place of the answer line
    #[arg(long, conflicts_with = "steps")]
    json: bool,
    /// Print every cheapest path, an answer line each; with free tiles, those of the fewest moves
    #[arg(long, conflicts_with_all = ["steps", "json", "within"])]
    all: bool,
    /// Stop once a path is proved to cost at most this many times the least, such as 1.1
    #[arg(long, value_name = "FACTOR", value_parser = parse_factor)]
    within: Option<f64>,
    /// Exit with 0 even if the path is not proved optimal
    #[arg(long)]
    allow_bounded: bool,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    // A board may start with its blank as `-1`, so a misspelt flag ends up here too.
    if args.board.starts_with("--") {
        bail!(
            "`solve` has no flag {}; see puzzlebatch solve --help",
            args.board
        );
    }
    let words = [std::slice::from_ref(&args.board), &args.costs].concat();
    let (goal, prices) = (args.goal.as_deref(), args.tile_costs.as_deref());
    let puzzle = notation::parse_command_line(&words, args.width, goal, prices)?;
    let mut options = args.search.options();
    options.within = args.within;
    console::catch_interrupts();
    let progress = Progress::new("solving", 1);
    let searches = Searches::new(&progress, Vec::new(), args.within.is_none() && !args.all);
    let mut solver = Solver::reusable(&options);
    let Some(solution) = solver
        .solve_each(&[&puzzle], &searches)
        .and_then(|mut all| all.pop())
    else {
        return Ok(Exit::Interrupted);
    };
    if let (true, Solution::Optimal(path)) = (args.all, &solution) {
        return print_all(&mut solver, &puzzle, path, progress);
    }
    drop(progress);
    console::with_stdout(|out| match solution.path() {
        _ if args.json => json::write_solution(out, &puzzle, &solution),
        None => writeln!(out, "{UNSOLVABLE}"),
        Some(path) => {
            if args.steps {
                write_steps(out, &puzzle, path)?;
            }
            writeln!(out, "{}", path.answer_line())
        }
    })?;
    let Solution::Bounded {
        path,
        lower_bound,
        limit,
    } = &solution
    else {
        return Ok(Exit::AllWell);
    };
    let (cost, note) = (path.cost(), limit_note(*limit));
    let message = format!("bounded, with cost {cost} and lower bound {lower_bound}: {note}");
    if *limit == Limit::Interrupted {
        console::warn_always(message);
        Ok(Exit::Interrupted)
    } else if *limit == Limit::Within {
        console::remark(message);
        Ok(Exit::AllWell)
    } else if args.allow_bounded {
        console::warn(message);
        Ok(Exit::AllWell)
    } else {
        console::error(message);
        Ok(Exit::FoundSomething)
    }
}

fn print_all(
    solver: &mut Solver,
    puzzle: &Puzzle,
    optimal: &Path,
    progress: Progress,
) -> anyhow::Result<Exit> {
    let paths = solver.cheapest_paths(puzzle, optimal, &progress);
    drop(progress);
    console::with_stdout(|out| match &paths {
        None => writeln!(out, "{}", optimal.answer_line()),
        // Ctrl-C ends the list as a closed pipe does.
        Some(paths) => paths.try_for_each(|path| {
            if console::is_interrupted() {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            writeln!(out, "{}", path.answer_line())
        }),
    })?;
    Ok(if console::is_interrupted() {
        Exit::Interrupted
    } else if paths.is_none() {
        console::error(
            "this path is optimal, but a limit was reached before all the others were found; raise the limits",
        );
        Exit::FoundSomething
    } else {
        Exit::AllWell
    })
}

fn write_steps(out: &mut dyn Write, puzzle: &Puzzle, path: &Path) -> io::Result<()> {
    let (mut board, mut total) = (puzzle.start().clone(), Amount::default());
    writeln!(out, "Start")?;
    write_grid(out, &board)?;
    for (number, &tile) in (1..).zip(path.tiles()) {
        let way = board.slide(tile).expect("a path is legal").word();
        let price = puzzle.costs().amount(puzzle.costs().of(tile).into());
        total = total + price;
        writeln!(
            out,
            "Move {number}: tile {tile} for ${price} (blank {way}), total ${total}"
        )?;
        write_grid(out, &board)?;
    }
    Ok(())
}

fn write_grid(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let width = board.shape().tiles().ilog10() as usize + 2;
    for row in board.rows() {
        for &tile in row {
            match tile {
                BLANK => write!(out, "{:>width$}", '_')?,
                _ => write!(out, "{tile:>width$}")?,
            }
        }
        writeln!(out)?;
    }
    writeln!(out)
}
