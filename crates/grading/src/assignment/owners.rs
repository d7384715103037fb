//! Whose each set of a folder is.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::bail;
use formats::FileNames;

use crate::judge::{ProblemSet, Question};
use crate::roster::{Identity, Match, Roster};

pub struct Owners {
    by_file_stem: HashMap<String, usize>,
    /// One for each set.
    roster: Roster,
    class_list: OnceLock<Roster>,
    /// For a student who has no set: the same ids, all skipped.
    pub blank: ProblemSet,
}

impl Owners {
    pub fn new(sets: &[ProblemSet], folder: &Path) -> anyhow::Result<Self> {
        fn ids(set: &ProblemSet) -> impl Iterator<Item = &String> {
            set.questions.iter().map(|question| &question.id)
        }
        let mut by_file_stem = HashMap::new();
        for (at, set) in sets.iter().enumerate() {
            let (folder, first, name) = (folder.display(), &sets[0].name, &set.name);
            if !ids(set).eq(ids(&sets[0])) {
                bail!(
                    "{folder} holds a set for each student, but the sets {first:?} and {name:?} have different ids; give all the same ids in the same order, or name one set's file"
                );
            }
            if by_file_stem.insert(name.clone(), at).is_some() {
                bail!(
                    "{folder} holds two sets for {name:?}; remove the one that was not handed out"
                );
            }
        }
        let why = || Err("no set is named after this student".to_owned());
        let skipped = ids(&sets[0]).map(|id| Question::new(id.clone(), why()));
        Ok(Self {
            by_file_stem,
            roster: Roster::new(
                sets.iter()
                    .map(|set| Identity::named(FileNames::untagged(&set.name))),
            ),
            class_list: OnceLock::new(),
            blank: ProblemSet {
                name: String::new(),
                questions: skipped.collect(),
                left_out: Vec::new(),
            },
        })
    }

    pub fn introduce(&self, class: &[Identity]) {
        self.class_list
            .get_or_init(|| Roster::new(class.iter().cloned()));
    }

    /// The place of a student's set.
    pub fn find(&self, student: &Identity) -> Option<usize> {
        self.named_after(student).or_else(|| {
            let list = self.class_list.get()?;
            match list.find(student) {
                Match::One(at) => self.named_after(&list.people()[at]),
                _ => None,
            }
        })
    }

    fn named_after(&self, student: &Identity) -> Option<usize> {
        // A name that is not safe for a file, or is taken but for its case, was given a tag.
        let (name, mut files) = (&student.name, FileNames::default());
        let stems = [name.clone(), files.stem(name), files.stem(name)];
        let exact = stems.iter().find_map(|stem| self.by_file_stem.get(stem));
        exact.copied().or_else(|| match self.roster.find(student) {
            Match::One(at) => Some(at),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_found_by_its_students_name_or_by_what_the_class_list_knows() {
        let stem = FileNames::default().stem("One, Student Jr.");
        assert!(stem.contains('~'));
        let sets = ["other".to_owned(), stem].map(|name| ProblemSet {
            name,
            questions: Vec::new(),
            left_out: Vec::new(),
        });
        let owners = Owners::new(&sets, Path::new("sets")).unwrap();
        assert_eq!(owners.find(&Identity::named("onestudentjr")), Some(1));
        assert_eq!(owners.find(&Identity::named("s1")), None);
        owners.introduce(&[Identity {
            login: Some("s1".into()),
            ..Identity::named("Student Jr One")
        }]);
        assert_eq!(owners.find(&Identity::named("s1")), Some(1));
    }
}
