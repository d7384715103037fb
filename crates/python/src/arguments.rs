//! From Python's text, sequences and arrays to puzzles. Whatever does not fit is a `ValueError`.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyList, PySet, PyString};
use tiles::notation::{Order, parse_board, parse_goal, read_costs};
use tiles::{Board, Costs, NamedGoal, Puzzle, Shape, Tile};

type Any<'py> = Bound<'py, PyAny>;

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The items of a sequence or an array. Text is no sequence here.
fn items_of<'py>(value: &Any<'py>) -> Option<Vec<Any<'py>>> {
    if let Ok(list) = value.cast::<PyList>() {
        return Some(list.iter().collect());
    } else if value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>()
    {
        return None;
    }
    // An array gives its own numbers much more slowly than a list does.
    let listed = value
        .call_method0(intern!(value.py(), "tolist"))
        .unwrap_or_else(|_| value.clone());
    listed.try_iter().ok()?.collect::<PyResult<_>>().ok()
}

/// A value as a set would hold it: cells and prices are split by spaces, and rows by slashes.
pub fn text_of(value: &Any<'_>) -> PyResult<String> {
    fn write(value: &Any<'_>, depth: usize, text: &mut String) -> PyResult<()> {
        use std::fmt::Write;
        if value.is_instance_of::<PyInt>()
            && let Ok(whole) = value.extract::<i64>()
        {
            _ = write!(text, "{whole}");
        } else if let Ok(number) = value.cast::<PyFloat>() {
            _ = write!(text, "{}", number.value());
        } else if let Some(items) =
            items_of(value).filter(|_| depth < 2 && !value.is_instance_of::<PySet>())
        {
            let between = if items.first().and_then(items_of).is_some() {
                "/"
            } else {
                " "
            };
            for (at, item) in items.iter().enumerate() {
                text.push_str(if at == 0 { "" } else { between });
                write(item, depth + 1, text)?;
            }
        } else {
            text.push_str(&value.str()?.to_cow()?);
        }
        Ok(())
    }
    let mut text = String::new();
    write(value, 0, &mut text).map(|()| text)
}

pub fn boards_in<'py>(boards: &Any<'py>) -> PyResult<Vec<Any<'py>>> {
    let boards = items_of(boards).filter(|items| {
        !items
            .first()
            .is_some_and(PyAnyMethods::is_instance_of::<PyInt>)
    });
    boards.ok_or_else(|| {
        invalid("this is not several boards; give a list or an array with one board in each item")
    })
}

/// A field of an entry that `read_set` gave.
fn field_of<'py>(board: &Any<'py>, name: &str) -> Option<Any<'py>> {
    let is_plain = board.is_instance_of::<PyString>() || board.is_instance_of::<PyList>();
    (!is_plain)
        .then(|| board.getattr_opt(name).ok())
        .flatten()
        .flatten()
}

pub fn board_of(board: &Any<'_>, width: Option<usize>) -> PyResult<Board> {
    // A list of cells is by far the most common, and needs no text.
    if let Some(cells) = board
        .cast::<PyList>()
        .ok()
        .and_then(|list| list.extract::<Vec<Tile>>().ok())
    {
        let width = width.unwrap_or(cells.len().isqrt()).max(1);
        if let Some(board) = Shape::new(width, cells.len() / width)
            .ok()
            .and_then(|shape| Board::new(shape, cells).ok())
        {
            return Ok(board);
        }
    }
    parse_board(
        &text_of(&field_of(board, "start").unwrap_or_else(|| board.clone()))?,
        width,
    )
    .map_err(invalid)
}

/// What a call says of its boards beside their cells.
#[derive(FromPyObject)]
pub struct Terms<'py>(
    Option<Any<'py>>,
    Option<Any<'py>>,
    Option<Any<'py>>,
    Option<Any<'py>>,
);

impl Terms<'_> {
    /// Prices may be one list for all the boards, or one for each.
    pub fn puzzles(&self, boards: &[Any<'_>]) -> PyResult<Vec<Puzzle>> {
        let Self(costs, tile_costs, goal, width) = self;
        let width = width
            .as_ref()
            .map(|it| it.extract::<usize>())
            .transpose()
            .map_err(|_| invalid("width: give a whole number of columns"))?;
        let (prices, order) = match (costs, tile_costs) {
            (Some(_), Some(_)) => return Err(invalid("give costs or tile_costs, and not both")),
            (Some(costs), None) => (Some(costs), Order::Appearance),
            (None, prices) => (prices.as_ref(), Order::TileNumber),
        };
        let each = prices
            .and_then(items_of)
            .filter(|lists| lists.first().and_then(items_of).is_some());
        if let Some(lists) = each.as_ref().filter(|lists| lists.len() != boards.len()) {
            return Err(invalid(format!(
                "there are {} lists of prices for {} boards; give one for all, or one for each",
                lists.len(),
                boards.len()
            )));
        }
        let (prices, goal) = (
            prices.filter(|_| each.is_none()).map(text_of).transpose()?,
            goal.as_ref().map(text_of).transpose()?,
        );
        let mut puzzles: Vec<Puzzle> = Vec::with_capacity(boards.len());
        let mut is_last_usual = false;
        for (at, board) in boards.iter().enumerate() {
            let mut puzzle = || {
                let start = board_of(board, width)?;
                let own_goal = field_of(board, "goal").filter(|_| goal.is_none());
                let own_prices = each
                    .as_ref()
                    .map(|lists| lists[at].clone())
                    .or_else(|| field_of(board, "tile_costs").filter(|_| prices.is_none()));
                let is_usual =
                    own_goal.is_none() && own_prices.is_none() && order == Order::TileNumber;
                let like = puzzles
                    .last()
                    .filter(|last| is_usual && is_last_usual && last.shape() == start.shape());
                is_last_usual = is_usual;
                if let Some(last) = like {
                    return Ok(Puzzle::new(
                        start,
                        last.goal().clone(),
                        last.costs().clone(),
                    ));
                }
                let goal = match own_goal
                    .as_ref()
                    .map(text_of)
                    .transpose()?
                    .as_ref()
                    .or(goal.as_ref())
                {
                    Some(text) => parse_goal(text, start.shape()).map_err(invalid)?,
                    None => NamedGoal::default().board(start.shape()),
                };
                let costs = match own_prices
                    .as_ref()
                    .map(text_of)
                    .transpose()?
                    .as_ref()
                    .or(prices.as_ref())
                {
                    Some(text) => read_costs(text, &start, order).map_err(invalid)?,
                    None => Costs::unit(start.shape()),
                };
                PyResult::Ok(Puzzle::new(start, goal, costs))
            };
            let named = |error: PyErr| {
                if boards.len() > 1 {
                    invalid(format!("board {at}: {}", error.value(board.py())))
                } else {
                    error
                }
            };
            let puzzle = puzzle().map_err(named)?;
            puzzles.push(puzzle);
        }
        Ok(puzzles)
    }
}
