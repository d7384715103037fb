//! Pairs answers that name no entry with the entries, in order.
//!
//! A path solves hardly any board but its own, which anchors it. Between two anchors, as many lines
//! as entries pair up. Any other number is for the instructor.

use std::ops::Range;

use tiles::diagnostic::counted;

use super::anchors::anchors;
use crate::answer::{Answer, Line};
use crate::answers::entries::Entries;
use crate::answers::submission::{Placed, Placement};
use crate::judge::quote;

/// How far a line may lie from its entry, beyond what the number of lines forces.
const SLACK: usize = 2;
/// Bounds the time that one file takes.
const MAX_PAIRS: usize = 500_000;
/// Of a longer stretch of lines, a review shows only so many.
const MAX_SHOWN: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Answer,
    Prose,
    Blank,
}

#[derive(Clone, Copy)]
struct Listed<'a> {
    answer: Answer<'a>,
    line: u32,
    kind: Kind,
}

/// `lines` are the answers with their line numbers, blank ones too.
pub fn in_order<'a>(
    file: &str,
    lines: Vec<(Answer<'a>, u32)>,
    entries: &Entries<'_>,
) -> Placement<'a> {
    let mut placement = Placement::default();
    let place = |entry, (answer, line)| Placed {
        entry,
        answer,
        line,
    };
    let is_in_place = |(entry, (answer, _)): (usize, &(Answer<'_>, u32))| {
        is_solvers_line(*answer, entry, entries)
    };
    if entries.count() == 1
        || lines.len() == entries.count() && lines.iter().enumerate().all(is_in_place)
    {
        let last = entries.count() - 1;
        placement.placed = lines
            .into_iter()
            .enumerate()
            .map(|(at, line)| place(at.min(last), line))
            .collect();
        return placement;
    }
    let lines = classify(lines, entries);
    let solutions = solutions(&lines, entries);
    let anchors = anchors(&solutions);
    let (mut line, mut entry) = (0, 0);
    for &(next_line, next_entry) in anchors.iter().chain([&(lines.len(), entries.count())]) {
        // Earlier answers to the next anchor's entry give way to it.
        let has_spare = count(&lines[line..next_line], Kind::Answer) > next_entry - entry;
        let is_earlier =
            |at: usize| has_spare && solutions.binary_search(&(at, next_entry)).is_ok();
        let between: Vec<Listed<'_>> = (line..next_line)
            .filter(|&at| !is_earlier(at))
            .map(|at| lines[at])
            .collect();
        let is_last = next_line == lines.len();
        pair(
            file,
            &between,
            entry..next_entry,
            line == 0,
            is_last,
            &mut placement,
            entries,
        );
        placement.placed.extend(
            lines
                .get(next_line)
                .map(|anchor| place(next_entry, (anchor.answer, anchor.line))),
        );
        (line, entry) = (next_line + 1, next_entry + 1);
    }
    for placed in &placement.placed {
        let at = lines.partition_point(|listed| listed.line < placed.line);
        let solved = &solutions[solutions.partition_point(|&(line, _)| line < at)..];
        let mut solved = solved
            .iter()
            .take_while(|&&(line, _)| line == at)
            .map(|&(_, entry)| entry)
            .peekable();
        if solved.peek().is_some() && solved.all(|entry| entry != placed.entry) {
            let why = "this path solves another entry's board, so the lines may be out of order";
            placement
                .doubts
                .push((placed.entry, placed.answer.text.to_owned(), why.to_owned()));
        }
    }
    placement
}

fn is_solvers_line(answer: Answer<'_>, entry: usize, entries: &Entries<'_>) -> bool {
    answer.text.contains('$') && entries.is_solved_by(answer, entry)
        || answer.text == tiles::UNSOLVABLE
}

fn classify<'a>(lines: Vec<(Answer<'a>, u32)>, entries: &Entries<'_>) -> Vec<Listed<'a>> {
    let has_spare = lines
        .iter()
        .filter(|(answer, _)| !answer.is_blank())
        .count()
        > entries.count();
    let mut listed: Vec<Listed<'a>> = Vec::with_capacity(lines.len());
    let mut answers = 0;
    for (answer, line) in lines {
        let read = || entries.line(answer.text, answers);
        let kind = if answer.is_blank() {
            Kind::Blank
        } else if !answer.cost.is_empty() || answer.text.contains('$') || read().is_like_an_answer()
        {
            Kind::Answer
        } else {
            Kind::Prose
        };
        // `Cost: 130` under a path that has none is part of it.
        if has_spare
            && answer.text.starts_with(char::is_alphabetic)
            && let Some(above) = listed
                .last_mut()
                .filter(|above| above.answer.cost.is_empty() && above.kind == Kind::Answer)
            && matches!(
                read(),
                Line::Figures {
                    cost: Some(_),
                    is_alone: true,
                    ..
                }
            )
            && matches!(entries.line(above.answer.text, answers - 1), Line::Path(ref path, _) | Line::Fragment(ref path) | Line::Number(_, Some(ref path)) if path.stated_cost.is_none())
        {
            above.answer.cost = answer.text;
            continue;
        }
        answers += usize::from(kind == Kind::Answer);
        listed.push(Listed { answer, line, kind });
    }
    listed
}

