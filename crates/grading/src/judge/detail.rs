//! Puts a verdict into words for the student.

use std::borrow::Cow;

use tiles::characters::printable;

use super::standard::Standard;
use super::verdict::Verdict;
use crate::answer::{Accept, Attempt, Mover, Moves, Statement};

pub fn of(
    standard: &Standard<'_>,
    statement: &Statement,
    verdict: Verdict,
    text: &str,
) -> Cow<'static, str> {
    match (statement, verdict) {
        (Statement::Nothing, _) => format!("{} has no letter or digit", quote(text)).into(),
        (Statement::Unclear(why), _) => review(text, why).into(),
        (_, Verdict::MissedUnsolvable) => {
            "the board is unsolvable: its parity is not the goal's, and no move changes that".into()
        }
        (Statement::Cost(..), Verdict::Correct) => "the cost is right; no path was given".into(),
        (_, Verdict::Correct) => "".into(),
        (Statement::Unsolvable, _) if standard.least.is_none() => "the board can be solved".into(),
        (Statement::Unsolvable, _) => {
            format!("the board can be solved, and {}", least(standard)).into()
        }
        (Statement::Cost(cost, _), _) => format!(
            "the stated cost is {cost}, but {}; no path was given",
            least(standard)
        )
        .into(),
        (Statement::Path(attempt), _) if attempt.reaches_goal => {
            of_solution(standard, attempt, verdict).into()
        }
        (Statement::Path(attempt), _) => of_failure(standard, attempt).into(),
    }
}

pub fn review(text: &str, why: &str) -> String {
    // The last answer counts, so the end of a long text says most.
    let lines: Vec<&str> = text
        .lines()
        .rev()
        .filter(|line| !line.trim().is_empty())
        .take(3)
        .collect();
    let end: Vec<&str> = lines.into_iter().rev().map(str::trim).collect();
    format!("{}: {}", quote(&end.join("\n")), printable(why))
}

/// Of a bare number that is no path to the goal.
pub fn read_as_cost(
    standard: &Standard<'_>,
    tiles: &Attempt,
    verdict: Verdict,
) -> Cow<'static, str> {
    if verdict.is_fault() && (tiles.is_legal || tiles.moves.count() > 5) {
        format!(
            "read as a cost, since as tiles {}",
            of_failure(standard, tiles)
        )
        .into()
    } else {
        "read as a cost".into()
    }
}

/// Of a path to the goal that is not correct.
fn of_solution(standard: &Standard<'_>, attempt: &Attempt, verdict: Verdict) -> String {
    let (units, moves) = (attempt.replay.cost, attempt.moves.count());
    let cost = standard.puzzle.costs().amount(units);
    let is_dear = (standard.least).is_some_and(|least| units > least.best_known);
    let is_least = (standard.least).is_some_and(|least| units <= least.lower_bound);
    if let Some(stated) = standard.false_cost(attempt) {
        let besides = if is_dear {
            format!(", and {}", least(standard))
        } else {
            String::new()
        };
        format!("the stated cost is {stated}, but the path costs {cost}{besides}")
    } else if let Some(stated) = standard.false_length(attempt) {
        format!("the stated number of moves is {stated}, but the path has {moves}")
    } else if let Some(most) = standard.broken_move_limit(attempt) {
        format!("the path has {moves} moves, but the task allows {most}")
    } else if let Some(fewest) = standard
        .fewest_moves()
        .filter(|_| standard.accept() == Accept::Shortest)
    {
        format!(
            "the path has {moves} moves, but {} are enough",
            fewest.best_known
        )
    } else if let Some(best) = standard
        .best_path()
        .filter(|_| is_least && verdict == Verdict::Suboptimal)
    {
        let fewest = best.tiles().len();
        format!("the path has the least cost and {moves} moves, but {fewest} moves cost the same")
    } else if is_least {
        format!(
            "the path has the least cost, but {moves} is not proved to be the fewest moves at that cost"
        )
    } else if let Some(factor) = standard.rules.within {
        format!(
            "the path costs {cost}, but {}, and at most {factor} times that is accepted",
            least(standard)
        )
    } else {
        format!("the path costs {cost}, but {}", least(standard))
    }
}

fn least(standard: &Standard<'_>) -> String {
    let amount = |units| standard.puzzle.costs().amount(units);
    match standard.least {
        Some(least) if least.is_proved() => {
            format!("the least cost is {}", amount(least.best_known))
        }
        Some(least) => format!(
            "the least cost is only known to be from {} to {}",
            amount(least.lower_bound),
            amount(least.best_known)
        ),
        None => "the least cost is not known".to_owned(),
    }
}

/// Of a path that breaks a rule or ends in the wrong place.
fn of_failure(standard: &Standard<'_>, attempt: &Attempt) -> String {
    let (board, goal) = (&attempt.replay.board, standard.puzzle.goal());
    let (made, step) = (attempt.replay.legal_moves, attempt.replay.legal_moves + 1);
    if attempt.is_legal {
        return match made {
            0 => format!("no move is made, and {board} is not the goal {goal}"),
            1 => format!("after 1 move the board is {board}, not the goal {goal}"),
            _ => format!("after {made} moves the board is {board}, not the goal {goal}"),
        };
    }
    match &attempt.moves {
        Moves::Tiles(tiles) => match tiles[made] {
            tile if tile == 0 || usize::from(tile) > board.shape().tiles() => {
                format!("step {step} moves tile {tile}, but there is no such tile in {board}")
            }
            tile => {
                format!("step {step} moves tile {tile}, which is not beside the blank in {board}")
            }
        },
        Moves::Directions(ways, Mover::Tile) => format!(
            "step {step} slides a tile {}, but no tile can go that way in {board}",
            ways[made].word()
        ),
        Moves::Directions(ways, Mover::Blank) => format!(
            "step {step} moves the blank {}, but there is no tile on that side of it in {board}",
            ways[made].word()
        ),
        Moves::Slides(slides) => format!(
            "step {step} slides tile {} {}, but it cannot go that way in {board}",
            slides[made].0,
            slides[made].1.word()
        ),
        Moves::BlankCells(cells) => format!(
            "step {step} moves the blank to cell {}, which is not beside it in {board}",
            cells[made]
        ),
        Moves::Boards(_) if attempt.starts_elsewhere(standard.puzzle) => {
            format!("the first board is not the start {board}")
        }
        Moves::Boards(_) => format!("the board of step {step} is not one move from {board}"),
    }
}

/// The start of a user's text, in quotes, on one line and with nothing invisible in it.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 80;
    let mut quoted = String::from('"');
    for c in text.chars().take(SHOWN) {
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        quoted.push_str("...");
    }
    quoted + "\""
}
