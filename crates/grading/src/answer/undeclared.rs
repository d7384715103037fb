//! Reads an answer of any number of lines, in no declared form: its last answer line counts.

use tiles::Direction;

use super::attempt::Attempt;
use super::boards::Drawn;
use super::claim;
use super::figures::Stated;
use super::form::Notation;
use super::line::{Line, MISSPELT, NO_CLAIM, NOT_A_PATH, OTHER_NUMBER};
use super::moves::{Mover, Moves};
use super::reader::Reader;
use super::statement::Statement;
use super::text::{pattern, plain_line, tidy, without_bullet};

/// Longer than the longest path that the solver writes for the largest board.
const MAX_LENGTH: usize = 8 << 20;

pub const NOT_ALONE: &str = "a cost counts without a path only if it is all that is given";
const LATER_COST: &str = "another cost follows the answer, and may be meant to replace it";
const LATER_MOVES: &str = "more moves follow the answer, and may be meant to replace it";
const LATER_BOARDS: &str = "boards follow the path, and do not agree with it";
const RETRACTED: &str = "a later line may take the answer back";
const BROKEN_UP: &str = "its last line is no path to the goal, but its lines together are one";

pattern!(
    NUMBERING,
    r"(?i)^\W*(?:(?:step|move) #?[0-9]+ ?:|[0-9]+[.):] )"
);
pattern!(COUNTING, r"(?i)^\W*(?:step|move)?[ #]*([0-9]+)\b");
// The `>` of a tag such as `</think>` is no arrow.
pattern!(LINE_GOES_ON, r"([,-]|[^a-z]>) *\n");

