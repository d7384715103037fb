//! The flags of `check` and `grade` that decide verdicts, which an update is held to.

use grading::marks::Judging;

/// A flag that takes a value ends in `=`.
const RULES: &str = "--within= --require-path --strict --require-functions";
const MEANS: &str =
    "--task= --moves= --build= --run= --run-time-limit= --run-memory-limit= --run-output-limit=";

/// As they were typed, so that a message can give them back to paste.
pub fn as_typed() -> Judging {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<String> = words.take_while(|word| word != "--").collect();
    let typed = |flag: &str| {
        let name = flag.trim_end_matches('=');
        let at = (words.iter()).position(|word| word.split('=').next() == Some(name))?;
        if name == flag {
            return Some(name.to_owned());
        }
        let value = (words[at].strip_prefix(flag)).or(words.get(at + 1).map(String::as_str))?;
        Some(format!("{name} {}", shlex::try_quote(value).ok()?))
    };
    let [rules, means] = [RULES, MEANS].map(|flags| {
        flags
            .split(' ')
            .filter_map(typed)
            .collect::<Vec<_>>()
            .join(" ")
    });
    Judging { rules, means }
}
