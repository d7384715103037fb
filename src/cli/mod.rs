//! One file a subcommand: arguments in, exit code out.

mod cache;
mod check;
mod choices;
mod completions;
mod console;
mod diff;
mod exit;
mod generate;
mod grade;
mod handout;
mod init;
mod man;
mod marking;
mod merge;
mod play;
mod run;
mod schema;
mod search_args;
mod set_args;
mod solve;
mod test;
mod values;

use std::ffi::OsString;
use std::sync::OnceLock;

use clap::{CommandFactory, Parser};

pub(super) use exit::Exit;
pub use search_args::{parse_memory, parse_time};
pub use set_args::read_set_with_advice;
pub use values::parse_factor;

/// The words of the command, from the program's name on.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Solve and grade sliding-tile puzzles in which each tile has its own price
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  puzzlebatch init week1.toml
  puzzlebatch run week1.toml
  puzzlebatch solve '7418362 5' 3 5 2 3 7 19 12 4

Exit codes: 0 all is well, 1 the work ran and found something, 2 the work could not run."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print no progress, summary or warnings
    #[arg(short, long, global = true, display_order = 900)]
    quiet: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    Run(run::Args),
    Solve(solve::Args),
    Play(play::Args),
    Check(check::Args),
    Grade(grade::Args),
    Test(test::Args),
    Diff(diff::Args),
    Generate(generate::Args),
    Handout(handout::Args),
    Init(init::Args),
    Merge(merge::Args),
    Cache(cache::Args),
    Completions(completions::Args),
    Man(man::Args),
    Schema(schema::Args),
}

/// Runs the `puzzlebatch` command and returns its exit code. A process may do so once.
pub fn command_line(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(ARGUMENTS.get_or_init(|| arguments.into_iter().collect()));
    console::set_quiet(cli.quiet);
    console::survive_file_size_limit();
    // A panic has printed its message. It is a bug of ours, so the work could not run.
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| dispatch(&cli.command))) {
        Ok(Ok(exit)) => return exit as u8,
        Ok(Err(error)) => console::fatal(&error),
        Err(_) => console::error(
            "this is a bug in puzzlebatch: please report it, with the command and its files",
        ),
    }
    2
}

fn dispatch(command: &Command) -> anyhow::Result<Exit> {
    match command {
        Command::Run(args) => run::main(args),
        Command::Solve(args) => solve::main(args),
        Command::Play(args) => play::main(args),
        Command::Check(args) => check::main(args),
        Command::Grade(args) => grade::main(args),
        Command::Test(args) => test::main(args),
        Command::Diff(args) => diff::main(args),
        Command::Generate(args) => generate::main(args),
        Command::Handout(args) => handout::main(args),
        Command::Init(args) => init::main(args),
        Command::Merge(args) => merge::main(args),
        Command::Cache(args) => cache::main(args),
        Command::Completions(args) => completions::main(args, Cli::command()),
        Command::Man(args) => man::main(args, Cli::command()),
        Command::Schema(args) => schema::main(args),
    }
}
