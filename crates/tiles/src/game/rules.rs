//! A game in progress: what a command does, and what is printed in reply.

use std::io::{self, Write};

use crate::{BLANK, Board, Direction, Tile};

pub const GREETING: &str = "Enter initial board state";
pub const PROMPT: &str = "Make a move: ";

/// What a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This tile slid into the blank.
    Moved(Tile),
    /// The blank would have left the board.
    InvalidMove,
    /// The word is not a command.
    InvalidCommand,
    /// The player ended the game.
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Playing { out_of_position: usize },
    Won,
    Exited,
}

pub struct Game<'a> {
    board: Board,
    goal: &'a Board,
    last: Option<Step>,
}

impl<'a> Game<'a> {
    pub fn new(board: Board, goal: &'a Board) -> Self {
        Self {
            board,
            goal,
            last: None,
        }
    }

    /// Carries out one command.
    pub fn update_board(&mut self, command: &str) -> Step {
        let step = match Direction::from_word(command) {
            Some(direction) => {
                let tile = self.board.move_blank(direction);
                tile.map_or(Step::InvalidMove, Step::Moved)
            }
            None if command == "exit" => Step::Exit,
            None => Step::InvalidCommand,
        };
        self.last = Some(step);
        step
    }

    pub fn check_state(&self) -> State {
        if self.last == Some(Step::Exit) {
            return State::Exited;
        }
        let cells = self.board.cells().iter().zip(self.goal.cells());
        let astray = cells.filter(|&(&tile, &wanted)| tile != BLANK && tile != wanted);
        match astray.count() {
            0 => State::Won,
            out_of_position => State::Playing { out_of_position },
        }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.check_state(), State::Playing { .. })
    }

    /// Prints the board as the player types it.
    pub fn echo_board(&self, out: &mut dyn Write) -> io::Result<()> {
        print_board(out, &self.board, "-1")
    }

    /// Prints all that follows the last thing typed, short of the next prompt.
    pub fn reply(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.last {
            Some(Step::InvalidMove) => writeln!(out, "Invalid Move!")?,
            Some(Step::InvalidCommand) => writeln!(out, "Invalid Command!")?,
            _ => {}
        }
        match self.check_state() {
            State::Playing { out_of_position } => {
                print_board(out, &self.board, "_")?;
                writeln!(out, "Number of tiles out of position: {out_of_position}")
            }
            State::Won => {
                writeln!(out, "Final board state")?;
                print_board(out, &self.board, "_")?;
                writeln!(out, "You Won!")
            }
            State::Exited => Ok(()),
        }
    }
}

fn print_board(out: &mut dyn Write, board: &Board, blank: &str) -> io::Result<()> {
    for row in board.rows() {
        for (column, &tile) in row.iter().enumerate() {
            let end = if column + 1 == row.len() { '\n' } else { ' ' };
            match tile {
                BLANK => write!(out, "{blank}{end}")?,
                _ => write!(out, "{tile}{end}")?,
            }
        }
    }
    Ok(())
}
