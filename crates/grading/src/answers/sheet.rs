//! One student's answers in one file, and their verdicts.

use std::borrow::Cow;

use super::entries::Entries;
use crate::answer::{Answer, NOT_ALONE, Statement};
use crate::judge::output::judge_output;
use crate::judge::{CheaperThanLeast, Judgement, Question, Verdict, judge_answer, quote, review};

/// No student reads more, and a garbled file could make millions.
const MAX_NOTES: usize = 20;
/// How far from its own entry a path is tried on other boards.
const NEIGHBOURS: usize = 20;

/// When a row was written. A date such as 2/3 may have the month or the day first, so there are two.
pub type Time = [i64; 2];
/// A row that cannot be dated may be the newest, or the oldest.
pub const UNDATED: Time = [i64::MAX, i64::MIN];

/// What a student gave for an entry, once.
#[derive(Clone, Default)]
pub struct Given<'a> {
    pub entry: usize,
    pub text: Cow<'a, str>,
    /// The cells of a table's columns for the cost and the path.
    pub cost: &'a str,
    pub path: Cow<'a, str>,
    pub line: usize,
    pub time: Option<Time>,
    /// Why it is for the instructor, whatever it says.
    pub doubt: Option<Cow<'static, str>>,
}

#[derive(Default)]
pub struct Sheet<'a> {
    pub answers: Vec<Given<'a>>,
    /// Answers that belong to no entry, and so may be meant for any that has none.
    pub unplaced: Vec<String>,
    /// What is odd about the file. Students read it, so it never tells anything of a hidden entry.
    pub notes: Vec<String>,
    /// Whether nothing but their order gives the answers to entries.
    pub is_by_order: bool,
}

impl<'a> Given<'a> {
    pub fn new(entry: usize, text: impl Into<Cow<'a, str>>, line: usize) -> Self {
        Self {
            entry,
            text: text.into(),
            line,
            ..Self::default()
        }
    }

    pub fn answer(&self) -> Answer<'_> {
        let is_path = self.text.is_empty() && !self.path.is_empty();
        let text = if is_path { &self.path } else { &self.text };
        Answer {
            text,
            cost: self.cost,
            is_path,
        }
    }

    pub fn written(&self) -> String {
        [self.answer().text, self.cost].join(" ").trim().to_owned()
    }
}

impl Sheet<'_> {
    /// Keeps an answer under an `id` that no entry has.
    pub fn add_unplaced(&mut self, file: &str, line: usize, id: &str, text: String) {
        // With its cells out of place, a row has an answer or a board where its id should be.
        let is_safe = id.len() < 20
            && !id.contains([' ', '$', '='])
            && id.matches(char::is_numeric).count() < 4;
        if self.notes.len() < MAX_NOTES {
            self.unplaced.push(text);
            self.notes.push(match id {
                "" => format!("{file}:{line}: this answer has no id"),
                _ if is_safe => format!("{file}:{line}: the set has no entry {}", quote(id)),
                _ => format!("{file}:{line}: the set has no entry with this id"),
            });
        }
    }

    /// A judgement for each entry that the file answers.
    pub fn judge(
        &mut self,
        file: &str,
        entries: &Entries<'_>,
    ) -> Result<Vec<Option<Judgement>>, CheaperThanLeast> {
        let mut judged = vec![None; entries.count()];
        self.answers.retain(|given| !given.answer().is_blank());
        self.answers.sort_by_key(|given| given.entry);
        for tries in self.answers.chunk_by(|a, b| a.entry == b.entry) {
            if let (question, true) = entries.all[tries[0].entry] {
                judged[tries[0].entry] = Some(judge_tries(file, question, tries, entries)?);
            }
        }
        let is_fault = |judgement: &Option<Judgement>| {
            judgement.as_ref().is_some_and(|it| it.verdict.is_fault())
        };
        let is_out_of_place = |given: &Given<'_>| {
            let missed = judged[given.entry]
                .as_ref()
                .and_then(|it| it.response.as_ref());
            let near = given.entry.saturating_sub(NEIGHBOURS)
                ..entries.count().min(given.entry + NEIGHBOURS);
            is_fault(&judged[given.entry])
                && missed.is_some_and(|response| response.length.is_none())
                && given.answer().text.len() > 1
                && near
                    .into_iter()
                    .any(|entry| entries.is_solved_by(given.answer(), entry))
        };
        if self.is_by_order && self.answers.iter().any(is_out_of_place) {
            let why = "a path solves another entry's board, so the lines may be out of order";
            for given in &self.answers {
                // Only the board can confirm that an answer is in its place, and never the key.
                let (question, is_marked) = entries.all[given.entry];
                let is_confirmed = match entries.read(given.answer(), given.entry) {
                    Statement::Path(path) => path.reaches_goal,
                    Statement::Unsolvable => question.puzzle.iter().all(|it| !it.is_solvable()),
                    _ => false,
                };
                if is_marked && !is_confirmed {
                    judged[given.entry] = Some(review(question, &given.written(), why));
                }
            }
        }
        Ok(judged)
    }
}

