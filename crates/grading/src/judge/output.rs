//! Judges a program's output, or a file of answers, by the form that a task declares.

use super::answer::{judge_statement, review, skipped};
use super::question::Question;
use super::standard::{CheaperThanLeast, Rules, Standard};
use super::verdict::{Judgement, Verdict};
use crate::answer::{AnswerForm, Attempt, Reader, Statement, tidy};

/// Judges the text for one entry. Where the task asks for no figures, the empty output of a program
/// that `exited_cleanly` is the path of no moves.
pub fn judge_output(
    question: &Question,
    text: &str,
    form: &AnswerForm,
    rules: &Rules,
    exited_cleanly: bool,
) -> Result<Judgement, CheaperThanLeast> {
    let Some(standard) = Standard::new(question, rules, Some(form)) else {
        return Ok(skipped(question));
    };
    let text = tidy(text);
    let statement = if !text.trim().is_empty() {
        let needs_path = standard.needs_path();
        Reader {
            needs_path,
            ..rules.reader(standard.puzzle)
        }
        .read_in(&text, form, exited_cleanly)
    } else if exited_cleanly && !form.asks_for_figures() {
        Statement::Path(Attempt::no_moves(standard.puzzle))
    } else {
        return Ok(Judgement::new(
            Verdict::Missing,
            "the program printed nothing",
        ));
    };
    judge_statement(&standard, statement, text.trim_end())
}

/// Judges a text that answers several entries in turn, each in the form's `lines`. If it has too many
/// lines, all is for review. If it has too few, so is what follows the first answer that is not correct,
/// but for the paths that solve their boards.
pub fn judge_outputs(
    questions: &[&Question],
    text: &str,
    form: &AnswerForm,
    rules: &Rules,
    exited_cleanly: bool,
) -> Result<Vec<Judgement>, CheaperThanLeast> {
    let text = tidy(text);
    let pieces = form.split(&text);
    let is_solved = |question: &Question| {
        (question.puzzle.as_ref()).is_ok_and(|puzzle| puzzle.start() == puzzle.goal())
    };
    let is_answer = |line: &str| {
        let last = questions
            .iter()
            .rev()
            .find_map(|question| question.puzzle.as_ref().ok());
        last.is_some_and(|puzzle| rules.reader(puzzle).line(line).is_like_an_answer())
    };
    let mut spare = pieces
        .iter()
        .skip(questions.len())
        .flat_map(|piece| piece.lines());
    // After a banner, the line that is pushed out may be a solved board's empty one.
    let has_banner = || {
        pieces.len() > questions.len()
            && !pieces[0].trim().is_empty()
            && !pieces[0].lines().take(1).any(is_answer)
    };
    let is_long = spare.any(is_answer) || has_banner();
    // The empty line of a solved board is easily lost at the end of a file.
    let lacking = questions.iter().skip(pieces.len());
    let is_short = !pieces.is_empty() && !lacking.clone().all(|question| is_solved(question));
    let doubt = format!(
        "the text has {} lines, but the task asks for {} for each of {} entries, so this may be another entry's answer",
        text.lines().count(),
        form.lines.map_or(1, usize::from),
        questions.len()
    );
    let mut may_have_shifted = false;
    let judge = |(at, question): (usize, &&Question)| {
        let Some(piece) = pieces.get(at) else {
            let is_empty_path = exited_cleanly && !is_short && is_solved(question);
            return judge_output(question, "", form, rules, is_empty_path);
        };
        let judgement = judge_output(question, piece, form, rules, exited_cleanly)?;
        let length = (judgement.response.as_ref()).and_then(|response| response.length);
        let is_confirmed = length.is_some_and(|moves| moves > 0);
        may_have_shifted |= is_short && judgement.verdict != Verdict::Correct;
        Ok(if is_long || may_have_shifted && !is_confirmed {
            review(question, piece.trim_end(), &doubt)
        } else {
            judgement
        })
    };
    questions.iter().enumerate().map(judge).collect()
}
