//! The values of `generate`'s flags.

use std::ops::RangeInclusive;

use tiles::{Costs, PriceModel, Shape};

use crate::generate::Pricing;

const MOST_ENTRIES: usize = 1_000_000;
const MOST_MOVES: u32 = 1_000_000;

pub fn size(text: &str) -> Result<Shape, String> {
    tiles::notation::parse_size(text).map_err(|error| error.to_string())
}

pub fn count(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok();
    (count.filter(|count| (1..=MOST_ENTRIES).contains(count)))
        .ok_or_else(|| format!("give a whole number from 1 to {MOST_ENTRIES}"))
}

pub fn pricing(text: &str) -> Result<Pricing, String> {
    if let Ok(Some(model)) = tiles::notation::price_model(text) {
        return Ok(Pricing::Model(model));
    }
    let forms = format!(
        "{} or LOW..HIGH",
        PriceModel::ALL.map(PriceModel::name).join(", ")
    );
    range(text, Costs::MAX_PRICE, &forms).map(Pricing::Between)
}

pub fn points(text: &str) -> Result<f64, String> {
    formats::sets::read_points(text).map_err(|error| error.to_string())
}

pub fn length(text: &str) -> Result<RangeInclusive<u32>, String> {
    range(text, MOST_MOVES, "LOW..HIGH")
}

/// Reads `5..20`, `5..=20`, `5-20` or `20`. Both ends are included.
fn range(text: &str, most: u32, forms: &str) -> Result<RangeInclusive<u32>, String> {
    let mut splits = ["..=", "..", "-"].into_iter();
    let ends = splits.find_map(|dots| text.split_once(dots));
    let number = |end: &str| end.trim().parse().ok().filter(|&end| end <= most);
    match <[&str; 2]>::from(ends.unwrap_or((text, text))).map(number) {
        [Some(low), Some(high)] if low <= high => Ok(low..=high),
        [Some(low), Some(high)] => Err(format!("the low end comes first: {high}..{low}")),
        _ => Err(format!(
            "give {forms}, such as 5..20, with whole numbers from 0 to {most}"
        )),
    }
}

/// Reads `0.25`, `25%` or `1/4`.
pub fn fraction(text: &str) -> Result<f64, String> {
    let percent = text.trim().strip_suffix('%').map(|part| (part, "100"));
    let (part, whole) = percent.or(text.split_once('/')).unwrap_or((text, "1"));
    let number = |text: &str| text.trim().parse::<f64>().unwrap_or(f64::NAN);
    Some(number(part) / number(whole))
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "give a share from 0 to 1, such as 0.25, 25% or 1/4".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_and_shares_are_read_as_people_write_them() {
        for text in ["5..20", "5..=20", "5-20", " 5 .. 20 "] {
            assert_eq!(length(text), Ok(5..=20));
        }
        assert_eq!(pricing("7"), Ok(Pricing::Between(7..=7)));
        for text in ["", "5..", "-5..9", "9..5", "1.5..3", "1..1000001", "cheap"] {
            assert!(pricing(text).is_err(), "{text}");
        }
        for text in ["0.25", ".25", "25%", "1/4"] {
            assert_eq!(fraction(text), Ok(0.25));
        }
        for text in ["25", "-0.1", "nan", "1/0", "0/0", "half"] {
            assert!(fraction(text).is_err(), "{text}");
        }
    }
}
