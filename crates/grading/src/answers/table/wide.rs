//! The columns of a form's or a quiz's export: a row for each student, and a column for each entry.

use super::column::{Columns, Holds, Unsettled};
use super::long::Long;
use super::time::is_date;
use crate::answers::ids::could_be_answer;
use crate::judge::quote;

/// How many columns may stand before a series of questions, which bounds the search for one.
const MAX_SERIES: usize = 50;

/// The column of an entry's answers, and that of their costs if they have one.
pub struct Question {
    pub entry: usize,
    pub answer: usize,
    pub cost: Option<usize>,
}

pub struct Wide {
    pub questions: Vec<Question>,
    /// Every column that is about an entry, such as that of its points.
    pub taken: Vec<usize>,
    /// Columns that may hold answers, and name no entry.
    pub unknown: Vec<usize>,
}

impl Wide {
    /// `None` if this is no such header.
    pub fn read(columns: &Columns<'_>) -> Option<Result<Self, Unsettled>> {
        let (ids, declared) = (columns.ids, columns.declared("answer"));
        let entries = ids.entries.count();
        if columns.names.len() < 2 {
            return None;
        }
        let mut naming: Vec<Vec<usize>> = vec![Vec::new(); entries];
        let mut others = Vec::new();
        // A quiz follows each question, `48211: …`, with a column that is headed by its points.
        let is_points = |column: usize| {
            let before = columns.titles.get(column.wrapping_sub(1)).split_once(": ");
            let is_own_number = |number: &str| {
                number.parse::<u64>().is_ok_and(|it| it > 1000) && ids.find(number).is_none()
            };
            columns.titles.get(column).parse::<f64>().is_ok()
                && before.is_some_and(|(number, _)| is_own_number(number))
        };
        let students = columns.declared("student");
        let (points, titled): (Vec<usize>, Vec<usize>) =
            columns.all().partition(|&column| is_points(column));
        for column in titled
            .into_iter()
            .filter(|column| !students.contains(column))
        {
            match ids.find_within(columns.titles.get(column)) {
                Some(entry) => naming[entry].push(column),
                None => others.push(column),
            }
        }
        let named = naming.iter().filter(|own| !own.is_empty()).count();
        if !is_header(columns, named, &others)
            && declared.len() < 2
            && points.is_empty()
            && !is_form_without_ids(columns, &others)
            && !is_dated_form(columns, &others)
        {
            return None;
        }
        // Where entries lack a column, a number that several questions share is no id, as in `Week 3: …`.
        for (entry, own) in naming.iter_mut().enumerate().filter(|_| named < entries) {
            let answers = |&&column: &&usize| {
                declared.contains(&column)
                    || !columns.has_word(column, "cost")
                        && columns.holds(column, |_| entry) == Holds::Answers
            };
            if own.iter().filter(answers).count() > 1 && ids.index.has_numbers {
                others.append(own);
            }
        }
        others.sort_unstable();
        others.retain(|column| points.is_empty() || points.contains(&(column + 1)));
        let mut wide = Self {
            questions: Vec::new(),
            taken: [naming.concat(), points].concat(),
            unknown: Vec::new(),
        };
        // Declared columns that name no entry go to the entries that have none, in order.
        let mut unnamed = declared
            .iter()
            .copied()
            .filter(|column| others.contains(column));
        for (entry, own) in naming.iter().enumerate() {
            let question = match own.iter().find(|column| declared.contains(column)).copied() {
                None if !own.is_empty() => match choose(columns, entry, own) {
                    Ok(question) => Some(question),
                    Err(doubt) => return Some(Err(doubt)),
                },
                answer => answer.or_else(|| unnamed.next()).map(|answer| Question {
                    entry,
                    answer,
                    cost: None,
                }),
            };
            wide.questions.extend(question);
        }
        wide.taken.extend(&declared);
        others.retain(|column| !declared.contains(column));
        let mut lacking: Vec<bool> = vec![true; entries];
        (wide.questions.iter()).for_each(|question| lacking[question.entry] = false);
        let first = lacking.iter().position(|&is_lacking| is_lacking);
        let holds_answers =
            |&column: &usize| columns.holds(column, |_| first.unwrap_or(0)) == Holds::Answers;
        wide.unknown = others.iter().copied().filter(holds_answers).collect();
        if let Some(entry) = first.filter(|_| !wide.unknown.is_empty() || wide.questions.is_empty())
        {
            let count = entries - wide.questions.len();
            return Some(Err(ask_for_answers(
                columns,
                entry,
                count,
                &others,
                &wide.unknown,
            )));
        }
        Some(Ok(wide))
    }
}

