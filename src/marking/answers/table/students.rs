//! The columns that tell whose a row is.

use std::collections::HashSet;

use super::column::{Columns, Holds, Unsettled};
use crate::files::Row;
use crate::marking::roster::{Identity, IdentityColumns, tidy};

const NAME: &str = "student studentname name fullname yourname";
const FIRST: &str = "first given firstname givenname forename";
const LAST: &str = "last family lastname surname familyname";
/// Longer text is a comment, and no name.
const MOST_WORDS: usize = 6;

#[derive(Default)]
pub struct Students {
    /// The ways to a name, each the columns of its parts. The first that is filled counts.
    names: Vec<Vec<usize>>,
    accounts: IdentityColumns,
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
            students.names.extend(first.map(|column| vec![column]));
        }
        Ok(students)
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
        Ok(students)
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
        let mut names: Vec<Vec<usize>> = whole.map(|column| vec![column]).collect();
        // Beside `Vorname`, `Name` is the last name.
        if let Some(&[only]) = names.first().map(Vec::as_slice)
            && columns.filled(only).all(|cell| !cell.contains(' '))
            && let Some(other) = columns.all().filter(is_name).find(|&other| {
                other.abs_diff(only) == 1 && !columns.titles.get(other).contains([' ', '_'])
            })
            && !columns.has_word(other, "username filename nickname")
        {
            names[0] = vec![only.min(other), only.max(other)];
        }
        let parts: Vec<usize> = [part(FIRST), part(LAST)].into_iter().flatten().collect();
        let asked = columns.all().filter(is_unused).find(|&column| {
            columns.has_word(column, "name")
                && columns.has_word(column, "your student full")
                && !parts.contains(&column)
        });
        names.extend(asked.map(|column| vec![column]));
        names.extend(Some(parts).filter(|parts| parts.len() == 2));
        Self { names, accounts }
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
                && columns.filled(column).count() * 4 > rows * 3
                && columns
                    .filled(column)
                    .all(|cell| cell.split_whitespace().count() <= MOST_WORDS)
                && columns.holds(column, |_| 0) == Holds::Text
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
        if candidates.iter().any(varies)
            && (candidates.len() > 2 || candidates.iter().any(|&column| is_whole(column)))
        {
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
