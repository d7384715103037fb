//! Lists of prices.

use super::damage::spreadsheet_damage;
use super::number::{CURRENCIES, is_whole_either_way, point_or_thousands, read_amount};
use super::separators::{numbers_in, splits_cells};
use super::typed::{plain, unquoted};
use crate::characters::header_name;
use crate::diagnostic::{did_you_mean, quoted};
use crate::{Amount, Board, Costs, Diagnostic, PriceModel, Shape};

/// Which tile each price of a list belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The order in which the tiles appear in the start board.
    Appearance,
    /// The first price is tile 1's.
    TileNumber,
}

/// Reads the name of a model, or prices by tile number.
pub fn parse_tile_costs(text: &str, shape: Shape) -> Result<Costs, Diagnostic> {
    let costs = if let Some(prices) = plain_prices(text, shape.tiles()) {
        Costs::by_tile_number(shape, &prices)
    } else if let Some(model) = price_model(text)? {
        Costs::from_model(shape, model)
    } else {
        Costs::from_amounts(shape, &read_prices(text, shape.tiles())?)
    };
    costs.map_err(Diagnostic::error)
}

pub fn read_costs(text: &str, order: Order, start: &Board) -> Result<Costs, Diagnostic> {
    let costs = parse_tile_costs(text, start.shape())?;
    if order == Order::TileNumber || price_model(text)?.is_some() {
        return Ok(costs);
    }
    Ok(costs.taken_by_appearance(start))
}

/// Finds what is wrong with a list of prices whatever the board is.
pub fn check_costs(text: &str) -> Result<(), Diagnostic> {
    if price_model(text)?.is_none() && !text.contains(',') {
        read_prices(text, 0)?;
    }
    Ok(())
}

/// The model that the text names, if it is a word.
pub fn price_model(text: &str) -> Result<Option<PriceModel>, Diagnostic> {
    if text.is_empty() || text.contains(|c: char| c.is_numeric() || c == '#' || c == '[') {
        return Ok(None);
    }
    let (name, names) = (
        header_name(&plain(text)),
        PriceModel::ALL.map(PriceModel::name),
    );
    let model = (PriceModel::ALL.into_iter()).find(|model| header_name(model.name()) == name);
    model.map(Some).ok_or_else(|| {
        let choices = format!(
            "write a number for each tile, or one of {}",
            names.join(", ")
        );
        Diagnostic::error(format!("{} is not a list of costs", quoted(text)))
            .with_fix(did_you_mean(&name, names).unwrap_or(choices))
    })
}

/// A comma splits prices, unless only keeping `1,000` or `3,5` whole gives the `wanted` number.
fn read_prices(text: &str, wanted: usize) -> Result<Vec<Amount>, Diagnostic> {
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
        prices.push(read_amount(word, "cost").map_err(|error| damage().unwrap_or(error))?);
    }
    // Beside a price such as 0.125, the point of 1.000 is a decimal point too.
    if prices.iter().all(|price| price.decimals() == 0)
        && let Some(word) = words(keeps_commas).find(|word| is_whole_either_way(word))
    {
        return Err(point_or_thousands(word, "cost"));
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