impl Reader<'_> {
    pub(super) fn text(self, text: &str) -> Statement {
        match self.plain_answer(text) {
            Some(Line::Path(attempt, _)) => return Statement::Path(attempt),
            Some(Line::Unsolvable) => return Statement::Unsolvable,
            Some(Line::Figures {
                cost: Some(cost), ..
            }) => return self.cost_alone(cost, None),
            Some(Line::Number(cost, tiles)) => return self.cost_alone(cost, tiles),
            _ => {}
        }
        let text = tidy(text);
        let text = text.trim();
        if !text.contains('\n') {
            let line = plain_line(without_bullet(text));
            if claim::is_no_value(&line)
                && (self.puzzle.start() != self.puzzle.goal() || line == "-1")
            {
                return Statement::Unsolvable;
            }
            if line.eq_ignore_ascii_case("solved") {
                return Statement::Path(Attempt::no_moves(self.puzzle));
            }
            return self.last_answer(text, [without_bullet(text)].into_iter(), None);
        }
        let drawn = Drawn::find(text, self.puzzle.shape());
        let (others, after_boards) = (drawn.other_lines.join("\n"), &text[drawn.end..]);
        let boards =
            (drawn.count() > 1).then(|| Attempt::new(self.puzzle, drawn.into_moves(self.puzzle)));
        let others = LINE_GOES_ON.replace_all(&others, "$1 ");
        let lines = others.lines().rev().map(without_bullet).map(|line| {
            NUMBERING
                .find(line)
                .map_or(line, |number| &line[number.end()..])
        });
        // Boards that play from the start are an answer too, and count if nothing follows them.
        let is_path = |line| matches!(self.line(line), Line::Path(..) | Line::Unsolvable);
        let drawn_last = (boards.as_ref())
            .filter(|boards| boards.replay.legal_moves > 0 && !after_boards.lines().any(is_path))
            .map(|boards| boards.reaches_goal.then_some(boards.replay.cost));
        let outcome = |path: &Attempt| path.reaches_goal.then_some(path.replay.cost);
        let said = match self.last_answer(text, lines, boards) {
            Statement::Path(missed) if !missed.reaches_goal => {
                self.as_counted_steps(text, &others, missed)
            }
            statement => statement,
        };
        match said {
            Statement::Path(path) if drawn_last.is_some_and(|drawn| drawn != outcome(&path)) => {
                Statement::Unclear(LATER_BOARDS)
            }
            Statement::Path(path) if path.reaches_goal => Statement::Path(path),
            Statement::Path(_) | Statement::Nothing if self.is_solved_by_its_words(text) => {
                Statement::Unclear(BROKEN_UP)
            }
            said => said,
        }
    }

    /// Whether the directions that stand anywhere in a text, as in `Action: Up`, make a path to the goal.
    fn is_solved_by_its_words(self, text: &str) -> bool {
        let words = text.split(|c: char| !c.is_ascii_alphabetic());
        let ways = words.filter_map(|word| Direction::from_word(&word.to_ascii_lowercase()));
        let moves = Moves::Directions(ways.collect(), Mover::Blank);
        moves.count() > 1 && Attempt::new(self.puzzle, moves).reaches_goal
    }

    /// Numbers that count the lines from 1, as in `Move 1 up` or a table of steps, may be no tiles.
    fn as_counted_steps(self, text: &str, lines: &str, missed: Attempt) -> Statement {
        let mut steps = 0;
        let uncounted: Vec<&str> = (lines.lines())
            .map(|line| match COUNTING.captures(line) {
                Some(found) if found[1].parse() == Ok(steps + 1) => {
                    steps += 1;
                    &line[found.get_match().end()..]
                }
                _ => line,
            })
            .collect();
        if steps < 2 {
            return Statement::Path(missed);
        }
        let is_one_step = missed.moves.count() == 1;
        let gets_further =
            |other: &Attempt| is_one_step || other.replay.legal_moves > missed.replay.legal_moves;
        match self.last_answer(text, uncounted.into_iter().rev(), None) {
            Statement::Path(other)
                if other.reaches_goal || gets_further(&other) && other.moves.count() == steps =>
            {
                Statement::Path(other)
            }
            _ if is_one_step => Statement::Unclear(NOT_A_PATH),
            _ => Statement::Path(missed),
        }
    }

    /// `lines` come last first. They are read only as far back as the answer needs.
    fn last_answer<'t>(
        self,
        text: &str,
        lines: impl Iterator<Item = &'t str>,
        boards: Option<Attempt>,
    ) -> Statement {
        let mut lines = lines
            .filter(|line| line.len() <= MAX_LENGTH)
            .map(|line| (line, self.line(line)));
        let (mut later, mut is_retracted, mut is_contradicted) = (Vec::new(), false, false);
        while let Some((written, line)) = lines.next() {
            if matches!(line, Line::Empty | Line::Prose | Line::Statistics { .. }) {
                is_retracted |= claim::retracts(written);
                is_contradicted |= claim::contradicts(written);
            }
            let above = lines.by_ref().map(|(_, line)| line);
            return match line {
                Line::Unclear(why) => Statement::Unclear(why),
                Line::Path(..) if is_retracted => Statement::Unclear(RETRACTED),
                Line::Unsolvable if is_contradicted => Statement::Unclear(RETRACTED),
                Line::Unsolvable if claim::gives_up(text) || claim::reports_failure(text) => {
                    Statement::Unclear(NO_CLAIM)
                }
                Line::Unsolvable if self.is_replaced(&later, |cost| cost.counts(0)) => {
                    Statement::Unclear(LATER_COST)
                }
                Line::Unsolvable => Statement::Unsolvable,
                Line::Path(attempt, text) => match self.with_earlier(attempt, text, above) {
                    Ok((attempt, earlier)) => self.with_figures(attempt, &later, &earlier),
                    Err(why) => Statement::Unclear(why),
                },
                Line::Empty => continue,
                Line::Prose if matches!(later.last(), Some(Line::Prose)) => continue,
                other => {
                    later.push(other);
                    continue;
                }
            };
        }
        match boards {
            Some(boards) if boards.reaches_goal || boards.moves.count() > 1 => {
                later.retain(|line| matches!(line, Line::Figures { .. }));
                self.with_figures(boards, &later, &[])
            }
            Some(_) => Statement::Unclear(NOT_A_PATH),
            None => self.without_path(later),
        }
    }

    /// Joins a path that has a line for each move. Returns it with the lines before it, if those
    /// hold no other answer that their figures could belong to.
    fn with_earlier(
        self,
        mut last: Attempt,
        text: Option<String>,
        lines: impl Iterator<Item = Line>,
    ) -> Result<(Attempt, Vec<Line>), &'static str> {
        if last.reaches_goal && last.stated_cost.is_some() || text.is_none() {
            return Ok((last, Vec::new()));
        }
        let (mut pieces, mut earlier, mut before) = (Vec::from_iter(text), Vec::new(), None);
        let (mut are_steps, mut has_gap) = (last.moves.count() == 1, false);
        // Bare numbers that break the rules, under directions that solve the board, may be statistics.
        let is_tiles = |path: &Attempt| path.moves.notation() == Notation::Tiles;
        let may_be_figures = is_tiles(&last) && !last.is_legal && last.stated_cost.is_none();
        for line in lines {
            match line {
                Line::Path(path, _) if may_be_figures && path.reaches_goal && !is_tiles(&path) => {
                    return Err(LATER_MOVES);
                }
                Line::Path(step, Some(text)) if step.moves.count() == 1 && are_steps => {
                    pieces.push(text);
                }
                Line::Path(_, Some(text))
                    if !(last.reaches_goal || are_steps && pieces.len() > 1) =>
                {
                    are_steps = false;
                    pieces.push(text);
                }
                Line::Path(..) | Line::Unsolvable => {
                    before = Some(line);
                    break;
                }
                Line::Unclear(MISSPELT) if are_steps => return Err(MISSPELT),
                Line::Unclear(_) => has_gap = true,
                Line::Figures { .. } => earlier.push(line),
                _ => {}
            }
        }
        if pieces.len() > 1 {
            pieces.reverse();
            match self.path(&pieces.join(" ")) {
                Some(joined)
                    if are_steps && (joined.reaches_goal || before.is_none() && !has_gap) =>
                {
                    last = joined;
                }
                _ if are_steps => {
                    return Err(if before.is_some() {
                        LATER_MOVES
                    } else {
                        NOT_A_PATH
                    });
                }
                Some(joined) if joined.reaches_goal => return Err(BROKEN_UP),
                _ => earlier.clear(),
            }
        }
        Ok(match before {
            None => (last, earlier),
            // The same path again, in another notation.
            Some(Line::Path(same, _)) if same.is_legal && same.tiles() == last.tiles() => (
                last.stating(same.stated_cost, same.stated_length),
                Vec::new(),
            ),
            Some(_) => (last, Vec::new()),
        })
    }

    /// Gives a path the last cost and length that other lines state, unless its own line does.
    fn with_figures(self, mut attempt: Attempt, later: &[Line], earlier: &[Line]) -> Statement {
        for line in later.iter().chain(earlier) {
            let &Line::Figures {
                cost,
                length,
                is_alone,
            } = line
            else {
                continue;
            };
            let is_false = cost.is_some_and(|cost| !attempt.costs(self.puzzle, cost));
            if is_false && !is_alone && attempt.reaches_goal && attempt.stated_cost.is_none() {
                return Statement::Unclear(OTHER_NUMBER);
            }
            attempt = attempt.stating(cost, length);
        }
        let fits = |cost| attempt.stated_cost == Some(cost) || attempt.explains(self.puzzle, cost);
        if self.is_replaced(later, fits) {
            return Statement::Unclear(LATER_COST);
        }
        Statement::Path(attempt)
    }

    /// Whether a later line could be an answer by itself.
    fn is_replaced(self, later: &[Line], fits: impl Fn(Stated) -> bool) -> bool {
        later.iter().any(|line| match line {
            Line::Number(_, Some(attempt)) if attempt.replay.legal_moves >= 6 => true,
            Line::Number(cost, _)
            | Line::Figures {
                cost: Some(cost),
                is_alone: true,
                ..
            } => !self.needs_path && !fits(*cost),
            Line::Fragment(_) => !self.needs_path,
            _ => false,
        })
    }

    /// `lines` come last first, and none of them is a path by itself.
    fn without_path(self, mut lines: Vec<Line>) -> Statement {
        let tiles: Option<Vec<String>> = (lines.iter().rev())
            .filter_map(|line| match line {
                Line::Number(number, _) => Some(Some(number.to_string())),
                Line::Fragment(_) => Some(None),
                _ => None,
            })
            .collect();
        let listed = tiles
            .filter(|tiles| tiles.len() > 1)
            .and_then(|tiles| self.path(&tiles.join(" ")));
        if let Some(attempt) = listed.filter(|attempt| attempt.reaches_goal) {
            lines.retain(|line| matches!(line, Line::Figures { .. }));
            return self.with_figures(attempt, &lines, &[]);
        }
        let is_cost = |line: &Line| {
            matches!(
                line,
                Line::Figures {
                    cost: Some(_),
                    is_alone: true,
                    ..
                }
            )
        };
        let is_noise = |line: &Line| {
            matches!(line, Line::Prose)
                || self.needs_path && matches!(line, Line::Statistics { .. })
        };
        if lines.iter().all(is_noise) {
            return Statement::Nothing;
        }
        if lines.iter().all(is_cost) {
            lines.truncate(1);
        }
        let last = lines.swap_remove(0);
        match (last, &lines[..]) {
            (Line::Number(cost, tiles), []) => self.cost_alone(cost, tiles),
            (
                Line::Figures {
                    cost,
                    length,
                    is_alone: true,
                },
                [],
            ) => cost
                .or(length)
                .map_or(Statement::Nothing, |cost| self.cost_alone(cost, None)),
            (Line::Fragment(attempt), _) => Statement::Path(attempt),
            (
                Line::Figures {
                    cost,
                    length,
                    is_alone: true,
                },
                [Line::Fragment(attempt) | Line::Number(_, Some(attempt))],
            ) => Statement::Path(attempt.clone().stating(cost, length)),
            _ => Statement::Unclear(NOT_ALONE),
        }
    }

    /// ` = $0` is also the whole answer line of a solved board.
    fn cost_alone(self, cost: Stated, tiles: Option<Attempt>) -> Statement {
        if cost.counts(0) && self.puzzle.start() == self.puzzle.goal() {
            return Statement::Path(Attempt::no_moves(self.puzzle).stating(Some(cost), None));
        }
        Statement::Cost(cost, tiles)
    }
}
