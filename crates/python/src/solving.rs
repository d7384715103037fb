//! A solver that keeps its tables from call to call.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use grading::judge::{Question, Rules, judge_answer};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use solver::{Options, Watcher};
use tiles::{Amount, Direction, Puzzle, Solution};

use crate::arguments::{Terms, boards_in, invalid, text_of};
use crate::background::{Work, in_background};

type Any<'py> = Bound<'py, PyAny>;

/// A board of up to this many cells is solved before anyone could press Ctrl-C.
const SMALL: usize = 9;

#[pyclass(frozen, module = "puzzlebatch._native")]
pub struct Solver {
    solver: Mutex<solver::Solver>,
    options: Options,
}

/// A call's `time_limit`, `node_limit` and `within`.
#[derive(FromPyObject)]
struct Limits<'py>(Option<Any<'py>>, Option<Any<'py>>, Option<Any<'py>>);

/// Reads a keyword as the command reads its flag.
fn parsed<T>(
    name: &str,
    value: Option<&Any<'_>>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> PyResult<Option<T>> {
    value
        .map(|value| parse(&text_of(value)?).map_err(|cause| invalid(format!("{name}: {cause}"))))
        .transpose()
}

fn positive(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&it| it > 0)
        .ok_or_else(|| "give a whole number above zero".to_owned())
}

#[pymethods]
impl Solver {
    #[new]
    fn new(jobs: Option<Any<'_>>, memory_limit: Option<Any<'_>>, cache: bool) -> PyResult<Self> {
        let mut options = Options::default();
        options.jobs = parsed("jobs", jobs.as_ref(), positive)?.map(|jobs| jobs.min(4096) as usize);
        options.memory_limit = parsed(
            "memory_limit",
            memory_limit.as_ref(),
            puzzlebatch::parse_memory,
        )?;
        options.use_cache = cache;
        Ok(Self {
            solver: Mutex::new(solver::Solver::reusable(&options)),
            options,
        })
    }

    /// The fields of the class `Solution`.
    fn solve<'py>(
        &self,
        board: Any<'py>,
        terms: Terms<'py>,
        limits: Limits<'py>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, puzzle) = (board.py(), terms.puzzles(&[board])?.remove(0));
        let solution = self.solve_one(py, &puzzle, &self.options_with(&limits)?)?;
        let (status, least) = match &solution {
            Solution::Optimal(path) => (intern!(py, "optimal"), Some(path.cost())),
            Solution::Bounded { lower_bound, .. } => (intern!(py, "bounded"), Some(*lower_bound)),
            Solution::Unsolvable => (intern!(py, "unsolvable"), None),
        };
        let words = [
            intern!(py, "up"),
            intern!(py, "down"),
            intern!(py, "left"),
            intern!(py, "right"),
        ];
        let path = solution.path();
        let ways = path.map(|path| {
            path.blank_moves(puzzle.start())
                .map(|way| words[way as usize])
                .collect::<Vec<_>>()
        });
        let tiles = path.map(|path| PyList::new(py, path.tiles())).transpose()?;
        (
            status,
            number(py, path.map(tiles::Path::cost))?,
            number(py, least)?,
            tiles,
            ways,
        )
            .into_pyobject(py)
    }

    /// The fields of the class `Judgement`.
    fn judge<'py>(
        &self,
        board: Any<'py>,
        answer: Any<'py>,
        terms: Terms<'py>,
        limits: Limits<'py>,
        moves: Option<&str>,
        require_path: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, puzzle, mut options) = (
            board.py(),
            terms.puzzles(&[board])?.remove(0),
            self.options_with(&limits)?,
        );
        let mover = moves
            .map(|it| serde_json::from_value(it.into()))
            .transpose()
            .map_err(|_| invalid("moves: give blank or tile"))?;
        let rules = Rules {
            mover,
            require_path,
            within: options.within.take(),
        };
        let text = if answer.is_none() {
            String::new()
        } else {
            text_of(&answer)?
        };
        let text = if text.is_empty() && answer.is_instance_of::<PyList>() {
            "[]".to_owned()
        } else {
            text
        };
        let question = Question {
            solution: Some(self.solve_one(py, &puzzle, &options)?),
            ..Question::new("1".to_owned(), Ok(puzzle.clone()))
        };
        let judged = py
            .detach(|| judge_answer(&question, text.as_str().into(), &rules))
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let given = judged
            .response
            .as_ref()
            .map_or(question.least_cost(), |response| response.cost)
            .filter(|_| judged.response.is_some() || judged.is_bare());
        let amount =
            |units: Option<u64>| number(py, units.map(|units| puzzle.costs().amount(units)));
        (
            judged.verdict.name(),
            &*judged.detail,
            amount(given)?,
            amount(question.least_cost())?,
        )
            .into_pyobject(py)
    }

    fn least_costs<'py>(
        &self,
        boards: Any<'py>,
        terms: Terms<'py>,
        limits: Limits<'py>,
        progress: Option<Any<'py>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (py, puzzles, options) = (
            boards.py(),
            terms.puzzles(&boards_in(&boards)?)?,
            self.options_with(&limits)?,
        );
        let costs = vec![OnceLock::new(); puzzles.len()];
        in_background(py, progress.as_ref(), |work| {
            self.with_solver(&options, work, |solver| {
                solver.solve_all(&Vec::from_iter(&puzzles), work, &|index, solution, _| {
                    work.done.fetch_add(1, Relaxed);
                    _ = costs[index].set(match solution {
                        Solution::Optimal(path) => path.cost().to_f64(),
                        Solution::Unsolvable => f64::INFINITY,
                        Solution::Bounded { .. } => f64::NAN,
                    });
                });
            })
        })?;
        Ok(PyArray1::from_iter(
            py,
            costs
                .into_iter()
                .map(|cost| cost.into_inner().unwrap_or(f64::NAN)),
        ))
    }

    fn optimal_moves<'py>(
        &self,
        boards: Any<'py>,
        terms: Terms<'py>,
        limits: Limits<'py>,
        progress: Option<Any<'py>>,
    ) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (py, puzzles, options) = (
            boards.py(),
            terms.puzzles(&boards_in(&boards)?)?,
            self.options_with(&limits)?,
        );
        let moves = in_background(py, progress.as_ref(), |work| {
            self.with_solver(&options, work, |solver| {
                solver.optimal_moves(&Vec::from_iter(&puzzles), work, &|| {
                    _ = work.done.fetch_add(1, Relaxed)
                })
            })
        })?;
        let rows = moves.into_iter().flatten().flat_map(|moves| {
            Direction::ALL.map(|way| moves.as_ref().is_some_and(|it| it.contains(&way)))
        });
        PyArray1::from_iter(py, rows).reshape([puzzles.len(), Direction::ALL.len()])
    }
}

