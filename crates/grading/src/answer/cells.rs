//! Reads an answer whose path and cost may stand in two cells of a table.

use super::attempt::Attempt;
use super::figures::Stated;
use super::form::Notation;
use super::reader::Reader;
use super::statement::{Answer, Statement};
use super::text::{is_placeholder, plain_line};
use super::undeclared::NOT_ALONE;

impl Reader<'_> {
    pub fn read(self, answer: Answer<'_>) -> Statement {
        if answer.cost.is_empty() && !answer.is_path {
            return self.text(answer.text);
        }
        let number =
            Stated::read_bare(answer.cost).or_else(|| Stated::read_bare(&plain_line(answer.cost)));
        let beside = || {
            number.map_or_else(
                || self.text(answer.cost),
                |cost| Statement::Cost(cost, None),
            )
        };
        if is_placeholder(answer.text) {
            return match number {
                Some(cost) if cost.counts(0) => self.text("0"),
                _ if is_placeholder(answer.cost) => Statement::Nothing,
                _ => beside(),
            };
        }
        let said = match self.text(answer.text) {
            Statement::Cost(_, Some(attempt)) if answer.is_path => {
                let listed = self.readings_as(answer.text, Notation::Tiles).next();
                Statement::Path(listed.unwrap_or(attempt))
            }
            said => said,
        };
        if is_placeholder(answer.cost) {
            return said;
        }
        match (said, beside()) {
            (Statement::Cost(own, tiles), Statement::Cost(cost, _)) if own == cost => {
                Statement::Cost(cost, tiles)
            }
            (
                Statement::Path(attempt) | Statement::Cost(_, Some(attempt)),
                Statement::Cost(cost, _),
            ) => {
                // Both costs must be true.
                let own = (attempt.stated_cost).filter(|&own| !attempt.costs(self.puzzle, own));
                Statement::Path(Attempt {
                    stated_cost: own.or(Some(cost)),
                    ..attempt
                })
            }
            (Statement::Path(attempt), Statement::Path(zero)) if zero.moves.count() == 0 => {
                Statement::Path(attempt.stating(zero.stated_cost, None))
            }
            (Statement::Path(_), _) => {
                Statement::Unclear("the cost beside the path is not a number")
            }
            (said @ (Statement::Unsolvable | Statement::Unclear(_)), _)
            | (said @ Statement::Nothing, Statement::Nothing) => said,
            _ => Statement::Unclear(NOT_ALONE),
        }
    }
}
