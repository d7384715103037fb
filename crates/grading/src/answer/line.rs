//! What one line says, where no form is declared.

use std::collections::BTreeSet;

use tiles::{Direction, UNSOLVABLE};

use super::attempt::Attempt;
use super::boards::is_board;
use super::claim;
use super::figures::{Figures, Stated, TIME};
use super::form::Notation;
use super::moves::{Mover, Moves, exist, is_misspelt, words};
use super::reader::Reader;
use super::runs::{self, Run};
use super::text::{pattern, plain_line};

/// Hardly any count of nodes starts with this many legal moves, or has this many digits.
const TELLING_MOVES: usize = 6;
const TELLING_DIGITS: usize = 10;

pub const NO_CLAIM: &str = "it mentions that there is no solution, but does not plainly claim it";
pub const HEDGED: &str = "it offers more than one answer, or doubts the one that it gives";
pub const NOT_A_PATH: &str =
    "it may hold a path, but none that reaches the goal in a known notation";
pub const MISSPELT: &str = "among its moves stands a word that may be a misspelt one";
const OTHER_WORDS: &str = "it may be directions, in other words than up, down, left and right";
const COST_OR_LENGTH: &str = "the number beside the path may be its length, or a wrong cost";
pub const OTHER_NUMBER: &str =
    "beside the path stands a number that is neither its cost nor its length";

pattern!(
    ASIDE,
    r"(?i){TIME}|\b(?:puzzle|board|case|question|problem) #?[0-9]+ ?:|\b[0-9]+(?:x[0-9]+|-puzzle)\b"
);
pattern!(COMMENT, r" (?:#|//)[ #/]*([^0-9]*)$");
pattern!(OPINION, r"\b(?:is|are) (?:right|left)$");
pattern!(
    HEDGE,
    r"(?i)\?|~~|^[<>≤≥][0-9]|[≤≥]|\b(?:or|not|maybe|perhaps|either|instead|wrong|incorrect|fails|\w+n't)\b"
);
// The working of a cost, as in `cost: 4 + 5 = 9`.
pattern!(
    SUM,
    r"(?i)(\b(?:cost|total)(?: is)?[ :=]*)(?:\$?[0-9.]+ *\+ *)+\$?[0-9.]+ *= *"
);
pattern!(ROUNDED, r"^[0-9][.,][0-9]+E\+(?:0[6-9]|[1-9][0-9])$");
pattern!(VARIABLE, r"^[a-z] ?= ?[0-9]+(?:[ ,]+[a-z] ?= ?[0-9]+)*$");
pattern!(COORDINATES, r"^\W*(?:\([0-9], ?[0-9]\)\W*){{2,}}$");
pattern!(ALTERNATIVES, r"(?i)\b(?:or|maybe|perhaps)\b");
pattern!(
    NO_MOVES,
    r"(?i)^(?:(?:path|moves|answer)[a-z ]*[:=])?[ (]*(?:\[ *\]|none|empty|already solved|solved already|no moves(?: needed)?)[ ),;§]*$"
);

#[derive(Clone, Debug)]
pub enum Line {
    /// Nothing, or a label such as `Answer:`.
    Empty,
    Prose,
    /// Numbers that answer nothing, such as a count of nodes.
    Statistics {
        has_words: bool,
    },
    /// A number that is no path to the goal, and the tiles that it could be.
    Number(Stated, Option<Attempt>),
    /// A cost or a length, and whether that is all that the line says.
    Figures {
        cost: Option<Stated>,
        length: Option<Stated>,
        is_alone: bool,
    },
    /// One or two numbers, which are a path only for want of another.
    Fragment(Attempt),
    /// The moves, and their text if they may go on from an earlier line.
    Path(Attempt, Option<String>),
    Unsolvable,
    Unclear(&'static str),
}

impl Line {
    /// Whether a line of a list could be meant as an entry's answer.
    pub fn is_like_an_answer(&self) -> bool {
        !matches!(
            self,
            Self::Empty | Self::Prose | Self::Statistics { has_words: true }
        )
    }
}

impl Reader<'_> {
    /// The answers that most students give, which need no search for labels and remarks.
    pub(super) fn plain_answer(self, text: &str) -> Option<Line> {
        if text == UNSOLVABLE {
            return Some(Line::Unsolvable);
        }
        let Some((path, cost)) = text.rsplit_once('$') else {
            return self.plain_moves(text);
        };
        let cost = Some(Stated::from(cost.parse::<u64>().ok()?));
        if path.is_empty() {
            return Some(Line::Figures {
                cost,
                length: None,
                is_alone: true,
            });
        }
        let is_tiles = |path: &&str| {
            path.bytes()
                .all(|byte| byte.is_ascii_hexdigit() || byte == b' ')
        };
        let attempt = self.path(path.strip_suffix(" = ").filter(is_tiles)?)?;
        Some(Line::Path(attempt.stating(cost, None), None))
    }

