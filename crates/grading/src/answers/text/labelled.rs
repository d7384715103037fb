//! Plain text whose lines may start with an id. An answer runs from its label to the next.

use std::collections::{HashMap, HashSet};

use super::label::{Kind, Label};
use super::order::in_order;
use crate::answer::{Line, contradicts, without_bullet};
use crate::answers::entries::Entries;
use crate::answers::ids::Ids;
use crate::answers::submission::{Placed, Placement, Submission};

pub fn place<'a>(submission: &'a Submission, ids: &Ids<'_>) -> Placement<'a> {
    let (text, entries) = (submission.text.as_str(), ids.entries);
    let lines: Vec<&str> = text.lines().map(without_bullet).collect();
    // Most files are the answer lines and nothing else.
    let is_bare = |line: &str| {
        line.contains(" = $")
            && line
                .bytes()
                .take_while(|&byte| byte != b' ')
                .all(|byte| byte.is_ascii_digit())
            && !ids.index.has_numbers
    };
    let label = |line: &&'a str| {
        (!is_bare(line) && !line.starts_with("//")).then(|| Label::of(line, ids))?
    };
    let mut labels: Vec<Option<Label<'a>>> = lines.iter().map(label).collect();
    if !are_first_words_ids(&lines, &labels, ids) {
        for label in &mut labels {
            *label = label.filter(|label| label.kind != Kind::MaybeMove);
        }
    }
    // Under a heading, or in the only answer, `1.` numbers a step.
    let mut heading = None;
    for label in &mut labels {
        *label = label.filter(|label| heading.is_none_or(|kind| label.kind >= kind));
        heading = label.map_or(heading, |label| {
            label.answer.is_empty().then_some(label.kind)
        });
    }
    if labels.iter().any(Option::is_some) {
        return by_label(submission, &lines, &labels, ids);
    }
    if entries.count() == 1 {
        let placed = vec![Placed {
            entry: 0,
            answer: text.into(),
            line: 1,
        }];
        return Placement {
            placed,
            ..Placement::default()
        };
    }
    let lines = lines
        .into_iter()
        .zip(1..)
        .filter(|(line, _)| !is_comment(line));
    in_order(
        &submission.file,
        lines.map(|(line, number)| (line.into(), number)).collect(),
        entries,
    )
}

/// Numbers that may be first moves are ids if every answer has one of its own, and no line is a path
/// to the goal as it stands.
fn are_first_words_ids(lines: &[&str], labels: &[Option<Label<'_>>], ids: &Ids<'_>) -> bool {
    let entries = ids.entries;
    let mut named = HashSet::new();
    let answers = lines
        .iter()
        .zip(labels)
        .filter(|(line, _)| !line.is_empty() && !is_comment(line));
    let mut is_borne_out = false;
    for (line, label) in answers {
        let at = named.len().min(entries.count() - 1);
        // `3 $20` prices entry 3, but `3 = $20` is how a path of one move is written.
        let prices_its_entry = |label: &Label<'_>| {
            label.answer.starts_with('$')
                && !line.contains('=')
                && (label.entry == at || !entries.is_solved_by((*line).into(), at))
        };
        match label {
            None if entries.line(line, at).is_like_an_answer() => return false,
            Some(label) if label.kind != Kind::MaybeMove => {}
            Some(label)
                if entries.is_solved_by(label.answer.into(), label.entry)
                    || prices_its_entry(label) =>
            {
                named.insert(label.entry);
                is_borne_out = true;
            }
            Some(_) if entries.is_solved_by((*line).into(), at) => return false,
            Some(label) if !named.insert(label.entry) && !is_borne_out => return false,
            _ => {}
        }
    }
    is_borne_out || named.len() > 1
}

