//! Which columns hold the answers, and for which entries.

use super::columns::{Columns, Unsettled};
use crate::answers::entries::is_number;
use crate::judge::quote;

// In each list, an earlier name is preferred to a later one.
pub const ID: &str = "id puzzleid entryid questionid problemid puzzle entry question problem";
pub const ANSWER: &str =
    "answer answers answerline youranswer myanswer solution response output result";
pub const PATH: &str = "path tiles tilesmoved blankmoves moves";
pub const COST: &str = "cost totalcost leastcost mincost total";
/// In a benchmark's file one of these holds what is to be marked, and `answer` is the key.
const REPLY: &str = "prediction completion generation modelanswer modelresponse modeloutput";
/// The other columns of a set or of a run's results whose cells may look like paths or names.
const OF_A_RUN: &str =
    "start goal script costs tilecosts expect length lowerbound blankmoves scriptoutcome note";

pub enum Layout {
    /// A row for each answer.
    Long(Long),
    /// A row for each student.
    Wide(Vec<Asked>),
    /// A row for each entry, with its id in this column, and a column for each student.
    ByColumn(usize),
}

pub struct Long {
    pub id: Option<usize>,
    pub answer: Option<usize>,
    pub path: Option<usize>,
    pub cost: Option<usize>,
    pub status: Option<usize>,
}

/// The column of an entry's answers, and that of their costs if they have one.
pub struct Asked {
    pub entry: usize,
    pub answer: usize,
    pub cost: Option<usize>,
}

impl Layout {
    pub fn of(columns: &Columns<'_>) -> Result<Self, Unsettled> {
        let (answers, ids) = (columns.declared_as("answer"), columns.declared_as("id"));
        let holds_ids = |&column: &usize| {
            columns.every(column, |cell| columns.entries.ids.find(cell).is_some())
        };
        if columns
            .declared
            .columns
            .iter()
            .any(|(key, header)| key == "student" && header == "*")
        {
            let mut candidates = ids
                .into_iter()
                .chain(columns.named(ID))
                .chain(columns.all().filter(holds_ids));
            let none = || {
                Unsettled(
                    "no column holds the set's ids; name it with --column id=HEADER".to_owned(),
                )
            };
            return candidates.next().map(Self::ByColumn).ok_or_else(none);
        }
        let is_titled = !columns.named(ANSWER).is_empty() || !columns.named(PATH).is_empty();
        let has_id = !ids.is_empty() || !columns.named(ID).is_empty();
        let naming = naming(columns);
        let is_long = has_id && (is_titled || answers.len() == 1 && !ids.is_empty())
            || naming.is_empty() && answers.len() < 2;
        if is_long {
            let candidates: Vec<usize> = columns.all().filter(holds_ids).collect();
            Long::of(columns, &candidates).map(Self::Long)
        } else {
            wide(columns, &naming).map(Self::Wide)
        }
    }

    pub fn id(&self) -> Option<usize> {
        match self {
            Self::Long(long) => long.id,
            Self::Wide(_) => None,
            Self::ByColumn(id) => Some(*id),
        }
    }

    pub fn first_answer(&self) -> Option<usize> {
        match self {
            Self::Long(long) => [long.answer, long.path, long.cost]
                .into_iter()
                .flatten()
                .min(),
            Self::Wide(asked) => asked.iter().map(|it| it.answer).min(),
            Self::ByColumn(_) => None,
        }
    }

    /// The columns that are about answers, whether or not they are read.
    pub fn taken(&self, columns: &Columns<'_>) -> Vec<usize> {
        let mut taken: Vec<usize> = match self {
            Self::Long(long) => [long.answer, long.path, long.cost, long.status]
                .into_iter()
                .flatten()
                .chain(columns.named(OF_A_RUN))
                .collect(),
            Self::Wide(asked) => (asked.iter().map(|it| it.answer))
                .chain(naming(columns).into_iter().map(|it| it.1))
                .collect(),
            Self::ByColumn(_) => Vec::new(),
        };
        taken.extend(self.id());
        taken
    }
}

