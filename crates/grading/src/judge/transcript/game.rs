//! A task's `[game]`: the commands that a game takes, and what it prints.

use schemars::JsonSchema;
use serde::Deserialize;
use tiles::game::Outcome;
use tiles::{BLANK, Board, Direction, Puzzle};

use super::template;

/// An interactive game. Its texts may hold {board}, {misplaced}, {moves} and {command}.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    /// What a player types to move the blank each way. Without it, a player types a tile's number.
    commands: Option<Commands>,
    /// What a player types to stop.
    quit: Option<String>,
    /// Printed once, first.
    opening: String,
    /// Printed before each command is read.
    turn: String,
    /// Printed after `turn`. A line end after it makes no difference.
    pub(super) prompt: String,
    /// Printed for each command but `quit`, before anything else.
    echo: String,
    /// Printed for a move that cannot be made.
    invalid_move: String,
    /// Printed for any other word. Without it, a script that has such a word is skipped.
    invalid_command: Option<String>,
    /// Printed in place of `turn` and `prompt` when the board is the goal.
    won: String,
    /// All that is printed after `quit`. Without it, anything may be.
    goodbye: Option<String>,
    /// Whether spacing and empty lines count, as they do with --strict.
    pub(super) exact: bool,
    /// The blank in {board}. By default 0.
    pub(super) blank: Option<String>,
    /// What stands between two cells of {board}. By default a space.
    separator: Option<String>,
    /// Cells are padded on the left to this many characters.
    cell_width: u8,
    /// A row of {board}, around its {cells}, such as "| {cells} |".
    row: Option<String>,
    /// A line between two rows of {board}.
    between_rows: Option<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Commands {
    up: String,
    down: String,
    left: String,
    right: String,
}

impl Commands {
    fn of(&self, direction: Direction) -> &str {
        match direction {
            Direction::Up => &self.up,
            Direction::Down => &self.down,
            Direction::Left => &self.left,
            Direction::Right => &self.right,
        }
    }
}

enum Command {
    Move(Direction),
    Slide(i64),
    Quit,
}

/// What a game prints before it reads the next command.
pub(super) struct Step {
    /// What it answers. The first step answers nothing.
    pub command: Option<String>,
    pub text: String,
    /// The board afterwards.
    pub board: Board,
}

/// A whole game.
pub(super) struct Played {
    pub steps: Vec<Step>,
    pub outcome: Outcome,
    pub opening: String,
    /// Whether anything may be printed after the steps.
    pub is_open_ended: bool,
}

impl Game {
    /// A key that cannot work, with the cause and the fix.
    pub fn mistake(&self) -> Option<(&'static str, String)> {
        let names = ["board", "misplaced", "moves", "command"];
        let texts = [
            ("opening", Some(&self.opening), &names[..]),
            ("turn", Some(&self.turn), &names),
            ("prompt", Some(&self.prompt), &names),
            ("echo", Some(&self.echo), &names),
            ("invalid_move", Some(&self.invalid_move), &names),
            ("invalid_command", self.invalid_command.as_ref(), &names),
            ("won", Some(&self.won), &names),
            ("goodbye", self.goodbye.as_ref(), &names),
            ("row", self.row.as_ref(), &["cells"]),
        ];
        let unknown = (texts.into_iter()).find_map(|(key, text, names)| {
            let checked = template::check_line_ends(text?).and(template::check(text?, names));
            Some((key, checked.err()?))
        });
        let (key, message) = if unknown.is_some() {
            return unknown;
        } else if self.turn.is_empty() {
            (
                "turn",
                "the game prints nothing to judge; add turn = \"{board}\\n\"",
            )
        } else if self.goodbye.is_some() && self.quit.is_none() {
            (
                "goodbye",
                "no command ends the game; add quit, with what a player types to stop",
            )
        } else {
            return None;
        };
        Some((key, message.to_owned()))
    }

    /// Whether a player types the number of the tile to slide.
    pub fn takes_tiles(&self) -> bool {
        self.commands.is_none()
    }

