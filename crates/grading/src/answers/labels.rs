//! Plain text whose lines start with ids. An answer runs from its label to the next.

use std::collections::HashSet;

use super::entries::{Entries, announces, is_number};
use super::order;
use super::sheet::{Given, Sheet};
use crate::answer::{Pattern, Statement, is_comment, without_bullet};

/// Further in than this, a colon or a space ends no label.
const MAX_LENGTH: usize = 120;

/// How surely the start of a line is a label. A file's labels are those of its surest kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// In `2 5 6`, the `2` may as well be the first move.
    MaybeMove,
    /// `2.` may also number a step.
    Number,
    /// `p2` or `Puzzle 2`.
    Name,
}

#[derive(Clone, Copy)]
struct Label<'a> {
    /// `None` for an id that the set does not have.
    entry: Option<usize>,
    id: &'a str,
    /// The word before the id, and the mark after it.
    style: (&'a str, &'a str),
    kind: Kind,
    rest: &'a str,
}

pub fn place<'a>(file: &str, text: &'a str, entries: &Entries<'_>) -> Sheet<'a> {
    if let Some(pattern) = entries.form.and_then(|form| form.id_pattern.as_ref()) {
        return by_pattern(file, text, pattern, entries);
    }
    let lines: Vec<&str> = text.lines().collect();
    let labels = labels(&lines, entries);
    if labels.iter().flatten().any(|label| label.entry.is_some()) {
        by_label(file, text, &lines, &labels, entries)
    } else if entries.count() == 1 {
        Sheet {
            answers: vec![Given::new(0, text, 1)],
            ..Sheet::default()
        }
    } else {
        let mut sheet = order::of_text(text, &lines, entries);
        for given in &mut sheet.answers {
            let reads = |rest: &str| {
                entries.is_solved_by(rest.into(), given.entry)
                    || matches!(entries.read(rest.into(), given.entry), Statement::Cost(..))
            };
            let label = Label::of(&given.text, entries).filter(|it| it.entry == Some(given.entry));
            if label.is_some_and(|it| reads(it.rest))
                && !entries.is_solved_by(given.answer(), given.entry)
            {
                given.doubt = Some("the number that starts the line may be an id or a move".into());
            }
        }
        sheet
    }
}

fn by_pattern<'a>(
    file: &str,
    text: &'a str,
    pattern: &Pattern,
    entries: &Entries<'_>,
) -> Sheet<'a> {
    let (mut sheet, mut line, mut counted) = (Sheet::default(), 1, 0);
    let mut matches = pattern.regex().captures_iter(text).peekable();
    while let Some(found) = matches.next() {
        let (whole, end) = (
            found.get_match(),
            matches
                .peek()
                .map_or(text.len(), |next| next.get_match().start()),
        );
        let (id, answer) = (
            found.get(1).unwrap_or(whole).as_str(),
            &text[whole.end()..end],
        );
        line += text[std::mem::replace(&mut counted, whole.start())..whole.start()]
            .matches('\n')
            .count();
        match entries.ids.find(id) {
            Some(entry) => sheet.answers.push(Given::new(entry, answer, line)),
            None => sheet.add_unplaced(file, line, id, answer.to_owned()),
        }
    }
    sheet
        .unplaced
        .extend((sheet.answers.is_empty() && !text.trim().is_empty()).then(|| text.to_owned()));
    sheet
}

