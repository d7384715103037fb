//! One student's answers, as they were written.

use crate::notation::answer::Answer;

/// No student reads more, and a garbled file could make millions.
const MAX_REMARKS: usize = 20;

/// Where an answer was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub file: u32,
    pub line: u32,
}

/// An answer in [`Submission::text`]. A class may give millions, so none has an allocation of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    pub place: Place,
    start: usize,
    text_length: u32,
    cost_length: u32,
    is_path: bool,
}

#[derive(Debug)]
pub struct Submission {
    pub student: String,
    text: String,
    /// Answers that name their entry, each with that entry's position. Two in a row from one place
    /// are one answer, written in two ways.
    pub(super) named: Vec<(usize, Stored)>,
    /// Answers that name no entry: a list for each file, blank lines included.
    pub(super) lists: Vec<Vec<Stored>>,
    /// Why a file of this student's could not be read.
    pub(super) broken: Option<String>,
    pub(super) remarks: Remarks,
}

impl Submission {
    pub fn new(student: String) -> Self {
        Self {
            student,
            text: String::new(),
            named: Vec::new(),
            lists: Vec::new(),
            broken: None,
            remarks: Remarks::default(),
        }
    }

    pub(super) fn add_named(&mut self, entry: usize, answer: Answer<'_>, place: Place) {
        let stored = self.store(answer, place);
        self.named.push((entry, stored));
    }

    pub(super) fn add_listed(&mut self, answer: Answer<'_>, place: Place) {
        let stored = self.store(answer, place);
        match self.lists.last_mut() {
            Some(list) if list[0].place.file == place.file => list.push(stored),
            _ => self.lists.push(vec![stored]),
        }
    }

    fn store(&mut self, answer: Answer<'_>, place: Place) -> Stored {
        let start = self.text.len();
        self.text.push_str(answer.text);
        self.text.push_str(answer.cost);
        Stored {
            place,
            start,
            text_length: answer.text.len() as u32,
            cost_length: answer.cost.len() as u32,
            is_path: answer.is_path,
        }
    }

    pub(super) fn answer(&self, stored: &Stored) -> Answer<'_> {
        let (text, rest) = self.text[stored.start..].split_at(stored.text_length as usize);
        Answer {
            text,
            cost: &rest[..stored.cost_length as usize],
            is_path: stored.is_path,
        }
    }
}

/// Something odd about a hand-in.
#[derive(Clone, Debug)]
pub struct Remark {
    pub for_instructor: String,
    /// The same, less whatever could give away a hidden entry.
    pub for_student: Option<String>,
}

impl From<String> for Remark {
    fn from(text: String) -> Self {
        Self {
            for_instructor: text.clone(),
            for_student: Some(text),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Remarks {
    kept: Vec<Remark>,
    more: usize,
}

impl Remarks {
    pub fn add<R: Into<Remark>>(&mut self, remark: impl FnOnce() -> R) {
        if self.kept.len() < MAX_REMARKS {
            self.kept.push(remark().into());
        } else {
            self.more += 1;
        }
    }

    pub fn finish(mut self) -> Vec<Remark> {
        if self.more > 0 {
            self.kept
                .push(format!("and {} more such remarks", self.more).into());
        }
        self.kept
    }
}
