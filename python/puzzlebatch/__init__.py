"""Optimal solutions and grading for sliding-tile puzzles in which each tile has its own price.

A board is text as in a set, a sequence or an array of cells or of rows with 0 for the blank, or an entry
that `read_set` gave. Every call that takes boards also takes these keywords:

- `costs`: prices in the order in which the tiles appear on the board.
- `tile_costs`: prices by tile number, or a model such as "heavy". With neither, every move costs 1.
- `goal`: "blank-last", "blank-first", "snail" or a board.
- `width`: the number of columns, where the board has no rows and is not square.
- `time_limit`: the time for each board, in seconds or as in "2min". By default it is five minutes.
- `node_limit`: the nodes to expand for each board, which gives the same result on every machine.

Bad input raises `ValueError`. Calls release the interpreter's lock, and stop on Ctrl-C.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    _Board: TypeAlias = "str | ArrayLike | Puzzle"
    _Given: TypeAlias = str | ArrayLike | None
    _Progress: TypeAlias = bool | Callable[[int], object]

__all__ = ["Judgement", "Puzzle", "Solution", "Solver", "judge", "random_boards", "read_set", "solve"]
__version__: str = _native.VERSION


@dataclass(frozen=True)
class Puzzle:
    """An entry of a set. `start`, `goal` and `tile_costs` are text, as `results.csv` writes them."""

    id: str
    start: str
    goal: str
    tile_costs: str
    cells: tuple[int, ...]
    """The start row by row, with 0 for the blank."""
    width: int
    expect: float | None
    """The least cost that the set's author expects, or `inf` if they expect it to be unsolvable."""
    script: str | None
    points: float
    extra_credit: bool
    hidden: bool


class Solution(NamedTuple):
    """What is known of a puzzle. For an unsolvable one, all but the status are `None`."""

    status: Literal["optimal", "bounded", "unsolvable"]
    cost: float | None
    """The cost of the path, as an `int` if it is whole."""
    lower_bound: float | None
    """No path costs less than this."""
    path: list[int] | None
    """The tiles to slide."""
    blank_moves: list[str] | None
    """The way that the blank goes at each move: "up", "down", "left" or "right"."""


class Judgement(NamedTuple):
    """A verdict on an answer, as `puzzlebatch check` gives it."""

    verdict: str
    """Such as "correct" or "suboptimal". It is "review" if the rules do not settle what was meant."""
    detail: str
    cost: float | None
    """What the answer's path costs if it reaches the goal or, with no path, the cost that it states."""
    least_cost: float | None


class Solver:
    """Solves one board or many, and keeps the tables that later calls can use again.

    `jobs` is the number of threads, by default one a core. `memory_limit` is in bytes or as in "4GiB".
    With `cache`, large tables are kept on disk. Calls from several threads take turns. A pickled solver
    keeps these settings, and not its tables.
    """

    def __init__(self, jobs: int | None = None, *, memory_limit: int | str | None = None, cache: bool = True) -> None:
        self.__setstate__((jobs, memory_limit, bool(cache)))

    def __getstate__(self) -> tuple[object, object, bool]:
        return self._settings

    def __setstate__(self, settings: tuple[object, object, bool]) -> None:
        self._settings = settings
        self._solver = _native.Solver(*settings)

    def solve(
        self, board: _Board, *, costs: _Given = None, tile_costs: _Given = None, goal: _Given = None,
        width: int | None = None, within: float | None = None, time_limit: float | str | None = None,
        node_limit: int | None = None,
    ) -> Solution:
        """Finds the cheapest path, or as good a one as the limits allow.

        With `within`, the search ends once its path is proved to cost at most that many times the least.
        """
        terms, limits = (costs, tile_costs, goal, width), (time_limit, node_limit, within)
        return Solution._make(self._solver.solve(board, terms, limits))

    def judge(
        self, board: _Board, answer: str | Sequence[int] | Sequence[str] | None, *, costs: _Given = None,
        tile_costs: _Given = None, goal: _Given = None, width: int | None = None, within: float | None = None,
        time_limit: float | str | None = None, node_limit: int | None = None,
        moves: Literal["blank", "tile"] | None = None, require_path: bool = False,
    ) -> Judgement:
        """Replays an answer: text in any form that `check` reads, or a list of tiles or of directions.

        `within`, `moves` and `require_path` are the flags of `check`.
        """
        terms, limits = (costs, tile_costs, goal, width), (time_limit, node_limit, within)
        return Judgement._make(self._solver.judge(board, answer, terms, limits, moves, require_path))

    def least_costs(
        self, boards: Iterable[_Board], *, costs: _Given = None, tile_costs: _Given = None, goal: _Given = None,
        width: int | None = None, time_limit: float | str | None = None, node_limit: int | None = None,
        progress: _Progress = False,
    ) -> NDArray[np.float64]:
        """The least cost of each board: `inf` if it is unsolvable, and `nan` if it is not proved.

        Prices may be one list for all the boards, or one for each. `progress` is `True` for a count on
        standard error, or a function that is given the number of finished searches ten times a second.
        """
        terms, limits = (costs, tile_costs, goal, width), (time_limit, node_limit, None)
        with _reporter(progress) as report:
            return self._solver.least_costs(boards, terms, limits, report)

    def optimal_moves(
        self, boards: Iterable[_Board], *, costs: _Given = None, tile_costs: _Given = None, goal: _Given = None,
        width: int | None = None, time_limit: float | str | None = None, node_limit: int | None = None,
        progress: _Progress = False,
    ) -> NDArray[np.bool_]:
        """For each board, whether moving the blank up, down, left or right starts a cheapest path.

        A row is all false if its board is solved or unsolvable, or if a limit leaves any of its moves
        unproved. It takes up to four searches a board. The keywords are those of `least_costs`.
        """
        terms, limits = (costs, tile_costs, goal, width), (time_limit, node_limit, None)
        with _reporter(progress) as report:
            return self._solver.optimal_moves(boards, terms, limits, report)


