//! Judges an output that is a value, and no path.

use std::sync::LazyLock;

use regex::Regex;
use tiles::{Estimate, Puzzle};

use super::{Judgement, Verdict, quote, showing};
use crate::answer::Quantity;

/// Whether two numbers agree to one part in a million, or to a millionth.
pub fn agree(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-6 * one.abs().min(other.abs()).clamp(1.0, 1e3)
}

impl Quantity {
    pub(crate) fn estimate(self) -> Estimate {
        match self {
            Self::Misplaced => Estimate::Misplaced,
            Self::Manhattan => Estimate::Manhattan,
            Self::Solvable => Estimate::Zero,
        }
    }
}

/// The value is the last line, so that a function may print before it returns.
pub fn equals(puzzle: &Puzzle, text: &str, quantity: Quantity) -> Judgement {
    let given = text.trim_end().lines().last().unwrap_or_default().trim();
    let (expected, is_right) = if quantity == Quantity::Solvable {
        let words = if puzzle.is_solvable() {
            ["true", "1", "yes", "solvable"]
        } else {
            ["false", "0", "no", "unsolvable"]
        };
        let word = given.trim_matches(['"', '.']);
        (
            words[0].to_owned(),
            words.iter().any(|it| word.eq_ignore_ascii_case(it)),
        )
    } else {
        let units =
            (quantity.estimate()).of(puzzle.start(), &puzzle.goal().places(), puzzle.costs());
        let value = puzzle.costs().amount(units);
        (
            value.to_string(),
            given
                .parse()
                .is_ok_and(|given| agree(given, value.to_f64())),
        )
    };
    if is_right {
        return showing(text, Verdict::Correct, String::new());
    }
    let detail = format!(
        "on {} the value is {expected}, but the output is {}",
        puzzle.start(),
        quote(given)
    );
    showing(text, Verdict::WrongValue, detail)
}

/// Words and numbers count. The spaces and the punctuation between them do not.
pub fn same_as(text: &str, expected: &str) -> Judgement {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|[\w&&[^0-9]]+")
            .expect("the pattern is valid")
    });
    let words = |text| {
        let lines = str::lines(text);
        lines.flat_map(|line| WORD.find_iter(line).map(move |word| (word.as_str(), line)))
    };
    let (mut given, mut wanted) = (words(text), words(expected));
    loop {
        match (given.next(), wanted.next()) {
            (None, None) => return showing(text, Verdict::Correct, String::new()),
            (Some((one, _)), Some((other, _)))
                if one == other
                    || matches!((one.parse(), other.parse()), (Ok(a), Ok(b)) if agree(a, b)) => {}
            (given, wanted) => {
                let shown = |word: Option<(&str, &str)>| {
                    word.map_or("nothing more".to_owned(), |(_, line)| {
                        format!(
                            "`{}`",
                            tiles::characters::printable(&line[..line.floor_char_boundary(200)])
                        )
                    })
                };
                let detail = format!(
                    "expected {}, but the output has {}",
                    shown(wanted),
                    shown(given)
                );
                return showing(text, Verdict::WrongValue, detail);
            }
        }
    }
}
