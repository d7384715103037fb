//! Brightspace, as scripts that unpack its downloads describe it.
//!
//! `<user id>-<folder id> - <First Last> - <date and time>` is a folder, or comes before
//! ` - <file>`. Each attempt has one. The date is in the course's language, without its `:`.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::label::{SiteName, Upload};
use crate::submissions::entry::Entry;

/// Brightspace's own list of the submissions.
pub const INDEX: &str = "index.html";

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"(?:[^-]|-\S)*?20[0-9]{2}(?:[^-]|-\S)*?";
    Regex::new(&format!(
        "^([0-9]+)-[0-9]+ - (.+?) ?- ({date})(?: - (.+))?$"
    ))
    .expect("a valid pattern")
});

/// How each month's name starts in English, French, Spanish, Portuguese, Italian, German, Dutch and
/// the Scandinavian languages.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev",
    "mar mrt maa",
    "apr avr abr",
    "may mai mei maj mag",
    "jun juin giu",
    "jul juil lug",
    "aug aou ago",
    "sep set",
    "oct okt out ott",
    "nov",
    "dec dez des dic",
];

pub fn labels(entries: &[Entry]) -> Vec<Option<SiteName>> {
    let label = |entry: &Entry| {
        let found = NAME.captures(&entry.name)?;
        let file = found.get(4).map(|file| file.as_str());
        Some(SiteName {
            attempt: Upload {
                time: time_of(&found[3]).unwrap_or_default(),
                written: found[3].to_owned(),
            },
            ..SiteName::of(
                &found[2],
                Some(&found[1]),
                file.or(entry.is_folder().then_some(""))?,
            )
        })
    };
    entries.iter().map(label).collect()
}

/// The month is a word, or a number between the year and the day.
fn time_of(date: &str) -> Option<Vec<u32>> {
    let unaccented = date
        .nfkd()
        .filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '.'));
    let date = unaccented.nfc().collect::<String>().to_lowercase();
    let words: Vec<&str> = date.split(|c: char| !c.is_alphabetic()).collect();
    let numbers = date.split(|c: char| !c.is_ascii_digit());
    let numbers: Vec<u32> = numbers.flat_map(str::parse).collect();
    let is_named = |starts: &&str| {
        let mut starts = starts.split(' ');
        starts.any(|start| words.iter().any(|word| word.starts_with(start)))
    };
    let named = MONTHS.iter().position(is_named).map(|at| at as u32 + 1);
    let (year, month, day, clock) = match (named, &numbers[..]) {
        (Some(month), &[one, other, ref clock @ ..]) => {
            (one.max(other), month, one.min(other), clock)
        }
        (None, &[year, month, day, ref clock @ ..]) => (year, month, day, clock),
        _ => return None,
    };
    if year < 2000 || month > 12 || day > 31 {
        return None;
    }
    let (hour, minute) = match *clock {
        [joined] => (joined / 100, joined % 100),
        [hour @ ..24, minute @ ..60] => (hour, minute),
        _ => return None,
    };
    let has = |marks: [&str; 4]| {
        marks
            .iter()
            .any(|mark| date.replace(' ', "").contains(mark))
    };
    let hour = match (
        has(["am", "上午", "午前", "오전"]),
        has(["pm", "下午", "午後", "오후"]),
    ) {
        (_, true) => hour % 12 + 12,
        (true, _) => hour % 12,
        _ => hour,
    };
    Some(vec![year, month, day, hour, minute])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_the_courses_language() {
        for (date, time) in [
            ("Mar 9, 2025 1159 PM", [2025, 3, 9, 23, 59]),
            ("Mar 10, 2025 1205 AM", [2025, 3, 10, 0, 5]),
            ("09 October 2025 905 AM", [2025, 10, 9, 9, 5]),
            ("1 févr. 2025 23 h 59", [2025, 2, 1, 23, 59]),
            ("3 de ene de 2025 1230 p. m.", [2025, 1, 3, 12, 30]),
            ("9. März 2025 2025", [2025, 3, 9, 20, 25]),
            ("2025年3月9日 下午 105", [2025, 3, 9, 13, 5]),
        ] {
            assert_eq!(time_of(date), Some(time.into()), "{date}");
        }
        assert_eq!(time_of("9 Şubat 2025 1200"), None);
        assert_eq!(time_of("03-09-2025 1200"), None);
    }
}
