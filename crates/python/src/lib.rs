//! `puzzlebatch._native`. The package in `python/` gives its calls their keywords, types and docs.

#![expect(clippy::needless_pass_by_value, reason = "PyO3 hands arguments over")]

mod arguments;
mod background;
mod solving;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use puzzlebatch::{Board, Expect};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tiles::notation::{parse_goal, parse_size};

use arguments::{board_of, boards_in, invalid, text_of};
use background::in_background;

/// The most cells that `random_boards` returns, which is 2 GiB of them.
const MOST_CELLS: usize = 1 << 28;
/// After so many excluded boards in a row, no other is left. A 3×3 board has 181,440.
const MOST_MISSES: usize = 4_000_000;

#[pyfunction]
fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| puzzlebatch::command_line(arguments))
}

#[pyfunction]
fn random_boards<'py>(
    count: Bound<'py, PyAny>,
    size: &str,
    seed: Bound<'py, PyAny>,
    walk: Option<Bound<'py, PyAny>>,
    goal: Option<Bound<'py, PyAny>>,
    exclude: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let (py, shape) = (count.py(), parse_size(size).map_err(invalid)?);
    let most = MOST_CELLS / shape.cells();
    let count: usize = count
        .extract()
        .ok()
        .filter(|&it| it <= most)
        .ok_or_else(|| invalid(format!("count: give a whole number from 0 to {most}")))?;
    let seed = seed
        .extract()
        .map_err(|_| invalid("seed: give a whole number of 0 or more"))?;
    let walk = walk
        .map(|it| it.extract::<[u16; 2]>())
        .transpose()
        .map_err(|_| invalid("walk: give the fewest and the most moves, each up to 65535"))?;
    let goal = parse_goal(
        &goal.as_ref().map_or(Ok("blank-last".to_owned()), text_of)?,
        shape,
    )
    .map_err(invalid)?;
    let excluded = boards_in(&exclude)?
        .into_iter()
        .map(|board| board_of(&board, Some(shape.width())));
    let excluded: HashSet<Board> = excluded.collect::<PyResult<_>>()?;
    let boards = puzzlebatch::random_boards(
        &goal,
        seed,
        walk.map(|[low, high]| low.into()..=high.into()),
    )
    .map_err(invalid)?;
    let cells = in_background(py, None, |work| {
        let (mut cells, mut misses) = (Vec::new(), 0);
        for board in boards {
            if cells.len() == count * shape.cells()
                || misses == MOST_MISSES
                || work.is_cancelled.load(Relaxed)
            {
                break;
            }
            misses = if excluded.contains(&board) {
                misses + 1
            } else {
                0
            };
            cells.extend(
                board
                    .cells()
                    .iter()
                    .filter(|_| misses == 0)
                    .map(|&tile| i64::from(tile)),
            );
        }
        cells
    })?;
    if cells.len() < count * shape.cells() {
        return Err(invalid("exclude: it leaves no board to draw"));
    }
    PyArray1::from_vec(py, cells).reshape([count, shape.cells()])
}

/// The fields of each entry, in the order of the class `Puzzle`. `options` is a `ReadOptions` in JSON.
#[pyfunction]
fn read_set<'py>(
    py: Python<'py>,
    path: PathBuf,
    options: &str,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let options = serde_json::from_str(options).map_err(invalid)?;
    let set = py
        .detach(|| puzzlebatch::read_set_with_advice(&path, &options))
        .map_err(invalid)?;
    let fields = |entry: puzzlebatch::Entry| {
        let puzzle = entry.puzzle.map_err(|it| invalid(it.diagnostic))?;
        let expect = entry.expect.map(|expect| match expect {
            Expect::Cost(units) => puzzle.costs().amount(units).to_f64(),
            Expect::Unsolvable => f64::INFINITY,
        });
        let texts = (
            puzzle.start().to_string(),
            puzzle.goal().to_string(),
            puzzle.costs().before_rounding(),
        );
        let (cells, script) = (
            PyTuple::new(py, puzzle.start().cells())?,
            entry.script.map(|it| it.join(" ")),
        );
        (
            entry.id,
            texts.0,
            texts.1,
            texts.2,
            cells,
            puzzle.start().width(),
            expect,
            script,
            entry.points,
            entry.extra_credit,
            entry.hidden,
        )
            .into_pyobject(py)
    };
    set.entries.into_iter().map(fields).collect()
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<solving::Solver>()?;
    module.add_function(wrap_pyfunction!(command_line, module)?)?;
    module.add_function(wrap_pyfunction!(random_boards, module)?)?;
    module.add_function(wrap_pyfunction!(read_set, module)?)
}
