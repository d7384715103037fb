//! The entries that a student was asked, in their order.

use formats::sets::Entry;
use tiles::Puzzle;

use crate::answer::{Answer, Line, Statement};
use crate::judge::{AnswerForm, ProblemSet, Question, Rules};

/// The entries that `--only` left out, each with its place among all.
pub type LeftOut = [(usize, Entry)];

pub struct Asked<'a> {
    pub id: &'a str,
    pub puzzle: Option<&'a Puzzle>,
    /// `None` if the entry is not marked. Its answer still has a place in a file.
    pub question: Option<&'a Question>,
}

pub struct Entries<'a> {
    pub(super) all: Vec<Asked<'a>>,
    pub(super) problem_set: &'a ProblemSet,
    pub(super) rules: &'a Rules,
    pub(super) form: Option<&'a AnswerForm>,
}

impl<'a> Entries<'a> {
    pub fn new(
        problem_set: &'a ProblemSet,
        left_out: &'a LeftOut,
        rules: &'a Rules,
        form: Option<&'a AnswerForm>,
    ) -> Self {
        let mut questions = problem_set.questions.iter().map(|question| Asked {
            id: &question.id,
            puzzle: question.puzzle.as_ref().ok(),
            question: Some(question),
        });
        let mut all = Vec::with_capacity(questions.len() + left_out.len());
        for (place, entry) in left_out {
            all.extend(questions.by_ref().take(place.saturating_sub(all.len())));
            all.push(Asked {
                id: &entry.id,
                puzzle: entry.puzzle.as_ref().ok(),
                question: None,
            });
        }
        all.extend(questions);
        Self {
            all,
            problem_set,
            rules,
            form,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    /// What a line would be as an answer to this entry, or to the nearest valid one.
    pub(super) fn line(&self, text: &str, entry: usize) -> Line {
        let (before, after) = self.all.split_at(entry.min(self.all.len()));
        let puzzle = (after.iter().chain(before.iter().rev())).find_map(|asked| asked.puzzle);
        puzzle.map_or(Line::Prose, |puzzle| self.rules.reader(puzzle).line(text))
    }

    pub(super) fn read(&self, answer: Answer<'_>, entry: usize) -> Statement {
        match (self.all[entry].puzzle, self.form) {
            (Some(puzzle), Some(form)) if answer.cost.is_empty() && !answer.is_blank() => {
                self.rules.reader(puzzle).read_in(answer.text, form, true)
            }
            (Some(puzzle), _) => self.rules.reader(puzzle).read(answer),
            (None, _) => Statement::Nothing,
        }
    }

    /// Whether an answer is a path of one move or more from this entry's start to its goal.
    pub(super) fn is_solved_by(&self, answer: Answer<'_>, entry: usize) -> bool {
        // The solver's own line was replayed when it was made.
        let known = self.all[entry].question.and_then(Question::right_answer);
        if self.form.is_none() && known == Some(answer.text) {
            return answer.text.contains('$') && !answer.text.starts_with(' ');
        }
        matches!(self.read(answer, entry), Statement::Path(path) if path.reaches_goal && path.moves.count() > 0)
    }
}
