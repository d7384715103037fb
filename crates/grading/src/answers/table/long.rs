//! The columns of a table with a row for each answer.

use super::column::{Columns, Holds, Unsettled};
use crate::answer::{Answer, Statement};

// In each list, an earlier name is preferred to a later one.
const ID: &str = "id puzzleid entryid questionid problemid puzzle entry question problem task case idx index nr no number";
const ANSWER: &str =
    "answer answers answerline youranswer myanswer solution response output result";
const REPLY: &str =
    "response prediction completion generation modelanswer modelresponse modeloutput";
const PATH: &str = "path tiles tilesmoved blankmoves moves";
const COST: &str = "cost totalcost leastcost mincost total";

#[derive(Default)]
pub struct Long {
    pub id: Option<usize>,
    pub answer: Option<usize>,
    pub path: Option<usize>,
    pub cost: Option<usize>,
    pub status: Option<usize>,
    /// A column that is left out, and may hold the answers just as well.
    pub rival: Option<usize>,
    /// Whether the table is the results of a run.
    pub is_run: bool,
}

impl Long {
    /// Whether the titles alone show this layout. A form may have an `ID` and a `Total` of its own.
    pub fn is_named(columns: &Columns<'_>) -> bool {
        let has = |key, names| !columns.declared(key).is_empty() || columns.named(names).is_some();
        has("id", ID) && (columns.named(ANSWER).or(columns.named(PATH)).is_some())
            || !columns.declared("id").is_empty() && columns.declared("answer").len() == 1
    }

    /// Whether a title is one that this layout has for its answers.
    pub fn has_titles(columns: &Columns<'_>) -> bool {
        (columns.named(ANSWER).or(columns.named(PATH))).is_some()
    }

    /// `None` if this is no such header.
    pub fn read(columns: &Columns<'_>, is_json: bool) -> Option<Result<Self, Unsettled>> {
        let declared = |key| columns.declared(key).first().copied();
        let status = columns.named("status");
        let mut long = match declared("answer") {
            Some(answer) => Self {
                answer: Some(answer),
                ..Self::default()
            },
            None => Self {
                answer: columns.named(ANSWER),
                path: columns.named(PATH),
                cost: columns.named(COST),
                is_run: status.and(columns.named("lowerbound")).is_some(),
                status,
                rival: None,
                id: None,
            },
        };
        let used = [long.answer, long.path, long.cost];
        if used == [None; 3] && columns.ids.find(columns.titles.get(0)).is_some() {
            return None;
        }
        let free = || {
            columns.all().filter(|column| {
                !used.contains(&Some(*column)) && !columns.declared("student").contains(column)
            })
        };
        let by_title = || ID.split(' ').filter_map(|name| columns.named(name));
        let by_cells: Vec<usize> = free()
            .filter(|&column| {
                columns.holds_ids(column) && !columns.names[column].starts_with("student")
            })
            .collect();
        // Any column of small numbers fits a set whose ids are numbers.
        let is_sure = |&column: &usize| {
            let entries = columns.filled(column).map(|cell| columns.ids.find(cell));
            columns
                .filled(column)
                .any(|cell| cell.parse::<f64>().is_err())
                || entries
                    .enumerate()
                    .all(|(at, entry)| entry == Some(at % columns.ids.entries.count()))
        };
        long.id = (declared("id"))
            .or_else(|| by_title().find(|column| by_cells.contains(column)))
            .or_else(|| by_cells.iter().copied().find(is_sure))
            .or_else(|| {
                columns
                    .named("id puzzleid entryid questionid problemid puzzle entry question problem")
            });
        // Plain text may have a title such as `Week 3, answers`, or a line such as `Path, 5 6 3`.
        let has_number = columns
            .names
            .iter()
            .any(|name| name.starts_with(|c: char| c.is_ascii_digit()));
        let is_text = !is_json && (has_number || columns.below.iter().all(|row| row.width() == 1));
        if used == [None; 3] {
            let id = long
                .id
                .or(by_cells.first().copied())
                .filter(|id| by_cells.contains(id));
            let is_header = !is_text
                && columns.names.len() > 1
                && columns.ids.find(columns.titles.get(id?)).is_none()
                && columns.ids.find(columns.below.first()?.get(id?)).is_some()
                && columns.below[0].width() <= columns.names.len();
            if !is_header {
                return None;
            }
            if let Err(doubt) = long.find_answers(columns, id?) {
                return Some(Err(doubt));
            }
        } else if columns.names.len() == 1 && !is_json && declared("answer").is_none()
            || long.id.is_none() && is_text && declared("answer").is_none()
        {
            return None;
        }
        let is_distinct = |&column: &usize| {
            let mut seen = std::collections::HashSet::new();
            columns
                .filled(column)
                .take(columns.ids.entries.count())
                .all(|cell| {
                    columns
                        .ids
                        .find(cell)
                        .is_some_and(|entry| seen.insert(entry))
                })
        };
        let numeric: Vec<usize> = by_cells.into_iter().filter(is_distinct).collect();
        if long.id.is_none() && !numeric.is_empty() {
            let doubt = format!(
                "the column {} may hold the ids, or else the rows are in the set's order; remove it, or",
                columns.title(numeric[0])
            );
            return Some(Err(Unsettled(
                columns
                    .ask(&doubt, "id", &numeric)
                    .0
                    .replace("or; add", "or add"),
            )));
        }
        Some(long.unless_in_doubt(columns, used, is_json))
    }

