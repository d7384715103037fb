//! A table's header and the rows under it. A column is known by its heading, by `--column`, or by a
//! test that every cell passes.

use formats::Row;
use formats::table::column_flag;
use tiles::characters::header_name;

use crate::answer::{Statement, is_placeholder};
use crate::answers::entries::{Entries, is_number};
use crate::roster::Roster;

/// A doubt about the columns, with the flags that would settle it.
#[derive(Debug)]
pub struct Unsettled(pub String);

/// What is known of a table beside its own cells.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    /// Each `--column`, as its key and its header.
    pub columns: &'a [(String, String)],
    pub roster: Option<&'a Roster>,
    /// Whether these are one student's rows of a class's table, whose columns raised no doubt.
    pub is_excerpt: bool,
}

pub struct Columns<'a> {
    pub titles: Row<'a>,
    pub below: Vec<Row<'a>>,
    /// Each title, as [`header_name`] spells it.
    pub names: Vec<String>,
    pub entries: &'a Entries<'a>,
    pub declared: Declared<'a>,
}

impl<'a> Columns<'a> {
    pub fn all(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let skipped = self.declared_as("skip");
        (0..self.names.len()).filter(move |column| !skipped.contains(column))
    }

    /// The columns with these names, in the order of the names, which are split by spaces.
    pub fn named(&self, names: &str) -> Vec<usize> {
        let with = |known| {
            self.all()
                .filter(move |&column| self.names[column] == known)
        };
        names.split(' ').flat_map(with).collect()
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
    pub fn declared_as(&self, key: &str) -> Vec<usize> {
        let headers = self.declared.columns.iter().filter(|(own, _)| own == key);
        let find = |(_, header): &(String, String)| {
            let name = header_name(header);
            let alike = || {
                self.names
                    .iter()
                    .position(|own| *own == name && !name.is_empty())
            };
            self.titles
                .cells()
                .position(|title| title == header)
                .or_else(alike)
        };
        headers.filter_map(find).collect()
    }

    pub fn filled(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let cells = self.below.iter().map(move |row| row.get(column));
        cells.filter(|cell| !is_placeholder(cell))
    }

    /// Whether some cell is filled, and every filled one passes a test.
    pub fn every(&self, column: usize, test: impl FnMut(&str) -> bool) -> bool {
        self.filled(column).next().is_some() && self.filled(column).all(test)
    }

    /// Whether every cell fits the grammar, and some cell is more than a number or a name could be.
    pub fn holds_paths(&self, column: usize, entry: impl Fn(Row<'a>) -> Vec<usize>) -> bool {
        let is_telling = |&row: &Row<'a>| {
            let cell = row.get(column);
            let is_path = |entry| match self.entries.read(cell.into(), entry) {
                Statement::Path(path) => {
                    path.moves.count() > 0
                        && (path.stated_cost.is_some() || path.reaches_goal && cell.len() > 2)
                }
                said => matches!(said, Statement::Unsolvable) && cell.len() > 2,
            };
            entry(row).into_iter().any(is_path)
        };
        let fits = |cell: &str| cell.lines().any(|line| self.entries.fits(line, 0));
        !self.declared.is_excerpt
            && self.every(column, fits)
            && self.below.iter().take(50).any(is_telling)
    }

    /// Canvas follows each question, `48211: …`, with a column that is headed by its points.
    pub fn is_points(&self, column: usize) -> bool {
        let before = self.titles.get(column.wrapping_sub(1)).split_once(": ");
        self.titles.get(column).parse::<f64>().is_ok()
            && before.is_some_and(|(number, _)| {
                is_number(number) && self.entries.ids.find(number).is_none()
            })
    }

    /// The flags that give each of some columns a key, with `joint` between them.
    pub fn flags(&self, key: &str, columns: &[usize], joint: &str) -> String {
        let flags = columns
            .iter()
            .take(50)
            .map(|&column| column_flag(key, self.titles.get(column)));
        let flags: Vec<String> = flags.collect();
        if flags.is_empty() {
            format!("--column {key}=HEADER")
        } else {
            flags.join(joint)
        }
    }
}
