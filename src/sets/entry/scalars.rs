//! An entry's single values: its expected result, its points, and yes or no.

use crate::files::diagnostic::quoted;
use crate::files::{Diagnostic, header_name};
use crate::notation::{plain, read_whole, unquoted, without_zero_fraction};
use crate::sets::{Expect, limits};

/// Reads a cost, `Unsolvable.` in any case, or the cost at the end of an answer line.
pub fn read_expect(text: &str) -> Result<Expect, Diagnostic> {
    if let Ok(cost) = text.parse() {
        return Ok(Expect::Cost(cost));
    }
    let text = plain(text);
    let text = unquoted(&text).trim();
    let ways = ["unsolvable", "notsolvable", "nosolution", "impossible"];
    if ways.contains(&header_name(text).as_str()) {
        return Ok(Expect::Unsolvable);
    }
    let cost = text.rsplit_once("= $").map_or(text, |(_, cost)| cost);
    read_whole(cost, "expected cost")
        .map(Expect::Cost)
        .map_err(|error| error.with_fix("write the least cost as a whole number, or Unsolvable."))
}

pub fn read_points(text: &str) -> Result<f64, Diagnostic> {
    let text = plain(text);
    let text = unquoted(&text).trim();
    let refuse = |fault: &str| {
        Diagnostic::error(format!("the points {} {fault}", quoted(text)))
            .with_fix("write a number such as 2 or 0.5")
    };
    if (text.split_once(',')).is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0") {
        return Err(refuse("could have a decimal comma or a thousands mark"));
    }
    match text.replacen(',', ".", 1).parse::<f64>() {
        Ok(points) if (0.0..=limits::POINTS).contains(&points) => Ok(points.abs()),
        Ok(points) if points < 0.0 => Err(refuse("are negative")),
        Ok(points) if points.is_finite() => Err(refuse("are above the limit")),
        _ => Err(refuse("are not a number")),
    }
}

pub fn read_flag(text: &str, what: &str) -> Result<bool, Diagnostic> {
    let text = plain(text);
    let word = without_zero_fraction(unquoted(&text).trim()).to_lowercase();
    match word.as_str() {
        "true" | "t" | "yes" | "y" | "1" | "x" | "✓" | "✔" | "wahr" | "vrai" | "verdadero" => {
            Ok(true)
        }
        "false" | "f" | "no" | "n" | "0" | "falsch" | "faux" | "falso" => Ok(false),
        _ => Err(Diagnostic::error(format!(
            "{what} is {}, which is neither true nor false",
            quoted(&text)
        ))
        .with_fix("write true or false")),
    }
}