impl Solver {
    fn options_with(&self, Limits(time, nodes, within): &Limits<'_>) -> PyResult<Options> {
        let mut options = self.options.clone();
        options.time_limit = parsed("time_limit", time.as_ref(), puzzlebatch::parse_time)?
            .unwrap_or(options.time_limit);
        options.node_limit = parsed("node_limit", nodes.as_ref(), positive)?;
        options.within = parsed("within", within.as_ref(), puzzlebatch::parse_factor)?;
        Ok(options)
    }

    /// Calls from several threads take turns. `None` if this one is cancelled while it waits.
    fn with_solver<T>(
        &self,
        options: &Options,
        work: &Work,
        call: impl FnOnce(&mut solver::Solver) -> T,
    ) -> Option<T> {
        while !work.is_interrupted() {
            let mut solver = match self.solver.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    std::thread::sleep(Duration::from_micros(200));
                    continue;
                }
                Err(TryLockError::Poisoned(poisoned)) => PoisonError::into_inner(poisoned),
                Ok(solver) => solver,
            };
            solver.set_options(options);
            return Some(call(&mut solver));
        }
        None
    }

    fn solve_one(&self, py: Python<'_>, puzzle: &Puzzle, options: &Options) -> PyResult<Solution> {
        let solve = |work: &Work| {
            self.with_solver(options, work, |solver| {
                solver.solve_each(&[puzzle], work)?.pop()
            })
            .flatten()
        };
        let is_quick = puzzle.shape().cells() <= SMALL && self.solver.try_lock().is_ok();
        let solved = if is_quick {
            py.detach(|| solve(&Work::default()))
        } else {
            in_background(py, None, solve)?
        };
        Ok(solved.expect("only an exception cancels a search"))
    }
}

/// An `int` if the amount is whole, and otherwise a `float`.
fn number(py: Python<'_>, amount: Option<Amount>) -> PyResult<Option<Any<'_>>> {
    use pyo3::IntoPyObjectExt;
    amount
        .map(|it| {
            it.to_whole().map_or_else(
                || it.to_f64().into_bound_py_any(py),
                |whole| whole.into_bound_py_any(py),
            )
        })
        .transpose()
}