@contextmanager
def _reporter(progress: _Progress) -> Iterator[Callable[[int], object] | None]:
    if callable(progress) or not progress:
        yield progress if callable(progress) else None
        return
    try:
        yield lambda done: print(f"\rsolved {done:,}", end="", file=sys.stderr, flush=True)
    finally:
        print(file=sys.stderr)


def solve(
    board: _Board, *, costs: _Given = None, tile_costs: _Given = None, goal: _Given = None,
    width: int | None = None, within: float | None = None, time_limit: float | str | None = None,
    node_limit: int | None = None,
) -> Solution:
    """`Solver.solve`, for one board. For many, a `Solver` is much faster, since it keeps its tables."""
    return Solver().solve(
        board, costs=costs, tile_costs=tile_costs, goal=goal, width=width, within=within,
        time_limit=time_limit, node_limit=node_limit,
    )


def judge(board: _Board, answer: str | Sequence[int] | Sequence[str] | None, **keywords: Any) -> Judgement:
    """`Solver.judge`, with its keywords, for one answer."""
    return Solver().judge(board, answer, **keywords)


def random_boards(
    count: int, size: str | int = "3x3", *, seed: int | None = None, walk: tuple[int, int] | None = None,
    goal: _Given = None, exclude: Iterable[_Board] = (),
) -> NDArray[np.int64]:
    """Solvable boards, one in each row, of a `size` such as "4x3": columns, and then rows.

    Each board is as likely as the next or, with `walk`, from `low` to `high` random moves from the goal.
    A seed gives the same boards on every machine. They may repeat, but none is among `exclude`.
    """
    drawn = int.from_bytes(os.urandom(8), "little") if seed is None else seed
    return _native.random_boards(count, str(size), drawn, walk, goal, exclude)


def read_set(
    path: str | os.PathLike[str], *, goal: str | None = None, tile_costs: str | None = None,
    columns: Mapping[str, str] | None = None, fields: str | None = None, pattern: str | None = None,
    format: str | None = None, size: str | None = None, blank: str | None = None, sheet: str | None = None,
    encoding: str | None = None, decimal_comma: bool = False, only: Sequence[str] | None = None,
) -> list[Puzzle]:
    """The entries of a set. The keywords are the flags of `run`. An invalid entry raises `ValueError`."""
    import json

    options = {
        "goal": goal, "tile_costs": tile_costs, "columns": list((columns or {}).items()), "fields": fields,
        "pattern": pattern, "format": format, "size": size, "blank": blank, "sheet": sheet,
        "encoding": encoding, "decimal_comma": decimal_comma, "only": only,
    }
    return [Puzzle(*entry) for entry in _native.read_set(path, json.dumps(options))]
