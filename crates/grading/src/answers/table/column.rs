//! What a table's columns hold, going by the rows at its top.

use formats::Row;
use formats::table::column_flag;
use tiles::characters::header_name;

use super::time;
use crate::answer::Line;
use crate::answers::ids::Ids;
use crate::judge::quote;

/// A doubt about the columns, with the flags that would settle it.
#[derive(Debug)]
pub struct Unsettled(pub String);

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Nothing,
    Text,
    Addresses,
    Dates,
    /// Costs, or points, or anything else.
    Numbers,
    /// Paths, marked costs, or claims that there is no path.
    Answers,
}

/// A row that may be the header, and the rows under it.
pub struct Columns<'a> {
    pub titles: Row<'a>,
    pub below: &'a [Row<'a>],
    /// Each title, as [`header_name`] spells it.
    pub names: Vec<String>,
    pub ids: &'a Ids<'a>,
    declared: &'a [(String, String)],
}

impl<'a> Columns<'a> {
    pub fn new(
        titles: Row<'a>,
        below: &'a [Row<'a>],
        ids: &'a Ids<'a>,
        declared: &'a [(String, String)],
    ) -> Self {
        let names = titles.cells().map(header_name).collect();
        Self {
            titles,
            below,
            names,
            ids,
            declared,
        }
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.names.len()
    }

    /// The column with the first of these names that there is. They are split by spaces.
    pub fn named(&self, names: &str) -> Option<usize> {
        (names.split(' ')).find_map(|known| self.names.iter().position(|name| name == known))
    }

    /// Whether a column's title has one of these words, which are split by spaces.
    pub fn has_word(&self, column: usize, words: &str) -> bool {
        let mut own = self
            .titles
            .get(column)
            .split(|c: char| !c.is_alphanumeric());
        own.any(|word| {
            words
                .split(' ')
                .any(|known| word.eq_ignore_ascii_case(known))
        })
    }

    /// The columns that `--column` gives for a key.
    pub fn declared(&self, key: &str) -> Vec<usize> {
        let headers = self.declared.iter().filter(|(own, _)| own == key);
        let find = |(_, header): &(String, String)| {
            let name = header_name(header);
            (self.all().find(|&column| self.titles.get(column) == header))
                .or_else(|| self.named(&name).filter(|_| !name.is_empty()))
        };
        headers.filter_map(find).collect()
    }

    /// Whether `--column student=*` says that each column is a student's.
    pub fn are_students(&self) -> bool {
        (self.declared.iter()).any(|(key, header)| key == "student" && header == "*")
    }

    pub fn filled(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let cells = self.below.iter().map(move |row| row.get(column));
        cells.filter(|cell| !cell.is_empty())
    }

    /// Whether most rows have one of the set's ids here.
    pub fn holds_ids(&self, column: usize) -> bool {
        let known = self
            .filled(column)
            .filter(|cell| self.ids.find(cell).is_some());
        known.count() * 2 > self.below.len()
    }

    /// `entry` gives the entry that a row's cell would answer.
    pub fn holds(&self, column: usize, entry: impl Fn(usize) -> usize) -> Holds {
        let mut counts = [0; 6];
        let kinds = [
            Holds::Nothing,
            Holds::Text,
            Holds::Addresses,
            Holds::Dates,
            Holds::Numbers,
            Holds::Answers,
        ];
        for (at, row) in self.below.iter().enumerate().take(SAMPLE) {
            counts[self.kind_of(row.get(column), entry(at)) as usize] += 1;
        }
        // In a column of numbers, one path shows what they are. In a column of names, one `Ed` does not.
        let (answers, numbers) = (
            counts[Holds::Answers as usize],
            counts[Holds::Numbers as usize],
        );
        if answers > 0 {
            (
                counts[Holds::Answers as usize],
                counts[Holds::Numbers as usize],
            ) = (answers + numbers, 0);
        }
        let filled = kinds[1..].iter().filter(|&&kind| counts[kind as usize] > 0);
        filled
            .max_by_key(|&&kind| counts[kind as usize])
            .map_or(Holds::Nothing, |&kind| kind)
    }

    fn kind_of(&self, cell: &str, entry: usize) -> Holds {
        let is_number = cell.len() < 10
            && cell.contains(|c: char| c.is_ascii_digit())
            && cell.split(" / ").all(|part| part.parse::<f64>().is_ok());
        match cell {
            "" => Holds::Nothing,
            _ if time::is_date(cell) => Holds::Dates,
            _ if cell.contains('@') && !cell.contains(' ') => Holds::Addresses,
            _ if is_number
                && (cell.len() < 3 || !self.ids.entries.is_solved_by(cell.into(), entry)) =>
            {
                Holds::Numbers
            }
            _ => match self
                .ids
                .entries
                .line(cell.lines().last().unwrap_or(cell), entry)
            {
                // A student's number is as long as a path, but does not start like one.
                Line::Number(_, tiles)
                    if tiles
                        .as_ref()
                        .is_none_or(|path| path.replay.legal_moves < 3)
                        && cell.parse::<u64>().is_ok() =>
                {
                    Holds::Numbers
                }
                // Initials and short names may be made of moves.
                Line::Path(path, _)
                    if path.moves.count() < 5
                        && path.stated_cost.is_none()
                        && !path.reaches_goal =>
                {
                    Holds::Text
                }
                Line::Fragment(_) | Line::Statistics { .. } => Holds::Text,
                line if line.is_like_an_answer() => Holds::Answers,
                _ => Holds::Text,
            },
        }
    }

    /// Asks which of some columns holds a key.
    pub fn ask(&self, doubt: &str, key: &str, candidates: &[usize]) -> Unsettled {
        let flag = |&column: &usize| column_flag(key, self.titles.get(column));
        let flags: Vec<String> = candidates.iter().take(50).map(flag).collect();
        Unsettled(format!("{doubt}; add {}", flags.join(" or ")))
    }

    pub fn title(&self, column: usize) -> String {
        quote(self.titles.get(column))
    }
}

/// How many rows tell what a column holds.
const SAMPLE: usize = 40;
