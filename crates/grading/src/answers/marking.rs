//! Judges all that one student handed in.

use super::agreement::of_all_files;
use super::class::{Class, Work};
use super::entries::Entries;
use super::ids::Ids;
use super::submission::{Placed, Placement, Submission};
use super::text;
use crate::answer::{Answer, Statement};
use crate::judge::output::{judge_output, judge_outputs};
use crate::judge::{CheaperThanLeast, Judgement, Question, Verdict, judge_answer, review};
use crate::marks::Student;

type Judged<T> = Result<T, CheaperThanLeast>;

impl Class {
    pub fn mark<'a>(&self, work: &Work, entries: &Entries<'a>) -> Judged<Student<'a>> {
        let problem_set = entries.problem_set;
        let mut student = Student::new(work.identity.clone(), problem_set, Vec::new());
        (student.is_late, student.is_absent) = (work.is_late, work.is_absent);
        let (mut files, mut strays) = (Vec::new(), Vec::new());
        for submission in &work.submissions {
            let mut placement = place(
                submission,
                &Ids {
                    entries,
                    index: &self.index,
                },
            );
            files.push((
                submission.file.as_str(),
                judge_file(submission, &mut placement, entries)?,
            ));
            strays.extend(
                placement
                    .strays
                    .into_iter()
                    .chain(submission.strays.iter().cloned())
                    .map(|stray| (submission, stray)),
            );
            student.notes.extend(submission.unreadable.clone());
            student.alerts.extend(submission.unreadable.clone());
            student.notes.extend(
                submission
                    .notes
                    .clone()
                    .finish()
                    .into_iter()
                    .chain(placement.notes.finish()),
            );
        }
        let unreadable = work
            .submissions
            .iter()
            .find_map(|own| own.unreadable.as_ref());
        let unanswered = |question: &Question| {
            if let Some((submission, _)) = strays.first() {
                let texts: Vec<&str> = strays
                    .iter()
                    .take(20)
                    .map(|(_, text)| text.as_str())
                    .collect();
                let unplaced = "the entry has no answer, and this belongs to no entry";
                return review(
                    question,
                    &texts.join("\n"),
                    submission.doubt.as_deref().unwrap_or(unplaced),
                );
            }
            question.skipped().unwrap_or_else(|| match unreadable {
                Some(why) => Judgement::new(Verdict::Unreadable, why.clone()),
                None => Judgement::new(Verdict::Missing, Verdict::Missing.meaning()),
            })
        };
        let mut judged = of_all_files(files).into_iter();
        student
            .judgements
            .reserve_exact(problem_set.questions.len());
        for asked in &entries.all {
            let judgement = judged.next().flatten();
            student.judgements.extend(
                asked
                    .question
                    .map(|question| judgement.unwrap_or_else(|| unanswered(question))),
            );
        }
        Ok(student)
    }
}

fn place<'a>(submission: &'a Submission, ids: &Ids<'_>) -> Placement<'a> {
    let entries = ids.entries;
    if submission.is_plain_text {
        if entries.form.is_some_and(|form| form.lines.is_some()) {
            return Placement::default();
        }
        return text::place(submission, ids);
    }
    let named = submission.answers().filter_map(|(entry, answer, line)| {
        Some(Placed {
            entry: entry?,
            answer,
            line,
        })
    });
    let placed: Vec<Placed<'_>> = named.collect();
    if placed.is_empty() {
        let rows = submission.answers().map(|(_, answer, line)| (answer, line));
        return text::in_order(&submission.file, rows.collect(), entries);
    }
    Placement {
        placed,
        ..Placement::default()
    }
}

