//! Columns such as `cell1`, `cell2`, … that hold one item of a list each.

use std::collections::BTreeMap;

use tiles::diagnostic::quoted;
use tiles::notation::{Width, is_whole_either_way, read_board, read_price};
use tiles::{Diagnostic, Shape};

use crate::Row;
use crate::sets::entry::{Draft, Key};

/// The numbers and the columns of each stem, by number. `names` are as `header_name` gives them.
pub fn by_stem(names: &[String]) -> BTreeMap<String, Vec<(usize, usize)>> {
    let mut stems: BTreeMap<String, Vec<(usize, usize)>> = BTreeMap::new();
    for (column, name) in names.iter().enumerate() {
        if let Some((stem, number)) = stem_and_number(name) {
            stems.entry(stem).or_default().push((number, column));
        }
    }
    for numbers in stems.values_mut() {
        numbers.sort_unstable();
        // `r1c1` to `r3c3`, or `c00` to `c22`, count the cells by row and column.
        let (side, first) = (numbers.len().isqrt(), numbers[0].0);
        let in_rows = (0..side * side).map(|cell| first + cell / side * 10 + cell % side);
        if side > 1 && matches!(first, 0 | 11) && numbers.iter().map(|it| it.0).eq(in_rows) {
            (0..).zip(numbers).for_each(|(cell, it)| it.0 = cell);
        }
    }
    stems
}

fn stem_and_number(name: &str) -> Option<(String, usize)> {
    let (digits, stem): (String, String) = name.chars().partition(char::is_ascii_digit);
    Some((stem, digits.parse().ok()?))
}

/// The prices that a stem such as `cost` or `tile` stands for.
pub fn prices_named(stem: &str) -> Option<Key> {
    let is_price = |word: &str| ["cost", "costs", "weight", "price"].contains(&word);
    let beside_tile = stem.replacen("oftile", "", 1).replacen("tile", "", 1);
    if is_price(stem) {
        Some(Key::Costs)
    } else {
        (stem == "tile" || is_price(&beside_tile)).then_some(Key::TileCosts)
    }
}

/// Whether the numbers count the cells of a board, from 0 or 1.
pub fn count_cells(numbers: &[(usize, usize)]) -> bool {
    (4..=Shape::MAX_SIDE.pow(2)).contains(&numbers.len())
        && numbers[0].0 <= 1
        && numbers.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0)
}

/// Joins a row's numbered cells as the draft's `key`. A smaller board leaves the last ones empty.
pub fn gather(
    row: Row,
    (key, columns): (Key, &[usize]),
    (width, decimal_comma): (Width, bool),
    draft: &mut Draft,
) -> Result<(), Diagnostic> {
    let Some(last) = (columns.iter()).rposition(|&column| !row.get(column).is_empty()) else {
        return Ok(());
    };
    if draft.get(key).is_some() {
        let error =
            Diagnostic::error("the costs are given twice: in one cell, and in a column each");
        return Err(row.locate(columns[0], error.with_fix("keep one of the two")));
    }
    let is_board = matches!(key, Key::Start | Key::Goal);
    let item = |(index, &column): (usize, &usize)| match row.get(column) {
        "" if is_board => Ok("_".to_owned()),
        "" => {
            let error = Diagnostic::error(format!("cost {} is empty", index + 1));
            Err(row.locate(column, error.with_fix("write 0 for a free tile")))
        }
        cell if is_board && cell.contains([' ', ',', '/']) => {
            let error = Diagnostic::error(format!("{} is not one tile", quoted(cell)));
            Err(row.locate(column, error))
        }
        // What these mean is settled with the whole list.
        cell if is_board || decimal_comma || is_whole_either_way(cell) => {
            Ok(cell.replace([' ', '\u{a0}'], ""))
        }
        cell => (read_price(cell).map(|price| price.to_string()))
            .map_err(|error| row.locate(column, error)),
    };
    let items: Result<Vec<String>, _> = columns[..=last].iter().enumerate().map(item).collect();
    let mut text = items?.join(" ");
    // An empty cell is the blank, also at the end.
    if is_board && last + 1 < columns.len() && read_board(&format!("{text} _"), width).is_ok() {
        text.push_str(" _");
    }
    draft.set(
        key,
        text,
        row.span(columns[0]).start..row.span(columns[last]).end,
    );
    Ok(())
}
