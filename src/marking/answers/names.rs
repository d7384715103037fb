//! Tells whose each row of a table is.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::header::{Header, Layout};
use crate::files::{Row, names_figures};

pub struct Names<'a> {
    header: &'a Header,
    /// The names that come with more than one account: those are different people.
    shared: HashSet<Cow<'a, str>>,
    /// Whether each name is written once, above the rest of its rows, as in merged cells.
    pub head_their_rows: bool,
}

impl<'a> Names<'a> {
    pub fn new(header: &'a Header, rows: impl Iterator<Item = Row<'a>> + Clone) -> Self {
        let mut names = Self {
            header,
            shared: HashSet::new(),
            head_their_rows: false,
        };
        if header.student.account.is_some() {
            let mut accounts = HashMap::new();
            for row in rows.clone() {
                let (name, account) = (names.written(row), names.account(row));
                if account.is_empty() {
                    continue;
                }
                let first = accounts.entry(name.clone()).or_insert(account);
                if !first.eq_ignore_ascii_case(account) {
                    names.shared.insert(name);
                }
            }
        }
        names.head_their_rows = names.are_written_once(rows);
        names
    }

    fn are_written_once(&self, rows: impl Iterator<Item = Row<'a>>) -> bool {
        let Layout::Long(long) = &self.header.layout else {
            return false;
        };
        let (mut seen, mut ids_under_name) = (HashSet::new(), HashSet::new());
        let has_students = !self.header.student.name.is_empty();
        let mut rows = rows.filter(|&row| self.why_nobodys(row).is_none());
        has_students
            && rows.all(|row| {
                let name = self.of(row);
                if !name.is_empty() {
                    ids_under_name.clear();
                }
                // An id that comes again under one name starts the rows of someone else.
                let is_new = long.id.is_some_and(|id| ids_under_name.insert(row.get(id)));
                is_new
                    && if name.is_empty() {
                        !seen.is_empty()
                    } else {
                        seen.insert(name)
                    }
            })
    }

    /// Empty if the row names nobody.
    pub fn of(&self, row: Row<'a>) -> Cow<'a, str> {
        match (self.written(row), self.account(row)) {
            (name, account) if name.is_empty() => account.into(),
            (name, account) if !self.shared.is_empty() && self.shared.contains(&name) => {
                format!("{name} ({})", account.to_lowercase()).into()
            }
            (name, _) => name,
        }
    }

    /// A total, or a line of units, makes no student.
    pub fn why_nobodys(&self, row: Row<'a>) -> Option<&'static str> {
        let wide = match &self.header.layout {
            Layout::Long(long) => {
                return row.get(long.id?).is_empty().then_some("the row has no id");
            }
            Layout::Wide(wide) => wide,
        };
        if row.width() == 1 && !row.get(0).contains(char::is_alphanumeric) {
            return Some("the row has neither a name nor an answer");
        }
        let (name, account) = (self.written(row), self.account(row));
        let label = match (&*name, account) {
            ("", "") => row.get(0),
            (label, "") | ("", label) => label,
            _ => return None,
        };
        let is_figure = |&(column, _): &(usize, usize)| {
            let cell = row.get(column);
            cell.starts_with('#')
                || cell
                    .chars()
                    .all(|c| c.is_ascii_digit() || ".,% ".contains(c))
        };
        (names_figures(label) && wide.entries.iter().all(is_figure))
            .then_some("the row holds figures for the whole class")
    }

    fn written(&self, row: Row<'a>) -> Cow<'a, str> {
        match self.header.student.name[..] {
            [] => "".into(),
            [whole] => self.unless_anonymous(row.get(whole)).into(),
            [first, .., last] => format!("{} {}", row.get(first), row.get(last))
                .trim()
                .to_owned()
                .into(),
        }
    }

    fn account(&self, row: Row<'a>) -> &'a str {
        let column = self.header.student.account;
        column.map_or("", |column| self.unless_anonymous(row.get(column)))
    }

    /// A form calls everyone who did not sign in `anonymous`.
    fn unless_anonymous(&self, name: &'a str) -> &'a str {
        let is_form = matches!(self.header.layout, Layout::Wide(_));
        if is_form && name.eq_ignore_ascii_case("anonymous") {
            ""
        } else {
            name
        }
    }
}
