//! The columns that tell whose a row is.

use std::collections::HashSet;

use formats::Row;

use super::column::{Columns, Holds, Unsettled};
use crate::roster::{Identity, IdentityColumns, tidy};

const NAME: &str = "student studentname name fullname yourname";
const ASKED: &str = "yourname fullname studentname studentsname nameofstudent";
const FIRST: &str = "first given firstname givenname forename";
const LAST: &str = "last family lastname surname familyname";
/// Longer text is a comment, and no name.
const MOST_WORDS: usize = 6;

#[derive(Default)]
pub struct Students {
    /// The ways to a name, each the columns of its parts. The first that is filled counts.
    names: Vec<Vec<usize>>,
    accounts: IdentityColumns,
    /// Unused columns before the answers that may tell people apart, as names and long numbers do.
    pub rivals: Vec<usize>,
}

impl Students {
    /// By the titles, or else by the one column of text that tells the rows apart.
    pub fn of_form(columns: &Columns<'_>, taken: &[usize]) -> Result<Self, Unsettled> {
        let mut students = Self::by_title(columns, taken);
        if students.names.is_empty() {
            students.names = students.by_cells(columns, taken)?.into_iter().collect();
        } else if columns.below.iter().any(|&row| students.of(row).is_none()) {
            // A form has names only for those who signed in, and may ask the others.
            let asked = students.by_cells(columns, taken);
            students.names.extend(asked.ok().flatten());
        }
        if students.columns().next().is_none() && columns.below.len() > 1 {
            // A form's own `ID`, or an untitled first column, is all there is.
            let first = columns.all().find(|column| {
                !taken.contains(column) && matches!(&*columns.names[*column], "" | "id")
            });
            let number = columns
                .all()
                .find(|&column| students.is_rival(columns, taken, column));
            students
                .names
                .extend(number.or(first).map(|column| vec![column]));
        }
        Ok(students.with_rivals(columns, taken))
    }

    /// By the titles. Unknown titles are looked at only if the ids start again, as for a second student.
    pub fn of_long_table(
        columns: &Columns<'_>,
        taken: &[usize],
        id: Option<usize>,
    ) -> Result<Self, Unsettled> {
        let mut students = Self::by_title(columns, taken);
        let repeats = |id: usize| distinct(columns, &[id]) * 3 <= columns.below.len() * 2;
        if students.columns().next().is_none() && id.is_some_and(repeats) {
            students.names = students.by_cells(columns, taken)?.into_iter().collect();
        }
        Ok(students.with_rivals(columns, taken))
    }

    /// An account, or the user's word, leaves no doubt about who someone is.
    fn with_rivals(mut self, columns: &Columns<'_>, taken: &[usize]) -> Self {
        if self.accounts.all().next().is_none() && columns.declared("student").is_empty() {
            self.rivals = (columns
                .all()
                .filter(|&column| self.is_rival(columns, taken, column)))
            .collect();
        }
        self
    }

    fn is_rival(&self, columns: &Columns<'_>, taken: &[usize], column: usize) -> bool {
        let is_long_number = |cell: &str| cell.len() > 4 && cell.parse::<u64>().is_ok();
        taken.iter().any(|&answer| column < answer)
            && !taken.contains(&column)
            && !self.columns().any(|own| own == column)
            && distinct(columns, &[column]) > 1
            && (holds_names(columns, column) || columns.filled(column).all(is_long_number))
    }

