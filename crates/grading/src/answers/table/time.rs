//! Puts a student's rows in the order in which they were written.

use std::sync::LazyLock;

use formats::Row;
use jiff::civil::DateTime;
use jiff::fmt::strtime;
use jiff::tz::Offset;
use regex::Regex;
use tiles::notation::plain;

use super::columns::Columns;
use crate::answers::sheet::{Time, UNDATED};

/// The headings of the numbers of attempts, or of a spreadsheet's count of days.
const NUMBERED: &str = "attempt attemptnumber try version timestamp";
const DATED: &str = "timestamp submitted submittedat date completed completiontime";

/// A date, and then perhaps a time, a half of the day, and an offset or the name of a zone.
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"(?:\p{L}+,? )??(\w{1,9})[-/. ]+(\w{1,9})[-/., ]+([0-9]{1,4})\.?";
    let time = r"[T, ]+(?:at )?([0-9]{1,2})[:.]([0-9]{2})(?:[:.]([0-9]{2}))?(?:[.,][0-9]+)? ?(?:([AP])\.? ?M\.?)?";
    let zone = r" ?(?:[A-Z]{1,4})? ?(?:([+-])([0-9]{1,2}):?([0-9]{2})?)?";
    Regex::new(&format!("(?i)^{date}(?:{time}{zone})?$")).expect("the pattern is valid")
});

/// The moment in seconds, if the month comes first and if the day does. Some dates allow only one.
fn read(cell: &str) -> [Option<i64>; 2] {
    let cell = plain(cell);
    let Some(found) = DATE.captures(&cell).filter(|_| cell.len() < 60) else {
        return [None; 2];
    };
    let number = |at: usize| {
        found
            .get(at)
            .map_or(0, |part| part.as_str().parse::<i16>().unwrap_or(0))
    };
    let month = |at: usize| {
        let named = || {
            strtime::parse("%b", found[at].get(..3)?)
                .ok()?
                .month()
                .map(i16::from)
        };
        found[at].parse().ok().or_else(named)
    };
    let hour = found.get(7).map_or(number(4), |half| {
        number(4) % 12 + 12 * i16::from(half.as_str().eq_ignore_ascii_case("p"))
    });
    let sign = if found.get(8).is_some_and(|sign| sign.as_str() == "-") {
        -1
    } else {
        1
    };
    let moment = |year: i16, month: Option<i16>, day: usize| {
        let [month, day] =
            [month?, found[day].parse().ok()?].map(|it| i8::try_from(it).unwrap_or(0));
        let time = DateTime::new(
            year,
            month,
            day,
            hour as i8,
            number(5) as i8,
            number(6) as i8,
            0,
        )
        .ok()?;
        let offset =
            Offset::from_seconds(sign * 60 * (60 * i32::from(number(9)) + i32::from(number(10))))
                .ok()?;
        Some(offset.to_timestamp(time).ok()?.as_second())
    };
    let year = number(3) + if found[3].len() == 2 { 2000 } else { 0 };
    match (moment(year, month(1), 2), moment(year, month(2), 1)) {
        _ if number(1) > 1900 => [moment(number(1), month(2), 3); 2],
        _ if year < 1900
            || found[3].len() == 2 && found.get(4).is_none() && !cell.contains('/') =>
        {
            [None; 2]
        }
        (one, other) if found[1].parse::<u8>().is_err() || found[2].parse::<u8>().is_err() => {
            [one.or(other); 2]
        }
        // Only those who put the day first write dots.
        (_, day_first) if cell[found[1].len()..].starts_with('.') => [day_first; 2],
        readings => readings.into(),
    }
}

pub fn is_date(cell: &str) -> bool {
    read(cell) != [None; 2]
}

/// The columns by which rows are dated or numbered.
pub struct Order {
    pub attempt: Option<usize>,
    pub date: Option<usize>,
    /// With neither: an unknown column of small numbers before the answers, which may count tries.
    counter: Option<usize>,
    /// Whether every date can have the month first, and whether every date can have the day first.
    readings: [bool; 2],
}

impl Order {
    pub fn of(columns: &Columns<'_>, taken: &[usize], first_answer: Option<usize>) -> Self {
        let is_free = |column: &usize| !taken.contains(column);
        // A form has the start and then the end of each try. A deadline is the same in every row.
        let varies = |column: usize| {
            columns
                .filled(column)
                .any(|cell| Some(cell) != columns.filled(column).next())
        };
        let has_clock = |cell: &str| cell.contains(':') && cell.contains("20");
        let is_dates = |&column: &usize| {
            columns.every(column, |cell| {
                is_date(cell) || has_clock(cell) && !cell.contains('$')
            }) && varies(column)
        };
        let is_numbers =
            |&column: &usize| columns.every(column, |cell| cell.parse::<f64>().is_ok());
        let titled = || {
            columns
                .named(DATED)
                .into_iter()
                .chain(columns.named(NUMBERED))
                .find(|it| is_free(it) && !is_numbers(it) && varies(*it))
        };
        let date = columns
            .all()
            .filter(is_free)
            .rfind(is_dates)
            .or_else(titled);
        let allows = |way: usize| {
            date.is_some_and(|date| {
                columns
                    .filled(date)
                    .map(read)
                    .all(|it| it[way].is_some() || it[1 - way].is_none())
            })
        };
        Self {
            attempt: columns
                .named(NUMBERED)
                .into_iter()
                .filter(is_free)
                .find(is_numbers),
            date,
            counter: (columns.all().filter(is_free))
                .take_while(|&it| Some(it) < first_answer)
                .find(|&it| columns.every(it, |cell| cell.parse::<u8>().is_ok()) && varies(it)),
            readings: [allows(0), allows(1)],
        }
    }

    /// `None` if the table has no order but that of its rows.
    pub fn time_of(&self, row: Row<'_>) -> Option<Time> {
        let attempt = self
            .attempt
            .and_then(|column| row.get(column).parse::<f64>().ok());
        let dated = || {
            let [month_first, day_first] = read(row.get(self.date?));
            match self.readings {
                [true, false] => Some([month_first?; 2]),
                [false, true] => Some([day_first?; 2]),
                _ => Some([month_first.or(day_first)?, day_first.or(month_first)?]),
            }
        };
        if self.attempt.or(self.date).is_none() {
            return Some([row.get(self.counter?).parse().unwrap_or(0), 0]);
        }
        let numbered = attempt.map(|number| [(number * 1e5) as i64; 2]);
        Some(numbered.or_else(dated).unwrap_or(UNDATED))
    }
}
