//! Reads an answer of any number of lines by the grammar. The last answer counts, and a zero needs
//! certainty.

use std::borrow::Cow;

use super::attempt::Attempt;
use super::boards;
use super::form::Notation;
use super::line::Line;
use super::moves::{Mover, Moves, words};
use super::reader::Reader;
use super::stated::Stated;
use super::statement::Statement;
use super::text::{is_rounded, plain_line, tidy};

const ROUNDED: &str = "a spreadsheet rounded the answer, as if it were a number";
const NO_ANSWER: &str = "no line is an answer in a form that is read unaided";
pub const NOT_ALONE: &str = "a cost counts without a path only if it is all that is given";
const OTHER_NOTATION: &str = "the path misses the goal, but reaches it in another notation";
const EARLIER_LINE: &str =
    "the last answer fails, but an earlier line or all the lines together may be right";
const LATER_LINE: &str = "the path misses the goal, and a later line was passed over";
const OTHER_NUMBER: &str = "a number beside the answer is not its cost, and may be meant for that";

/// What one line says, or several that belong together.
enum Said {
    Path {
        attempt: Attempt,
        is_cost_bare: bool,
    },
    Unsolvable,
    Cost(Stated),
    Number(Stated, Option<Attempt>),
    PassedOver,
}

impl Reader<'_> {
    pub(super) fn text(self, text: &str) -> Statement {
        let text = tidy(text);
        if is_rounded(text.trim()) {
            return Statement::Unclear(ROUNDED);
        }
        let mut written: Vec<&str> = text.lines().collect();
        let may_have_boards = written.len() > 1
            || text.len() > 2 * self.puzzle.shape().cells() && !text.contains('$')
            || self.puzzle.start() == self.puzzle.goal();
        let drawn = may_have_boards.then(|| boards::find(&written, self.puzzle.shape()));
        let drawn = drawn.unwrap_or_default();
        for board in &drawn {
            written[board.lines.clone()].fill("");
        }
        let plain: Vec<Cow<'_, str>> = written.into_iter().map(plain_line).collect();
        let filled = plain.iter().filter(|line| !line.is_empty());
        if filled.eq(["-1"]) {
            return Statement::Unsolvable;
        }
        let mut lines: Vec<Line<'_>> = plain.iter().map(|line| self.line(line)).collect();
        // One board, or just the start and the goal, echo the puzzle unless they solve it.
        if let Some(last) = drawn.last().map(|board| board.lines.start) {
            let boards: Vec<_> = drawn.into_iter().map(|board| board.cells).collect();
            let is_echo = boards.len() == 1
                || boards == [self.puzzle.start().cells(), self.puzzle.goal().cells()];
            let attempt = Attempt::new(self.puzzle, boards::as_moves(boards, self.puzzle));
            if !is_echo && attempt.moves.count() > 0 || attempt.reaches_goal {
                lines[last] = Line::Moves {
                    label: "",
                    text: "",
                    attempt,
                    is_cost_bare: false,
                };
            }
        }
        let may_be_right = lines.len() > 1 && self.may_be_right(&lines);
        match self.last_answer(self.join(lines), may_be_right) {
            Statement::Nothing if text.contains(char::is_alphanumeric) => {
                Statement::Unclear(NO_ANSWER)
            }
            statement => statement,
        }
    }

    /// Whether some line is a path to the goal or a true claim, or all the moves together are.
    fn may_be_right(self, lines: &[Line<'_>]) -> bool {
        let (mut all, mut ways) = (Vec::new(), Vec::new());
        for line in lines {
            if let Line::Moves { attempt, .. } = line
                && let Moves::Directions(own, _) = &attempt.moves
            {
                ways.extend_from_slice(own);
            }
            match line {
                Line::Moves { attempt, .. } if attempt.reaches_goal => return true,
                Line::Unsolvable if !self.puzzle.is_solvable() => return true,
                Line::Moves { text, .. } | Line::Number(_, text, _) => all.push(*text),
                _ => {}
            }
        }
        let solves =
            |mover| Attempt::new(self.puzzle, Moves::Directions(ways.clone(), mover)).reaches_goal;
        (self.path(&all.join(" "))).is_some_and(|path| path.reaches_goal)
            || !ways.is_empty() && (solves(Mover::Blank) || solves(Mover::Tile))
    }

    /// Makes one path of lines of moves that follow each other, and of lone numbers that are one.
    fn join(self, mut lines: Vec<Line<'_>>) -> Vec<Said> {
        lines.retain(|line| !matches!(line, Line::Blank));
        let goes_on = |above: &Line<'_>, line: &Line<'_>| match (above, line) {
            (Line::Number(..), Line::Number(..)) => true,
            (
                Line::Moves {
                    label: first,
                    text: moves,
                    attempt,
                    ..
                },
                Line::Moves { label, text, .. },
            ) => {
                let wording = |label: &str| label.replace(char::is_numeric, "");
                let names_tiles = |text: &str| {
                    words(text)
                        .next()
                        .is_some_and(|word| word.starts_with(char::is_numeric))
                };
                attempt.stated_cost.is_none()
                    && !moves.is_empty()
                    && !text.is_empty()
                    && names_tiles(moves) == names_tiles(text)
                    && (label.is_empty() || wording(label) == wording(first))
            }
            _ => false,
        };
        let mut said = Vec::new();
        for run in lines.chunk_by_mut(goes_on) {
            match self.joined(run) {
                Some(attempt) => said.push(Said::Path {
                    attempt,
                    is_cost_bare: false,
                }),
                None => said.extend(run.iter_mut().filter_map(|line| {
                    Some(match std::mem::replace(line, Line::Blank) {
                        Line::Moves {
                            attempt,
                            is_cost_bare,
                            ..
                        } => Said::Path {
                            attempt,
                            is_cost_bare,
                        },
                        Line::Unsolvable => Said::Unsolvable,
                        Line::Cost(cost) => Said::Cost(cost),
                        Line::Number(number, _, tiles) => Said::Number(number, tiles),
                        Line::PassedOver => Said::PassedOver,
                        Line::Blank | Line::Label => return None,
                    })
                })),
            }
        }
        said
    }

    fn joined(self, run: &[Line<'_>]) -> Option<Attempt> {
        let [_, .., last] = run else { return None };
        let texts = run.iter().filter_map(|line| match line {
            Line::Moves { text, .. } | Line::Number(_, text, _) => Some(*text),
            _ => None,
        });
        let text = texts.collect::<Vec<_>>().join(" ");
        match last {
            Line::Moves { attempt, .. } => {
                Some(self.path_and_cost(&text)?.stating(attempt.stated_cost))
            }
            _ => self.path_and_cost(&text).filter(|path| path.reaches_goal),
        }
    }

    fn last_answer(self, mut said: Vec<Said>, may_be_right: bool) -> Statement {
        let is_answer = |said: &Said| matches!(said, Said::Path { .. } | Said::Unsolvable);
        let Some(at) = said.iter().rposition(is_answer) else {
            return self.cost_alone(said);
        };
        let after = said.split_off(at + 1);
        let is_certain = self.mover.is_some() && self.notation.is_none();
        let Some(Said::Path {
            attempt,
            is_cost_bare,
        }) = said.pop()
        else {
            let is_replaced = |said: &Said| matches!(said, Said::Cost(cost) if !cost.counts(0));
            return if may_be_right && self.puzzle.is_solvable() && !is_certain {
                Statement::Unclear(EARLIER_LINE)
            } else if !self.needs_path && after.iter().any(is_replaced) {
                Statement::Unclear(OTHER_NUMBER)
            } else {
                Statement::Unsolvable
            };
        };
        if attempt.reaches_goal {
            return self.with_cost(attempt, is_cost_bare, &said, &after);
        }
        let is_passed_over = |said: &Said| matches!(said, Said::PassedOver);
        if is_certain {
            Statement::Path(attempt)
        } else if self.notation.is_none() && self.reaches_goal_otherwise(&attempt) {
            Statement::Unclear(OTHER_NOTATION)
        } else if may_be_right {
            Statement::Unclear(EARLIER_LINE)
        } else if !self.is_output && after.iter().any(is_passed_over) {
            Statement::Unclear(LATER_LINE)
        } else {
            Statement::Path(attempt)
        }
    }

    /// Gives a path to the goal the cost that its own line or a later one states. Any other number that
    /// may be its cost must be true, or else the instructor decides.
    fn with_cost(
        self,
        path: Attempt,
        is_cost_bare: bool,
        before: &[Said],
        after: &[Said],
    ) -> Statement {
        let is_false = |cost| !path.costs(self.puzzle, cost);
        let own = path.stated_cost;
        let later = after.iter().rev().find_map(|said| match said {
            Said::Cost(cost) => Some(*cost),
            _ => None,
        });
        let bare = after.iter().find_map(|said| match said {
            Said::Number(number, _) => Some(*number),
            _ => None,
        });
        let earlier = before.iter().rev().find_map(|said| match said {
            Said::Cost(cost) => Some(Some(*cost)),
            // The same path may be given again, in another notation.
            Said::Path { attempt, .. } => Some(
                attempt
                    .stated_cost
                    .filter(|_| attempt.tiles() == path.tiles()),
            ),
            Said::Unsolvable => Some(None),
            Said::Number(..) | Said::PassedOver => None,
        });
        let is_in_doubt = match (own, later) {
            (Some(own), _) if is_cost_bare && is_false(own) => own.counts(path.moves.count()),
            (Some(own), _) => {
                !self.needs_path
                    && later
                        .or(bare)
                        .is_some_and(|other| other != own && is_false(other) != is_false(own))
            }
            (None, Some(_)) => false,
            (None, None) => bare.or(earlier.flatten()).is_some_and(|number| {
                is_false(number) && !(bare.is_some() && self.is_output && self.needs_path)
            }),
        };
        if is_in_doubt {
            return Statement::Unclear(OTHER_NUMBER);
        }
        let cost = later.or(bare.or(earlier.flatten()).filter(|&cost| !is_false(cost)));
        Statement::Path(path.stating(cost))
    }

    /// `said` holds no path and no claim.
    fn cost_alone(self, said: Vec<Said>) -> Statement {
        let count = said.len();
        let mut costs: Vec<_> = (said.into_iter())
            .filter_map(|said| match said {
                Said::Cost(cost) => Some((true, cost, None)),
                Said::Number(number, tiles) => Some((false, number, tiles)),
                _ => None,
            })
            .collect();
        let is_alone = costs.len() == count && costs.iter().all(|other| other.1 == costs[0].1);
        let is_declared = self.notation == Some(Notation::None);
        costs.sort_by_key(|&(is_marked, ..)| is_marked);
        match costs.pop() {
            None => Statement::Nothing,
            Some((is_marked, ..))
                if !is_alone && !(is_declared && (is_marked || costs.is_empty())) =>
            {
                Statement::Unclear(NOT_ALONE)
            }
            // ` = $0` is also the whole answer line of a solved board.
            Some((_, cost, _)) if cost.counts(0) && self.puzzle.start() == self.puzzle.goal() => {
                Statement::Path(Attempt::no_moves(self.puzzle).stating(Some(cost)))
            }
            Some((_, cost, tiles)) => Statement::Cost(cost, tiles),
        }
    }
}
