//! `--build` and `--run`: split into words as a shell would, but never given to one.

use std::ffi::OsString;
use std::path::Path;
use std::str::FromStr;

/// Stands for a `*` outside quotes while the line is split. No argument can hold this character.
const WILDCARD: char = '\0';

/// A program and its arguments. It is empty where there is nothing to run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommandLine(Vec<String>);

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let (mut marked, mut quote, mut is_escaped) = (String::new(), None, false);
        for c in line.chars() {
            let is_bare = quote.is_none() && !is_escaped;
            if is_bare && "|&;<>`".contains(c) {
                return Err(format!(
                    "no shell runs this command, so `{c}` would do nothing; quote it, or write \
                     sh -c '…' around the command"
                ));
            }
            marked.push(if is_bare && c == '*' { WILDCARD } else { c });
            match c {
                _ if is_escaped => is_escaped = false,
                '\\' if quote != Some('\'') => is_escaped = true,
                '\'' | '"' if quote.is_none() => quote = Some(c),
                _ if quote == Some(c) => quote = None,
                _ => {}
            }
        }
        let words = shlex::split(&marked).ok_or("a quote is not closed")?;
        Ok(Self(words))
    }
}

impl std::fmt::Display for CommandLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.words().collect::<Vec<_>>().join(" "))
    }
}

impl CommandLine {
    /// A command of our own, in which every `*` is a wildcard.
    pub(super) fn of(line: &str) -> Self {
        let word = |word: &str| word.replace('*', WILDCARD.encode_utf8(&mut [0; 1]));
        Self(line.split(' ').map(word).collect())
    }

    pub fn program(&self) -> Option<&str> {
        self.0.first().map(String::as_str)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|word| word.replace(WILDCARD, "*"))
    }

    /// The words after the program, with each wildcard expanded in `folder`. As in a shell, a
    /// pattern that matches nothing stays as it is.
    pub(super) fn arguments(&self, folder: &Path) -> Vec<OsString> {
        let expand = |word: &String| match matches(word, folder) {
            matches if matches.is_empty() => vec![word.replace(WILDCARD, "*").into()],
            matches => matches,
        };
        self.0.iter().skip(1).flat_map(expand).collect()
    }
}

fn matches(word: &str, folder: &Path) -> Vec<OsString> {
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
            (!is_hidden).then(|| Path::new(guard).join(name).into_os_string())
        })
        .collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn arguments(line: &str) -> Vec<OsString> {
        let folder = tempfile::Builder::new().prefix("a[1]").tempdir().unwrap();
        for name in ["b c.c", "a.c", "-o.c", "@x.c", "$(ls).c", ".hidden.c"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        line.parse::<CommandLine>()
            .unwrap()
            .arguments(folder.path())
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
