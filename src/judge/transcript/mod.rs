//! Compares what a student's game printed on a pipe with what `play` prints there.

mod terminal;
#[cfg(test)]
mod tests;

pub use terminal::visible;

use super::{Difference, Evidence, Judgement, Verdict};
use crate::files::without_terminal_codes;
use crate::game::{GREETING, Outcome, PROMPT, piped_output, replay_script};
use crate::puzzle::Puzzle;

/// More lines than any step has, so that a report can show what was printed in excess.
const MOST_LINES_SHOWN: usize = 10;

/// What a game must print for one script.
pub struct Transcript<'a> {
    script: &'a [String],
    /// The opening, and then the reply to each command that is read.
    steps: Vec<String>,
    outcome: Outcome,
}

/// Where a game's output first goes wrong.
pub struct Mismatch {
    pub judgement: Judgement,
    /// All that was printed is right, but it ends too soon.
    pub is_cut_short: bool,
}

/// The first line that differs. Either side may have run out.
struct Departure<'t> {
    step: usize,
    expected: Option<&'t str>,
    printed: Option<&'t str>,
    /// The lines printed in place of the step.
    printed_step: Vec<&'t str>,
}

impl<'a> Transcript<'a> {
    pub fn new(puzzle: &Puzzle, script: &'a [String]) -> Self {
        let mut steps = piped_output(puzzle, script);
        let outcome = replay_script(puzzle, script).outcome;
        // The last prompt comes after the script has run out, where anything may be printed.
        if let (Outcome::Unfinished, Some(last)) = (outcome, steps.last_mut()) {
            last.truncate(last.len() - PROMPT.len());
        }
        Self {
            script,
            steps,
            outcome,
        }
    }

    /// Whether the script itself ends the game. If not, it asks nothing about how the game ends.
    pub fn ends_the_game(&self) -> bool {
        self.outcome != Outcome::Unfinished
    }

    pub fn ends_in_exit(&self) -> bool {
        self.outcome == Outcome::Exited
    }

    /// `None` if the output is right. Unless `is_strict`, terminal codes, empty lines and the
    /// amount of white space make no difference.
    pub fn compare(&self, output: &[u8], is_strict: bool) -> Option<Mismatch> {
        let mut output = String::from_utf8_lossy(output);
        if !is_strict && output.contains('\x1b') {
            output = without_terminal_codes(&output).into();
        }
        let is_open_ended = self.outcome != Outcome::Won;
        let departure = first_departure(&self.steps, &output, is_strict, is_open_ended)?;
        let starts_solved = self.outcome == Outcome::Won && self.steps.len() == 1;
        let greeting = [format!("{GREETING}\n")];
        if starts_solved && first_departure(&greeting, &output, is_strict, false).is_none() {
            return None;
        }
        Some(self.explain(&departure))
    }

    fn explain(&self, departure: &Departure) -> Mismatch {
        let step = departure.step;
        let command = step.checked_sub(1).map(|index| &self.script[index]);
        let place = match command {
            Some(command) => format!("step {step}, after \"{}\"", visible(command)),
            None => "before the first command".to_owned(),
        };
        let quote = |line: Option<&str>, absent: &str| {
            line.map_or(absent.to_owned(), |line| format!("\"{}\"", visible(line)))
        };
        // A line end is worth showing only where it may be the difference.
        let (expected, printed) = match (departure.expected, departure.printed) {
            (Some(a), Some(b)) if a.trim_end() == b.trim_end() => (Some(a), Some(b)),
            (a, b) => (a.map(without_line_end), b.map(without_line_end)),
        };
        let detail = format!(
            "{place}: expected {}, but it printed {}",
            quote(expected, "the game to end"),
            quote(printed, "nothing more")
        );
        let difference = Difference {
            step,
            command: command.cloned(),
            expected: show(&lines(&self.steps[step], true).collect::<Vec<_>>()),
            printed: show(&departure.printed_step),
        };
        Mismatch {
            judgement: Judgement::new(Verdict::WrongTranscript, detail)
                .with(Evidence::Difference(Box::new(difference))),
            is_cut_short: departure.printed.is_none(),
        }
    }
}

fn first_departure<'t>(
    steps: &'t [String],
    output: &'t str,
    is_strict: bool,
    is_open_ended: bool,
) -> Option<Departure<'t>> {
    let after_the_steps = (steps.iter()).try_fold(output, |rest, step| rest.strip_prefix(step));
    if after_the_steps.is_some_and(|rest| is_open_ended || rest.is_empty()) {
        return None;
    }
    let mut rest = lines(output, is_strict);
    for (step, text) in steps.iter().enumerate() {
        let expected: Vec<&str> = lines(text, is_strict).collect();
        let must_end = step + 1 == steps.len() && !is_open_ended;
        let length = if must_end {
            MOST_LINES_SHOWN
        } else {
            expected.len()
        };
        let printed: Vec<&str> = rest.by_ref().take(length).collect();
        let differs = |&line: &usize| match (expected.get(line), printed.get(line)) {
            (Some(a), Some(b)) if !is_strict => !words(a).eq(words(b)),
            (a, b) => a != b,
        };
        if let Some(line) = (0..length).find(differs) {
            return Some(Departure {
                step,
                expected: expected.get(line).copied(),
                printed: printed.get(line).copied(),
                printed_step: printed,
            });
        }
    }
    None
}

/// Lines, with their ends. Nothing echoes on a pipe, so a prompt ends a line too.
fn lines(text: &str, is_strict: bool) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
        .flat_map(|mut line| {
            std::iter::from_fn(move || {
                let (first, rest) = line.split_at(prompt_end(line).unwrap_or(line.len()));
                line = rest;
                (!first.is_empty()).then_some(first)
            })
        })
        .filter(move |line| is_strict || words(line).next().is_some())
}

/// Where a prompt that starts the line ends, however it is spaced.
fn prompt_end(line: &str) -> Option<usize> {
    let colon = line.find(':')?;
    let is_prompt = words(&line[..=colon]).eq(words(PROMPT));
    is_prompt.then(|| colon + 1 + usize::from(line[colon + 1..].starts_with(' ')))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    (line.split_ascii_whitespace()).flat_map(|word| word.split_inclusive(':'))
}

fn without_line_end(line: &str) -> &str {
    line.strip_suffix('\n').unwrap_or(line)
}

fn show(lines: &[&str]) -> String {
    let shown = lines.iter().map(|line| visible(without_line_end(line)));
    shown.collect::<Vec<_>>().join("\n")
}