    /// Asks where another column could hold the answers as well as one of the `titled` ones.
    fn unless_in_doubt(
        mut self,
        columns: &Columns<'_>,
        titled: [Option<usize>; 3],
        is_json: bool,
    ) -> Result<Self, Unsettled> {
        if let (None, Some(moves), Some(cost)) = (self.answer, self.path, self.cost)
            && columns.names[moves] == "moves"
            && columns.filled(moves).count() > 1
            && columns
                .filled(moves)
                .all(|cell| cell.parse::<u8>().is_ok_and(|count| count < 100))
        {
            let doubt = format!(
                "the column {} may hold paths or only their lengths",
                columns.title(moves)
            );
            return Err(columns.ask(&doubt, "answer", &[cost, moves]));
        }
        // In a benchmark's file, `answer` is the key, and the model's reply stands beside it.
        self.rival = (self
            .answer
            .filter(|_| columns.declared("answer").is_empty()))
        .and_then(|answer| columns.named(REPLY).filter(|&reply| reply != answer));
        if let (Some(reply), Some(answer), true) = (self.rival, self.answer, is_json) {
            let doubt = "two keys may hold the answers to mark";
            return Err(columns.ask(doubt, "answer", &[reply, answer]));
        }
        let twin = |used: &usize| {
            columns
                .all()
                .any(|other| other != *used && columns.names[other] == columns.names[*used])
        };
        if let Some(twin) = titled.into_iter().flatten().find(twin) {
            return Err(Unsettled(format!(
                "two columns are headed {}; give one another title, and name the one that counts with --column answer=HEADER",
                columns.title(twin)
            )));
        }
        Ok(self)
    }

    /// Under unknown titles: the one column that holds answers, with any column of their costs.
    fn find_answers(&mut self, columns: &Columns<'_>, id: usize) -> Result<(), Unsettled> {
        let entry = |row: usize| columns.ids.find(columns.below[row].get(id)).unwrap_or(0);
        let others: Vec<usize> = columns
            .all()
            .filter(|&column| column != id && !columns.declared("student").contains(&column))
            .collect();
        let holding = |kind| -> Vec<usize> {
            others
                .iter()
                .copied()
                .filter(|&column| columns.holds(column, entry) == kind)
                .collect()
        };
        let (answers, numbers) = (holding(Holds::Answers), holding(Holds::Numbers));
        let prices = |answer: usize, cost: usize| {
            let is_true = |(at, row): (usize, &formats::Row<'_>)| {
                let cells = Answer {
                    text: row.get(answer),
                    cost: row.get(cost),
                    is_path: false,
                };
                let puzzle = columns.ids.entries.all[entry(at)].puzzle?;
                match columns.ids.entries.read(cells, entry(at)) {
                    Statement::Path(path) if path.reaches_goal => Some(
                        !cells.text.contains(['$', '='])
                            && path
                                .stated_cost
                                .is_some_and(|cost| path.costs(puzzle, cost)),
                    ),
                    _ => None,
                }
            };
            // Another student's column has a true cost here and there too.
            let truths: Vec<bool> = columns
                .below
                .iter()
                .enumerate()
                .filter_map(is_true)
                .collect();
            truths.iter().filter(|&&is_true| is_true).count() * 2 > truths.len()
        };
        match (&answers[..], &numbers[..]) {
            (&[only], []) | ([], &[only]) => self.answer = Some(only),
            (&[answer], &[cost]) if prices(answer, cost) => {
                (self.answer, self.cost) = (Some(answer), Some(cost));
            }
            ([], []) if others.len() == 1 => self.answer = Some(others[0]),
            _ => {
                let candidates = if answers.is_empty() && numbers.is_empty() {
                    others
                } else {
                    [answers, numbers].concat()
                };
                let Unsettled(doubt) = columns.ask(
                    "it is not clear which column holds the answers",
                    "answer",
                    &candidates,
                );
                return Err(Unsettled(format!(
                    "{doubt}, or --column 'student=*' if each column is a student's"
                )));
            }
        }
        Ok(())
    }
}