/// Of several answers the newest counts, or else the last. Taking the best would reward guessing.
fn judge_tries(
    file: &str,
    question: &Question,
    tries: &[Given<'_>],
    entries: &Entries<'_>,
) -> Result<Judgement, CheaperThanLeast> {
    let newest = |way: usize| {
        (tries.iter().max_by_key(|it| it.time.map(|time| time[way]))).unwrap_or(&tries[0])
    };
    let given = newest(0);
    let otherwise = match given.time {
        Some(UNDATED) => tries.iter().find(|it| it.answer() != given.answer()),
        _ => Some(newest(1)).filter(|it| tries.len() > 1 && it.answer() != given.answer()),
    };
    let in_doubt = |other: &Given<'_>, why| {
        Ok(review(
            question,
            &format!("{}\n{}", other.written(), given.written()),
            why,
        ))
    };
    if let Some(why) = &given.doubt {
        return Ok(review(question, &given.written(), why));
    } else if let Some(other) = otherwise {
        return in_doubt(other, "these rows do not show which of them is the newest");
    }
    let mut judgement = judge_once(question, given, entries)?;
    if tries.len() > 1 {
        let is_cost =
            |it: &Given<'_>| matches!(entries.read(it.answer(), it.entry), Statement::Cost(..));
        let is_more = |it: &&Given<'_>| {
            matches!(
                entries.read(it.answer(), it.entry),
                Statement::Path(_) | Statement::Unclear(_)
            )
        };
        if let Some(path) = tries.iter().rfind(is_more).filter(|_| is_cost(given)) {
            return in_doubt(path, NOT_ALONE);
        }
        let which = if given.time.is_some() {
            "newest"
        } else {
            "last"
        };
        judgement.remark(&format!(
            "there are {} answers, and the {which} one counts ({file}:{})",
            tries.len(),
            given.line
        ));
    }
    Ok(judgement)
}

/// A row of a run's results gives its answer twice, and both must hold.
fn judge_once(
    question: &Question,
    given: &Given<'_>,
    entries: &Entries<'_>,
) -> Result<Judgement, CheaperThanLeast> {
    let judge = |answer: Answer<'_>| match entries.form {
        Some(form) if answer.cost.is_empty() => {
            judge_output(question, answer.text, form, entries.rules, true)
        }
        _ => judge_answer(question, answer, entries.rules),
    };
    let judgement = judge(given.answer())?;
    if !judgement.verdict.is_fault() && !given.text.is_empty() && !given.path.is_empty() {
        let mut other = judge(Answer {
            text: &given.path,
            cost: given.cost,
            is_path: true,
        })?;
        if other.verdict != Verdict::Correct && other.verdict != judgement.verdict {
            other.remark("read from the path and cost columns");
            return Ok(other);
        }
    }
    Ok(judgement)
}
