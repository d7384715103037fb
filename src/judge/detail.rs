//! Puts a finding into words for the student.

use std::borrow::Cow;

use super::answer::{Case, Finding, Least};
use super::replay::Walk;
use super::{Evidence, Judgement, Verdict, cause};
use crate::notation::answer::{Answer, Mover, Moves, Notation, Reading};

/// A longer path is judged like any other, but is not kept for the reports.
const MAX_KEPT_MOVES: usize = 5_000;

pub fn explain(case: &Case<'_>, finding: Finding) -> Judgement {
    let mut judgement = Judgement::new(finding.verdict, what_happened(case, &finding));
    if let Some(cause) = cause::likely(case, &finding) {
        judgement.remark("likely cause: ");
        judgement.detail.to_mut().push_str(&cause);
    }
    if finding.is_one_of_several {
        judgement.remark(reading_name(&finding.reading));
    }
    match finding.walk {
        Some(walk) if walk.tiles.len() <= MAX_KEPT_MOVES => judgement.with(Evidence::Path {
            tiles: walk.tiles.into(),
            legal_moves: walk.replay.legal_moves,
        }),
        _ => judgement,
    }
}

fn what_happened(case: &Case<'_>, finding: &Finding) -> Cow<'static, str> {
    let verdict = finding.verdict;
    let Some(least) = case.least else {
        return match verdict {
            Verdict::Correct => "".into(),
            _ => "the board is unsolvable: its parity is not the goal's, and no move changes that"
                .into(),
        };
    };
    match (&finding.reading, &finding.walk) {
        (&Reading::Cost(cost), _) => match verdict {
            Verdict::Correct => "the cost is right; no path was given".into(),
            Verdict::Unreadable => "no path was given, and a cost alone is not accepted".into(),
            _ => format!(
                "the stated cost is {cost}, but {}; no path was given",
                describe(least)
            )
            .into(),
        },
        (Reading::Path { moves, stated, .. }, Some(walk)) => {
            let cost = walk.replay.cost;
            match (verdict, stated) {
                (Verdict::Correct, _) => "".into(),
                (Verdict::IllegalMove, _) => illegal_move(moves, walk).into(),
                (Verdict::NotAtGoal, _) => not_at_goal(case, walk).into(),
                (Verdict::WrongCost, Some(stated)) if cost > least.best_known => format!(
                    "the stated cost is {stated}, but the path costs {cost}, and {}",
                    describe(least)
                )
                .into(),
                (Verdict::WrongCost, Some(stated)) => {
                    format!("the stated cost is {stated}, but the path costs {cost}").into()
                }
                _ => format!("the path costs {cost}, but {}", describe(least)).into(),
            }
        }
        _ => format!("the board can be solved, and {}", describe(least)).into(),
    }
}

fn describe(least: Least) -> String {
    let Least {
        lower_bound,
        best_known,
    } = least;
    if least.is_proved() {
        format!("the least cost is {best_known}")
    } else {
        format!("the least cost is only known to be from {lower_bound} to {best_known}")
    }
}

fn illegal_move(moves: &Moves, walk: &Walk) -> String {
    let (tiles, step) = (
        walk.replay.board.shape().tiles(),
        walk.replay.legal_moves + 1,
    );
    let board = &walk.replay.board;
    match (moves, walk.wall) {
        (Moves::Steps(_, Mover::Tile), Some(way)) => format!(
            "step {step} slides a tile {}, but no tile can go that way in {board}",
            way.opposite().word()
        ),
        (_, Some(way)) => format!(
            "step {step} moves the blank {}, but there is no tile on that side of it in {board}",
            way.word()
        ),
        (_, None) => match walk.tiles[step - 1] {
            tile if tile == 0 || usize::from(tile) > tiles => {
                format!("step {step} moves tile {tile}, but there is no such tile in {board}")
            }
            tile => {
                format!("step {step} moves tile {tile}, which is not beside the blank in {board}")
            }
        },
    }
}

fn not_at_goal(case: &Case<'_>, walk: &Walk) -> String {
    let (board, goal) = (&walk.replay.board, case.puzzle.goal());
    match walk.tiles.len() {
        0 => format!("no move is made, and {board} is not the goal {goal}"),
        1 => format!("after 1 move the board is {board}, not the goal {goal}"),
        moves => format!("after {moves} moves the board is {board}, not the goal {goal}"),
    }
}

fn reading_name(reading: &Reading) -> &'static str {
    match reading {
        Reading::Unsolvable => "read as \"unsolvable\"",
        Reading::Cost(_) => "read as a cost",
        Reading::Path {
            is_cost_unmarked: true,
            ..
        } => "read as tiles and a cost",
        Reading::Path { moves, .. } => match moves {
            Moves::Tiles(tiles, _) if tiles.is_empty() => "read as a path of no moves",
            Moves::Tiles(_, Notation::Compact) => "read as tiles, one a character",
            Moves::Tiles(_, Notation::Decimal) => "read as a list of tiles",
            Moves::Steps(_, Mover::Blank) => "read as directions of the blank",
            Moves::Steps(_, Mover::Tile) => "read as directions of the tiles",
        },
    }
}

pub fn unreadable(answer: Answer<'_>) -> Judgement {
    let written = match (answer.text.trim(), answer.cost.trim()) {
        (text, "") | ("", text) => quote(text),
        (text, cost) => format!("{} with the cost {}", quote(text), quote(cost)),
    };
    let is_rounded = answer.text.contains("E+") && answer.text.trim().parse::<f64>().is_ok();
    let detail = if is_rounded {
        format!(
            "a spreadsheet rounded the answer to {written}; format its column as text, and type it again"
        )
    } else {
        format!(
            "cannot read {written} as moves, a cost or \"unsolvable\"; write the tiles moved, then \" = $\" and their cost"
        )
    };
    Judgement::new(Verdict::Unreadable, detail)
}

/// The start of a user's text, in quotes, on one line and with nothing invisible in it.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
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
