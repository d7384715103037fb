//! One student's answers in one file, as they were written.

use crate::answer::Answer;
use crate::roster::Identity;

/// No student reads more, and a garbled file could make millions.
const MAX_NOTES: usize = 20;

/// When a row was written, as numbers that sort. A date such as 2/3 may have the day or the month
/// first, so there is one for each.
pub type Time = [i64; 2];

/// An answer in [`Submission::text`]. A class may give millions, so none has an allocation of its own.
#[derive(Clone, Copy, Debug)]
pub struct Stored {
    entry: Option<u32>,
    line: u32,
    start: u32,
    text_length: u32,
    cost_length: u32,
    is_path: bool,
}

#[derive(Debug, Default)]
pub struct Submission {
    /// `None` if the answers are those of whoever the file belongs to.
    pub student: Option<Identity>,
    pub file: String,
    /// Whether `text` is a whole file of plain text, and not the cells of a table.
    pub is_plain_text: bool,
    pub text: String,
    pub stored: Vec<Stored>,
    /// By line, in a table whose rows are dated or numbered.
    pub times: Vec<(u32, Time)>,
    /// The lines of rows whose cells may be in the wrong columns.
    pub overfull_rows: Vec<u32>,
    /// Answers under an id that no entry has, each with that id.
    pub strays: Vec<String>,
    /// Why the file cannot be read.
    pub unreadable: Option<String>,
    /// Why all of it is for the instructor to look at.
    pub doubt: Option<String>,
    pub notes: Notes,
}

/// An answer, and the entry that it is for.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub entry: usize,
    pub answer: Answer<'a>,
    pub line: u32,
}

/// A student's answers, entry by entry.
#[derive(Default)]
pub struct Placement<'a> {
    pub placed: Vec<Placed<'a>>,
    /// Entries that the rules do not settle, each with the text in question and the reason.
    pub doubts: Vec<(usize, String, String)>,
    /// Answers that belong to no entry, and so may be meant for any that has none.
    pub strays: Vec<String>,
    pub notes: Notes,
}

impl Submission {
    pub fn of_file(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, entry: Option<usize>, answer: Answer<'_>, line: u32) {
        self.stored.push(Stored {
            entry: entry.map(|entry| entry as u32),
            line,
            start: self.text.len() as u32,
            text_length: answer.text.len() as u32,
            cost_length: answer.cost.len() as u32,
            is_path: answer.is_path,
        });
        self.text.push_str(answer.text);
        self.text.push_str(answer.cost);
    }

    /// A table's answers, each with its entry if it names one, and its line.
    pub fn answers(&self) -> impl DoubleEndedIterator<Item = (Option<usize>, Answer<'_>, u32)> {
        self.stored.iter().map(|stored| {
            let (text, rest) =
                self.text[stored.start as usize..].split_at(stored.text_length as usize);
            let answer = Answer {
                text,
                cost: &rest[..stored.cost_length as usize],
                is_path: stored.is_path,
            };
            (
                stored.entry.map(|entry| entry as usize),
                answer,
                stored.line,
            )
        })
    }

    /// The entry after that of the last answer, since answers mostly come in the set's order.
    pub fn next_entry(&self) -> usize {
        (self.stored.last().and_then(|last| last.entry)).map_or(0, |entry| entry as usize + 1)
    }

    pub fn time_of(&self, line: u32) -> Option<Time> {
        let at = self.times.binary_search_by_key(&line, |&(line, _)| line);
        at.ok().map(|at| self.times[at].1)
    }
}

/// What is odd about a file, for the student and the instructor alike. So a note never tells
/// anything of a hidden entry.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    kept: Vec<String>,
    more: usize,
}

impl Notes {
    pub fn add(&mut self, note: impl FnOnce() -> String) {
        if self.kept.len() < MAX_NOTES {
            self.kept.push(note());
        } else {
            self.more += 1;
        }
    }

    pub fn finish(mut self) -> Vec<String> {
        if self.more > 0 {
            self.kept.push(format!("and {} more such notes", self.more));
        }
        self.kept
    }
}
