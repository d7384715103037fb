//! Numbers, as people and spreadsheets write them.

use super::damage::spreadsheet_damage;
use super::typed::{plain, unquoted};
use crate::diagnostic::quoted;
use crate::{Amount, Diagnostic, Shape};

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
    let whole = ungrouped(without_zero_fraction(bare(word)));
    whole.ok_or_else(|| not_a_number(word, what, "a whole number"))
}

/// Reads what [`read_whole`] does, and `1.25`, `1,25` or `1,250.5`. A comma before three digits marks
/// thousands wherever it can.
pub fn read_amount(word: &str, what: &str) -> Result<Amount, Diagnostic> {
    let bare = bare(word);
    let decimal = || {
        let (whole, decimals) = bare.rsplit_once(['.', ','])?;
        let whole = if whole.is_empty() {
            0
        } else {
            ungrouped(whole)?
        };
        format!("{whole}.{decimals}").parse().ok()
    };
    let whole = bare.parse().ok().or_else(|| ungrouped(bare));
    let amount = whole.map(Amount::from).or_else(decimal);
    amount.ok_or_else(|| not_a_number(word, what, "a number"))
}

/// Whether a number such as `5.000` is a whole number both with a decimal point and with a thousands mark.
pub fn is_whole_either_way(word: &str) -> bool {
    let whole = bare(word).strip_suffix(".000");
    whole.is_some_and(|whole| (1..=3).contains(&whole.len()) && !whole.starts_with('0'))
}

pub fn point_or_thousands(word: &str, what: &str) -> Diagnostic {
    let cause = "could have a decimal point or a thousands mark";
    Diagnostic::error(format!("the {what} {} {cause}", quoted(word)))
        .with_fix("write it in plain digits, or use --decimal-comma if points mark thousands")
        .blaming(word)
}

/// Numbers with decimal commas, written with points. Where `points_group`, `1.250` is 1250. A word
/// with several commas is a list, and stays.
pub fn with_decimal_points(text: &str, points_group: bool) -> String {
    let number = |word: &str| {
        let digits = word.trim_matches(|c: char| !c.is_ascii_digit());
        match digits.matches(',').count() {
            // As `1.000`, it would be in doubt again.
            1 if digits.ends_with(",000") => word.replace('.', "").replacen(",000", "", 1),
            1 => word.replace(digits, &digits.replace('.', "").replace(',', ".")),
            0 if points_group && ungrouped(&digits.replace('.', ",")).is_some() => {
                word.replace('.', "")
            }
            _ => word.to_owned(),
        }
    };
    plain(text)
        .split_inclusive([' ', ';', '\t', '\n', '/'])
        .map(number)
        .collect()
}

fn bare(word: &str) -> &str {
    word.trim_matches(|c| matches!(c, ' ' | '"' | '\'') || CURRENCIES.contains(&c))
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

fn not_a_number(word: &str, what: &str, wanted: &str) -> Diagnostic {
    if let Some(damage) = spreadsheet_damage(word, what) {
        return damage.blaming(word);
    }
    let digits = bare(word).replace(CURRENCIES, "").replacen(',', ".", 1);
    let number = digits
        .parse::<f64>()
        .ok()
        .filter(|_| !digits.contains(char::is_alphabetic));
    let fault = match number {
        Some(number) if number < 0.0 => "is negative",
        Some(number) if number.fract() != 0.0 => "is not a whole number",
        Some(number) if number > 1e19 => "is too large",
        _ => "is not a number",
    };
    Diagnostic::error(format!("the {what} {} {fault}", quoted(word)))
        .with_fix(format!("write {wanted}, 0 or more, in plain digits"))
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
