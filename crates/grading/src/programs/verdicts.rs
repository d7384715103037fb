//! Weighs what a program printed against how it ended.

use std::borrow::Cow;

use anyhow::Context;
use sandbox::{Ending, Exceeded, Limits, Ran};

use super::failure;
use super::recipe::Recipe;
use crate::judge::output::{judge_by_reference, judge_output, judge_outputs};
use crate::judge::transcript::Transcript;
use crate::judge::{Judgement, Question, Verdict};
use crate::task::Invocation;

/// A finished run.
pub struct Run {
    pub invocation: Invocation,
    pub limits: Limits,
    pub ran: Ran,
    /// If the answer goes to files: what they hold, or the name of one that was not written.
    pub files: Option<Result<Vec<u8>, String>>,
}

impl Run {
    /// What is judged. `None` if that is a file which was not written.
    pub fn output(&self) -> Option<&[u8]> {
        (self.files.as_ref()).map_or(Some(&self.ran.stdout), |files| files.as_deref().ok())
    }

    pub fn text(&self) -> Option<Cow<'_, str>> {
        self.output().map(String::from_utf8_lossy)
    }
}

/// `expected` is the output of the instructor's own solution, if the task has one.
pub fn judge_text(
    text: &str,
    question: &Question,
    recipe: &Recipe,
    expected: Option<&str>,
    is_whole: bool,
) -> anyhow::Result<Judgement> {
    let form = &recipe.task.output;
    let Some(expected) = expected else {
        return Ok(judge_output(question, text, form, &recipe.rules, is_whole)?);
    };
    let judge = |text| judge_by_reference(question, text, expected, form);
    let mut judgement = judge(text);
    // A function may both print its result and return it, or print traces before it returns.
    if judgement.verdict == Verdict::WrongValue
        && recipe.task.call.is_some()
        && let Some((printed, returned)) = text.trim_end().rsplit_once('\n')
        && [printed, returned]
            .iter()
            .any(|it| judge(it).verdict == Verdict::Correct)
    {
        judgement.verdict = Verdict::Review;
        judgement.detail =
            "the output is right without its last line, or that line alone is".into();
    }
    Ok(judgement)
}

pub fn judge_one(
    run: &Run,
    question: &Question,
    recipe: &Recipe,
    expected: Option<&str>,
) -> anyhow::Result<Judgement> {
    let Some(game) = &recipe.task.game else {
        return judge_solver(run, question, recipe, expected);
    };
    let puzzle = question
        .puzzle
        .as_ref()
        .ok()
        .context("the entry is invalid")?;
    let script = question.script.as_deref().unwrap_or_default();
    Ok(judge_game(
        run,
        &Transcript::of(game, puzzle, script),
        recipe,
    ))
}

fn judge_game(run: &Run, transcript: &Transcript, recipe: &Recipe) -> Judgement {
    let ran = &run.ran;
    let ended_badly = failure::of_ending(ran, run.limits);
    let bad_exit = || failure::of_exit_code(ran, run.limits);
    let Some(output) = run.output() else {
        return ended_badly
            .or_else(bad_exit)
            .unwrap_or_else(|| explained(Judgement::new(Verdict::Missing, ""), run, recipe));
    };
    let correct = Judgement::new(Verdict::Correct, "");
    match transcript.compare(output, recipe.is_strict) {
        None if recipe.is_strict => ended_badly.or_else(bad_exit).unwrap_or(correct),
        // The last `exit` is ours, not the script's, so this entry does not test it.
        None if !transcript.ends_the_game() => correct,
        // What a game prints after `exit` costs no marks, however much it is.
        None if transcript.ends_in_exit() && ran.ending == Ending::Stopped(Exceeded::Output) => {
            correct
        }
        None => ended_badly.unwrap_or(correct),
        Some(mismatch) => {
            // `void main` exits with any code, so a code alone does not make a crash.
            let gave_up = mismatch.is_cut_short && !ran.stderr.is_empty();
            (ended_badly.or_else(|| bad_exit().filter(|_| gave_up))).unwrap_or(mismatch.judgement)
        }
    }
}