    fn by_title(columns: &Columns<'_>, taken: &[usize]) -> Self {
        let is_free = |column: &usize| {
            !taken.contains(column)
                && (columns.below.is_empty()
                    || columns.filled(*column).any(|cell| !is_anonymous(cell)))
        };
        let mut accounts = IdentityColumns::of(columns.titles, columns.below);
        // An `id` is a student's only in a Canvas export. Elsewhere it numbers the responses.
        let id = columns.named("id");
        accounts.site_id = accounts
            .site_id
            .or(id.filter(|_| columns.named("sisid").is_some()));
        accounts.student_number = accounts.student_number.filter(|&column| Some(column) != id);
        accounts.login = accounts.login.or(columns.named("user"));
        for account in [
            &mut accounts.site_id,
            &mut accounts.student_number,
            &mut accounts.login,
            &mut accounts.email,
        ] {
            *account = account.filter(is_free);
        }
        let declared = columns.declared("student");
        if !declared.is_empty() {
            return Self {
                names: vec![declared],
                accounts,
                rivals: Vec::new(),
            };
        }
        let is_unused =
            |column: &usize| is_free(column) && !accounts.all().any(|own| own == *column);
        let is_name = |column: &usize| is_unused(column) && columns.names[*column].contains("name");
        let part = |words| {
            columns
                .all()
                .filter(is_name)
                .find(|&column| columns.has_word(column, words))
        };
        let whole = NAME
            .split(' ')
            .filter_map(|name| columns.named(name))
            .filter(is_unused);
        let parts = [part(FIRST), part(LAST)];
        let asked = columns.all().filter(is_unused).find(|&column| {
            let is_asked = |words: &str| columns.names[column].contains(words);
            ASKED.split(' ').any(is_asked) && !parts.contains(&Some(column))
        });
        let mut names: Vec<Vec<usize>> = whole.chain(asked).map(|column| vec![column]).collect();
        match (parts, names.first().map(|name| name[0])) {
            ([Some(first), Some(last)], _) if first == last => names.push(vec![first]),
            ([Some(first), Some(last)], _) => names.push(vec![first, last]),
            // Beside `Surname` or `Vorname`, `Name` is the other part.
            (_, Some(name)) => {
                let is_single = |column: usize| !columns.titles.get(column).contains([' ', '_']);
                let beside = columns.all().filter(is_name).find(|&other| {
                    other.abs_diff(name) == 1
                        && is_single(other)
                        && !columns.has_word(other, "username filename nickname teamname")
                        && columns.filled(name).all(|cell| !cell.contains(' '))
                });
                let is_apart = |&other: &usize| {
                    let has_it = |row: &&Row<'_>| {
                        row.get(name).split(' ').any(|word| word == row.get(other))
                    };
                    columns.below.iter().filter(has_it).count() * 2 <= columns.below.len()
                };
                if let Some(other) = parts[0].or(parts[1]).or(beside).filter(is_apart) {
                    names[0] = vec![name.min(other), name.max(other)];
                }
            }
            _ => {}
        }
        Self {
            names,
            accounts,
            rivals: Vec::new(),
        }
    }

    /// The one column of names, or two side by side that hold the parts of one.
    fn by_cells(
        &self,
        columns: &Columns<'_>,
        taken: &[usize],
    ) -> Result<Option<Vec<usize>>, Unsettled> {
        let rows = columns.below.len();
        let is_names = |&column: &usize| {
            !taken.contains(&column)
                && !self.columns().any(|own| own == column)
                && holds_names(columns, column)
        };
        let mut candidates: Vec<usize> = columns.all().filter(is_names).collect();
        let varies = |&column: &usize| distinct(columns, &[column]) > 1;
        let is_whole = |column: usize| {
            columns
                .filled(column)
                .filter(|cell| cell.contains(' '))
                .count()
                * 2
                > rows
        };
        // A class may share a first or a last name, but not a whole one.
        let may_be_parts = matches!(candidates[..], [first, last] if first + 1 == last && !is_whole(first) && !is_whole(last));
        if candidates.iter().any(varies) && !may_be_parts {
            candidates.retain(varies);
        }
        let repeats = |column| {
            let values = distinct(columns, &[column]);
            values * 2 <= rows || values < rows && !is_whole(column)
        };
        match candidates[..] {
            [] => Ok(None),
            [only] => Ok(Some(vec![only])),
            [first, last] if first + 1 == last && !is_whole(first) => Ok(Some(candidates)),
            // A section or a group repeats, and a name does not.
            [name, other] | [other, name]
                if is_whole(name) && distinct(columns, &[name]) == rows && repeats(other) =>
            {
                Ok(Some(vec![name]))
            }
            _ if self.columns().next().is_some() => Ok(None),
            _ => Err(columns.ask(
                "it is not clear which column names the student (give two for a name in parts)",
                "student",
                &candidates,
            )),
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.names
            .iter()
            .flatten()
            .copied()
            .chain(self.accounts.all())
    }

    /// `None` if the row names nobody.
    pub fn of(&self, row: Row<'_>) -> Option<Identity> {
        let name = |parts: &Vec<usize>| {
            let parts: Vec<&str> = parts.iter().map(|&column| row.get(column)).collect();
            Some(tidy(&parts.join(" "))).filter(|name| !name.is_empty() && !is_anonymous(name))
        };
        let mut identity = self.accounts.identity(row);
        identity.name = self.names.iter().find_map(name).unwrap_or_default();
        for account in [&mut identity.email, &mut identity.login] {
            account.take_if(|account| is_anonymous(account));
        }
        identity
            .email
            .take_if(|address| !address.contains('@') && !identity.name.is_empty());
        (identity != Identity::default()).then_some(identity)
    }
}

fn holds_names(columns: &Columns<'_>, column: usize) -> bool {
    let is_short = |cell: &str| cell.split_whitespace().count() <= MOST_WORDS;
    columns.filled(column).count() * 4 > columns.below.len() * 3
        && columns.filled(column).all(is_short)
        && columns.holds(column, |_| 0) == Holds::Text
}

/// A form calls everyone who did not sign in `anonymous`.
fn is_anonymous(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("anonymous")
}

/// How many different rows these columns make.
pub fn distinct(columns: &Columns<'_>, of: &[usize]) -> usize {
    let rows = columns
        .below
        .iter()
        .map(|row| of.iter().map(|&column| row.get(column)).collect::<Vec<_>>());
    rows.collect::<HashSet<_>>().len()
}
