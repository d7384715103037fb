//! `puzzlebatch play`.

use std::io::{self, BufRead, IsTerminal, Write};

use tiles::game::{GREETING, Game, PROMPT, Words, scan_board};
use tiles::notation;

use super::{Exit, console};

/// Play the game on standard input and output
///
/// Type the board as rows of numbers, with -1 for the blank. Then up, down, left and right move the
/// blank, and exit or the end of input ends the game.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch play
  puzzlebatch play --size 3x3 --goal snail
  echo '1 2 -1 3 right' | puzzlebatch play --size 2x2 --echo")]
pub struct Args {
    /// Columns by rows: 4x3 has rows of four
    #[arg(long, default_value = "4x4")]
    size: String,
    /// blank-last, blank-first, snail or a board
    #[arg(long, default_value = "blank-last", allow_hyphen_values = true)]
    goal: String,
    /// Print a transcript: what is typed as well as the replies
    #[arg(long)]
    echo: bool,
}

pub fn main(args: &Args) -> anyhow::Result<Exit> {
    let shape = notation::parse_size(&args.size)?;
    let goal = notation::parse_goal(&args.goal, shape)?;
    let mut words = Words::new(io::stdin().lock());
    console::print(GREETING)?;
    if let Some(board) = scan_board(&mut words, shape)? {
        let game = Game::new(board, &goal);
        console::with_stdout(|out| play(game, &mut words, out, args.echo))?;
    }
    Ok(Exit::AllWell)
}

fn play(
    mut game: Game<'_>,
    words: &mut Words<impl BufRead>,
    out: &mut dyn Write,
    echo: bool,
) -> io::Result<()> {
    let on_terminal = io::stdout().is_terminal();
    if echo {
        game.echo_board(out)?;
    }
    game.reply(out)?;
    while !game.is_over() {
        // A transcript has no prompt that goes unanswered, so there it waits for the command.
        if !echo {
            write!(out, "{PROMPT}")?;
        }
        out.flush()?;
        let Some(command) = words.read()? else {
            // The shell's prompt gets a line of its own.
            return if on_terminal && !echo {
                writeln!(out)
            } else {
                Ok(())
            };
        };
        if echo && on_terminal {
            writeln!(out, "{PROMPT}{}", console::escape_controls(&command.text))?;
        } else if echo {
            writeln!(out, "{PROMPT}{}", command.text)?;
        }
        game.update_board(&command.text);
        game.reply(out)?;
    }
    Ok(())
}
