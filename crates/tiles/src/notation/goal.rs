//! Goals, by name or as a board.

use super::board::{Width, read_board};
use crate::characters::header_name;
use crate::diagnostic::{did_you_mean, quoted};
use crate::{Board, Diagnostic, NamedGoal, Shape};

/// Reads a goal's name, in any case, or a board of the given shape.
pub fn parse_goal(text: &str, shape: Shape) -> Result<Board, Diagnostic> {
    match named_goal(text)? {
        Some(goal) => Ok(goal.board(shape)),
        None => goal_board(text, shape),
    }
}

/// Finds what is wrong with a goal whatever the start board is.
pub fn check_goal(text: &str) -> Result<(), Diagnostic> {
    named_goal(text).map(drop)
}

/// The goal that the text names, or `None` if it is written as a board.
fn named_goal(text: &str) -> Result<Option<NamedGoal>, Diagnostic> {
    if text.contains(char::is_numeric) {
        return Ok(None);
    }
    let name = header_name(text);
    let is_named = |goal: &NamedGoal| header_name(goal.name()) == name;
    match NamedGoal::ALL.into_iter().find(is_named) {
        Some(goal) => Ok(Some(goal)),
        None if name == "spiral" => Ok(Some(NamedGoal::Snail)),
        None => {
            let fix = did_you_mean(text, NamedGoal::ALL.map(NamedGoal::name));
            let choices = "write blank-last, blank-first, snail or a board";
            Err(Diagnostic::error(format!("{} is not a goal", quoted(text)))
                .with_fix(fix.as_deref().unwrap_or(choices)))
        }
    }
}

fn goal_board(text: &str, shape: Shape) -> Result<Board, Diagnostic> {
    let goal = read_board(text, Width::Usual(shape.width()))
        .or_else(|error| read_board(text, Width::Unknown).map_err(|_| error))
        .map_err(|error| error.within("the goal"))?;
    if goal.shape() != shape {
        let cause = format!("the goal is {}, but the start is {shape}", goal.shape());
        return Err(Diagnostic::error(cause));
    }
    Ok(goal)
}
