//! Splits a line into prose and runs of moves.

use super::figures::GAP;
use super::moves::is_separator;

/// Words that announce an answer.
const LABELS: &[&str] = &[
    "answer", "ans", "solution", "result", "path", "moves", "steps", "tiles", "sequence", "boxed",
];
/// Words that may stand around an answer and change nothing.
const FILLERS: &[&str] = &[
    "my", "is", "are", "of", "for", "with", "in", "optimal", "best", "least", "lowest", "cheapest",
    "min", "minimum", "minimal", "final", "total", "solvable", "goal", "exit",
];
/// Words that may also stand between moves.
const JOINERS: &[&str] = &[
    "and",
    "then",
    "finally",
    "the",
    "to",
    "go",
    "move",
    "slide",
    "tile",
    "blank",
    "text",
    "direction",
];
/// Words that start a clause about the moves, as in `to reach the goal`.
const CLAUSES: &[&str] = &["which", "reach", "reaches", "solve", "solves"];

/// Moves, or numbers, with nothing between them but separators.
#[derive(Default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "any of them can hold without the others"
)]
pub struct Run {
    pub text: String,
    /// The word that announces it, in lower case.
    pub label: Option<&'static str>,
    /// Whether a word such as `move` leads up to it.
    pub is_command: bool,
    pub has_prose_before: bool,
    pub has_prose_after: bool,
    /// Whether its sentence or clause ends with it, so that the prose after it adds no move.
    pub ends_clause: bool,
    /// Whether a cost or a length follows at once.
    pub has_figure_after: bool,
}

/// The runs of a line from which the figures were lifted, and whether it has any unknown word.
pub fn split(line: &str, is_move: impl Fn(&str) -> bool) -> (Vec<Run>, bool) {
    let (mut runs, mut next) = (Vec::<Run>::new(), Run::default());
    let (mut is_open, mut has_prose) = (false, false);
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let length = if first.is_alphanumeric() {
            rest.find(|c: char| !c.is_alphanumeric())
        } else {
            Some(first.len_utf8())
        };
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after;
        let find = |words: &[&'static str]| {
            (words.iter().copied()).find(|known| word.eq_ignore_ascii_case(known))
        };
        // Before a word or a cost, `a` is the article.
        let is_article = word == "a" && !is_open && !after.trim_start().starts_with(',') && {
            let following = after.split_whitespace().next().unwrap_or_default();
            !following.is_empty() && !is_move(following)
        };
        if is_separator(first) || first == '+' {
            if let Some(run) = runs.last_mut().filter(|_| is_open) {
                run.text.push(first);
            }
        } else if let Some(joiner) = find(JOINERS) {
            next.is_command |= matches!(joiner, "move" | "slide");
        } else if first.is_alphanumeric() && !is_article && is_move(word) {
            if !std::mem::replace(&mut is_open, true) {
                next.has_prose_before = has_prose;
                runs.push(std::mem::take(&mut next));
            }
            let last = runs.len() - 1;
            runs[last].text.push_str(word);
        } else {
            let was_open = std::mem::take(&mut is_open);
            let is_known = is_article || find(LABELS).or(find(FILLERS)).is_some();
            let is_prose = first.is_alphanumeric() && !is_known;
            has_prose |= is_prose;
            next.label = find(LABELS).or(next.label).filter(|_| !is_prose);
            if let Some(run) = runs.last_mut() {
                run.has_prose_after |= is_prose;
                run.ends_clause |=
                    was_open && (run.text.trim_end().ends_with('.') || find(CLAUSES).is_some());
                run.has_figure_after |= was_open && first == GAP;
            }
        }
    }
    for run in &mut runs {
        run.text
            .truncate(run.text.trim_end_matches(is_separator).len());
    }
    (runs, has_prose)
}
