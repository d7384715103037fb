//! What reading an answer depends on, and the readings of a run of moves.

use tiles::{Direction, Puzzle};

use super::attempt::Attempt;
use super::figures::Stated;
use super::form::Notation;
use super::moves::{Mover, Moves, exist, is_separator, words};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub puzzle: &'a Puzzle,
    pub mover: Mover,
    /// Whether a cost alone is no answer, so that numbers after a path are only statistics.
    pub needs_path: bool,
}

impl Reader<'_> {
    /// The readings of a text in one notation.
    pub(super) fn readings_as(
        self,
        text: &str,
        notation: Notation,
    ) -> impl Iterator<Item = Attempt> {
        Moves::read(text, notation, self.puzzle.shape())
            .map(move |moves| Attempt::new(self.puzzle, moves))
    }

    /// A text of nothing but moves, in whichever notation it has.
    pub(super) fn path(self, text: &str) -> Option<Attempt> {
        let shape = self.puzzle.shape();
        let has_number_first = words(text).next()?.as_bytes()[0].is_ascii_digit();
        let is_command = |word: &str| Direction::from_word(&word.to_lowercase()).is_some();
        let notations = match self.mover {
            _ if has_number_first => [Notation::Tiles, Notation::TileAndDirection],
            Mover::Blank => [Notation::BlankMoves, Notation::Tiles],
            // Whole words are the game's commands too, which move the blank.
            Mover::Tile if words(text).all(is_command) => {
                [Notation::BlankMoves, Notation::TileMoves]
            }
            Mover::Tile => [Notation::TileMoves, Notation::Tiles],
        };
        // Words such as `bad` are made of hex digits too.
        let is_word = |moves: &Moves| {
            !has_number_first && matches!(moves, Moves::Tiles(tiles) if !exist(tiles, shape))
        };
        let readings = (notations.into_iter())
            .flat_map(|notation| Moves::read(text, notation, shape))
            .filter(|moves| !is_word(moves));
        Attempt::best(readings.map(|moves| Attempt::new(self.puzzle, moves)))
    }

    /// The same, where a number at either end may be the cost: it is, if it cannot be a move.
    pub(super) fn path_and_cost(self, text: &str) -> Option<Attempt> {
        let text = text.trim_matches(is_separator);
        let is_break = |c| is_separator(c) && c != '.';
        let first = text.split_once(is_break).map(|(cost, path)| (path, cost));
        let splits = [text.rsplit_once(is_break), first].into_iter().flatten();
        let priced = splits.filter_map(|(path, cost)| {
            let (cost, mut attempt) = (Stated::read_bare(cost)?, self.path(path)?);
            let may_be_move = (1..=self.puzzle.shape().tiles()).any(|tile| cost.counts(tile));
            let is_apart = words(path).count() == 1 && attempt.moves.count() > 3
                || attempt.moves.notation() != Notation::Tiles;
            let is_cost = is_apart
                || attempt.reaches_goal && (!may_be_move || attempt.costs(self.puzzle, cost));
            attempt.stated_cost = Some(cost);
            is_cost.then_some(attempt)
        });
        match self.path(text) {
            Some(whole) if whole.reaches_goal => Some(whole),
            // `6 Up` is a step of a longer path before it is a cost and a move.
            Some(step) if step.moves.notation() == Notation::TileAndDirection => {
                Attempt::best(priced.filter(|it| it.reaches_goal).chain([step]))
            }
            whole => Attempt::best(priced.chain(whole)),
        }
    }
}