fn labels<'a>(lines: &[&'a str], entries: &Entries<'_>) -> Vec<Option<Box<Label<'a>>>> {
    let label = |line: &&'a str| Label::of(line, entries).map(Box::new);
    let mut labels: Vec<_> = lines.iter().map(label).collect();
    let known = labels
        .iter()
        .flatten()
        .filter(|label| label.entry.is_some());
    let Some(surest) = known
        .rev()
        .max_by_key(|label| (label.kind, label.style.0.is_empty()))
        .map(|it| **it)
    else {
        return Vec::new();
    };
    for label in &mut labels {
        label.take_if(|it| {
            it.kind != surest.kind || it.kind == Kind::Number && it.style != surest.style
        });
    }
    let named: Vec<Option<usize>> = labels.iter().flatten().map(|label| label.entry).collect();
    let are_ids = match surest.kind {
        Kind::Name => true,
        // One `Week 3:` is a title.
        Kind::Number if named.len() == 1 && !surest.style.0.is_empty() => false,
        // Numbers that count on from 1 more than once, or past the only entry, count steps.
        Kind::Number if entries.count() == 1 => named.iter().all(Option::is_some),
        Kind::Number => {
            named
                .windows(2)
                .filter(|pair| *pair == [Some(0), Some(1)])
                .count()
                < 2
        }
        Kind::MaybeMove => {
            let mut answers = lines
                .iter()
                .zip(&labels)
                .filter(|(line, _)| entries.fits(line, 0));
            let is_first_move = |(line, label): (&&str, &Option<Box<Label<'_>>>)| {
                label
                    .as_ref()
                    .and_then(|it| it.entry)
                    .is_none_or(|entry| entries.is_solved_by((*line).into(), entry))
            };
            let solves = |label: &Label<'_>| {
                label
                    .entry
                    .is_some_and(|entry| entries.is_solved_by(label.rest.into(), entry))
            };
            let is_in_order = named.iter().copied().eq((0..entries.count()).map(Some));
            named.len() > 1
                && named.iter().collect::<HashSet<_>>().len() == named.len()
                && !answers.any(is_first_move)
                && (is_in_order || labels.iter().flatten().any(|it| solves(it)))
        }
    };
    if are_ids { labels } else { Vec::new() }
}

impl<'a> Label<'a> {
    fn of(line: &'a str, entries: &Entries<'_>) -> Option<Self> {
        let line =
            without_bullet(line).trim_start_matches(['#', '*', '=', '"', '(', '[', '|', ' ']);
        // Most lines are a path and its cost.
        if line
            .split_once(" = $")
            .is_some_and(|(path, _)| path.bytes().all(|byte| byte.is_ascii_hexdigit()))
        {
            return None;
        }
        let top = &line[..line.floor_char_boundary(MAX_LENGTH)];
        let marks = top.match_indices([':', '：', ')', ']', '.', '\t', ',', ';', '|', '=', ' ']);
        let ends: Vec<_> = marks.chain([(top.len(), "")]).take(4).collect();
        // The longest id that fits is meant: `week 3` before `week`.
        let found = ends.into_iter().rev().filter_map(|(at, mark)| {
            let (head, rest) = (
                line[..at].trim_end_matches(['*', '"', ' ']),
                &line[at + mark.len()..],
            );
            let is_numbered = matches!(mark, ":" | "：" | ")" | "\t")
                || mark == "." && !rest.starts_with(char::is_numeric);
            let (word, id) = match head.split_once(' ') {
                Some((word, id))
                    if entries.ids.find(head).is_none()
                        && word.chars().all(char::is_alphabetic) =>
                {
                    (word, id.trim_start_matches('#'))
                }
                _ => ("", head),
            };
            let number = id
                .strip_prefix(['q', 'Q'])
                .filter(|it| is_number(it) && entries.ids.find(id).is_none());
            let is_announced = announces(word) || number.is_some();
            let id = number.unwrap_or(id);
            // An id may be made of moves, or even be the word `unsolvable`.
            let is_answer = || {
                id.chars().all(|c| c.is_ascii_hexdigit())
                    || entries.ids.find(id).is_none()
                    || entries.fits(id, 0)
            };
            let kind = if id.ends_with([':', ')', ']', '.', '\t', ',', ';', '|', '=', '：']) {
                return None;
            } else if is_announced || is_numbered && !is_number(id) {
                Kind::Name
            } else if is_numbered {
                Kind::Number
            } else if mark == "." || !word.is_empty() && !rest.is_empty() {
                return None;
            } else if !is_answer() {
                Kind::Name
            } else if word.is_empty() && !mark.is_empty() {
                Kind::MaybeMove
            } else {
                return None;
            };
            let counts_entries =
                kind != Kind::MaybeMove && !entries.ids.has_numbers && entries.are_all_marked;
            let position = || {
                id.parse::<usize>()
                    .ok()?
                    .checked_sub(1)
                    .filter(|&at| counts_entries && at < entries.count())
            };
            let rest = rest
                .trim_start_matches([' ', '\t', ':', '*', '|'])
                .trim_end_matches([' ', '|']);
            let rest = ["- ", "-> ", "=> ", "= "]
                .iter()
                .find_map(|dash| rest.strip_prefix(dash).filter(|it| !it.starts_with('$')))
                .unwrap_or(rest);
            Some(Self {
                entry: entries.ids.find(id).or_else(position),
                id,
                style: (word, mark),
                kind,
                rest,
            })
        });
        let is_like_an_id = |label: &Self| {
            let (word, mark) = label.style;
            label.id.ends_with(char::is_numeric)
                && !label.id.contains(' ')
                && (word.is_empty() || announces(word))
                && !matches!(mark, "" | " " | ",")
        };
        let found = found.filter(|label| label.entry.is_some() || is_like_an_id(label));
        found.min_by_key(|label| label.entry.is_none())
    }
}