fn count(lines: &[Listed<'_>], up_to: Kind) -> usize {
    lines.iter().filter(|line| line.kind <= up_to).count()
}

/// Each line with each entry near its place whose board it solves, in order.
fn solutions(lines: &[Listed<'_>], entries: &Entries<'_>) -> Vec<(usize, usize)> {
    let (answers, total) = (count(lines, Kind::Answer), entries.count());
    let reach = |surplus: usize| (surplus + SLACK).min((MAX_PAIRS / answers.max(1)).max(SLACK));
    let (behind, ahead) = (
        reach(answers.saturating_sub(total)),
        reach(total.saturating_sub(answers)),
    );
    let mut found = Vec::new();
    let listed = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.kind == Kind::Answer);
    for (place, (at, line)) in listed.enumerate() {
        let solves = |&entry: &usize| entries.is_solved_by(line.answer, entry);
        if answers == total && solves(&place) {
            found.push((at, place));
        // Where no line is missing, a short number is a cost, even if it would solve a neighbour.
        } else if answers != total || line.answer.text.len() > 3 {
            let near = place.saturating_sub(behind)..total.min(place + ahead + 1);
            found.extend(near.filter(solves).map(|entry| (at, entry)));
        }
    }
    found
}

/// Pairs the lines between two anchors with the entries between them.
fn pair<'a>(
    file: &str,
    lines: &[Listed<'a>],
    open: Range<usize>,
    is_first: bool,
    is_last: bool,
    placement: &mut Placement<'a>,
    entries: &Entries<'_>,
) {
    let answers = count(lines, Kind::Answer);
    let filled = lines
        .iter()
        .rposition(|line| line.kind != Kind::Blank)
        .map_or(0, |last| last + 1);
    // Prose at the top may be a title as well as the first answer.
    let has_title = is_first
        && answers > 0
        && lines
            .iter()
            .find(|line| line.kind != Kind::Blank)
            .is_some_and(|line| line.kind == Kind::Prose);
    let places = if answers == open.len() {
        Some(Kind::Answer)
    } else if count(lines, Kind::Prose) == open.len() {
        Some(Kind::Prose).filter(|_| !has_title)
    } else {
        let fits =
            lines.len() == open.len() || is_last && (filled..=lines.len()).contains(&open.len());
        Some(Kind::Blank).filter(|_| fits && !has_title)
    };
    let shown = || {
        let texts = lines
            .iter()
            .filter(|line| line.kind != Kind::Blank)
            .take(MAX_SHOWN);
        texts
            .map(|line| line.answer.text)
            .collect::<Vec<_>>()
            .join("\n")
    };
    if let Some(kind) = places {
        let paired = lines.iter().filter(|line| line.kind <= kind).zip(open);
        placement.placed.extend(paired.map(|(line, entry)| Placed {
            entry,
            answer: line.answer,
            line: line.line,
        }));
    } else if answers == 0 && filled > 0 {
        // Nothing here is like an answer, whichever entry it is for.
        let last = lines[filled - 1];
        let is_whole_file = is_first && is_last;
        placement
            .placed
            .extend(open.filter(|_| is_whole_file).map(|entry| Placed {
                entry,
                answer: last.answer,
                line: last.line,
            }));
    } else if answers == 0 {
        for entry in open.filter(|_| !(is_first && is_last)) {
            placement.notes.add(|| {
                format!(
                    "{file}: there is no line for the entry {}",
                    quote(entries.all[entry].id)
                )
            });
        }
    } else if open.is_empty() && is_first {
        placement.notes.add(|| {
            format!(
                "{file}: the answers before line {} were taken for earlier tries",
                lines[lines.len() - 1].line + 1
            )
        });
    } else {
        let why = format!(
            "from line {}, {file} has {} with no id where the order leaves {}",
            lines[0].line,
            counted(answers, "answer", "answers"),
            counted(open.len(), "entry", "entries")
        );
        let text = shown();
        // A spare line may be meant to replace the answer above it.
        if let Some(above) = placement.placed.last().filter(|_| answers > open.len()) {
            placement.doubts.push((
                above.entry,
                format!("{}\n{text}", above.answer.text),
                why.clone(),
            ));
        }
        placement
            .doubts
            .extend(open.map(|entry| (entry, text.clone(), why.clone())));
    }
}
