//! What reading an answer depends on, and the readings of some moves.

use tiles::{Direction, Puzzle, Tile};

use super::attempt::Attempt;
use super::boards::{as_moves, transposed};
use super::form::Notation;
use super::line::Line;
use super::moves::{Mover, Moves, exist, is_separator, words};
use super::stated::Stated;
use super::statement::{Answer, Statement};
use super::text::{is_placeholder, plain_line};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub puzzle: &'a Puzzle,
    /// What `--moves` declares.
    pub mover: Option<Mover>,
    /// What a task declares.
    pub notation: Option<Notation>,
    /// Whether a cost alone is no answer, so that numbers after a path are only statistics.
    pub needs_path: bool,
    /// Whether lines outside the grammar are usual, as they are in a program's output.
    pub is_output: bool,
}

impl Reader<'_> {
    /// Reads an answer whose path and cost may stand in two cells of a table.
    pub fn read(self, answer: Answer<'_>) -> Statement {
        let has_cost = !is_placeholder(answer.cost);
        if has_cost && is_placeholder(answer.text) {
            return match self.text(answer.cost) {
                Statement::Path(path) if path.moves.count() > 0 && path.stated_cost.is_none() => {
                    let cost = Stated::read(answer.cost);
                    cost.map_or(Statement::Path(path), |cost| Statement::Cost(cost, None))
                }
                said => said,
            };
        }
        let cost = || Stated::read(plain_line(answer.cost).trim_matches(['$', ' ']));
        match self.text(answer.text) {
            Statement::Cost(own, tiles) if has_cost && !answer.is_path && Some(own) == cost() => {
                Statement::Cost(own, tiles)
            }
            Statement::Cost(_, Some(path)) if answer.is_path && !has_cost => Statement::Path(path),
            said if !has_cost => said,
            Statement::Path(path) | Statement::Cost(_, Some(path)) if cost().is_some() => {
                // Both costs must be true.
                let own = (path.stated_cost).filter(|&own| !path.costs(self.puzzle, own));
                Statement::Path(Attempt {
                    stated_cost: own.or(cost()),
                    ..path
                })
            }
            said @ (Statement::Unsolvable | Statement::Unclear(_)) => said,
            _ => Statement::Unclear("the cell beside the answer is not its cost"),
        }
    }

    /// Whether one line fits the grammar, and says something.
    pub fn fits(self, line: &str) -> bool {
        line == "-1"
            || !matches!(
                self.line(&plain_line(line)),
                Line::Blank | Line::Label | Line::PassedOver
            )
    }

    /// Whether a line gives the cost of the moves on the line `above` it.
    pub fn is_cost_of(self, line: &str, above: &str) -> bool {
        matches!(self.line(&plain_line(line)), Line::Cost(_))
            && match self.line(&plain_line(above)) {
                Line::Moves { attempt, .. } => attempt.stated_cost.is_none(),
                Line::Number(_, _, tiles) => tiles.is_some(),
                _ => false,
            }
    }

    /// The best reading of a text in one notation.
    pub(super) fn path_as(self, text: &str, notation: Notation) -> Option<Attempt> {
        let readings = Moves::read(text, notation, self.puzzle.shape());
        Attempt::best(readings.map(|moves| Attempt::new(self.puzzle, moves)))
    }

    /// A text of nothing but moves. A list with a number that is no tile is no path.
    pub(super) fn path(self, text: &str) -> Option<Attempt> {
        let path = self.path_or_any_tiles(text)?;
        let is_packed = text.starts_with(char::is_numeric) && words(text).nth(1).is_none();
        let is_tiles = path.moves.notation() == Notation::Tiles;
        (!is_tiles || is_packed || exist(path.tiles(), self.puzzle.shape())).then_some(path)
    }

    pub(super) fn path_or_any_tiles(self, text: &str) -> Option<Attempt> {
        let has_number_first = words(text).next()?.as_bytes()[0].is_ascii_digit();
        let is_command = |word: &str| Direction::from_word(&word.to_lowercase()).is_some();
        let notations = match (self.notation, self.mover.unwrap_or_default()) {
            (Some(notation), _) => return self.path_as(text, notation),
            _ if has_number_first => [Notation::Tiles, Notation::TileAndDirection],
            (_, Mover::Blank) => [Notation::BlankMoves, Notation::Tiles],
            // Whole words are the game's commands too, which move the blank.
            _ if words(text).all(is_command) => [Notation::TileMoves, Notation::BlankMoves],
            (_, Mover::Tile) => [Notation::TileMoves, Notation::Tiles],
        };
        Attempt::best(
            notations
                .into_iter()
                .filter_map(|it| self.path_as(text, it)),
        )
    }

    /// Moves, of which the last word may be a cost. After a list it must be true, and no tile.
    pub(super) fn path_and_cost(self, text: &str) -> Option<Attempt> {
        let whole = self.path(text);
        if whole.as_ref().is_some_and(|whole| whole.reaches_goal) {
            return whole;
        }
        let priced = || {
            let (moves, last) = text
                .trim_end_matches(is_separator)
                .rsplit_once([' ', '('])?;
            let (cost, path) = (Stated::read(last)?, self.path(moves)?);
            let is_list = path.moves.notation() == Notation::Tiles && words(moves).nth(1).is_some();
            let is_true = path.reaches_goal && path.costs(self.puzzle, cost);
            let is_cost = match whole {
                Some(_) => !is_list && is_true,
                None => !is_list || is_true,
            };
            // `130 5635` may be a cost and then its path, and `56352 87413` one path in pieces.
            let solves = |text: &str| self.path(text).is_some_and(|it| it.reaches_goal);
            let is_in_doubt = !path.reaches_goal
                && (solves(last) || last.len() > 4 && solves(&[moves, last].concat()));
            (is_cost && !is_in_doubt).then(|| path.stating(Some(cost)))
        };
        priced().or(whole)
    }

    /// Whether moves that miss the goal reach it in another notation.
    pub(super) fn reaches_goal_otherwise(self, missed: &Attempt) -> bool {
        let (puzzle, shape) = (self.puzzle, self.puzzle.shape());
        let solves = |moves| Attempt::new(puzzle, moves).reaches_goal;
        match &missed.moves {
            Moves::Directions(ways, _) => solves(Moves::Directions(ways.clone(), Mover::Tile)),
            // The numbers may count the steps.
            Moves::Slides(slides) => {
                (slides.iter().zip(1..)).all(|(slide, step)| slide.0 == step)
                    && solves(Moves::Directions(
                        slides.iter().map(|it| it.1).collect(),
                        Mover::Blank,
                    ))
            }
            Moves::Tiles(numbers) => {
                // The number at either end may be the cost or the length of the rest.
                let is_figure = |(&number, tiles): (&Tile, &[Tile])| {
                    let (replay, moves) = (puzzle.replay(tiles), tiles.len());
                    (replay.legal_moves, &replay.board) == (moves, puzzle.goal())
                        && (replay.cost == u64::from(number) || moves == usize::from(number))
                };
                let ends = [numbers.split_first(), numbers.split_last()];
                let has_figure =
                    missed.stated_cost.is_none() && ends.into_iter().flatten().any(is_figure);
                let first = usize::from(numbers.first() == Some(&(puzzle.start().blank() as u16)));
                has_figure || solves(Moves::BlankCells(numbers[first..].to_vec()))
            }
            Moves::Boards(boards) => {
                let boards = boards.iter().map(|cells| transposed(cells, shape));
                solves(as_moves(boards.collect(), puzzle))
            }
            Moves::BlankCells(_) => false,
        }
    }
}