impl Long {
    /// Every cell of the `candidates` is an id.
    fn of(columns: &Columns<'_>, candidates: &[usize]) -> Result<Self, Unsettled> {
        let (declared, first) = (columns.declared_as("answer"), |names| {
            columns.named(names).first().copied()
        });
        // Under `moves`, small numbers may only count them.
        let counts_moves = |&column: &usize| {
            columns.names[column] == "moves"
                && columns.every(column, |it| it.len() < 3 && is_number(it))
        };
        let is_read = |_: &usize| declared.is_empty();
        let mut long = Self {
            id: None,
            answer: declared.first().copied().or(first(ANSWER)),
            path: first(PATH)
                .filter(is_read)
                .filter(|column| !counts_moves(column)),
            cost: first(COST).filter(is_read),
            status: first("status").filter(is_read),
        };
        let used = [long.answer, long.path, long.cost];
        let students = columns.declared_as("student");
        let is_free = |column: &usize| !used.contains(&Some(*column)) && !students.contains(column);
        let candidates: Vec<usize> = candidates
            .iter()
            .copied()
            .filter(is_free)
            .filter(|&it| !columns.names[it].starts_with("student"))
            .collect();
        // Any column of small numbers fits a set whose ids are numbers.
        let is_sure = |&column: &usize| {
            let mut entries = columns
                .filled(column)
                .map(|cell| columns.entries.ids.find(cell))
                .enumerate();
            !columns.every(column, is_number)
                || entries.all(|(at, entry)| entry == Some(at % columns.entries.count()))
        };
        let titled = columns.named(ID);
        long.id = (columns.declared_as("id").first().copied())
            .or(titled
                .iter()
                .copied()
                .find(|column| candidates.contains(column)))
            .or_else(|| candidates.iter().copied().find(is_sure))
            .or(titled.first().copied());
        let others: Vec<usize> = columns
            .all()
            .filter(is_free)
            .filter(|&it| Some(it) != long.id)
            .collect();
        let entry = |row: formats::Row<'_>| match long.id {
            Some(id) => Vec::from_iter(columns.entries.ids.find(row.get(id))),
            None => (0..columns.entries.count().min(50)).collect(),
        };
        // The results of a run have their path in several notations.
        let known = [columns.named(PATH), columns.named(OF_A_RUN)].concat();
        let replies = [columns.named(ANSWER), columns.named(REPLY)].concat();
        let may_answer = |column: &usize| {
            replies.contains(column)
                && columns.names[*column] != "result"
                && !columns.declared.is_excerpt
                || !known.contains(column) && columns.holds_paths(*column, entry)
        };
        let other_answers: Vec<usize> = others
            .iter()
            .copied()
            .filter(is_read)
            .filter(may_answer)
            .collect();
        if used == [None; 3] {
            return Err(ask_for_answers(columns, &other_answers, &others, long.id));
        } else if !other_answers.is_empty() {
            let all: Vec<usize> = other_answers
                .into_iter()
                .chain(used.into_iter().flatten().take(1))
                .collect();
            return Err(Unsettled(format!(
                "several columns may hold the answers to mark; add {}",
                columns.flags("answer", &all, " or ")
            )));
        } else if long.id.is_none()
            && !candidates.is_empty()
            && columns.entries.count() > 1
            && !columns.declared.is_excerpt
        {
            let (id, skip) = (
                columns.flags("id", &candidates, " or "),
                columns.flags("skip", &candidates, " "),
            );
            return Err(Unsettled(format!(
                "a column of numbers may hold the ids; add {id}, or {skip} if the rows are in the set's order"
            )));
        }
        Ok(long)
    }
}

fn ask_for_answers(
    columns: &Columns<'_>,
    with_paths: &[usize],
    others: &[usize],
    id: Option<usize>,
) -> Unsettled {
    let may_answer = |&column: &usize| {
        let fits = |cell: &str| cell.lines().any(|line| columns.entries.fits(line, 0));
        !columns.is_points(column) && columns.filled(column).any(fits)
    };
    let is_titled = |&column: &usize| columns.has_word(column, "answer response question");
    let with = |test: &dyn Fn(&usize) -> bool| others.iter().copied().filter(test).collect();
    let offers: [Vec<usize>; 4] = [
        with_paths.to_vec(),
        with(&is_titled),
        with(&may_answer),
        others.to_vec(),
    ];
    let count = columns.entries.count();
    let first = offers
        .iter()
        .find(|it| !it.is_empty())
        .map_or(others, |it| it);
    let fix = match offers[..3].iter().find(|offer| offer.len() == count) {
        _ if id.is_some() => format!(
            "{}, or --column 'student=*' if each column is a student's",
            columns.flags("answer", first, " or ")
        ),
        _ if count == 1 => columns.flags("answer", first, " or "),
        Some(offer) => format!(
            "{}, in the order of their entries",
            columns.flags("answer", offer, " ")
        ),
        None => format!(
            "{}, once if the rows are in the set's order, or else for each entry in turn",
            columns.flags("answer", first, " or ")
        ),
    };
    Unsettled(format!("no column is known to hold the answers; add {fix}"))
}

