//! Weighs what a program printed against how it ended.

use super::{Recipe, failure};
use crate::files::without_terminal_codes;
use crate::judge::transcript::Transcript;
use crate::judge::{Judgement, Question, Verdict, judge_output};
use crate::sandbox::{Ending, Exceeded, Ran};

pub fn judge_game(ran: &Ran, transcript: &Transcript, recipe: &Recipe) -> Judgement {
    let ended_badly = failure::of_ending(ran, recipe.limits);
    let bad_exit = || failure::of_exit_code(ran, recipe.limits);
    let correct = Judgement::new(Verdict::Correct, "");
    match transcript.compare(&ran.stdout, recipe.is_strict) {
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

pub fn judge_solver(ran: &Ran, question: &Question, recipe: &Recipe) -> anyhow::Result<Judgement> {
    if let Some(failure) = failure::of_ending(ran, recipe.limits) {
        return Ok(failure);
    }
    let output = without_terminal_codes(&String::from_utf8_lossy(&ran.stdout));
    let judgement = judge_output(question, &output)?;
    // Debugging output such as `d = 5` may have been read as an answer, for want of a real one.
    let died_early =
        judgement.verdict.is_fault() && !ran.stderr.is_empty() && !output.contains('$');
    let has_no_answer =
        died_early || matches!(judgement.verdict, Verdict::Missing | Verdict::Unreadable);
    let bad_exit = failure::of_exit_code(ran, recipe.limits);
    Ok((bad_exit.filter(|_| has_no_answer || recipe.is_strict)).unwrap_or(judgement))
}
