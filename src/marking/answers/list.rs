//! Gives the lines of a plain-text file to entries: by their labels, or else in order.

use std::collections::HashSet;

use super::align::{self, Fit};
use super::ids::Ids;
use super::label::Label;
use super::submission::{Place, Remark, Remarks};
use crate::judge::quote;
use crate::judge::{ProblemSet, Rules};
use crate::notation::answer::Answer;

/// An answer, and the entry that it is taken to be for.
#[derive(Clone, Copy)]
pub struct Assigned<'a> {
    pub entry: usize,
    pub answer: Answer<'a>,
    pub place: Place,
}

pub struct List<'a> {
    pub file: &'a str,
    pub lines: Vec<(Answer<'a>, Place)>,
    pub ids: &'a Ids<'a>,
    pub problem_set: &'a ProblemSet,
    pub rules: &'a Rules,
}

impl<'a> List<'a> {
    /// `None` if there is text, but no line of it reads as an answer to anything.
    pub fn assign(mut self, remarks: &mut Remarks) -> Option<Vec<Assigned<'a>>> {
        let filled = self
            .lines
            .iter()
            .rposition(|(answer, _)| !answer.is_blank());
        self.lines.truncate(filled.map_or(0, |last| last + 1));
        let labels: Vec<_> = self
            .lines
            .iter()
            .map(|(answer, _)| Label::of(answer.text, self.ids))
            .collect();
        if self.is_labelled(&labels) {
            return Some(self.by_label(&labels, remarks));
        }
        for ((answer, _), label) in self.lines.iter_mut().zip(labels) {
            answer.text = label
                .filter(|label| label.is_sure)
                .map_or(answer.text, |label| label.answer);
        }
        let (lines, entries) = (self.lines.len(), self.ids.entries());
        let is_garbled =
            lines != entries && lines > 0 && !(0..lines).any(|line| self.is_readable(line));
        (!is_garbled).then(|| self.in_order(remarks))
    }

    fn fit(&self, answer: Answer<'_>, entry: usize) -> Fit {
        let question = self.problem_set.questions.get(entry);
        question.map_or(Fit::None, |question| Fit::of(question, answer, self.rules))
    }

    fn is_readable(&self, line: usize) -> bool {
        // What reads as a path depends on the board's size, and a set may mix sizes.
        let questions = &self.problem_set.questions;
        let near = questions
            .iter()
            .skip(line.min(questions.len()).saturating_sub(3));
        let mut cases = near
            .chain(questions)
            .filter_map(|question| question.puzzle.as_ref().ok())
            .take(6)
            .peekable();
        cases.peek().is_none()
            || cases.any(|puzzle| {
                self.rules
                    .reader(puzzle)
                    .line(self.lines[line].0.text)
                    .is_like_an_answer()
                    || !self.lines[line].0.cost.is_empty()
            })
    }

    fn is_labelled(&self, labels: &[Option<Label<'_>>]) -> bool {
        let found = || labels.iter().flatten();
        if found().next().is_none() {
            return false;
        }
        // A line under a label that stands alone belongs to it.
        let follows_label =
            |line: usize| line > 0 && labels[line - 1].is_some_and(|label| label.answer.is_empty());
        let is_bare = |&line: &usize| {
            labels[line].is_none() && !follows_label(line) && self.is_readable(line)
        };
        let bare = (0..labels.len()).filter(is_bare).count();
        if found().filter(|label| label.is_sure).count() * 2 > found().count() + bare {
            return true;
        }
        let named: HashSet<usize> = found().map(|label| label.entry).collect();
        if named.len() * 2 <= found().count() + bare {
            return false;
        }
        // The labels may be first moves, so whichever reading suits more answers stands.
        let suits = |answer: Answer<'_>, entry| self.fit(answer, entry) >= Fit::Unsolvable;
        let by_label = found()
            .filter(|label| suits(label.answer.into(), label.entry))
            .count();
        let filled = self
            .lines
            .iter()
            .map(|&(answer, _)| answer)
            .filter(|answer| !answer.is_blank());
        let is_near = |&(at, answer): &(usize, Answer<'_>)| {
            (at.saturating_sub(2)..at + 3).any(|entry| suits(answer, entry))
        };
        let in_order = filled.enumerate().filter(is_near).count();
        let are_whole_as_they_are =
            || (0..labels.len()).all(|line| labels[line].is_none() || self.is_readable(line));
        by_label > in_order || by_label == in_order && !are_whole_as_they_are()
    }

    fn by_label(&self, labels: &[Option<Label<'a>>], remarks: &mut Remarks) -> Vec<Assigned<'a>> {
        let mut assigned: Vec<Assigned<'a>> = Vec::new();
        for (line, (&(answer, place), label)) in self.lines.iter().zip(labels).enumerate() {
            let open = assigned.last_mut().filter(|last| last.answer.is_blank());
            match (label, open) {
                (Some(label), _) => assigned.push(Assigned {
                    entry: label.entry,
                    answer: Answer {
                        text: label.answer,
                        ..answer
                    },
                    place,
                }),
                _ if answer.is_blank() => {}
                (None, Some(open)) if self.is_readable(line) => open.answer = answer,
                (None, _) => remarks.add(|| {
                    let id = answer
                        .text
                        .split_once([':', '\t', ',', ';'])
                        .map_or("", |(id, _)| id);
                    self.ids
                        .unknown(&format!("{}:{}", self.file, place.line), id)
                }),
            }
        }
        assigned
    }

    fn in_order(mut self, remarks: &mut Remarks) -> Vec<Assigned<'a>> {
        let (file, entries) = (self.file, self.ids.entries());
        // Text with a blank line after each answer keeps no places with them.
        if self.lines.len() > entries + align::SPARE_BLANKS {
            self.lines.retain(|(answer, _)| !answer.is_blank());
        }
        let lines = &self.lines;
        let fit = |line: usize, entry| self.fit(lines[line].0, entry);
        let kind = |line: usize| match lines[line].0.is_blank() {
            true => align::Line::Blank,
            false if self.is_readable(line) => align::Line::Answer,
            false => align::Line::Other,
        };
        let alignment = align::align(lines.len(), entries, &kind, &fit);
        let is_left_out =
            |&line: &usize| alignment.entries[line].is_none() && !lines[line].0.is_blank();
        let left_out: Vec<usize> = (0..lines.len()).filter(is_left_out).collect();
        let answered: HashSet<usize> = alignment.entries.iter().flatten().copied().collect();
        if !left_out.is_empty() || answered.len() < entries {
            remarks.add(|| {
                let filled = lines.iter().filter(|(answer, _)| !answer.is_blank()).count();
                format!("{file}: the lines ({filled}) do not pair up with the set's entries ({entries}), so each was matched, in order, to the entry that it fits; a line that starts with an id and a colon leaves no doubt")
            });
        }
        for line in left_out {
            remarks.add(|| {
                format!(
                    "{file}:{}: this extra line was left out",
                    lines[line].1.line
                )
            });
        }
        for entry in (0..entries).filter(|entry| !lines.is_empty() && !answered.contains(entry)) {
            remarks.add(|| {
                format!(
                    "{file}: there is no line for the entry {}",
                    quote(self.ids.id(entry))
                )
            });
        }
        for (line, entry) in alignment.strays {
            remarks.add(|| {
                let (line, id) = (lines[line].1.line, quote(self.ids.id(entry)));
                let text = format!("{file}:{line}: this line fits the entry {id} and not its own; check the order of the lines");
                let for_student = Some(text.clone()).filter(|_| !self.problem_set.questions[entry].hidden);
                Remark { for_instructor: text, for_student }
            });
        }
        let pairs = lines.iter().zip(alignment.entries);
        pairs
            .filter_map(|(&(answer, place), entry)| {
                Some(Assigned {
                    entry: entry?,
                    answer,
                    place,
                })
            })
            .collect()
    }
}
