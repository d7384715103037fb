//! Puts a student's rows in the order in which they were written.

use std::collections::HashSet;
use std::sync::LazyLock;

use formats::Row;
use regex::Regex;
use tiles::notation::plain;

use crate::answers::submission::Time;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(?:[.,][0-9]+)?\s*(?:([ap])\.?\s?m\b)?(?:.*(?:[+-][0-9:]+|[A-Z]{3}))?";
    Regex::new(pattern).expect("the pattern is valid")
});

static DOTTED_CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r" ([0-9]{1,2})\.([0-9]{2})\.([0-9]{2})$").expect("the pattern is valid")
});

/// Before noon and after it, in the scripts that do not write AM and PM.
const HALVES: [[&str; 5]; 2] = [
    ["上午", "午前", "오전", "π.μ", " ص"],
    ["下午", "午後", "오후", "μ.μ", " م"],
];

/// A date and a time of day, of which one may be missing.
struct Date {
    /// The year, month and day if the order is certain, and otherwise the year and the other two.
    parts: [i64; 3],
    is_certain: bool,
    seconds: i64,
}

impl Date {
    fn read(cell: &str) -> Option<Self> {
        if cell.len() > 60 || cell.contains(['$', '=']) {
            return None;
        }
        let cell = plain(cell);
        let cell = &*DOTTED_CLOCK.replace(&cell, " $1:$2:$3");
        let clock = CLOCK.captures(cell);
        let seconds = clock.as_ref().map(|clock| {
            let number = |at| {
                clock
                    .get(at)
                    .map_or(0, |part| part.as_str().parse().unwrap_or(0))
            };
            let says = |words: &[&str]| words.iter().any(|word| cell.contains(word));
            let half = (clock
                .get(4)
                .map(|half| half.as_str().eq_ignore_ascii_case("p")))
            .or_else(|| {
                HALVES
                    .iter()
                    .position(|words| says(words))
                    .map(|half| half == 1)
            });
            let hour = half.map_or(number(1), |is_late| {
                number(1) % 12 + 12 * i64::from(is_late)
            });
            (hour * 60 + number(2)) * 60 + number(3)
        });
        let day = CLOCK.replace(cell, " ").to_lowercase();
        let numbers: Vec<i64> = day
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|part| part.parse().ok())
            .collect();
        let month = MONTHS.iter().position(|month| day.contains(month));
        let (parts, is_certain) = match (&numbers[..], month) {
            ([], None) if seconds.is_some() && !day.contains(char::is_alphabetic) => ([0; 3], true),
            (&[year @ 1990..2200, month @ 1..=12, day @ 1..=31], _) => ([year, month, day], true),
            (&[first @ 1..=31, second @ 1..=31, year], _) if year > 1990 || seconds.is_some() => {
                ([year, first, second], false)
            }
            (&[day @ 1..=31, year @ 1990..2200], Some(month)) => {
                ([year, month as i64 + 1, day], true)
            }
            // A month in another language stands for any month.
            (&[day @ 1..=31, year @ 1990..2200], None) if seconds.is_some() => {
                ([year, unknown_month(cell), day], true)
            }
            _ => return None,
        };
        Some(Self {
            parts,
            is_certain,
            seconds: seconds.unwrap_or(0),
        })
    }
}

/// A number above 12 that is the same for the same month, as written after its day.
fn unknown_month(cell: &str) -> i64 {
    let month = cell
        .trim_start_matches(|c: char| !c.is_ascii_digit())
        .bytes()
        .filter(|byte| byte.is_ascii_lowercase() || !byte.is_ascii());
    13 + month
        .take(8)
        .fold(0, |hash, byte| (hash * 31 + i64::from(byte)) % 9973)
}

pub fn is_date(cell: &str) -> bool {
    Date::read(cell).is_some()
}

/// The columns by which rows are dated or numbered.
#[derive(Default)]
pub struct Order {
    attempt: Option<usize>,
    date: Option<usize>,
    /// Whether dates such as 2/3 have the day first, where some date in the column shows it.
    is_day_first: Option<bool>,
}

