//! Judges a program's output, or a file of answers, by the form that a task declares.

use super::answer::{judge_statement, review, skipped};
use super::question::Question;
use super::standard::{CheaperThanLeast, Rules, Standard};
use super::verdict::{Judgement, Verdict};
use super::{all_shortest, expansions, quote, value};
use crate::answer::{Accept, AnswerForm, Attempt, Reader, Statement, tidy};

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
    let judgement = match form.equals {
        Some(quantity) => value::equals(standard.puzzle, &text, quantity),
        None if form.accept == Accept::AllShortest => all_shortest::judge(&standard, form, &text)?,
        None if form.anytime => last_whole_answer(&standard, form, &text, exited_cleanly)?,
        None => one_answer(&standard, form, &text, exited_cleanly)?,
    };
    Ok(with_count_and_format(judgement, question, form, &text))
}

/// Judges a text by that of the instructor's own solution.
pub fn judge_by_reference(
    question: &Question,
    text: &str,
    expected: &str,
    form: &AnswerForm,
) -> Judgement {
    let text = tidy(text);
    with_count_and_format(
        value::same_as(&text, &tidy(expected)),
        question,
        form,
        &text,
    )
}

/// What a task asks of an answer that is right.
fn with_count_and_format(
    mut judgement: Judgement,
    question: &Question,
    form: &AnswerForm,
    text: &str,
) -> Judgement {
    if judgement.verdict != Verdict::Correct {
        return judgement;
    }
    let count =
        |search| expansions::fault(question, search, form.counts(text).get("expanded").copied());
    let format = form
        .format
        .as_ref()
        .filter(|format| !format.matches_whole(text))
        .map(|format| {
            let detail = format!(
                "the answer is right, but the output must match the pattern {}",
                quote(format.regex().as_str())
            );
            (Verdict::WrongFormat, detail)
        });
    match form.search.and_then(count).or(format) {
        Some((Verdict::Review, why)) => return review(question, text, &why),
        Some((verdict, detail)) => (judgement.verdict, judgement.detail) = (verdict, detail.into()),
        None => {}
    }
    judgement
}

pub(super) fn one_answer(
    standard: &Standard<'_>,
    form: &AnswerForm,
    text: &str,
    exited_cleanly: bool,
) -> Result<Judgement, CheaperThanLeast> {
    let is_claim = (form.unsolvable_pattern.as_ref()).is_some_and(|it| it.regex().is_match(""));
    let statement = if !text.trim().is_empty() || is_claim && exited_cleanly {
        let reader = Reader {
            needs_path: standard.needs_path(),
            ..standard.rules.reader(standard.puzzle)
        };
        reader.read_in(text, form)
    } else if exited_cleanly && !form.asks_for_figures() {
        Statement::Path(Attempt::no_moves(standard.puzzle))
    } else {
        return Ok(Judgement::new(
            Verdict::Missing,
            "the program printed nothing",
        ));
    };
    judge_statement(standard, statement, text.trim_end())
}

/// Of ever better answers, each on a line or in the form's `lines`, the last counts.
fn last_whole_answer(
    standard: &Standard<'_>,
    form: &AnswerForm,
    text: &str,
    exited_cleanly: bool,
) -> Result<Judgement, CheaperThanLeast> {
    let (lines, each): (Vec<&str>, _) = (
        text.split_inclusive('\n').collect(),
        form.lines.map_or(1, usize::from),
    );
    let mut last = None;
    for piece in lines.chunks_exact(each).rev() {
        let judgement = one_answer(standard, form, &piece.concat(), false)?;
        if !matches!(
            judgement.verdict,
            Verdict::Review | Verdict::Unreadable | Verdict::Missing
        ) {
            let is_one_step =
                matches!(judgement.verdict, Verdict::IllegalMove | Verdict::NotAtGoal);
            let last = last.get_or_insert(judgement);
            if !is_one_step {
                return Ok(last.clone());
            }
        }
    }
    one_answer(standard, form, text, exited_cleanly)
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
        last.is_some_and(|puzzle| rules.reader(puzzle).fits(line))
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
    let doubt = "the text has not as many lines as the task asks for, so this may be another entry's answer";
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
            review(question, piece.trim_end(), doubt)
        } else {
            judgement
        })
    };
    questions.iter().enumerate().map(judge).collect()
}