/// Whether a row that names entries is a header, and not a line of answers with an id or a move in it.
fn is_header(columns: &Columns<'_>, named: usize, others: &[usize]) -> bool {
    let is_title = |&column: &usize| {
        let title = columns.titles.get(column);
        title.contains(char::is_alphabetic)
            && !could_be_answer(title)
            && !columns.ids.entries.line(title, 0).is_like_an_answer()
    };
    let is_plain = columns
        .all()
        .all(|column| others.contains(&column) || !could_be_answer(columns.titles.get(column)));
    let has_person = others.iter().any(|&column| {
        columns.has_word(
            column,
            "name student email mail username user login timestamp",
        )
    });
    let fits = columns
        .below
        .first()
        .is_none_or(|row| row.width() <= columns.names.len() || has_person);
    // A list such as `p1, no idea` has ids all the way down.
    let is_list = !others.contains(&0) && columns.below.len() > 1 && columns.holds_ids(0);
    // The cells of one path are short.
    let holds_answers = columns.below.first().is_some_and(|row| {
        row.width() > 1 && row.cells().take(row.width() - 1).any(|cell| cell.len() > 2)
    });
    let lists_the_set = named == columns.ids.entries.count()
        && holds_answers
        && others.iter().all(|column| {
            columns.titles.get(*column).is_empty()
                || is_title(column) && !columns.has_word(*column, "path moves tiles answer")
        });
    named > 0
        && fits
        && !is_list
        && (has_person && (is_plain || others.iter().any(is_title))
            || named > 1 && is_plain && (holds_answers || columns.below.is_empty())
            || lists_the_set)
}

/// A form whose questions name no entry still has dates or names, and several columns of answers.
fn is_form_without_ids(columns: &Columns<'_>, others: &[usize]) -> bool {
    let are_titles = columns
        .titles
        .cells()
        .all(|title| !title.contains(['$', '=']) && !could_be_answer(title));
    let holding = |kind| {
        others
            .iter()
            .filter(|&&column| columns.holds(column, |_| 0) == kind)
            .count()
    };
    let has_a_row_an_entry = columns.below.len() == columns.ids.entries.count();
    let is_ids = |column| {
        columns.holds_ids(column)
            && (has_a_row_an_entry || columns.holds(column, |_| 0) != Holds::Numbers)
    };
    are_titles
        && others.len() > 2
        && !columns.all().any(is_ids)
        && holding(Holds::Answers) >= columns.ids.entries.count().max(2)
}

/// A form whose answers are numbers, or few, is known by its column of dates or addresses.
fn is_dated_form(columns: &Columns<'_>, others: &[usize]) -> bool {
    let is_stamp = |&column: &usize| {
        let title = columns.titles.get(column);
        title.contains(char::is_alphabetic)
            && !title.contains('@')
            && !is_date(title)
            && matches!(
                columns.holds(column, |_| 0),
                Holds::Dates | Holds::Addresses
            )
    };
    others.iter().any(is_stamp)
        && !Long::has_titles(columns)
        && !columns.all().any(|column| columns.holds_ids(column))
        && possible_answers(columns, others).len() >= columns.ids.entries.count().max(2)
}

/// The columns with words for a title that hold answers, or numbers that may be costs.
fn possible_answers(columns: &Columns<'_>, others: &[usize]) -> Vec<usize> {
    let may_answer = |&column: &usize| {
        columns.titles.get(column).contains(char::is_alphabetic)
            && columns.holds(column, |_| 0) >= Holds::Numbers
    };
    others.iter().copied().filter(may_answer).collect()
}