impl Order {
    /// `key` is the columns in which a later try repeats an earlier one.
    pub fn of(titles: Row<'_>, rows: &[Row<'_>], taken: &[usize], key: &[usize]) -> Self {
        let free = || (0..titles.width()).filter(|column| !taken.contains(column));
        let is_dates = |&column: &usize| {
            rows.iter()
                .take(40)
                .filter(|row| Date::read(row.get(column)).is_some_and(|date| date.parts != [0; 3]))
                .count()
                * 2
                > rows.len().min(40)
        };
        // Attempts count from 1 for each student, which points and sections do not.
        let numbers_attempts = |&column: &usize| {
            let own = |row: &Row<'_>| {
                key.iter()
                    .map(|&column| row.get(column))
                    .collect::<Vec<_>>()
                    .join("\n")
            };
            let numbered: Option<HashSet<(String, u8)>> = rows
                .iter()
                .map(|row| Some((own(row), row.get(column).parse().ok()?)))
                .collect();
            let follows = |all: &HashSet<(String, u8)>, (own, number): &(String, u8)| {
                *number == 1 || *number > 1 && all.contains(&(own.clone(), number - 1))
            };
            numbered.is_some_and(|all| {
                all.len() == rows.len()
                    && all.iter().all(|row| follows(&all, row))
                    && all.iter().any(|row| row.1 > 1)
            })
        };
        let is_titled = |&column: &usize| {
            matches!(
                &*tiles::characters::header_name(titles.get(column)),
                "attempt" | "attemptnumber" | "try" | "version" | "timestamp"
            ) && rows
                .iter()
                .any(|row| plain(row.get(column)).parse::<f64>().is_ok())
        };
        // A form has the start and then the end of each try. A deadline is the same in every row.
        let varies = |&column: &usize| {
            rows.iter()
                .any(|row| row.get(column) != rows[0].get(column))
        };
        let date = free().filter(varies).rfind(is_dates);
        let attempt = free()
            .find(is_titled)
            .or_else(|| free().find(numbers_attempts).filter(|_| date.is_none()));
        let shows_order = |row: &Row<'_>| {
            let cell = row.get(date?);
            let [_, first, second] = Date::read(cell).filter(|date| !date.is_certain)?.parts;
            (first > 12 || second > 12 || cell.split(' ').next()?.contains('.'))
                .then_some(second <= 12)
        };
        Self {
            attempt,
            date,
            is_day_first: rows.iter().find_map(shows_order),
        }
    }

    pub fn uses(&self, column: usize) -> bool {
        [self.attempt, self.date].contains(&Some(column))
    }

    /// `None` if the table has no order but that of its rows.
    pub fn time_of(&self, row: Row<'_>) -> Option<Time> {
        let attempt = (self.attempt).and_then(|column| plain(row.get(column)).parse::<f64>().ok());
        let attempt = attempt.filter(|number| number.is_finite());
        let time = match self.date {
            // Attempts tell apart the rows of one moment.
            Some(_) => (self.date_of(row)).map(|time| {
                time.map(|time| time * 64 + (attempt.unwrap_or(0.0) as i64).clamp(0, 63))
            }),
            // A spreadsheet's time stamp counts days, with the time as their fraction.
            None => self
                .attempt
                .map(|_| attempt.map(|attempt| [(attempt * 1e5) as i64; 2]))?,
        };
        // A row that cannot be dated may be the newest, or the oldest.
        Some(time.unwrap_or([i64::MAX, i64::MIN]))
    }

    fn date_of(&self, row: Row<'_>) -> Option<Time> {
        let Date {
            parts: [year, first, second],
            is_certain,
            seconds,
        } = Date::read(row.get(self.date?))?;
        let time =
            |month: i64, day: i64| (((year % 100 * 40_000 + month) * 32 + day) << 17) + seconds;
        let is_day_first = (first > 12 || second > 12)
            .then_some(first > 12)
            .or(self.is_day_first);
        Some(match is_day_first {
            _ if is_certain && first > 12 => [time(first, second), time(-first, second)],
            _ if is_certain => [time(first, second); 2],
            Some(true) => [time(second, first); 2],
            Some(false) => [time(first, second); 2],
            None => [time(first, second), time(second, first)],
        })
    }
}
