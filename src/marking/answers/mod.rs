//! A class's answer files: whose each answer is, and which entry it is for.

mod align;
mod files;
mod header;
mod ids;
mod label;
mod list;
mod marked;
mod mend;
mod names;
mod rows;
mod submission;
mod unheaded;

pub use files::{AnswerFile, find_files};
pub use marked::Marked;
pub use submission::Submission;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::judge::ProblemSet;
use crate::judge::quote;
use ids::Ids;

/// What every student handed in.
pub struct Class<'a> {
    /// In the order in which the students first appear.
    pub submissions: Vec<Submission>,
    /// What concerns a file, and no one student.
    pub warnings: Vec<String>,
    positions: FxHashMap<String, usize>,
    file_names: Vec<String>,
    ids: Ids<'a>,
}

impl<'a> Class<'a> {
    /// Reads answers to `problem set`, or to assignment with the same ids. A file that cannot be read is no
    /// error: it costs its student's rows.
    pub fn read(files: &[AnswerFile], problem_set: &'a ProblemSet) -> Self {
        let mut class = Self {
            submissions: Vec::new(),
            warnings: Vec::new(),
            positions: FxHashMap::default(),
            file_names: files.iter().map(AnswerFile::name).collect(),
            ids: Ids::of(problem_set),
        };
        for (number, file) in files.iter().enumerate() {
            class.read_file(file, number as u32);
        }
        class.warn_of_alike_names();
        class
    }

    /// One student who spells their name in two ways has `missing` rows under each.
    fn warn_of_alike_names(&mut self) {
        let mut seen = FxHashMap::default();
        for Submission { student, .. } in &self.submissions {
            let words: Vec<&str> = student.split_whitespace().collect();
            if let Some(other) = seen.insert(words.join(" ").to_lowercase(), student) {
                self.warnings.push(format!(
                    "{} and {} are marked as two students; if they are one, spell the name in one way",
                    quote(other),
                    quote(student)
                ));
            }
        }
    }

    /// The position of a student's hand-in, which is made if it is their first answer.
    fn enrol(&mut self, student: &str) -> usize {
        if let Some(&position) = self.positions.get(student) {
            return position;
        }
        // macOS writes the accents of a file's name apart from their letters.
        let name: String = student.nfc().collect();
        *self.positions.entry(name).or_insert_with_key(|name| {
            self.submissions.push(Submission::new(name.clone()));
            self.submissions.len() - 1
        })
    }
}
