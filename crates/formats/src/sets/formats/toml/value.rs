//! Writes a TOML value as the text that a table's cell would hold, so that one reader checks both.

use std::borrow::Cow;
use std::ops::Range;

use tiles::Diagnostic;
use tiles::notation::numbers_in;
use toml::de::DeValue;

use crate::sets::entry::{Field, Key};

/// `written` is the value's own text in the file.
pub fn field<'a>(
    key: Key,
    value: &'a DeValue,
    written: &'a str,
    span: Range<usize>,
) -> Result<Field<'a>, Diagnostic> {
    let text = match (key, value) {
        // TOML would drop the `_` of `1234_5678`, and the last digit of `1.10`.
        (
            Key::Id | Key::Start | Key::Goal,
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::Datetime(_),
        ) => Some(written.into()),
        (Key::Start | Key::Goal, DeValue::Array(_)) => board(value).map(Cow::Owned),
        (Key::Costs | Key::TileCosts, DeValue::Array(_)) => {
            joined(value, " ", prices).map(Cow::Owned)
        }
        (Key::Script, DeValue::Array(_)) => joined(value, " ", scalar).map(Cow::Owned),
        (Key::Script, _) => value.as_str().map(Cow::Borrowed),
        (Key::ExtraCredit | Key::Hidden, DeValue::Boolean(flag)) => Some(flag.to_string().into()),
        _ => scalar(value),
    };
    let is_array = value.is_array();
    let text = text.ok_or_else(|| {
        Diagnostic::error(format!(
            "{} cannot be this {}",
            key.name(),
            value.type_str()
        ))
        .with_fix(format!("write it like {} = {}", key.name(), example(key)))
    })?;
    Ok(Field {
        text,
        span,
        is_array,
    })
}

fn scalar<'a>(value: &'a DeValue) -> Option<Cow<'a, str>> {
    Some(match value {
        DeValue::String(text) => Cow::Borrowed(text),
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .ok()?
            .to_string()
            .into(),
        DeValue::Float(number) => number.as_str().parse::<f64>().ok()?.to_string().into(),
        _ => return None,
    })
}

fn joined<'a>(
    array: &'a DeValue,
    separator: &str,
    item: fn(&'a DeValue) -> Option<Cow<'a, str>>,
) -> Option<String> {
    let mut text = String::new();
    for (index, value) in array.as_array()?.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator });
        text.push_str(&item(value.get_ref())?);
    }
    Some(text)
}

/// A price, or a row of prices.
fn prices<'a>(value: &'a DeValue) -> Option<Cow<'a, str>> {
    scalar(value).or_else(|| joined(value, " ", scalar).map(Cow::Owned))
}

/// An array of cells, of rows of cells, or of rows as text.
fn board(array: &DeValue) -> Option<String> {
    let is_text_row = |text: &str| text.len() > 2 || numbers_in(text) > 1;
    let items = || {
        array
            .as_array()
            .into_iter()
            .flatten()
            .map(toml::Spanned::get_ref)
    };
    if items().any(DeValue::is_array) {
        joined(array, "/", |row| joined(row, " ", cell).map(Cow::Owned))
            .filter(|_| items().count() > 1)
    } else if items().all(|item| item.as_str().is_some_and(is_text_row)) {
        joined(array, "/", scalar)
    } else {
        joined(array, " ", cell)
    }
}

fn cell<'a>(value: &'a DeValue) -> Option<Cow<'a, str>> {
    scalar(value).map(|text| {
        if text.trim().is_empty() {
            "_".into()
        } else {
            text
        }
    })
}

fn example(key: Key) -> &'static str {
    match key {
        Key::Id => "\"first\"",
        Key::Start => "\"1 2 3/4 5 6/7 _ 8\"",
        Key::Width | Key::Points => "3",
        Key::Goal => "\"blank-first\"",
        Key::Costs | Key::TileCosts => "[3, 5, 2, 3, 7, 19, 12, 4]",
        Key::Script => "\"left up exit\"",
        Key::Expect => "130",
        Key::ExtraCredit | Key::Hidden => "true",
    }
}