fn by_label<'a>(
    submission: &'a Submission,
    lines: &[&'a str],
    labels: &[Option<Label<'a>>],
    ids: &Ids<'_>,
) -> Placement<'a> {
    let (text, mut placement) = (submission.text.as_str(), Placement::default());
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let (mut is_open, mut is_heading, mut paths_after) = (false, false, Vec::new());
    for ((&line, label), number) in lines.iter().zip(labels).zip(1..) {
        if let Some(label) = label {
            placement.placed.push(Placed {
                entry: label.entry,
                answer: label.answer.into(),
                line: number,
            });
            (is_open, is_heading) = (true, label.answer.is_empty());
            continue;
        }
        let entry = placement.placed.last().map_or(0, |last| last.entry);
        let unknown = unknown_id(line, is_open && is_heading, entry, ids);
        // A statistic such as `Nodes: 77` may also be a cost under a misspelt id.
        let is_statistic = |id: &str| {
            !id.ends_with(char::is_numeric) && !ids.entries.line(line, entry).is_like_an_answer()
        };
        is_open &= unknown.is_none_or(is_statistic);
        match placement.placed.last_mut() {
            _ if line.is_empty() || is_comment(line) && unknown.is_none() => {}
            // After an answer on its label's line, a greeting or a remark is no part of it.
            Some(last)
                if is_open
                    && unknown.is_none()
                    && (is_heading
                        || ids.entries.form.is_some()
                        || contradicts(line)
                        || ids.entries.line(line, entry).is_like_an_answer()) =>
            {
                let start = offset(if last.answer.text.is_empty() {
                    line
                } else {
                    last.answer.text
                });
                last.answer.text = &text[start..offset(line) + line.len()];
            }
            _ if unknown.is_some() || ids.entries.line(line, entry).is_like_an_answer() => {
                placement
                    .notes
                    .add(|| ids.unknown(&submission.file, number, unknown.unwrap_or_default()));
                placement.strays.push(line.to_owned());
                let is_path = matches!(ids.entries.line(line, entry), Line::Path(..));
                if is_path && !unknown.is_some_and(|id| id.ends_with(char::is_numeric)) {
                    paths_after.extend(placement.placed.last().map(|last| (*last, line)));
                }
            }
            _ => {}
        }
    }
    // With no entry left for it, a path under an unknown word may correct the answer above it.
    let is_complete = || {
        let answered: HashSet<usize> = placement.placed.iter().map(|placed| placed.entry).collect();
        answered.len() == ids.entries.count()
    };
    if !paths_after.is_empty() && !is_complete() {
        paths_after.clear();
    }
    for (above, line) in paths_after {
        let why = "more moves follow the answer, and may be meant to replace it";
        placement.doubts.push((
            above.entry,
            format!("{}\n{line}", above.answer.text),
            why.to_owned(),
        ));
    }
    doubt_wordings(&mut placement, labels);
    doubt_positions(&mut placement, labels, ids.entries);
    placement
}

/// Other words around an id may bring a correction, or only a remark such as a count of nodes.
fn doubt_wordings(placement: &mut Placement<'_>, labels: &[Option<Label<'_>>]) {
    if labels.iter().flatten().all(|label| label.wording.is_none()) {
        return;
    }
    let mut first = HashMap::new();
    for label in labels.iter().flatten() {
        let other = *first.entry(label.entry).or_insert(label);
        if other.wording != label.wording {
            let why = "two lines name the entry in different words, and either may be its answer";
            let text = format!("{}\n{}", other.answer, label.answer);
            placement.doubts.push((label.entry, text, why.to_owned()));
        }
    }
}

/// Under `--only`, numbers that go no higher than the marked entries may count just those.
fn doubt_positions(
    placement: &mut Placement<'_>,
    labels: &[Option<Label<'_>>],
    entries: &Entries<'_>,
) {
    let marked = || (0..entries.count()).filter(|&entry| entries.all[entry].question.is_some());
    let count = marked().count();
    let may_count_marked = |label: &Label<'_>| label.is_position && label.entry < count;
    if count == entries.count() || !labels.iter().flatten().all(may_count_marked) {
        return;
    }
    let last = |entry| {
        placement
            .placed
            .iter()
            .rfind(|placed| placed.entry == entry)
    };
    for (position, entry) in marked().enumerate().filter(|(at, entry)| at != entry) {
        let is_solved = last(entry).is_some_and(|own| entries.is_solved_by(own.answer, entry));
        if let Some(other) = last(position).filter(|_| !is_solved) {
            let why = "its number may count all the entries, or just those of --only";
            let doubt = (entry, other.answer.text.to_owned(), why.to_owned());
            placement.doubts.push(doubt);
        }
    }
}

/// The label of a line that answers an entry which the set does not have.
fn unknown_id<'a>(
    line: &'a str,
    is_under_heading: bool,
    entry: usize,
    ids: &Ids<'_>,
) -> Option<&'a str> {
    let (id, rest) = line.split_once([':', '\t', ',', ';'])?;
    let (id, has_colon) = (
        id.trim_matches(['#', '*', ' ']),
        line[id.len()..].starts_with(':'),
    );
    let stem = |id: &str| {
        id.trim_end_matches(|c: char| c.is_ascii_digit())
            .trim()
            .to_lowercase()
    };
    let own = stem(ids.entries.all[entry].id);
    let is_numbered = id.ends_with(|c: char| c.is_ascii_digit());
    let is_like_an_id = is_numbered
        && match stem(id) {
            stem if stem.is_empty() => has_colon && !is_under_heading,
            stem => stem == own || crate::answers::ids::announces(&stem),
        };
    // After a whole answer, a path under an unknown word is no part of it.
    let is_another = || {
        !is_under_heading
            && has_colon
            && !matches!(
                ids.entries.line(line, entry),
                Line::Figures { is_alone: true, .. }
            )
            && matches!(
                ids.entries.line(id, entry),
                Line::Prose | Line::Statistics { has_words: true }
            )
            && matches!(
                ids.entries.line(rest, entry),
                Line::Path(..) | Line::Unsolvable | Line::Figures { .. } | Line::Number(..)
            )
    };
    (is_like_an_id || is_another()).then_some(id)
}

/// `#3: 130` is an answer with its number.
fn is_comment(line: &str) -> bool {
    line.starts_with("//")
        || (line.strip_prefix('#'))
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}
