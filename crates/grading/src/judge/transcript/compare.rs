//! Finds and explains the first step at which a game's output is wrong.

use formats::without_terminal_codes;
use similar::{DiffOp, DiffTag};
use tiles::Puzzle;
use tiles::game::Outcome;

use super::game::{Game, Played};
use super::lines::{lines, numbers, passages, words};
use super::terminal::visible;
use crate::judge::verdict::{Difference, Evidence, Judgement, Verdict};

/// How many lines that were printed in excess a report can show.
const MOST_SPARE_LINES: usize = 10;
/// How many lines too many a step may have, and still be compared line for line.
const MOST_EXTRA_LINES: usize = 3;

/// What a game must print for one script.
pub struct Transcript<'a> {
    played: Played,
    prompt: &'a str,
    blank: &'a str,
    is_exact: bool,
}

/// Where a game's output first goes wrong.
pub struct Mismatch {
    pub judgement: Judgement,
    /// All that was printed is right, but it ends too soon.
    pub is_cut_short: bool,
}

/// The first step that differs.
struct Departure<'t> {
    step: usize,
    /// The first line that differs. Either side may have run out.
    line: usize,
    expected: Vec<&'t str>,
    printed: Vec<&'t str>,
}

impl<'a> Transcript<'a> {
    /// The game of the task `game`.
    #[cfg(test)]
    pub fn new(puzzle: &Puzzle, script: &[String]) -> Self {
        static GAME: std::sync::LazyLock<Game> = std::sync::LazyLock::new(|| {
            let task: toml::Table = include_str!("../../../tasks/game.toml").parse().unwrap();
            task["game"].clone().try_into().unwrap()
        });
        Self::of(&GAME, puzzle, script)
    }

    /// The game that a task describes.
    pub fn of(game: &'a Game, puzzle: &Puzzle, script: &[String]) -> Self {
        Self {
            played: game.play(puzzle, script),
            prompt: &game.prompt,
            blank: game.blank.as_deref().unwrap_or("0"),
            is_exact: game.exact,
        }
    }

    /// All that the game must print.
    pub fn text(&self) -> String {
        self.texts().collect()
    }

    fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.played.steps.iter().map(|step| step.text.as_str())
    }

    /// Whether the script itself ends the game. If not, it asks nothing about how the game ends.
    pub fn ends_the_game(&self) -> bool {
        self.played.outcome != Outcome::Unfinished
    }

    pub fn ends_in_exit(&self) -> bool {
        self.played.outcome == Outcome::Exited
    }

    /// `None` if the output is right. Unless `is_strict` or the game is exact, terminal codes, empty
    /// lines and the amount of white space make no difference.
    pub fn compare(&self, output: &[u8], is_strict: bool) -> Option<Mismatch> {
        let is_exact = is_strict || self.is_exact;
        let mut output = String::from_utf8_lossy(output);
        if !is_exact && output.contains('\x1b') {
            output = without_terminal_codes(&output).into();
        }
        let Played {
            steps,
            outcome,
            opening,
            is_open_ended,
        } = &self.played;
        let departure = self.first_departure(self.texts(), &output, is_exact, *is_open_ended)?;
        let starts_solved = *outcome == Outcome::Won && steps.len() == 1 && !opening.is_empty();
        let opening = [opening.as_str()].into_iter();
        if starts_solved
            && self
                .first_departure(opening, &output, is_exact, false)
                .is_none()
        {
            return None;
        }
        let mut mismatch = self.explain(&departure, is_exact);
        let goes_on = departure.line >= departure.expected.len();
        if !is_strict && !mismatch.is_cut_short && !goes_on {
            let judgement = &mut mismatch.judgement;
            let output = without_terminal_codes(&output);
            match self.first_wrong_numbers(&output) {
                None if self.leaves_out_a_message(&output) => {}
                None => judgement.verdict = Verdict::WrongWording,
                Some(step) if step > departure.step => {
                    judgement.remark(&format!("the boards or counts first differ at step {step}"));
                }
                Some(_) => {}
            }
        }
        Some(mismatch)
    }

    fn first_departure<'t>(
        &self,
        steps: impl Iterator<Item = &'t str> + Clone,
        output: &'t str,
        is_exact: bool,
        is_open_ended: bool,
    ) -> Option<Departure<'t>> {
        let after_the_steps = steps
            .clone()
            .try_fold(output, |rest, step| rest.strip_prefix(step));
        if after_the_steps.is_some_and(|rest| is_open_ended || rest.is_empty()) {
            return None;
        }
        let (count, mut rest) = (steps.clone().count(), lines(output, self.prompt, is_exact));
        steps.enumerate().find_map(|(step, text)| {
            let expected: Vec<&str> = lines(text, self.prompt, is_exact).collect();
            let must_end = step + 1 == count && !is_open_ended;
            let length = expected.len() + if must_end { MOST_SPARE_LINES } else { 0 };
            let printed: Vec<&str> = rest.by_ref().take(length).collect();
            let line = (0..length).find(|&line| match (expected.get(line), printed.get(line)) {
                (Some(a), Some(b)) if !is_exact => !words(a).eq(words(b)),
                (a, b) => a != b,
            })?;
            // Extra lines push the step's last ones back, and those must not be shown as missing.
            let ahead = rest
                .by_ref()
                .take(if must_end { 0 } else { MOST_EXTRA_LINES });
            let longest: Vec<&str> = printed.iter().copied().chain(ahead).collect();
            let matched = |end: &usize| -> usize {
                let changes = changes(&expected, &longest[..*end], is_exact).into_iter();
                changes
                    .filter(|it| it.tag() == DiffTag::Equal)
                    .map(|it| it.old_range().len())
                    .sum()
            };
            let end = (printed.len()..=longest.len())
                .rev()
                .max_by_key(matched)
                .unwrap_or_default();
            let printed = longest[..end].to_vec();
            Some(Departure {
                step,
                line,
                expected,
                printed,
            })
        })
    }

    /// The first step whose boards and counts are not next among the numbers printed. Between two
    /// steps there may be other numbers, as in a banner, but fewer than make a board.
    fn first_wrong_numbers(&self, output: &str) -> Option<usize> {
        let steps = &self.played.steps;
        let spare = steps[0].board.cells().len() - 1;
        let printed: Vec<u32> = numbers(output, self.blank).collect();
        let mut rest = &printed[..];
        for (index, step) in steps.iter().enumerate() {
            let expected: Vec<u32> = numbers(&step.text, self.blank).collect();
            let Some(skipped) =
                (0..=spare.min(rest.len())).find(|&at| rest[at..].starts_with(&expected))
            else {
                return Some(index);
            };
            rest = &rest[skipped + expected.len()..];
        }
        // A game that counts tiles or prompts after the goal has not noticed the win.
        let prompt = self.prompt.trim();
        let prompts = !prompt.is_empty() && output.trim_end().ends_with(prompt);
        let goes_on = !rest.is_empty() || (prompts && self.played.outcome == Outcome::Won);
        (goes_on && !self.played.is_open_ended).then_some(steps.len() - 1)
    }

    /// Whether a game whose numbers are right says nothing, or only prompts, where it must say more.
    fn leaves_out_a_message(&self, output: &str) -> bool {
        let prompt = passages(self.prompt, self.blank).swap_remove(0).0;
        let mut printed = passages(output, self.blank).into_iter();
        let mut pairs = Vec::new();
        for (wanted, number) in passages(&self.text(), self.blank) {
            let mut words = String::new();
            for (passage, other) in printed.by_ref() {
                words += &passage;
                if other == number {
                    break;
                }
            }
            pairs.extend(
                (number.is_some() || !self.played.is_open_ended).then_some((wanted, words)),
            );
        }
        let prompts = pairs
            .iter()
            .filter(|(wanted, _)| *wanted == prompt)
            .map(|(_, words)| words);
        let prompts: Vec<&String> = prompts.chain([&prompt]).collect();
        let is_left_out = |(wanted, words): &(String, String)| {
            !wanted.is_empty()
                && (words.is_empty() || *wanted != prompt && prompts.contains(&words))
        };
        pairs.iter().any(is_left_out)
    }

    fn explain(&self, departure: &Departure, is_exact: bool) -> Mismatch {
        let (step, steps) = (departure.step, &self.played.steps);
        let command = &steps[step].command;
        let place = match command {
            Some(command) => format!("step {step}, after \"{}\"", visible(command)),
            None => "before the first command".to_owned(),
        };
        let quote = |line: Option<&str>, absent: &str| {
            line.map_or(absent.to_owned(), |line| format!("\"{}\"", visible(line)))
        };
        let [expected, printed] = [&departure.expected, &departure.printed]
            .map(|lines| lines.get(departure.line).copied());
        // A line end is worth showing only where it may be the difference.
        let (expected, printed) = match (expected, printed) {
            (Some(a), Some(b)) if a.trim_end() == b.trim_end() => (Some(a), Some(b)),
            (a, b) => (a.map(without_line_end), b.map(without_line_end)),
        };
        let detail = format!(
            "{place}: expected {}, but it printed {}",
            quote(expected, "the game to end"),
            quote(printed, "nothing more")
        );
        let (wrong_expected, wrong_printed) = departure.wrong_lines(is_exact);
        let difference = Difference {
            step,
            command: command.clone(),
            expected: show(&departure.expected),
            printed: show(&departure.printed),
            before: steps[step.saturating_sub(1)]
                .board
                .to_string()
                .replace('/', "\n"),
            wrong_expected,
            wrong_printed,
        };
        Mismatch {
            judgement: Judgement::new(Verdict::WrongTranscript, detail)
                .with(Evidence::Difference(Box::new(difference))),
            is_cut_short: printed.is_none(),
        }
    }
}

fn changes(expected: &[&str], printed: &[&str], is_exact: bool) -> Vec<DiffOp> {
    let [expected, printed] = [expected, printed].map(|lines| {
        let key = |&line| {
            if is_exact {
                vec![line]
            } else {
                words(line).collect()
            }
        };
        lines.iter().map(key).collect::<Vec<Vec<&str>>>()
    });
    similar::capture_diff_slices(similar::Algorithm::Myers, &expected, &printed)
}

impl Departure<'_> {
    /// The lines on each side that have no match on the other.
    fn wrong_lines(&self, is_exact: bool) -> (Vec<usize>, Vec<usize>) {
        let mut changes = changes(&self.expected, &self.printed, is_exact);
        // Where a line is left out, the next step's first line has taken its place at the end.
        if changes.len() > 2
            && self.expected.len() == self.printed.len()
            && changes.iter().any(|it| it.tag() == DiffTag::Delete)
        {
            changes.pop_if(|last| last.tag() == DiffTag::Insert);
        }
        let wrong = || (changes.iter()).filter(|change| change.tag() != DiffTag::Equal);
        (
            wrong().flat_map(DiffOp::old_range).collect(),
            wrong().flat_map(DiffOp::new_range).collect(),
        )
    }
}

fn without_line_end(line: &str) -> &str {
    line.strip_suffix('\n').unwrap_or(line)
}

fn show(lines: &[&str]) -> String {
    let shown = lines.iter().map(|line| visible(without_line_end(line)));
    shown.collect::<Vec<_>>().join("\n")
}
