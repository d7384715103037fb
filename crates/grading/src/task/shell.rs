//! The little that must be known of shells: quotes, and commands of the form `sh -c SCRIPT`.

use std::fmt::Write;
use std::path::Path;

use crate::judge::transcript::template::{self, Piece};

/// Follows a line's quotes, a character at a time.
#[derive(Default)]
pub struct Quoting {
    quote: Option<char>,
    is_escaped: bool,
}

impl Quoting {
    /// Takes the next character, and says whether it stands outside quotes.
    pub fn is_bare(&mut self, c: char) -> bool {
        let is_bare = self.quote.is_none() && !self.is_escaped;
        match c {
            _ if self.is_escaped => self.is_escaped = false,
            '\\' if self.quote != Some('\'') => self.is_escaped = true,
            '\'' | '"' if self.quote.is_none() => self.quote = Some(c),
            _ if self.quote == Some(c) => self.quote = None,
            _ => {}
        }
        is_bare
    }
}

/// A word as a shell would have to be given it.
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

pub fn is_shell(program: &str) -> bool {
    let shells = ["sh", "bash", "dash", "ash", "ksh", "zsh"];
    shells.iter().any(|name| Path::new(program).ends_with(name))
}

/// Which word is the script of a `sh -c`.
pub fn script_index(words: &[String]) -> Option<usize> {
    let shell = words.iter().position(|word| is_shell(word))?;
    let mut has_c = false;
    for index in shell + 1..words.len() {
        let (word, before) = (&words[index], &words[index - 1]);
        if word.starts_with('-') {
            has_c |= !word.starts_with("--") && word.contains('c');
        } else if !(before.starts_with('-') && before.ends_with('o')) {
            return has_c.then_some(index);
        }
    }
    None
}

/// Fills a script's placeholders by way of variables, so that no value is ever read as code. A
/// placeholder gives one word for each of its values.
pub fn fill_script(script: &str, values: impl Fn(&str) -> Option<Vec<String>>) -> String {
    let (mut assignments, mut filled) = (String::new(), String::new());
    let (mut quoting, mut count) = (Quoting::default(), 0);
    for piece in template::pieces(script) {
        match piece {
            Piece::Text(text) => {
                text.chars().for_each(|c| _ = quoting.is_bare(c));
                filled += text;
            }
            Piece::Name(name) => {
                let Some(values) = values(name) else {
                    _ = write!(filled, "{{{name}}}");
                    continue;
                };
                let variables = values.iter().map(|value| {
                    count += 1;
                    _ = write!(assignments, "_{count}={}; ", quote(value));
                    match quoting.quote {
                        None => format!("\"${{_{count}}}\""),
                        Some('"') => format!("${{_{count}}}"),
                        Some(_) => format!("'\"${{_{count}}}\"'"),
                    }
                });
                filled += &variables.collect::<Vec<_>>().join(" ");
            }
        }
    }
    assignments + &filled
}

/// Makes a `sh -c SCRIPT` take the arguments that will follow it. Left alone, the shell would take
/// the first for its own name, and pass on none.
pub fn pass_arguments(words: &mut Vec<String>) -> Result<(), String> {
    let Some(index) = script_index(words) else {
        return Ok(());
    };
    let (is_last, script) = (index + 1 == words.len(), &mut words[index]);
    let uses = |signs: &str| {
        let is_used =
            |sign| script.contains(&format!("${sign}")) || script.contains(&format!("${{{sign}"));
        signs.chars().any(is_used)
    };
    if !is_last || uses("0") {
        return Ok(());
    }
    if !uses("@*123456789") {
        let mut quoting = Quoting::default();
        let bare: String = script.chars().filter(|&c| quoting.is_bare(c)).collect();
        if bare.replace("||", "").contains('|') {
            return Err(
                "it is not clear which command of the pipe gets the puzzle; write \"$@\" after that command"
                    .to_owned(),
            );
        }
        *script = format!("{} \"$@\"", script.trim_end_matches([' ', '\n', ';']));
    }
    words.push("sh".to_owned());
    Ok(())
}