/// Asks for the columns of the `count` entries, from `entry` on, that no title names.
fn ask_for_answers(
    columns: &Columns<'_>,
    entry: usize,
    count: usize,
    others: &[usize],
    with_answers: &[usize],
) -> Unsettled {
    let possible = possible_answers(columns, others);
    // `Response 1`, `Response 2` and so on.
    let stem = |column: usize| columns.names[column].replace(|c: char| c.is_ascii_digit(), "");
    let series = possible.iter().map(|&first| {
        let is_alike = |&column: &usize| stem(column) == stem(first);
        others.iter().copied().filter(is_alike).collect::<Vec<_>>()
    });
    let fits = |offer: &Vec<usize>| {
        offer.len() == count && with_answers.iter().all(|column| offer.contains(column))
    };
    let offer = (series.take(MAX_SERIES).filter(|_| count > 1))
        .chain([with_answers.to_vec()])
        .find(fits)
        .unwrap_or_else(|| {
            let is_offered =
                |column: &usize| possible.contains(column) || with_answers.contains(column);
            others.iter().copied().filter(is_offered).collect()
        });
    let doubt = format!(
        "no column names the entry {}, and some hold answers but name no entry",
        quote(columns.ids.entries.all[entry].id)
    );
    let Unsettled(flags) = columns.ask(&doubt, "answer", &offer);
    let which = if offer.len() > count {
        "keeping one for each entry, "
    } else {
        ""
    };
    let flags = flags.replace(" or --column", " --column");
    Unsettled(format!("{flags}, {which}in the order of their entries"))
}

/// Of the columns that name an entry, the one with its answers.
fn choose(columns: &Columns<'_>, entry: usize, own: &[usize]) -> Result<Question, Unsettled> {
    if let &[answer] = own {
        return Ok(Question {
            entry,
            answer,
            cost: None,
        });
    }
    let holds: Vec<Holds> = own
        .iter()
        .map(|&column| columns.holds(column, |_| entry))
        .collect();
    let best = holds.iter().max();
    let mut rivals: Vec<usize> = own
        .iter()
        .zip(&holds)
        .filter(|(_, kind)| Some(*kind) == best)
        .map(|(&column, _)| column)
        .collect();
    let title = |column: usize| columns.titles.get(column);
    let mut narrow = |keep: &dyn Fn(usize, &[usize]) -> bool| {
        let kept: Vec<usize> = rivals
            .iter()
            .copied()
            .filter(|&column| keep(column, &rivals))
            .collect();
        if !kept.is_empty() {
            rivals = kept;
        }
    };
    let is_cost = |column: usize| columns.has_word(column, "cost");
    let extends = |long: usize, short: usize| {
        title(long) != title(short) && title(long).contains(title(short))
    };
    if best == Some(&Holds::Answers) {
        narrow(&|column, _| !is_cost(column));
    } else {
        // A quiz heads the points of a question with their number, or with the question and a tag.
        let is_tagged = |column| {
            (own.iter()).any(|&other| extends(other, column) && title(other).contains(['[', '-']))
        };
        narrow(&|column, _| {
            title(column).parse::<f64>().is_err()
                || is_tagged(column) && !title(column).contains('.')
        });
        narrow(&|column, rivals| !rivals.iter().any(|&other| extends(column, other)));
    }
    match rivals[..] {
        [answer] => {
            let is_its_cost = |&column: &usize| {
                column != answer && is_cost(column) && !(is_cost(answer) && extends(column, answer))
            };
            Ok(Question {
                entry,
                answer,
                cost: own.iter().copied().find(is_its_cost),
            })
        }
        [answer, ..] if best == Some(&Holds::Nothing) => Ok(Question {
            entry,
            answer,
            cost: None,
        }),
        _ => {
            let doubt = format!(
                "several columns may hold the answers to {}",
                quote(columns.ids.entries.all[entry].id)
            );
            Err(columns.ask(&doubt, "answer", &rivals))
        }
    }
}
