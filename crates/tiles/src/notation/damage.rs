//! Names what a spreadsheet did to a value. The original is lost, so nothing here restores it.

use crate::Diagnostic;
use crate::diagnostic::quoted;

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
const ERRORS: &str = "#NAME? #VALUE! #REF! #N/A #NUM! #DIV/0! #ERROR!";

/// The damage that explains why `text` is not a `what`.
pub fn spreadsheet_damage(text: &str, what: &str) -> Option<Diagnostic> {
    let text = text.trim();
    let harm = if is_scientific(text) {
        "rounded it to a number in scientific notation"
    } else if is_grouped(text) {
        "taken it for a number, and added thousands marks"
    } else if is_date(text) {
        "turned it into a date"
    } else if is_spreadsheet_error(text) || text.starts_with("###") {
        "replaced it with an error code"
    } else {
        return None;
    };
    let cause = format!("{} is not a {what}: a spreadsheet has {harm}", quoted(text));
    Some(Diagnostic::error(cause).with_fix("format the column as text, and type the value again"))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `7.41836E+08`, `7,42E+08` or `7.41836205E8`.
fn is_scientific(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else {
        return false;
    };
    let has_point = mantissa.get(1..2).is_some_and(|c| c == "." || c == ",");
    (has_point || exponent.starts_with('+'))
        && mantissa.splitn(2, ['.', ',']).all(is_digits)
        && is_digits(exponent.trim_start_matches('+'))
}

/// `12,345,678` or `741.836.205`.
fn is_grouped(text: &str) -> bool {
    let groups: Vec<&str> = text.splitn(4, [',', '.']).collect();
    matches!(groups[..], [first, second, third] if matches!(first.len(), 2 | 3) && second.len() == 3 && third.len() == 3)
        && groups.into_iter().all(is_digits)
}

/// `1/2/2003`, `2003-01-02 00:00`, `02.01.03`, `2-Jan` or `Dec-30`.
fn is_date(text: &str) -> bool {
    let day = match text.split_once([' ', 'T']) {
        Some((day, time)) if time.contains(':') => day,
        _ => text,
    };
    let parts: Vec<&str> = day.splitn(4, ['/', '-', '.', ' ']).collect();
    let is_month = |part: &&str| {
        let start = part.get(..3).unwrap_or_default();
        MONTHS
            .split(' ')
            .any(|month| month.eq_ignore_ascii_case(start))
    };
    let is_small =
        |part: &str| part.len() <= 2 && part.parse().is_ok_and(|n: u8| (1..=31).contains(&n));
    let is_year = |part: &str| matches!(part.len(), 2 | 4) && is_digits(part);
    match parts[..] {
        [_, _] | [_, _, _] if parts.iter().any(is_month) => {
            parts.iter().any(|part| is_digits(part))
        }
        [a, b, c] if !day.contains(' ') => {
            is_small(b) && ((is_small(a) && is_year(c)) || (is_year(a) && is_small(c)))
        }
        _ => false,
    }
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    ERRORS.split(' ').any(|code| text.starts_with(code))
}