fn by_label<'a>(
    file: &str,
    text: &'a str,
    lines: &[&'a str],
    labels: &[Option<Box<Label<'a>>>],
    entries: &Entries<'_>,
) -> Sheet<'a> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let (mut sheet, mut open, mut corrections) = (Sheet::default(), None, Vec::new());
    let is_only_label = labels.iter().flatten().count() == 1;
    for ((&line, label), number) in lines.iter().zip(labels).zip(1..) {
        match (label.as_deref(), open, sheet.answers.last_mut()) {
            (
                Some(
                    label @ Label {
                        entry: Some(entry), ..
                    },
                ),
                ..,
            ) => {
                open = Some(label);
                sheet.answers.push(Given::new(*entry, label.rest, number));
            }
            (Some(unknown), ..) => {
                open = None;
                sheet.add_unplaced(file, number, unknown.id, line.to_owned());
            }
            (None, ..) if line.trim().is_empty() || is_comment(line) => {}
            (None, Some(label), Some(last)) => {
                last.text = text[offset(label.rest)..offset(line) + line.len()].into();
                // After a whole answer, another one may belong to an entry whose id is misspelt or left out.
                let answer = line.rsplit(':').next().unwrap_or(line).trim();
                let is_cost = entries
                    .reader(last.entry)
                    .is_some_and(|it| it.is_cost_of(line, label.rest));
                // So may any under the only label, which can be a title.
                if (!label.rest.is_empty() || is_only_label && last.text.trim().contains('\n'))
                    && !is_cost
                    && entries.fits(answer, last.entry)
                    && sheet.unplaced.len() < 20
                {
                    sheet.unplaced.push(line.to_owned());
                }
                let named = line
                    .split_once(':')
                    .and_then(|it| entries.ids.named_in(it.0));
                if let Some(entry) =
                    named.filter(|&it| it != last.entry && entries.fits(answer, it))
                {
                    corrections.push(Given {
                        doubt: Some("a line under another label names this entry".into()),
                        ..Given::new(entry, line, number)
                    });
                }
            }
            (None, ..) if entries.fits(line, 0) => {
                sheet.add_unplaced(file, number, "", line.to_owned());
            }
            (None, ..) => {}
        }
    }
    sheet.answers.append(&mut corrections);
    sheet.answers.sort_by_key(|given| given.line);
    // A label in a form that is not known must not leave its entry `missing`.
    let answered: HashSet<usize> = sheet.answers.iter().map(|given| given.entry).collect();
    if answered.len() < entries.count() {
        let may_answer = |line: &&&str| {
            let mut words = line
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|it| !it.is_empty());
            let entry = words.next().and_then(|word| entries.ids.find(word));
            entry.is_some_and(|entry| !answered.contains(&entry)) && words.next().is_some()
        };
        sheet.unplaced.extend(
            lines
                .iter()
                .filter(may_answer)
                .take(20)
                .map(|&line| line.to_owned()),
        );
    }
    sheet
}
