//! Answers that name no entry. As many as there are entries pair up with them, and any other number
//! is for the instructor.

use super::entries::Entries;
use super::sheet::{Given, Sheet};
use crate::answer::is_comment;

/// Bounds the time that a file with lines missing takes.
const MAX_PAIRS: usize = 200_000;
/// Of a longer file, a review shows only so many lines.
const MAX_SHOWN: usize = 12;

pub fn of_text<'a>(text: &'a str, lines: &[&'a str], entries: &Entries<'_>) -> Sheet<'a> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let joined = |first: &str, last: &str| &text[offset(first)..offset(last) + last.len()];
    let mut all: Vec<(&str, usize)> = lines.iter().copied().zip(1..).collect();
    all.retain(|(line, _)| !is_comment(line.trim_start()));
    let is_filled = |(line, _): &(&str, usize)| !line.trim().is_empty();
    let given = |&(line, number): &(&'a str, usize)| Given::new(0, line, number);
    let (filled, count) = (|| all.iter().filter(|it| is_filled(it)), entries.count());
    // A first line that is no answer may be a title.
    let starts_well = filled().next().is_some_and(|it| entries.fits(it.0, 0));
    if starts_well && filled().count() == count {
        return paired(filled().map(given).collect());
    }
    let mut answers: Vec<Given<'a>> = Vec::new();
    for &(line, number) in filled() {
        let entry = answers.len();
        let reader = entries.reader(entry.saturating_sub(1));
        match answers.last_mut() {
            _ if entry > count => break,
            Some(above)
                if above.line + 1 == number
                    && reader.is_some_and(|it| it.is_cost_of(line, &above.text)) =>
            {
                above.text = joined(lines[above.line - 1], line).into();
            }
            _ if entries.fits(line, entry) => answers.push(Given::new(0, line, number)),
            _ => {}
        }
    }
    let paragraphs = all.split(|it| !is_filled(it)).filter_map(|paragraph| {
        let (first, last) = (paragraph.first()?, paragraph.last()?);
        Some(Given::new(0, joined(first.0, last.0), first.1))
    });
    let paragraphs: Vec<_> = paragraphs.take(count + 1).collect();
    let keeps_places = all.len() >= count && !all[count..].iter().any(is_filled);
    if keeps_places && starts_well {
        paired(all[..count].iter().map(given).collect())
    } else if answers.len() == count {
        paired(answers)
    } else if paragraphs.len() == count && count < filled().count() {
        paired(paragraphs)
    } else {
        unpaired(answers, filled().map(given), entries)
    }
}

/// The rows of a table that has no ids.
pub fn of_rows<'a>(rows: Vec<Given<'a>>, entries: &Entries<'_>) -> Sheet<'a> {
    let is_title = |row: &Given<'_>| !row.written().lines().any(|line| entries.fits(line, 0));
    match rows.len().checked_sub(entries.count()) {
        Some(spare) if rows[..spare].iter().all(is_title) => paired(rows[spare..].to_vec()),
        _ => unpaired(rows.clone(), rows.into_iter(), entries),
    }
}

fn paired(mut answers: Vec<Given<'_>>) -> Sheet<'_> {
    for (entry, given) in answers.iter_mut().enumerate() {
        given.entry = entry;
    }
    Sheet {
        answers,
        is_by_order: true,
        ..Sheet::default()
    }
}

/// Where lines are missing, a path still belongs to the one board that it solves.
fn unpaired<'a>(
    answers: Vec<Given<'a>>,
    filled: impl Iterator<Item = Given<'a>>,
    entries: &Entries<'_>,
) -> Sheet<'a> {
    let (mut sheet, missing) = (
        Sheet::default(),
        entries.count().saturating_sub(answers.len()),
    );
    let mut placed = Vec::new();
    if missing > 0 && answers.len() * missing <= MAX_PAIRS {
        for (at, given) in answers.into_iter().enumerate() {
            let mut solved =
                (at..=at + missing).filter(|&entry| entries.is_solved_by(given.answer(), entry));
            if let (Some(entry), None) = (solved.next(), solved.next()) {
                placed.push(given.line);
                sheet.answers.push(Given { entry, ..given });
            }
        }
    }
    let others = filled.filter(|given| placed.binary_search(&given.line).is_err());
    sheet.unplaced = others
        .take(MAX_SHOWN)
        .map(|given| given.written())
        .filter(|text| !text.is_empty())
        .collect();
    sheet
}