fn judge_solver(
    run: &Run,
    question: &Question,
    recipe: &Recipe,
    expected: Option<&str>,
) -> anyhow::Result<Judgement> {
    if let Some(failure) = failure::of_ending(&run.ran, run.limits) {
        let text = run
            .text()
            .filter(|_| recipe.task.output.anytime && failure.verdict == Verdict::Timeout);
        // The last line may have been cut off.
        let whole_lines = text
            .as_deref()
            .and_then(|text| Some(&text[..=text.rfind('\n')?]));
        let answer = whole_lines
            .map(|text| judge_text(text, question, recipe, expected, false))
            .transpose()?;
        return Ok(answer.filter(|it| !has_no_answer(it)).unwrap_or(failure));
    }
    let judgement = match run.text() {
        Some(text) => judge_text(&text, question, recipe, expected, is_whole(run, 1, recipe))?,
        None => Judgement::new(Verdict::Missing, ""),
    };
    let mut judgement = match failure::of_exit_code(&run.ran, run.limits) {
        Some(crash) if recipe.is_strict || looks_cut_off(&judgement, run) => crash,
        _ => explained(judgement, run, recipe),
    };
    if judgement.verdict == Verdict::Crashed && !run.ran.stderr.is_empty() {
        judgement.response_mut().text =
            failure::excerpt_of(run.output().unwrap_or_default()).into();
    }
    Ok(judgement)
}

/// A judgement for each entry of one run, or none at all if the run failed.
pub fn judge_many(
    run: &Run,
    batch: &[&Question],
    recipe: &Recipe,
) -> anyhow::Result<Vec<Judgement>> {
    let (Ending::Exited(code), Some(text)) = (&run.ran.ending, run.text()) else {
        return Ok(Vec::new());
    };
    let is_whole = is_whole(run, batch.len(), recipe);
    if *code != 0 && (recipe.is_strict || !is_whole) {
        return Ok(Vec::new());
    }
    let judgements = judge_outputs(batch, &text, &recipe.task.output, &recipe.rules, is_whole)?;
    if *code != 0
        && judgements
            .iter()
            .any(|judgement| looks_cut_off(judgement, run))
    {
        return Ok(Vec::new());
    }
    Ok(judgements
        .into_iter()
        .map(|judgement| explained(judgement, run, recipe))
        .collect())
}

/// How many entries' answers the output has lines for.
pub fn answers_in(run: &Run, recipe: &Recipe) -> usize {
    (run.text()).map_or(0, |text| recipe.task.output.split(&text).len())
}

/// Whether an empty answer was meant. `void main` exits with any code, so lines that are all there
/// count too, but a silent crash does not.
fn is_whole(run: &Run, entries: usize, recipe: &Recipe) -> bool {
    let output = run.output().unwrap_or_default();
    let line_ends = || output.split(|&byte| byte == b'\n').count() - 1;
    run.ran.ending == Ending::Exited(0)
        || match recipe.task.output.lines {
            Some(lines) => line_ends() >= lines.get().saturating_mul(entries),
            None => line_ends() > 0 && output.trim_ascii().is_empty(),
        }
}

fn has_no_answer(judgement: &Judgement) -> bool {
    matches!(
        judgement.verdict,
        Verdict::Missing | Verdict::Unreadable | Verdict::Review
    )
}

/// Whether a program that exited with an error stopped before it answered.
fn looks_cut_off(judgement: &Judgement, run: &Run) -> bool {
    // Debugging output such as `d = 5` may have been read as an answer, for want of a real one.
    let reaches_goal =
        (judgement.response.as_ref()).is_some_and(|response| response.length.is_some());
    let is_answer = reaches_goal || run.output().is_some_and(|output| output.contains(&b'$'));
    has_no_answer(judgement)
        || (judgement.verdict.is_fault() && !run.ran.stderr.is_empty() && !is_answer)
}

/// Where there is no answer: what there was in its place, and standard error.
fn explained(mut judgement: Judgement, run: &Run, recipe: &Recipe) -> Judgement {
    if judgement.verdict == Verdict::Missing {
        let is_blank = run.output().map(|output| output.trim_ascii().is_empty());
        judgement.detail = match (&run.files, is_blank) {
            (_, Some(false)) => "the output has no answer for this entry".into(),
            (Some(Ok(_)), _) => format!(
                "the program left {} empty",
                recipe.task.output.from.0.join(" and ")
            )
            .into(),
            (Some(Err(name)), _) => format!("the program wrote no {name}").into(),
            (None, _) => judgement.detail,
        };
    }
    if has_no_answer(&judgement) {
        failure::with_message(judgement, &run.ran.stderr)
    } else {
        judgement
    }
}
