//! Scripts of game commands.

use super::typed::{plain, unquoted};
use crate::{Board, Diagnostic, Direction};

pub const MOST_COMMANDS: usize = 1_000_000;

/// A script's commands, with one space between each two. Any word is a command, since the game answers
/// unknown words too. The items of an array are kept as they are. Other text may be a list as people
/// type one, with commas, quotes and brackets.
pub fn read_script(text: &str, is_array: bool) -> Result<String, Diagnostic> {
    let typed = plain(text);
    let list = unquoted(&typed).trim();
    let inside = list
        .strip_prefix('[')
        .and_then(|list| list.strip_suffix(']'));
    let list = if is_array {
        text
    } else {
        inside.unwrap_or(list)
    };
    let words = list
        .split(|c: char| c.is_whitespace() || !is_array && matches!(c, ',' | ';'))
        .map(|word| word.trim_matches(|c| !is_array && matches!(c, '"' | '\'')))
        .filter(|word| !word.is_empty());
    if words.clone().nth(MOST_COMMANDS).is_some() {
        let cause = format!("the script has more than the limit of {MOST_COMMANDS} commands");
        return Err(Diagnostic::error(cause));
    }
    Ok(words.collect::<Vec<_>>().join(" "))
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
