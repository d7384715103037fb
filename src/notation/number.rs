//! Whole numbers, as people and spreadsheets write them.

use super::damage::spreadsheet_damage;
use super::typed::{plain, unquoted};
use crate::files::Diagnostic;
use crate::files::diagnostic::quoted;

use crate::puzzle::Shape;

pub const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// `5` for `5.0` and `5.00`. Three zeros stay: in much of the world, `5.000` is five thousand.
pub fn without_zero_fraction(word: &str) -> &str {
    match word.rsplit_once(['.', ',']) {
        Some((whole, zeros))
            if !whole.is_empty()
                && !matches!(zeros.len(), 0 | 3)
                && zeros.bytes().all(|byte| byte == b'0') =>
        {
            whole
        }
        _ => word,
    }
}

/// Reads `5`, `$5`, `5.0` or `1,250`. Messages call the number a `what`.
pub fn read_whole(word: &str, what: &str) -> Result<u64, Diagnostic> {
    if let Ok(number) = word.parse() {
        return Ok(number);
    }
    let bare = word.trim_matches(|c| matches!(c, ' ' | '"' | '\'') || CURRENCIES.contains(&c));
    ungrouped(without_zero_fraction(bare)).ok_or_else(|| not_whole(word, bare, what))
}

/// Digits, perhaps in groups of three.
fn ungrouped(text: &str) -> Option<u64> {
    let mark = text.chars().find(|c| !c.is_ascii_digit());
    let Some(mark) = mark else {
        return text.parse().ok();
    };
    let mut groups = text.split(mark);
    let first = groups.next()?;
    // One point could be a decimal point, and two cannot.
    let is_grouping =
        matches!(mark, ',' | '\'' | '_' | ' ') || (mark == '.' && groups.clone().count() > 1);
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3);
    (is_grouping && is_grouped).then(|| text.replace(mark, "").parse().ok())?
}

fn not_whole(word: &str, bare: &str, what: &str) -> Diagnostic {
    if let Some(damage) = spreadsheet_damage(word, what) {
        return damage.blaming(word);
    }
    let digits = bare.replace(CURRENCIES, "").replacen(',', ".", 1);
    let number = digits
        .parse::<f64>()
        .ok()
        .filter(|_| !digits.contains(char::is_alphabetic));
    let fault = match number {
        Some(number) if number < 0.0 => "is negative",
        Some(_) if bare.ends_with(".000") => "could have a decimal point or a thousands mark",
        Some(number) if number.fract() != 0.0 => "is not a whole number",
        Some(number) if number > 1e19 => "is too large",
        _ => "is not a number",
    };
    Diagnostic::error(format!("the {what} {} {fault}", quoted(word)))
        .with_fix("write a whole number, 0 or more, in plain digits")
        .blaming(word)
}

pub fn read_width(text: &str) -> Result<usize, Diagnostic> {
    let most = Shape::MAX_SIDE as u64;
    match read_whole(unquoted(&plain(text)).trim(), "width")? {
        width if (2..=most).contains(&width) => Ok(width as usize),
        width => Err(Diagnostic::error(format!(
            "the width is {width}, but a board has from 2 to {most} columns"
        ))),
    }
}
