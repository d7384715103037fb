//! Scripts of game commands.

use super::typed::{plain, unquoted};
use crate::{Board, Diagnostic, Direction};

pub const MOST_COMMANDS: usize = 1_000_000;

/// Splits a script into commands. Any word is one, since the game answers unknown words too.
///
/// The items of an array are kept as they are. Other text may be a list as people type one, with
/// commas, quotes and brackets.
pub fn read_script(text: &str, is_array: bool) -> Result<Vec<String>, Diagnostic> {
    let most = MOST_COMMANDS;
    let commands: Vec<String> = if is_array {
        let words = text.split_whitespace();
        words.take(most + 1).map(str::to_owned).collect()
    } else {
        let text = plain(text);
        let list = unquoted(&text).trim();
        let inside = list
            .strip_prefix('[')
            .and_then(|list| list.strip_suffix(']'));
        let words = inside
            .unwrap_or(list)
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .map(|word| word.trim_matches(['"', '\'']))
            .filter(|word| !word.is_empty());
        words.take(most + 1).map(str::to_owned).collect()
    };
    if commands.len() > most {
        let cause = format!("the script has more than the limit of {most} commands");
        return Err(Diagnostic::error(cause));
    }
    Ok(commands)
}

/// Turns a script of tiles to slide into the blank's directions. A tile that is not beside the blank
/// stays as it is written, so it moves nothing.
pub fn directions_of_tiles(script: &mut [String], start: &Board) {
    let mut board = start.clone();
    for command in script {
        if let Some(way) = Direction::from_word(command) {
            board.move_blank(way);
        } else if let Some(way) = command.parse().ok().and_then(|tile| board.slide(tile)) {
            way.word().clone_into(command);
        }
    }
}
