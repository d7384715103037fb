//! Commands that build and run: split into words as a shell would, but never given to one.

use std::path::Path;
use std::str::FromStr;

use super::placeholder::{self, Placeholder};
use super::shell::{self, Quoting};
use crate::judge::transcript::template;

/// Stands for a `*` outside quotes. No argument can hold this character.
const WILDCARD: char = '\0';

/// A program and its arguments. It is empty where there is nothing to run.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct CommandLine(Vec<String>);

/// A command given as a flag.
impl FromStr for CommandLine {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        placeholder::check_slips(line)?;
        let (mut marked, mut quoting) = (String::new(), Quoting::default());
        for c in line.chars() {
            let is_bare = quoting.is_bare(c);
            if is_bare && "|&;<>`".contains(c) {
                return Err(format!(
                    "no shell runs this command, so `{c}` would do nothing; quote it, or write \
                     sh -c '…' around the command"
                ));
            }
            marked.push(if is_bare && c == '*' { WILDCARD } else { c });
        }
        let words = shlex::split(&marked).ok_or("a quote is not closed; close it")?;
        let command = Self(words);
        if (command.program()).is_some_and(|name| Placeholder::all_in(name).next().is_some()) {
            return Err("a placeholder cannot name the program; put the program first".to_owned());
        }
        Ok(command)
    }
}

/// A command in a task file.
impl TryFrom<String> for CommandLine {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        placeholder::check(&line)?;
        line.parse()
    }
}

impl std::fmt::Display for CommandLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |word: &String| match word.split_once(WILDCARD) {
            Some(_) => word.replace(WILDCARD, "*"),
            None => shell::quote(word),
        };
        f.write_str(&self.0.iter().map(shown).collect::<Vec<_>>().join(" "))
    }
}

impl CommandLine {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Which word names the program that does the work: the one after any `env NAME=value`.
    pub fn program_index(&self) -> usize {
        match self.0.split_first() {
            Some((first, rest)) if Path::new(first).ends_with("env") => {
                let assignments = rest.iter().take_while(|word| word.contains('=')).count();
                let program = rest.get(assignments).filter(|word| !word.starts_with('-'));
                program.map_or(0, |_| assignments + 1)
            }
            _ => 0,
        }
    }

    pub fn program(&self) -> Option<&str> {
        self.0.get(self.program_index()).map(String::as_str)
    }

    /// Whether the program has this name, wherever it is installed.
    pub fn starts(&self, name: &str) -> bool {
        (self.program()).is_some_and(|program| Path::new(program).ends_with(name))
    }

    pub fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|word| word.replace(WILDCARD, "*"))
    }

    /// The words of the script, if this is a `sh -c SCRIPT`.
    pub fn script_words(&self) -> impl Iterator<Item = &str> {
        let script = shell::script_index(&self.0).map(|index| self.0[index].as_str());
        let is_gap = |c: char| c.is_whitespace() || "|&;<>()'\"".contains(c);
        (script.unwrap_or_default().split(is_gap)).filter(|word| !word.is_empty())
    }

    /// The same command with other words in place of some.
    pub fn spliced(&self, range: std::ops::Range<usize>, words: &[&str]) -> Self {
        let mut spliced = self.clone();
        (spliced.0).splice(range, words.iter().map(|&word| word.to_owned()));
        spliced
    }

    /// The same command with more arguments, which reach a shell's script too.
    pub fn followed_by(&self, arguments: &[String]) -> Result<Self, String> {
        let mut words = self.0.clone();
        if !arguments.is_empty() {
            shell::pass_arguments(&mut words)?;
            words.extend_from_slice(arguments);
        }
        Ok(Self(words))
    }

    /// The words, with each placeholder filled by `values`, and each wildcard expanded in `folder`.
    /// As in a shell, a pattern that matches nothing stays as it is.
    pub fn expand(
        &self,
        folder: &Path,
        values: impl Fn(&str) -> Option<Vec<String>>,
    ) -> Vec<String> {
        let script = shell::script_index(&self.0);
        let expand = |(index, marked): (usize, &String)| {
            let word = marked.replace(WILDCARD, "*");
            if script == Some(index) {
                return vec![shell::fill_script(&word, &values)];
            }
            match (
                placeholder::alone_in(&word).and_then(&values),
                matches(marked, folder),
            ) {
                (Some(values), _) => values,
                (None, matches) if !matches.is_empty() => matches,
                _ => vec![template::fill(&word, |name| Some(values(name)?.join(" ")))],
            }
        };
        self.0.iter().enumerate().flat_map(expand).collect()
    }
}

fn matches(word: &str, folder: &Path) -> Vec<String> {
    if !word.contains(WILDCARD) {
        return Vec::new();
    }
    let pattern =
        glob::Pattern::escape(&folder.join(word).to_string_lossy()).replace(WILDCARD, "*");
    let found = glob::glob(&pattern).into_iter().flatten().flatten();
    found
        .filter_map(|path| {
            let name = path.strip_prefix(folder).unwrap_or(&path);
            let text = name.to_string_lossy();
            let is_hidden = path.file_name()?.to_string_lossy().starts_with('.');
            // A student's file name must never pass for an option, or for a file of options.
            let guard = if text.starts_with(['-', '@', '+']) {
                "."
            } else {
                ""
            };
            (!is_hidden).then(|| Path::new(guard).join(name).to_string_lossy().into_owned())
        })
        .collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn arguments(line: &str) -> Vec<String> {
        let folder = tempfile::Builder::new().prefix("a[1]").tempdir().unwrap();
        for name in ["b c.c", "a.c", "-o.c", "@x.c", "$(ls).c", ".hidden.c"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        line.parse::<CommandLine>()
            .unwrap()
            .expand(folder.path(), |_| None)
            .split_off(1)
    }

    #[test]
    fn a_wildcard_gives_each_file_as_one_word_that_is_no_option() {
        assert_eq!(
            arguments("cc *.c -lm"),
            ["$(ls).c", "./-o.c", "./@x.c", "a.c", "b c.c", "-lm"]
        );
    }

    #[test]
    fn quoted_and_unmatched_wildcards_stay_as_they_are() {
        assert_eq!(
            arguments(r#"cc '*.c' "*.c" \*.c *.h 'a; "b'"#),
            ["*.c", "*.c", "*.c", "*.h", "a; \"b"]
        );
    }

    #[test]
    fn what_only_a_shell_could_do_is_refused() {
        let error = |line: &str| line.parse::<CommandLine>().unwrap_err();
        assert!(error("make && make test").contains("sh -c"));
        assert!(error("cc 'a.c").contains("quote"));
    }
}
