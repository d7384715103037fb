//! An entry's single values: its expected result, its points, and yes or no.

use tiles::characters::header_name;
use tiles::diagnostic::quoted;
use tiles::notation::{
    is_whole_either_way, plain, point_or_thousands, read_amount, unquoted, without_zero_fraction,
};
use tiles::{Amount, Costs, Diagnostic};

use crate::limits;
use crate::sets::Expect;

/// An expected result as it is written: what its units are depends on the entry's prices.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Cost(Amount),
    /// A cost such as `5.000`, whose point is a decimal point only among decimal prices.
    CostOrThousands(Amount),
    Unsolvable,
}

impl Expected {
    /// `costs` is `None` for an entry that has no puzzle.
    pub fn in_units(self, costs: Option<&Costs>) -> Result<Expect, Diagnostic> {
        let decimals = costs.map_or(0, Costs::decimals);
        let cost = match self {
            Self::Unsolvable => return Ok(Expect::Unsolvable),
            Self::CostOrThousands(cost) if decimals == 0 => {
                return Err(point_or_thousands(&format!("{cost}.000"), "expected cost"));
            }
            Self::Cost(cost) | Self::CostOrThousands(cost) => cost,
        };
        let units = costs.map_or(cost.to_whole(), |costs| costs.units(cost));
        units.map(Expect::Cost).ok_or_else(|| {
            let fault = match decimals {
                0 => "is not a whole number, but every price is",
                _ => "has more decimals than any price",
            };
            Diagnostic::error(format!("the expected cost {cost} {fault}"))
                .with_fix("correct it, or give the prices that it is for")
        })
    }
}

pub fn names_unsolvable(text: &str) -> bool {
    ["unsolvable", "notsolvable", "nosolution", "impossible"].contains(&header_name(text).as_str())
}

/// Reads a cost, `Unsolvable.` in any case, or the cost at the end of an answer line.
pub fn read_expect(text: &str) -> Result<Expected, Diagnostic> {
    if let Ok(cost) = text.parse::<u64>() {
        return Ok(Expected::Cost(cost.into()));
    }
    let text = plain(text);
    let text = unquoted(&text).trim();
    if names_unsolvable(text) {
        return Ok(Expected::Unsolvable);
    }
    let cost = text.rsplit_once("= $").map_or(text, |(_, cost)| cost);
    match read_amount(cost, "expected cost") {
        Ok(amount) if is_whole_either_way(cost) => Ok(Expected::CostOrThousands(amount)),
        Ok(amount) => Ok(Expected::Cost(amount)),
        Err(error) => Err(error.with_fix("write the least cost as a number, or Unsolvable.")),
    }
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
