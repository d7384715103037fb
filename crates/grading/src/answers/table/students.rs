//! The columns that tell whose a row is.

use std::collections::{HashMap, HashSet};

use formats::{Row, names_figures};

use super::columns::{Columns, Unsettled};
use super::layout::Layout;
use super::time::is_date;
use crate::answers::entries::is_number;
use crate::roster::{Identity, IdentityColumns, Match, group, tidy};

pub const NAME: &str = "student studentname name fullname yourname yourfullname nameofstudent";
const FIRST: &str = "first given firstname givenname forename";
const LAST: &str = "last family lastname surname familyname";

pub struct Students {
    /// The ways to a name, each the columns of its parts. The first that is filled counts.
    names: Vec<Vec<usize>>,
    accounts: IdentityColumns,
    /// Unknown columns before the answers, which may tell namesakes apart.
    unknown: Vec<usize>,
}

impl Students {
    /// `taken` are the columns that are known to be something else.
    pub fn of(columns: &Columns<'_>, layout: &Layout, taken: &[usize]) -> Result<Self, Unsettled> {
        let is_free = |column: &usize| {
            !taken.contains(column) && columns.filled(*column).any(|cell| !is_anonymous(cell))
        };
        let accounts = accounts(columns, is_free);
        let free: Vec<usize> = columns
            .all()
            .filter(is_free)
            .filter(|&it| !accounts.all().any(|own| own == it))
            .collect();
        let part = |words| {
            free.iter()
                .copied()
                .find(|&it| columns.names[it].contains("name") && columns.has_word(it, words))
        };
        let whole: Vec<usize> = columns
            .named(NAME)
            .into_iter()
            .filter(|it| free.contains(it))
            .collect();
        let is_listed = |&column: &usize| {
            let is_on = |roster: &crate::roster::Roster| {
                columns.every(column, |cell| {
                    matches!(roster.find(&Identity::named(cell)), Match::One(_))
                })
            };
            columns.declared.roster.is_some_and(is_on)
        };
        let declared = columns.declared_as("student");
        let mut names = match (part(FIRST), part(LAST), whole.first()) {
            _ if !declared.is_empty() => vec![declared.clone()],
            (Some(first), Some(last), None) if first != last => vec![vec![first, last]],
            (Some(both), Some(_), None) => vec![vec![both]],
            // Beside `Surname`, `Name` is the other part.
            (None, Some(last), Some(&name)) if columns.names[name] == "name" => {
                vec![vec![name, last]]
            }
            (.., Some(_)) => whole.iter().map(|&column| vec![column]).collect(),
            _ => Vec::from_iter(free.iter().copied().find(is_listed).map(|it| vec![it])),
        };
        let is_early = |&column: &usize| Some(column) < layout.first_answer();
        let may_name = |&column: &usize| {
            // Small numbers are more often points, or counts.
            let digits = match is_early(&column) {
                true if names.is_empty() && layout.id().is_some() => 1,
                true => 3,
                false => 5,
            };
            let is_name = |cell: &str| {
                !is_date(cell)
                    && (cell.contains(char::is_alphabetic)
                        || is_number(cell) && cell.len() >= digits)
            };
            !names.iter().flatten().any(|&own| own == column) && columns.every(column, is_name)
        };
        let mut unknown: Vec<usize> = free.iter().copied().filter(may_name).collect();
        if names.is_empty() && unknown.is_empty() {
            // A form that nobody signed.
            names.extend(columns.named(NAME).into_iter().map(|column| vec![column]));
        }
        let naming: Vec<usize> = names
            .iter()
            .flatten()
            .copied()
            .chain(accounts.all())
            .collect();
        let may_be_named = |row: &Row<'_>| {
            let is_filled = |&it: &usize| !row.get(it).is_empty() && !is_anonymous(row.get(it));
            !naming.iter().any(is_filled) && unknown.iter().any(|it| is_early(it) && is_filled(it))
        };
        let (mut seen, rows) = (HashSet::new(), &columns.below);
        let is_unknown = match layout {
            Layout::Long(_) if !naming.is_empty() || unknown.is_empty() => false,
            Layout::Long(long) => match long.id {
                Some(id) => !columns.filled(id).all(|id| seen.insert(id)),
                None => rows.len() > columns.entries.count(),
            },
            Layout::Wide(_) => naming.is_empty() && rows.len() > 1 || rows.iter().any(may_be_named),
            Layout::ByColumn(_) => false,
        };
        if is_unknown && declared.is_empty() && !columns.declared.is_excerpt {
            let offer = if unknown.is_empty() { &free } else { &unknown };
            let otherwise = match layout {
                Layout::Long(_) => format!(
                    ", or {} if all rows are one student's",
                    columns.flags("skip", offer, " ")
                ),
                _ => String::new(),
            };
            return Err(Unsettled(format!(
                "no column is known to name every student; add {} (give two for a name in parts){otherwise}",
                columns.flags("student", offer, " or ")
            )));
        }
        // An account, or the user's word, leaves no doubt about who someone is.
        unknown.retain(|it| accounts.all().next().is_none() && declared.is_empty() && is_early(it));
        Ok(Self {
            names,
            accounts,
            unknown,
        })
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.names
            .iter()
            .flatten()
            .copied()
            .chain(self.accounts.all())
    }

    pub fn has_unknown(&self) -> bool {
        !self.unknown.is_empty()
    }

    /// Why two rows that answer one entry under one name may not be one student's two tries.
    pub fn doubt_namesakes(
        &self,
        columns: &Columns<'_>,
        one: Row<'_>,
        other: Row<'_>,
    ) -> Option<String> {
        let &column = self
            .unknown
            .iter()
            .find(|&&it| !one.get(it).eq_ignore_ascii_case(other.get(it)))?;
        let named: Vec<usize> = self.columns().collect();
        Some(format!(
            "rows under one name differ in another column, so they may be two students' (if so: {}; if not: {})",
            columns.flags("student", &[&named[..], &[column]].concat(), " "),
            columns.flags("skip", &[column], " ")
        ))
    }

    /// `None` if the row names nobody.
    fn named_in(&self, row: Row<'_>) -> Option<Identity> {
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

    /// Each student with their rows. Those of a table that names nobody are under `None`.
    pub fn sort<'t>(
        &self,
        columns: &Columns<'t>,
        layout: &Layout,
        stem: &str,
        alerts: &mut Vec<String>,
    ) -> Vec<(Option<Identity>, Vec<Row<'t>>)> {
        let naming: Vec<usize> = self.columns().collect();
        let is_answered = |row: &Row<'_>| match layout {
            Layout::Wide(asked) => asked.iter().any(|it| !row.get(it.answer).is_empty()),
            _ => row.width() > 1 && layout.id().is_none_or(|id| !row.get(id).is_empty()),
        };
        let is_nameless = |row: &Row<'_>| naming.iter().all(|&column| row.get(column).is_empty());
        let is_figures = |row: &Row<'_>| {
            let mut labels = naming
                .iter()
                .map(|&it| row.get(it))
                .filter(|it| !it.is_empty());
            let is_figure = |cell: &str| {
                cell.starts_with('#') || !cell.contains(|c: char| c.is_alphabetic() || c == '$')
            };
            names_figures(labels.next().unwrap_or(row.get(0)))
                && labels.next().is_none()
                && row
                    .cells()
                    .skip(layout.first_answer().unwrap_or(0))
                    .all(is_figure)
        };
        let mut rows = columns.below.clone();
        if columns.declared.is_excerpt {
            return vec![(None, rows)];
        } else if naming.is_empty() {
            rows.retain(|row| layout.id().is_some() || !is_figures(row));
            return vec![(None, rows)];
        }
        rows.retain(|row| {
            is_answered(row) || !is_nameless(row) && (row.width() > 1 || layout.id().is_none())
        });
        let is_same = |above: &Row<'_>, row: &Row<'_>| {
            layout.id().is_some() && naming.iter().all(|&it| row.raw(it) == above.raw(it))
        };
        let mut runs: Vec<&[Row<'t>]> = rows.chunk_by(is_same).collect();
        // Merged cells name a student once, above their rows.
        if let Some(id) = layout
            .id()
            .filter(|_| runs.iter().any(|run| is_nameless(&run[0])))
        {
            let merged: Vec<_> = rows.chunk_by(|_, row| is_nameless(row)).collect();
            let mut names = HashSet::new();
            let is_one_student = |run: &&[Row<'_>]| {
                let mut ids = HashSet::new();
                names.insert(self.named_in(run[0])) && run.iter().all(|row| ids.insert(row.get(id)))
            };
            if merged.iter().all(is_one_student) && !is_nameless(&rows[0]) {
                alerts.push(format!(
                    "in {stem}, a row with no name goes to the name above it"
                ));
                runs = merged;
            }
        }
        for run in runs.extract_if(.., |run| run.iter().all(is_figures)) {
            alerts.push(format!(
                "line {} of {stem} holds figures about the class, and is left out",
                run[0].line()
            ));
        }
        let name = |run: &&[Row<'_>]| {
            self.named_in(run[0]).unwrap_or_else(|| {
                let name = if layout.id().is_some() {
                    stem.to_owned()
                } else {
                    format!("{stem} line {}", run[0].line())
                };
                alerts.push(format!(
                    "line {} of {stem} names no student, and is marked as {name:?}",
                    run[0].line()
                ));
                Identity::named(name)
            })
        };
        let (people, places) = group(&runs.iter().map(name).collect::<Vec<_>>());
        let mut by_person: HashMap<usize, Vec<Row<'t>>> = HashMap::new();
        for (run, place) in runs.into_iter().zip(places) {
            by_person.entry(place).or_default().extend(run);
        }
        (people
            .into_iter()
            .enumerate()
            .map(|(at, it)| (Some(it), by_person.remove(&at).unwrap_or_default())))
        .collect()
    }
}

fn accounts(columns: &Columns<'_>, is_free: impl Fn(&usize) -> bool) -> IdentityColumns {
    let skipped = columns.declared_as("skip");
    let mut accounts = IdentityColumns::of(columns.titles, &columns.below);
    // An `id` is a student's only in Canvas's analysis of a quiz. Elsewhere it numbers the responses.
    let id = columns.named("id").first().copied();
    accounts.site_id = accounts
        .site_id
        .or(id.filter(|_| !columns.named("sisid sectionid").is_empty()));
    accounts
        .student_number
        .take_if(|column| Some(*column) == id);
    accounts.login = accounts.login.or(columns.named("user").first().copied());
    for account in [
        &mut accounts.site_id,
        &mut accounts.student_number,
        &mut accounts.login,
        &mut accounts.email,
    ] {
        account.take_if(|column| !is_free(column) || skipped.contains(column));
    }
    accounts
}

/// A form calls everyone who did not sign in `anonymous`.
fn is_anonymous(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("anonymous")
}
