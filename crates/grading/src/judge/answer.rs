//! One answer to its judgement.

use super::question::Question;
use super::standard::{CheaperThanLeast, Rules, Standard};
use super::verdict::{Evidence, Judgement, Response, Verdict};
use super::{cause, detail};
use crate::answer::{Answer, Statement};

/// A longer path is judged like any other, but is not kept for the reports.
const MAX_KEPT_MOVES: usize = 5_000;
/// Of a longer text, the end is kept, since the last answer counts.
const MAX_KEPT_BYTES: usize = 4_000;
/// Advice and the instructor need more of a text that waits for review.
const MAX_REVIEWED_BYTES: usize = 32_000;

/// Judges an answer in no declared form, by replaying it.
pub fn judge_answer(
    question: &Question,
    answer: Answer<'_>,
    rules: &Rules,
) -> Result<Judgement, CheaperThanLeast> {
    // Much of a class gives the very line that the solver wrote, which was replayed when it was made.
    if answer.cost.is_empty() && question.right_answer() == Some(answer.text) {
        return Ok(Judgement::new(Verdict::Correct, ""));
    }
    let Some(standard) = Standard::new(question, rules, None) else {
        return Ok(skipped(question));
    };
    if answer.is_blank() {
        return Ok(Judgement::new(Verdict::Missing, Verdict::Missing.meaning()));
    }
    let statement = rules.reader(standard.puzzle).read(answer);
    match (answer.text.trim(), answer.cost.trim()) {
        (text, "") | ("", text) => judge_statement(&standard, statement, text),
        (text, cost) => judge_statement(&standard, statement, &format!("{text}, cost {cost}")),
    }
}

/// Hands a student's text to the instructor. `why` is the same for all that wait for one reason.
pub fn review(question: &Question, text: &str, why: &str) -> Judgement {
    question.skipped().unwrap_or_else(|| {
        let mut judgement = Judgement::new(Verdict::Review, detail::review(text, why));
        let response = judgement.response_mut();
        response.text = kept(text, MAX_REVIEWED_BYTES);
        response.group = why.to_owned().into();
        judgement
    })
}

pub(super) fn skipped(question: &Question) -> Judgement {
    let unsolved = || Judgement::new(Verdict::Skipped, "the entry was not solved");
    question.skipped().unwrap_or_else(unsolved)
}

pub(super) fn judge_statement(
    standard: &Standard<'_>,
    statement: Statement,
    text: &str,
) -> Result<Judgement, CheaperThanLeast> {
    if let Statement::Unclear(why) = statement {
        return Ok(review(standard.question, text, why));
    }
    let verdict = verdict_on(standard, &statement)?;
    if verdict == Verdict::Review {
        let why = "a path is required, and this is a cost or a number that misses the goal";
        return Ok(review(standard.question, text, why));
    }
    let mut response = Response {
        text: kept(text, MAX_KEPT_BYTES),
        ..Response::default()
    };
    let mut evidence = Evidence::None;
    let mut judgement = Judgement::new(verdict, detail::of(standard, &statement, verdict, text));
    if let Some(cause) = cause::likely(standard, &statement, verdict) {
        judgement.remark("likely cause: ");
        judgement.detail.to_mut().push_str(&cause);
        response.cause = cause;
    }
    match statement {
        Statement::Nothing | Statement::Unclear(_) => {}
        Statement::Unsolvable => response.read_as = "\"unsolvable\"".into(),
        Statement::Cost(cost, tiles) => {
            response.read_as = "a cost".into();
            response.cost = cost.units(standard.puzzle.costs());
            if let Some(tiles) = tiles.filter(|_| standard.is_solvable) {
                judgement.remark(&detail::read_as_cost(standard, &tiles, verdict));
            }
        }
        Statement::Path(attempt) => {
            response.read_as = attempt.moves.notation().describe().into();
            if attempt.reaches_goal {
                response.cost = Some(attempt.replay.cost);
                response.length = u32::try_from(attempt.moves.count()).ok();
            }
            if attempt.tiles().len() <= MAX_KEPT_MOVES {
                evidence = Evidence::Path {
                    legal_moves: attempt.replay.legal_moves,
                    tiles: attempt.into_tiles().into(),
                };
            }
        }
    }
    judgement.response = Some(Box::new(response));
    Ok(judgement.with(evidence))
}

fn verdict_on(standard: &Standard<'_>, statement: &Statement) -> Result<Verdict, CheaperThanLeast> {
    Ok(match statement {
        Statement::Nothing => Verdict::Unreadable,
        Statement::Unclear(_) => Verdict::Review,
        Statement::Unsolvable if standard.is_solvable => Verdict::FalseUnsolvable,
        Statement::Unsolvable => Verdict::Correct,
        Statement::Cost(cost, _) => standard.verdict_on_cost(*cost),
        Statement::Path(attempt) => standard.verdict_on_path(attempt)?,
    })
}

/// A judgement that shows the text which it is about.
pub fn showing(text: &str, verdict: Verdict, detail: String) -> Judgement {
    let mut judgement = Judgement::new(verdict, detail);
    judgement.response_mut().text = kept(text.trim_end(), MAX_KEPT_BYTES);
    judgement
}

fn kept(text: &str, most: usize) -> Box<str> {
    match text.len().checked_sub(most) {
        None => text.into(),
        Some(spare) => ["...", &text[text.ceil_char_boundary(spare)..]]
            .concat()
            .into(),
    }
}