/// Each entry with a column whose heading names it, in the order of the columns.
pub fn naming(columns: &Columns<'_>) -> Vec<(usize, usize)> {
    let students = columns.declared_as("student");
    let headed = columns
        .all()
        .filter(|column| !columns.is_points(*column) && !students.contains(column));
    headed
        .filter_map(|column| {
            Some((
                columns.entries.ids.named_in(columns.titles.get(column))?,
                column,
            ))
        })
        .collect()
}

fn wide(columns: &Columns<'_>, naming: &[(usize, usize)]) -> Result<Vec<Asked>, Unsettled> {
    let (declared, entries) = (columns.declared_as("answer"), columns.entries);
    let mut by_entry = vec![Vec::new(); entries.count()];
    let mut is_named = vec![false; columns.names.len()];
    for &(entry, column) in naming {
        by_entry[entry].push(column);
        is_named[column] = true;
    }
    // Declared columns that name no entry go to the entries that have none, in order.
    let mut unnamed = declared.iter().copied().filter(|&column| !is_named[column]);
    let (mut asked, mut lacking) = (Vec::new(), Vec::new());
    for (entry, own) in by_entry.iter().enumerate() {
        let title = |column: usize| columns.titles.get(column);
        // A quiz heads a question's points and feedback with the question and a tag.
        let is_tagged = |&column: &usize| {
            own.iter()
                .any(|&other| title(other) != title(column) && title(column).contains(title(other)))
        };
        let (costs, answers): (Vec<usize>, Vec<usize>) = own
            .iter()
            .partition(|&&it| columns.has_word(it, "cost") && own.len() > 1);
        let untagged = |columns: &[usize]| {
            columns
                .iter()
                .copied()
                .filter(|it| !is_tagged(it))
                .collect::<Vec<_>>()
        };
        let cost = costs
            .iter()
            .copied()
            .find(|&it| !columns.has_word(it, "score points feedback") || !is_tagged(&it));
        let (answer, cost) = match (
            own.iter().find(|it| declared.contains(it)),
            &untagged(&answers)[..],
            &untagged(&costs)[..],
        ) {
            (Some(&answer), ..) | (_, [], &[answer]) => (answer, None),
            (_, &[answer], [] | [_]) => (answer, cost),
            _ if own.is_empty() => {
                asked.extend(unnamed.next().map(|answer| Asked {
                    entry,
                    answer,
                    cost: None,
                }));
                lacking.extend(
                    asked
                        .last()
                        .is_none_or(|it: &Asked| it.entry != entry)
                        .then_some(entry),
                );
                continue;
            }
            _ => {
                let id = quote(&entries.all[entry].0.id);
                return Err(Unsettled(format!(
                    "several columns may hold the answers to {id}; add {}",
                    columns.flags("answer", own, " or ")
                )));
            }
        };
        asked.push(Asked {
            entry,
            answer,
            cost,
        });
    }
    if unnamed.next().is_some() {
        let why = "--column names more columns of answers than the set has entries";
        return Err(Unsettled(why.to_owned()));
    }
    refuse_unknown(columns, &is_named, &lacking).map(|()| asked)
}

/// Fails if a column that names no entry may hold answers. The `lacking` entries have no column.
fn refuse_unknown(
    columns: &Columns<'_>,
    is_named: &[bool],
    lacking: &[usize],
) -> Result<(), Unsettled> {
    let (declared, entries) = (columns.declared_as("answer"), columns.entries);
    let tried = || {
        lacking
            .iter()
            .copied()
            .chain(0..entries.count())
            .take(50)
            .collect()
    };
    let may_answer = |&column: &usize| {
        let has_costs = || {
            !lacking.is_empty()
                && !columns.declared.is_excerpt
                && columns.has_word(column, "cost answer response")
        };
        !is_named[column]
            && !declared.contains(&column)
            && (has_costs() || columns.holds_paths(column, |_| tried()))
    };
    let unknown: Vec<usize> = columns.all().filter(may_answer).collect();
    if unknown.is_empty() {
        return Ok(());
    }
    let skip = columns.flags("skip", &unknown, " ");
    Err(Unsettled(match lacking.first() {
        Some(&entry) => format!(
            "no column names the entry {}, and some hold answers but name no entry; add {}, in the order of their entries, or {skip}",
            quote(&entries.all[entry].0.id),
            columns.flags("answer", &unknown, " ")
        ),
        None => format!(
            "a column holds paths, but names no entry of the set; add {skip} to pass it over"
        ),
    }))
}
