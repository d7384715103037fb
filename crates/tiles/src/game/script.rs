//! A game whose commands are known in advance.

use std::io::{self, Write};

use super::{GREETING, Game, PROMPT, State, Step};
use crate::{Amount, Puzzle};

/// How a script's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The board reached the goal.
    Won,
    /// The script said `exit`.
    Exited,
    /// The script ran out first.
    Unfinished,
}

impl Outcome {
    /// `won`, `exited` or `unfinished`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Exited => "exited",
            Self::Unfinished => "unfinished",
        }
    }
}

/// What a script did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    /// How the game ended.
    pub outcome: Outcome,
    /// The price of the legal moves.
    pub cost: Amount,
    /// How many commands were left after a win or `exit`.
    pub ignored: usize,
    /// What each of the other commands did: `steps[i]` belongs to `script[i]`.
    pub steps: Vec<Step>,
}

/// Plays a script's commands from the puzzle's start, until the game is over or they run out.
pub fn replay_script(puzzle: &Puzzle, script: &[String]) -> Replayed {
    let mut game = Game::new(puzzle.start().clone(), puzzle.goal());
    let steps: Vec<Step> = script
        .iter()
        .map_while(|command| (!game.is_over()).then(|| game.update_board(command)))
        .collect();
    let prices = steps.iter().map(|step| match *step {
        Step::Moved(tile) => u64::from(puzzle.costs().of(tile)),
        _ => 0,
    });
    Replayed {
        outcome: match game.check_state() {
            State::Won => Outcome::Won,
            State::Exited => Outcome::Exited,
            State::Playing { .. } => Outcome::Unfinished,
        },
        cost: puzzle.costs().amount(prices.sum()),
        ignored: script.len() - steps.len(),
        steps,
    }
}

/// Writes what a terminal shows of the game: both sides, and no prompt that is left unanswered.
pub fn write_transcript(out: &mut dyn Write, puzzle: &Puzzle, script: &[String]) -> io::Result<()> {
    let mut game = Game::new(puzzle.start().clone(), puzzle.goal());
    writeln!(out, "{GREETING}")?;
    game.echo_board(out)?;
    game.reply(out)?;
    for command in script {
        if game.is_over() {
            break;
        }
        writeln!(out, "{PROMPT}{command}")?;
        game.update_board(command);
        game.reply(out)?;
    }
    Ok(())
}

/// What `play` prints on a pipe, in parts: first all that comes before the first command is read,
/// and then the reply to each command that is read. A part ends in the prompt unless the game is over.
pub fn piped_output(puzzle: &Puzzle, script: &[String]) -> Vec<String> {
    let reply = |game: &Game| {
        let mut bytes = Vec::new();
        game.reply(&mut bytes).expect("a vector takes any write");
        let prompt = if game.is_over() { "" } else { PROMPT };
        format!("{}{prompt}", String::from_utf8_lossy(&bytes))
    };
    let mut game = Game::new(puzzle.start().clone(), puzzle.goal());
    let mut parts = vec![format!("{GREETING}\n{}", reply(&game))];
    for command in script {
        if game.is_over() {
            break;
        }
        game.update_board(command);
        parts.push(reply(&game));
    }
    parts
}
