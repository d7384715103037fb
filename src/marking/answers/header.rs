//! Finds a table's header, and what its columns hold.

use super::ids::{Ids, could_be_answer};
use crate::files::{Row, Table, header_name};

/// How far down a header may be, with lines to spare for cells that hold several.
pub const MAX_LINES: usize = 200;
pub const MAX_TITLE_ROWS: usize = 30;

// In each list, an earlier name is preferred to a later one.
const ID: &[&str] = &[
    "id",
    "puzzleid",
    "entryid",
    "questionid",
    "problemid",
    "puzzle",
    "entry",
    "question",
    "problem",
];
const ANSWER: &[&str] = &[
    "answer",
    "answers",
    "answerline",
    "youranswer",
    "myanswer",
    "solution",
    "response",
    "output",
    "result",
];
const PATH: &[&str] = &["path", "tiles", "tilesmoved", "blankmoves", "moves"];
const COST: &[&str] = &["cost", "totalcost", "leastcost", "mincost", "total"];
const NAME: &[&str] = &["student", "studentname", "name", "fullname", "yourname"];
const FIRST_NAME: &[&str] = &["firstname", "givenname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];
const ACCOUNT: &[&str] = &[
    "studentid",
    "studentnumber",
    "username",
    "user",
    "login",
    "netid",
    "email",
    "emailaddress",
];
/// Words in the columns that a form adds by itself.
const BOOKKEEPING: &[&str] = &[
    "time",
    "timestamp",
    "date",
    "submitted",
    "score",
    "feedback",
    "section",
    "comment",
    "comments",
];

pub struct Header {
    /// The header's position among the table's rows.
    pub row: usize,
    pub student: StudentColumns,
    pub layout: Layout,
}

#[derive(Clone)]
pub struct StudentColumns {
    /// The parts of the name.
    pub name: Vec<usize>,
    /// What tells namesakes apart, and stands in for a name that is missing.
    pub account: Option<usize>,
}

pub enum Layout {
    Long(Long),
    Wide(Wide),
}

/// A row for each answer.
pub struct Long {
    pub id: Option<usize>,
    pub answer: Option<usize>,
    pub path: Option<usize>,
    pub cost: Option<usize>,
    pub status: Option<usize>,
    /// Whether the table is the results of a run.
    pub is_run: bool,
}

/// A row for each student.
pub struct Wide {
    /// Columns, each with its entry.
    pub entries: Vec<(usize, usize)>,
    pub unknown: Vec<usize>,
}

impl Header {
    pub fn find(table: &Table, ids: &Ids<'_>) -> Option<Self> {
        let rows: Vec<Row<'_>> = table.rows().take(MAX_TITLE_ROWS + 1).collect();
        let candidates =
            (0..rows.len().min(MAX_TITLE_ROWS)).filter_map(|at| Self::read(at, &rows, ids));
        // A title such as `Answers` looks like a header of one column.
        candidates.min_by_key(|header| std::cmp::Reverse(header.known_columns()))
    }

    fn known_columns(&self) -> usize {
        self.student.name.len()
            + match &self.layout {
                Layout::Long(long) => [long.id, long.answer, long.path, long.cost]
                    .iter()
                    .flatten()
                    .count(),
                Layout::Wide(wide) => wide.entries.len(),
            }
    }

    fn read(at: usize, rows: &[Row<'_>], ids: &Ids<'_>) -> Option<Self> {
        let (row, below) = (rows[at], &rows[at + 1..]);
        let names: Vec<String> = row.cells().map(header_name).collect();
        let find = |known: &[&str]| {
            known
                .iter()
                .find_map(|known| names.iter().position(|name| name == known))
        };
        let mut long = Long {
            id: find(ID),
            answer: find(ANSWER),
            path: find(PATH),
            cost: find(COST),
            status: find(&["status"]),
            is_run: find(&["status"]).and(find(&["lowerbound"])).is_some(),
        };
        let mut student = StudentColumns {
            name: match find(NAME) {
                Some(name) => vec![name],
                None => [find(FIRST_NAME), find(LAST_NAME)]
                    .into_iter()
                    .flatten()
                    .collect(),
            },
            account: find(ACCOUNT),
        };
        let answers = [long.answer, long.path, long.cost];
        let mut of_form = student.clone();
        // A form may have an `ID` and a `Total` of its own.
        if let Some(wide) = Wide::read(row, below, &names, ids, &mut of_form)
            && (long.id.is_none()
                || answers == [None; 3]
                || long.answer.or(long.path).is_none() && wide.entries.len() > 1)
        {
            return Some(Self {
                row: at,
                student: of_form,
                layout: Layout::Wide(wide),
            });
        }
        // Plain text may have a title such as `Week 3, answers`, or a line such as `Path, 5 6 3`.
        let has_number = |name: &String| name.starts_with(|c: char| c.is_ascii_digit());
        let is_text = names.iter().any(has_number) || below.iter().all(|row| row.width() == 1);
        if answers == [None; 3] || names.len() == 1 || long.id.is_none() && is_text {
            return None;
        }
        // Whatever its header, the column whose cells are the set's ids holds the ids.
        let holds_ids = |column: &usize| {
            let known = below
                .iter()
                .filter(|row| ids.find(row.get(*column)).is_some());
            !answers.contains(&Some(*column)) && known.count() * 2 > below.len()
        };
        let others = || {
            (0..names.len()).filter(|&column| !matches!(&*names[column], "student" | "studentid"))
        };
        let by_header = ID.iter().filter_map(|id| find(&[id])).find(holds_ids);
        long.id = by_header.or(long.id).or_else(|| others().find(holds_ids));
        student.name.retain(|&column| Some(column) != long.id);
        Some(Self {
            row: at,
            student,
            layout: Layout::Long(long),
        })
    }
}

impl Wide {
    fn read(
        row: Row<'_>,
        below: &[Row<'_>],
        names: &[String],
        ids: &Ids<'_>,
        student: &mut StudentColumns,
    ) -> Option<Self> {
        let has_word = |column: usize, words: &[&str]| {
            let mut own = row.get(column).split(|c: char| !c.is_alphanumeric());
            own.any(|word| words.iter().any(|known| word.eq_ignore_ascii_case(known)))
        };
        let is_taken = |student: &StudentColumns, column| {
            student.name.contains(&column) || student.account == Some(column)
        };
        // A quiz adds `p1 [Score]`, `Points - p1` and `Feedback - p1` beside each question.
        let is_bookkeeping = |column: usize| {
            has_word(column, BOOKKEEPING)
                || names[column].starts_with("points")
                || matches!(&*names[column], "" | "id" | "total" | "totalpoints")
        };
        let columns = (0..names.len()).filter(|&column| !is_taken(student, column));
        let (mut entries, mut others) = (Vec::new(), Vec::new());
        for column in columns {
            match ids.find(row.get(column)) {
                Some(entry) => entries.push((column, entry)),
                None if is_bookkeeping(column) => {}
                None => others.push(column),
            }
        }
        if student.name.is_empty() {
            let is_name = |&column: &usize| {
                has_word(column, &["name", "student", "mail", "email"])
                    && ids.find_within(row.get(column)).is_none()
            };
            student
                .name
                .extend(others.iter().position(is_name).map(|at| others.remove(at)));
        }
        if student.name.is_empty() && student.account.is_none() {
            // With nobody named, only a row of nothing but plain ids is surely no line of answers.
            let are_plain = entries
                .iter()
                .all(|&(column, _)| !could_be_answer(row.get(column)));
            // So is a title such as `Who` before every id in order, even if the ids are numbers.
            let is_title = |column: usize| {
                let name = &*names[column];
                !could_be_answer(name)
                    && !name.contains(char::is_numeric)
                    && !ANSWER.contains(&name)
                    && !PATH.contains(&name)
            };
            // And bare ids in order, above a row whose cells are too long to be the tiles of one path.
            let holds_answers = |row: &Row<'_>| {
                (2..=names.len()).contains(&row.width())
                    && row.cells().take(row.width() - 1).any(|cell| cell.len() > 2)
            };
            let is_bare = entries.len() == names.len() && below.first().is_some_and(holds_answers);
            let lists_the_set = (is_title(0) || is_bare)
                && entries.iter().map(|&(_, entry)| entry).eq(0..ids.entries());
            if entries.len() < 2 || entries.len() <= others.len() || !are_plain && !lists_the_set {
                return None;
            }
            let first = (0..entries[0].0).find(|&column| {
                names[column].is_empty() || names[column] == "id" || others.contains(&column)
            });
            others.retain(|&column| Some(column) != first);
            student.name.extend(first);
        }
        let exact: std::collections::HashSet<usize> =
            entries.iter().map(|&(_, entry)| entry).collect();
        others.retain(|&column| {
            let entry = ids
                .find_within(row.get(column))
                .filter(|entry| !exact.contains(entry));
            entries.extend(entry.map(|entry| (column, entry)));
            entry.is_none()
        });
        (!entries.is_empty()).then_some(Self {
            entries,
            unknown: others,
        })
    }
}