/// A judgement for each entry that the file answers.
fn judge_file(
    submission: &Submission,
    placement: &mut Placement<'_>,
    entries: &Entries<'_>,
) -> Judged<Vec<Option<Judgement>>> {
    let mut judged = vec![None; entries.count()];
    if let Some(form) = entries
        .form
        .filter(|form| form.lines.is_some() && submission.is_plain_text)
    {
        // An entry that is not marked still has its lines.
        let stand_in = |puzzle: &tiles::Puzzle| Question::new(String::new(), Ok(puzzle.clone()));
        let valid = || {
            (entries.all.iter().enumerate())
                .filter_map(|(at, asked)| Some((at, asked.question, asked.puzzle?)))
        };
        let unmarked: Vec<Option<Question>> = valid()
            .map(|(_, question, puzzle)| question.is_none().then(|| stand_in(puzzle)))
            .collect();
        let questions: Vec<&Question> = valid()
            .zip(&unmarked)
            .filter_map(|((_, question, _), other)| question.or(other.as_ref()))
            .collect();
        let judgements = judge_outputs(&questions, &submission.text, form, entries.rules, true)?;
        for ((at, ..), judgement) in valid().zip(judgements) {
            judged[at] = Some(judgement).filter(|judgement| judgement.verdict != Verdict::Missing);
        }
        return Ok(judged);
    }
    let is_output = entries.form.is_some() && submission.is_plain_text;
    placement
        .placed
        .retain(|placed| is_output || !placed.answer.is_blank());
    placement.placed.sort_by_key(|placed| placed.entry);
    for answers in placement.placed.chunk_by(|a, b| a.entry == b.entry) {
        let entry = answers[0].entry;
        let Some(question) = entries.all[entry].question else {
            continue;
        };
        let last = answers[answers.len() - 1];
        judged[entry] = Some(match (&submission.doubt, answers) {
            (Some(why), _) => review(question, &written(last.answer), why),
            (None, [only]) => judge_row(submission, question, &[*only], entries)?,
            (None, _) => judge_newest(submission, question, answers, entries)?,
        });
    }
    for (entry, text, why) in &placement.doubts {
        judged[*entry] = entries.all[*entry]
            .question
            .map(|question| review(question, text, why));
    }
    Ok(judged)
}

/// A row of a run's results gives its answer twice, and both must hold.
fn judge_row(
    submission: &Submission,
    question: &Question,
    forms: &[Placed<'_>],
    entries: &Entries<'_>,
) -> Judged<Judgement> {
    let judge = |answer: Answer<'_>| match entries.form {
        Some(form) if answer.cost.is_empty() => {
            judge_output(question, answer.text, form, entries.rules, true)
        }
        _ => judge_answer(question, answer, entries.rules),
    };
    if submission.overfull_rows.contains(&forms[0].line) {
        let why = "its row has more cells than the header, so they may be in the wrong columns";
        return Ok(review(question, &written(forms[0].answer), why));
    }
    let judgement = judge(forms[0].answer)?;
    if let Some(path) = forms.get(1).filter(|_| !judgement.verdict.is_fault()) {
        let mut other = judge(path.answer)?;
        if other.verdict.is_fault() {
            other.remark("read from the path and cost columns");
            return Ok(other);
        }
    }
    Ok(judgement)
}

/// Of several answers the newest counts, or else the last. Taking the best would reward guessing.
fn judge_newest(
    submission: &Submission,
    question: &Question,
    answers: &[Placed<'_>],
    entries: &Entries<'_>,
) -> Judged<Judgement> {
    let rows: Vec<&[Placed<'_>]> = answers.chunk_by(|a, b| a.line == b.line).collect();
    let times: Option<Vec<_>> = rows
        .iter()
        .map(|row| submission.time_of(row[0].line))
        .collect();
    let newest = |way: usize| {
        (0..rows.len())
            .max_by_key(|&at| times.as_ref().map(|times| times[at][way]))
            .map_or(answers, |at| rows[at])
    };
    let (row, otherwise) = (newest(0), newest(1));
    if row[0].answer != otherwise[0].answer {
        let text = format!(
            "{}\n{}",
            written(row[0].answer),
            written(otherwise[0].answer)
        );
        return Ok(review(
            question,
            &text,
            "the dates of these rows do not show which is the newest",
        ));
    }
    let mut judgement = judge_row(submission, question, row, entries)?;
    if rows.len() == 1 {
        return Ok(judgement);
    }
    let read = |placed: &Placed<'_>| entries.read(placed.answer, placed.entry);
    let may_be_path = |placed: &&Placed<'_>| match read(placed) {
        Statement::Path(_) | Statement::Unclear(_) => true,
        Statement::Cost(_, as_path) => as_path.is_some_and(|path| path.moves.count() > 5),
        Statement::Nothing | Statement::Unsolvable => false,
    };
    if !judgement.verdict.is_fault()
        && matches!(read(&row[0]), Statement::Cost(..))
        && let Some(path) = answers
            .iter()
            .filter(|other| other.answer != row[0].answer)
            .rfind(may_be_path)
    {
        let text = format!("{}\n{}", written(path.answer), written(row[0].answer));
        return Ok(review(
            question,
            &text,
            "a cost counts without a path only if it is all that is given",
        ));
    }
    let which = if times.is_some() { "newest" } else { "last" };
    judgement.remark(&format!(
        "there are {} answers, and the {which} one counts ({}:{})",
        rows.len(),
        submission.file,
        row[0].line
    ));
    Ok(judgement)
}

fn written(answer: Answer<'_>) -> String {
    [answer.text, answer.cost].join(" ").trim().to_owned()
}
