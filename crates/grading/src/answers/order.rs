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
    let numbered = lines
        .iter()
        .copied()
        .zip(1..)
        .filter(|(line, _)| !is_comment(line.trim_start()));
    let all: Vec<Given<'a>> = numbered
        .map(|(line, number)| Given::new(0, line, number))
        .collect();
    let is_filled = |given: &Given<'_>| !given.text.trim().is_empty();
    let filled: Vec<_> = all.iter().filter(|it| is_filled(it)).cloned().collect();
    // A first line that is no answer may be a title.
    let starts_well = filled
        .first()
        .is_some_and(|first| entries.fits(&first.text, 0));
    if starts_well && filled.len() == entries.count() {
        return paired(filled);
    }
    let mut answers: Vec<Given<'a>> = Vec::new();
    for given in filled.iter().filter(|it| entries.fits(&it.text, 0)) {
        let reader = entries.reader(answers.len().saturating_sub(1));
        match answers.last_mut() {
            Some(above)
                if above.line + 1 == given.line
                    && reader.is_some_and(|it| it.is_cost_of(&given.text, &above.text)) =>
            {
                above.text = joined(lines[above.line - 1], lines[given.line - 1]).into();
            }
            _ => answers.push(given.clone()),
        }
    }
    let paragraphs = all.split(|it| !is_filled(it)).filter_map(|paragraph| {
        let (first, last) = (paragraph.first()?.line, paragraph.last()?.line);
        Some(Given::new(
            0,
            joined(lines[first - 1], lines[last - 1]),
            first,
        ))
    });
    let paragraphs: Vec<_> = paragraphs.collect();
    let keeps_places =
        all.len() >= entries.count() && !all[entries.count()..].iter().any(is_filled);
    if answers.len() == entries.count() {
        paired(answers)
    } else if keeps_places && starts_well {
        paired(all.into_iter().take(entries.count()).collect())
    } else if paragraphs.len() == entries.count() && paragraphs.len() < filled.len() {
        paired(paragraphs)
    } else {
        unpaired(answers, &filled, entries)
    }
}

/// The rows of a table that has no ids.
pub fn of_rows<'a>(rows: Vec<Given<'a>>, entries: &Entries<'_>) -> Sheet<'a> {
    if rows.len() == entries.count() {
        return paired(rows);
    }
    let filled = rows.clone();
    unpaired(rows, &filled, entries)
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
fn unpaired<'a>(answers: Vec<Given<'a>>, filled: &[Given<'_>], entries: &Entries<'_>) -> Sheet<'a> {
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
    let others = filled
        .iter()
        .filter(|given| placed.binary_search(&given.line).is_err());
    sheet.strays = others
        .take(MAX_SHOWN)
        .map(Given::written)
        .filter(|text| !text.is_empty())
        .collect();
    sheet
}
