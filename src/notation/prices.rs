//! Lists of prices.

use super::board::splits_cells;
use super::damage::spreadsheet_damage;
use super::number::{CURRENCIES, read_whole};
use super::typed::{plain, unquoted};
use super::words::numbers_in;
use crate::files::Diagnostic;
use crate::files::diagnostic::{did_you_mean, quoted};
use crate::puzzle::{Board, Costs, Shape};

/// Which tile each price of a list belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The order in which the tiles appear in the start board.
    Appearance,
    TileNumber,
}

/// Reads `unit`, `heavy`, or prices by tile number.
pub fn parse_tile_costs(text: &str, shape: Shape) -> Result<Costs, Diagnostic> {
    match scheme(text)? {
        Some(costs_for) => Ok(costs_for(shape)),
        None => Costs::by_tile_number(shape, &read_prices(text, shape.tiles())?)
            .map_err(Diagnostic::error),
    }
}

pub fn read_costs(text: &str, order: Order, start: &Board) -> Result<Costs, Diagnostic> {
    let shape = start.shape();
    if order == Order::TileNumber || scheme(text)?.is_some() {
        return parse_tile_costs(text, shape);
    }
    Costs::by_appearance(start, &read_prices(text, shape.tiles())?).map_err(Diagnostic::error)
}

/// Finds what is wrong with a list of prices whatever the board is.
pub fn check_costs(text: &str) -> Result<(), Diagnostic> {
    if scheme(text)?.is_none() && !text.contains(',') {
        read_prices(text, 0)?;
    }
    Ok(())
}

type Scheme = fn(Shape) -> Costs;

/// The prices that the text names, if it is a word.
fn scheme(text: &str) -> Result<Option<Scheme>, Diagnostic> {
    if text.is_empty() || text.contains(|c: char| c.is_numeric() || c == '#' || c == '[') {
        return Ok(None);
    }
    match unquoted(&plain(text)).trim().to_ascii_lowercase().as_str() {
        "unit" => Ok(Some(Costs::unit)),
        "heavy" => Ok(Some(Costs::heavy)),
        word => {
            let fix = did_you_mean(word, ["unit", "heavy"]);
            let choices = "write one whole number for each tile, or unit, or heavy";
            Err(
                Diagnostic::error(format!("{} is not a list of costs", quoted(text)))
                    .with_fix(fix.as_deref().unwrap_or(choices)),
            )
        }
    }
}

/// A comma splits prices, unless only keeping `1,000` or `3,0` whole gives the `wanted` number.
fn read_prices(text: &str, wanted: usize) -> Result<Vec<u32>, Diagnostic> {
    if let Some(prices) = plain_prices(text, wanted) {
        return Ok(prices);
    }
    let text = plain(text);
    let text = unquoted(&text);
    if let Some(word) = accountants_negative(text) {
        return Err(
            Diagnostic::error(format!("the cost {} is negative", quoted(word))).blaming(word),
        );
    }
    let words = |keeps_commas: bool| {
        text.split(move |c| splits_cells(c) && !(keeps_commas && c == ','))
            .map(|word| word.trim_matches(','))
            .filter(|word| !word.trim_matches(CURRENCIES).is_empty())
    };
    let keeps_commas = text.contains(',') && words(true).count() == wanted;
    let mut prices = Vec::with_capacity(wanted);
    for word in words(keeps_commas) {
        if !keeps_commas && word.len() == 3 && word.starts_with('0') && text.contains(',') {
            let cause = "a comma could be a thousands mark here, or stand between two costs";
            return Err(Diagnostic::error(cause)
                .with_fix("write 1000, not 1,000")
                .blaming(word));
        }
        if prices.len() == Shape::MAX_SIDE * Shape::MAX_SIDE {
            return Err(Diagnostic::error(
                "there are more costs than any board has tiles",
            ));
        }
        let damage = || spreadsheet_damage(text, "list of costs");
        prices.push(read_price(word).map_err(|error| damage().unwrap_or(error))?);
    }
    if prices.len() != wanted || text.matches('/').count() == 2 && !text.contains([' ', ',']) {
        // `1/2/2003` would pass for the three prices of a 2x2 board.
        if let Some(damage) = spreadsheet_damage(text, "list of costs") {
            return Err(damage);
        }
    }
    Ok(prices)
}

/// The quick way through a list that is as programs write it: the `wanted` prices, split by spaces.
fn plain_prices(text: &str, wanted: usize) -> Option<Vec<u32>> {
    let mut prices = Vec::with_capacity(wanted);
    for word in text.as_bytes().split(|&byte| byte == b' ').take(wanted + 1) {
        if !(1..=6).contains(&word.len()) || !word.iter().all(u8::is_ascii_digit) {
            return None;
        }
        prices.push(
            word.iter()
                .fold(0, |price, digit| 10 * price + u32::from(digit - b'0')),
        );
    }
    (prices.len() == wanted).then_some(prices)
}

/// One number in round brackets.
fn accountants_negative(text: &str) -> Option<&str> {
    let mut bracketed = text
        .split_inclusive(')')
        .filter_map(|part| Some(&part[part.rfind('(')?..]));
    bracketed.find(|part| numbers_in(part) == 1)
}

pub fn read_price(word: &str) -> Result<u32, Diagnostic> {
    match read_whole(&plain(word), "cost")? {
        price if price <= Costs::MAX_PRICE.into() => Ok(price as u32),
        price => Err(Diagnostic::error(format!(
            "the cost {price} is above the limit of {}",
            Costs::MAX_PRICE
        ))
        .blaming(word)),
    }
}