    /// Why a script cannot be typed into this game.
    pub fn cannot_play(&self, script: &[String]) -> Option<&'static str> {
        let is_word = |word: &String| !word.is_empty() && !word.contains(char::is_whitespace);
        if !script.iter().all(is_word) {
            return Some("the game reads commands of one word");
        }
        let is_known = |word: &String| self.read(word).is_some();
        (self.invalid_command.is_none() && !script.iter().all(is_known))
            .then_some("the game has no reply to a word that is not a command")
    }

    /// A word means what it does in this game, or else what it does in `play`.
    fn read(&self, word: &str) -> Option<Command> {
        if self.quit.as_deref() == Some(word) {
            return Some(Command::Quit);
        }
        let own = match &self.commands {
            Some(commands) => (Direction::ALL.into_iter())
                .find(|&direction| commands.of(direction) == word)
                .map(Command::Move),
            None => word.parse().ok().map(Command::Slide),
        };
        (own.or_else(|| Direction::from_word(word).map(Command::Move)))
            .or((word == "exit" && self.quit.is_some()).then_some(Command::Quit))
    }

    /// Carries out a word of a script. Returns what is typed for it, and what it complains of.
    fn obey(&self, word: &str, board: &mut Board) -> (String, Option<&str>) {
        let (typed, has_moved) = match self.read(word) {
            None => {
                return (
                    word.to_owned(),
                    Some(self.invalid_command.as_deref().unwrap_or_default()),
                );
            }
            Some(Command::Quit) => return (self.quit.clone().unwrap_or_default(), None),
            Some(Command::Slide(number)) => {
                let tile = number.try_into().ok();
                (
                    number.to_string(),
                    tile.and_then(|tile| board.slide(tile)).is_some(),
                )
            }
            Some(Command::Move(direction)) => {
                let tile = board.move_blank(direction);
                let typed = match &self.commands {
                    Some(commands) => commands.of(direction).to_owned(),
                    // Beyond a wall there is no tile, as there is none with this number.
                    None => tile.map_or(board.cells().len(), usize::from).to_string(),
                };
                (typed, tile.is_some())
            }
        };
        (typed, (!has_moved).then_some(&self.invalid_move))
    }

    /// What a player types for a script.
    pub fn typed(&self, puzzle: &Puzzle, script: &[String]) -> Vec<String> {
        let mut board = puzzle.start().clone();
        script
            .iter()
            .map(|word| self.obey(word, &mut board).0)
            .collect()
    }

    pub(super) fn play(&self, puzzle: &Puzzle, script: &[String]) -> Played {
        let (mut board, goal, mut moves) = (puzzle.start().clone(), puzzle.goal(), 0);
        let say = |text: &str, board: &Board, moves: usize, command: &str| {
            template::fill(text, |name| {
                let cells = board.cells().iter().zip(goal.cells());
                let misplaced = cells.filter(|&(&tile, &wanted)| tile != BLANK && tile != wanted);
                Some(match name {
                    "board" => self.draw(board),
                    "misplaced" => misplaced.count().to_string(),
                    "moves" => moves.to_string(),
                    _ => command.to_owned(),
                })
            })
        };
        let step = |lead: &[&str], board: &Board, moves, command: Option<String>| {
            let rest = if board == goal {
                [&self.won, ""]
            } else {
                [&self.turn, &*self.prompt]
            };
            let typed = command.as_deref().unwrap_or_default();
            let texts = lead.iter().chain(&rest);
            Step {
                text: texts.map(|text| say(text, board, moves, typed)).collect(),
                command,
                board: board.clone(),
            }
        };
        let opening = say(&self.opening, &board, 0, "");
        let mut steps = vec![step(&[&self.opening], &board, 0, None)];
        let is_quit = |word: &String| matches!(self.read(word), Some(Command::Quit));
        for word in script.iter().take_while(|word| !is_quit(word)) {
            if board == *goal {
                break;
            }
            let (typed, complaint) = self.obey(word, &mut board);
            moves += usize::from(complaint.is_none());
            let lead = [&self.echo, complaint.unwrap_or_default()];
            steps.push(step(&lead, &board, moves, Some(typed)));
        }
        let outcome = match script.iter().any(is_quit) {
            _ if board == *goal => Outcome::Won,
            true => Outcome::Exited,
            false => Outcome::Unfinished,
        };
        match (outcome, &self.goodbye, steps.last_mut()) {
            (Outcome::Exited | Outcome::Unfinished, Some(goodbye), _) => steps.push(Step {
                text: say(goodbye, &board, moves, ""),
                command: self.quit.clone(),
                board,
            }),
            // The last prompt comes after the script has run out, where anything may be printed.
            (Outcome::Unfinished, None, Some(last)) => {
                let typed = last.command.as_deref().unwrap_or_default();
                let prompt = say(&self.prompt, &board, moves, typed);
                last.text.truncate(last.text.len() - prompt.len());
            }
            _ => {}
        }
        Played {
            steps,
            outcome,
            opening,
            is_open_ended: outcome != Outcome::Won && self.goodbye.is_none(),
        }
    }

    fn draw(&self, board: &Board) -> String {
        use std::fmt::Write;
        let (blank, width) = (self.blank.as_deref().unwrap_or("0"), self.cell_width.into());
        let rows = board.rows().map(|row| {
            let mut cells = String::new();
            for (column, &tile) in row.iter().enumerate() {
                if column > 0 {
                    cells += self.separator.as_deref().unwrap_or(" ");
                }
                _ = match tile {
                    BLANK => write!(cells, "{blank:>width$}"),
                    _ => write!(cells, "{tile:>width$}"),
                };
            }
            match &self.row {
                Some(row) => row.replace("{cells}", &cells),
                None => cells,
            }
        });
        let rule = self.between_rows.as_ref().map(|rule| format!("\n{rule}\n"));
        rows.collect::<Vec<_>>()
            .join(rule.as_deref().unwrap_or("\n"))
    }
}
