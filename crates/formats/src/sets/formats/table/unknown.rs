//! Columns that no key has taken. One that may change the puzzles or their marks stops the reader.

use tiles::diagnostic::quoted;
use tiles::notation::{Order, numbers_in, parse_tile_costs, price_model, read_costs};
use tiles::{Board, Diagnostic};

use super::columns::Column;
use super::{Rows, text_of};
use crate::Row;
use crate::sets::entry::{Key, column_flag, names_no_order, read_flag};

/// What an unknown column may hold: the keys that it could have, and how to say so.
type Doubt = (&'static [Key], &'static str);

const BOARDS: Doubt = (&[Key::Goal], "boards, and its header is no key");
const PRICES: Doubt = (
    &[Key::Costs, Key::TileCosts],
    "prices, which may be in order of appearance (costs) or by tile number (tile_costs)",
);
const FLAGS: Doubt = (
    &[Key::Hidden, Key::ExtraCredit],
    "yes and no, which may mark the hidden entries",
);

/// The column of prices whose order does not matter, if there is one.
pub fn check<'a>(rows: &Rows<'a>, mut body: Vec<Row<'a>>) -> Result<Option<usize>, Diagnostic> {
    let unknown = (0..).zip(&rows.columns).filter(|(_, it)| it.is_unknown());
    let (form, mut prices, mut doubts) = (rows.form, None, Vec::new());
    let holder = |key: Key| {
        let is_same = |own: Key| own == key || own.is_prices() && key.is_prices();
        rows.columns.iter().find(|it| it.key.is_some_and(is_same))
    };
    for (index, column) in unknown {
        // Rows that end early drop out, so that a wide header costs no more than its cells.
        body.retain(|row| column.places.iter().any(|&place| place < row.width()));
        let all = |key: Key, test: &dyn Fn(&str, &Board) -> bool| {
            let texts = body
                .iter()
                .map(|&row| (text_of(rows.value(row, column, key)), row));
            let filled = texts.filter(|(text, _)| !text.trim().is_empty());
            let mut verdicts =
                filled.filter_map(|(text, row)| Some(test(&text, &rows.start(row)?)));
            verdicts.next() == Some(true) && verdicts.all(|passes| passes)
        };
        let is_list = |&row: &Row<'a>| {
            let text = text_of(rows.value(row, column, Key::Goal));
            numbers_in(&text) > 2 || matches!(price_model(&text), Ok(Some(_)))
        };
        let has_one_order = |text: &str, start: &Board| {
            let costs = read_costs(text, Order::Appearance, start);
            costs.is_ok() && costs == read_costs(text, Order::TileNumber, start)
        };
        let is_prices = |text: &str, start: &Board| parse_tile_costs(text, start.shape()).is_ok();
        let is_goal = |text: &str, start: &Board| {
            form.is_board(text) || form.goal(text, start.shape()).is_ok()
        };
        let may_hide = form.options.hidden_matters && !column.title.is_empty();
        let names_prices = names_no_order(&column.name()) && body.iter().any(is_list);
        let is_first = prices.is_none() && holder(Key::Costs).is_none();
        if names_prices && is_first && all(Key::Costs, &has_one_order) {
            prices = Some(index);
        } else if names_prices || all(Key::Costs, &is_prices) {
            doubts.push((column, PRICES));
        } else if all(Key::Goal, &is_goal) {
            doubts.push((column, BOARDS));
        } else if may_hide && all(Key::Hidden, &|text, _| read_flag(text, "").is_ok()) {
            doubts.push((column, FLAGS));
        }
    }
    let Some(&(first, (_, held))) = doubts.first() else {
        return Ok(prices);
    };
    let choices = |&(Column { title, places, .. }, (keys, _)): &(&Column, Doubt)| {
        let choice = |&key: &Key| {
            let other = holder(key).map(|it| format!(" {}", column_flag("skip", &it.title)));
            format!(
                "`{}{}`, ",
                column_flag(key.name(), title),
                other.unwrap_or_default()
            )
        };
        let choices: String = keys.iter().map(choice).collect();
        match &**title {
            "" => format!("a header to column {}", places[0] + 1),
            _ => format!("{choices}or `{}`", column_flag("skip", title)),
        }
    };
    let choices: Vec<String> = doubts.iter().take(8).map(choices).collect();
    let error = Diagnostic::error(format!("the column {} holds {held}", quoted(&first.title)));
    let error = error.with_fix(format!("add {}", choices.join("; and also ")));
    Err(rows.header.locate(first.places[0], error))
}