    /// Moves that reach the goal, capital letters that need not, or a short number.
    fn plain_moves(self, text: &str) -> Option<Line> {
        if !text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b','))
        {
            return None;
        }
        let attempt = self.path(text)?;
        if attempt.reaches_goal
            || text.len() > 1 && text.bytes().all(|byte| b"UDLR".contains(&byte))
        {
            return Some(Line::Path(attempt, Some(text.to_owned())));
        }
        let number = text.parse::<u64>().ok().filter(|_| text.len() <= 3)?;
        Some(Line::Number(number.into(), Some(attempt)))
    }

    pub fn line(self, text: &str) -> Line {
        if let Some(line) = self.plain_answer(text) {
            return line;
        }
        let whole = plain_line(text);
        if claim::is_mentioned(&whole) {
            return if claim::is_claim(&whole) {
                Line::Unsolvable
            } else {
                Line::Unclear(NO_CLAIM)
            };
        }
        if ROUNDED.is_match(&whole) {
            return Line::Unclear(
                "a spreadsheet rounded it as a number, so its column must be formatted as text",
            );
        }
        if COORDINATES.is_match(&whole) {
            return Line::Unclear(NOT_A_PATH);
        }
        if VARIABLE.is_match(&whole) {
            return Line::Statistics { has_words: true };
        }
        let is_move = |word: &str| is_digits(word) || self.path(word).is_some();
        let comment = COMMENT.captures(&whole).filter(|comment| {
            comment[1].contains(['#', '/']) || !matches!(self.line(&comment[1]), Line::Path(..))
        });
        let said = &whole[..comment.map_or(whole.len(), |it| it.get_match().start())];
        let summed = SUM.replace_all(said, "$1");
        let Some(figures) = Figures::of(ASIDE.replace_all(&summed, " ").trim(), is_move) else {
            return Line::Unclear(HEDGED);
        };
        match self.line_with(&figures, is_move) {
            Line::Path(missed, _)
                if !missed.reaches_goal && OPINION.is_match(said) && missed.moves.count() == 1 =>
            {
                Line::Prose
            }
            Line::Prose if self.may_be_directions(said) => Line::Unclear(OTHER_WORDS),
            Line::Path(..) | Line::Figures { .. } | Line::Number(..) if HEDGE.is_match(&whole) => {
                Line::Unclear(HEDGED)
            }
            Line::Statistics { .. } if ALTERNATIVES.is_match(&whole) => Line::Unclear(HEDGED),
            line => line,
        }
    }

    fn line_with(self, figures: &Figures, is_move: impl Fn(&str) -> bool) -> Line {
        let &Figures {
            cost,
            length,
            ref rest,
        } = figures;
        if NO_MOVES.is_match(rest) {
            let attempt = Attempt::no_moves(self.puzzle);
            return Line::Path(attempt.stating(cost, length), None);
        }
        let (runs, has_prose) = runs::split(rest, |word| is_move(word) || is_misspelt(word));
        let is_signed = rest.starts_with('-') && !rest.starts_with("- ");
        let (mut paths, mut numbers) = (Vec::new(), Vec::new());
        for run in &runs {
            match self.run(run, cost.is_some()) {
                Line::Prose => {}
                _ if is_signed => {
                    return Line::Statistics {
                        has_words: has_prose,
                    };
                }
                path @ (Line::Path(..) | Line::Unclear(_)) => paths.push(path),
                other => numbers.push((other, Stated::read_bare(&run.text))),
            }
        }
        let is_command = runs.first().is_some_and(|run| run.is_command);
        match (paths.pop(), numbers.len()) {
            _ if !paths.is_empty() => Line::Unclear(HEDGED),
            (Some(Line::Path(attempt, text)), _) => {
                let attempt = attempt.stating(cost, length);
                // Under a word that we do not know, it may be a wrong cost.
                let is_unexplained = |(_, number): &(Line, Option<Stated>)| {
                    !number.is_some_and(|number| attempt.explains(self.puzzle, number))
                };
                let has_cost = attempt.stated_cost.is_some();
                if attempt.reaches_goal && !has_cost && numbers.iter().any(is_unexplained) {
                    return Line::Unclear(OTHER_NUMBER);
                }
                Line::Path(attempt, text.filter(|_| !has_cost || is_command))
            }
            (Some(unclear), _) => unclear,
            (None, _) if cost.or(length).is_some() && !is_command => Line::Figures {
                cost,
                length,
                is_alone: !has_prose && runs.is_empty(),
            },
            (None, 0) if has_prose || !runs.is_empty() => Line::Prose,
            (None, 0) => Line::Empty,
            (None, 1) => numbers.remove(0).0,
            (None, _) => Line::Statistics {
                has_words: has_prose,
            },
        }
    }

    /// What a run of moves or numbers is, going by the words around it.
    fn run(self, run: &Run, has_cost: bool) -> Line {
        let text = run.text.as_str();
        let has_prose = run.has_prose_before || run.has_prose_after;
        let noise = if text.contains(|c: char| c.is_ascii_digit()) {
            Line::Statistics {
                has_words: has_prose,
            }
        } else {
            Line::Prose
        };
        if words(text).any(|word| is_misspelt(word) && self.path(word).is_none()) {
            let is_alone = words(text).count() == 1 && (has_prose || text.len() == 1);
            return if is_alone {
                Line::Prose
            } else {
                Line::Unclear(MISSPELT)
            };
        }
        // `5,6` is a list, unless a path can cost that.
        let number = Stated::read_bare(text)
            .filter(|number| !text.contains(',') || number.units(self.puzzle.costs()).is_some());
        let attempt = match number {
            _ if text.contains('.') && words(text).count() == 2 => None,
            None if !has_cost => self.path_and_cost(text),
            _ => self.path(text),
        };
        let Some(attempt) = attempt else {
            return match number {
                Some(number) if !has_prose => Line::Number(number, None),
                None if words(text).filter(|word| !is_digits(word)).count() > 2 => {
                    Line::Unclear(NOT_A_PATH)
                }
                _ => noise,
            };
        };
        let is_length =
            |bare: Stated| bare.counts(attempt.moves.count()) && !attempt.costs(self.puzzle, bare);
        if attempt.reaches_goal && attempt.stated_cost.is_some_and(is_length) {
            return Line::Unclear(COST_OR_LENGTH);
        }
        let is_tiles = attempt.moves.notation() == Notation::Tiles;
        let is_telling = self.is_telling(text, &attempt);
        // `Moves: 19` counts them, and `move 5 costs $4` tells of one.
        let is_count =
            number.is_some() && text.len() <= 3 && matches!(run.label, Some("moves" | "steps"));
        let is_priced = has_cost
            && (run.has_figure_after || !run.has_prose_before)
            && !is_count
            && !(run.is_command && number.is_some());
        let is_announced = is_priced || run.label.is_some() && !is_count;
        let is_meant = is_telling || is_announced || !has_prose;
        let path = |attempt| Line::Path(attempt, Some(text.to_owned()));
        match number {
            _ if attempt.reaches_goal && is_meant => path(attempt),
            _ if is_tiles && !is_priced && self.draws_a_board(&attempt) => Line::Prose,
            _ if is_tiles && !is_priced && self.may_be_cells(text, &attempt) => {
                Line::Unclear(NOT_A_PATH)
            }
            Some(_) if run.is_command && !has_prose && !has_cost => path(attempt),
            Some(number) if !has_prose && !has_cost => Line::Number(number, Some(attempt)),
            Some(_) if !is_priced && !is_telling => noise,
            // As in `at level 5, cost 20`.
            Some(_) if run.has_prose_before && text.len() < 3 && run.label.is_none() => {
                Line::Unclear(NOT_A_PATH)
            }
            _ if is_priced => path(attempt),
            _ if !is_meant => noise,
            // Among other words, a wrong path may be no path at all.
            _ if run.has_prose_after && (is_tiles || !run.ends_clause)
                || has_prose && (is_tiles && !is_announced || lists_the_directions(&attempt)) =>
            {
                Line::Unclear(NOT_A_PATH)
            }
            _ if is_tiles && !is_telling && !is_announced => Line::Fragment(attempt),
            _ => path(attempt),
        }
    }

    /// Whether a run is too much like a path to be a statistic or a word.
    fn is_telling(self, text: &str, attempt: &Attempt) -> bool {
        let count = attempt.moves.count();
        match (&attempt.moves, words(text).count()) {
            (Moves::Tiles(_), 1) => {
                attempt.replay.legal_moves >= TELLING_MOVES || count >= TELLING_DIGITS
            }
            (Moves::Tiles(tiles), _) => count > 2 && exist(tiles, self.puzzle.shape()),
            (_, 1) => count > 4 || count > 1 && !text.contains(char::is_lowercase),
            _ => true,
        }
    }

    /// Whether the line ends in a few words that keep repeating, or in words or letters that would solve
    /// the board if each stood for a direction.
    fn may_be_directions(self, line: &str) -> bool {
        let list = line.rsplit(':').next().unwrap_or(line);
        let mut symbols: Vec<String> = words(list).map(str::to_lowercase).collect();
        let are_letters = symbols.len() == 1;
        if are_letters && !list.contains(char::is_lowercase) {
            symbols = symbols[0].chars().map(String::from).collect();
        }
        let kinds: Vec<&String> = symbols
            .iter()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        let solves = |naming: usize| {
            let way = |symbol| {
                let kind = kinds.binary_search(&symbol).unwrap_or(0);
                Direction::ALL[naming >> (2 * kind) & 3]
            };
            let moves = Moves::Directions(symbols.iter().map(way).collect(), Mover::Blank);
            Attempt::new(self.puzzle, moves).reaches_goal
        };
        let repeats = symbols.len() - kinds.len();
        let is_list = repeats > 0 || list.contains(',');
        (2..=4).contains(&kinds.len())
            && (!are_letters && repeats > 1
                || is_list && symbols.len() < 1000 && (0..256).any(solves))
    }

    fn draws_a_board(self, attempt: &Attempt) -> bool {
        let tiles = || attempt.tiles().iter().copied();
        // A blank that is drawn as `_` is no word of the run.
        is_board(attempt.tiles(), self.puzzle.shape())
            || attempt.tiles().len() > 5 && tiles().eq(self.puzzle.start().tiles())
    }

    /// Whether the numbers follow the start board, or solve it as cells: forms that must be declared.
    fn may_be_cells(self, text: &str, attempt: &Attempt) -> bool {
        let numbers: Vec<u16> = words(text)
            .map(|word| word.parse().unwrap_or(u16::MAX))
            .collect();
        // A length, a count of nodes or the blank's first cell may stand before the cells.
        let solves_from = |first: usize| {
            Attempt::new(self.puzzle, Moves::BlankCells(numbers[first..].to_vec())).reaches_goal
        };
        attempt.tiles().starts_with(self.puzzle.start().cells())
            || (0..numbers.len().saturating_sub(3).min(4)).any(solves_from)
    }
}

/// As in `the possible moves are up, down, left and right`.
fn lists_the_directions(attempt: &Attempt) -> bool {
    matches!(&attempt.moves, Moves::Directions(ways, _)
        if ways.len() == 4 && Direction::ALL.iter().all(|way| ways.contains(way)))
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
