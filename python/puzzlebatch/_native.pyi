from collections.abc import Callable
from os import PathLike
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["VERSION", "Solver", "command_line", "random_boards", "read_set"]

_Terms: TypeAlias = tuple[object, object, object, object]
_Limits: TypeAlias = tuple[object, object, object]
_Progress: TypeAlias = Callable[[int], object] | None

VERSION: str

@final
class Solver:
    def __new__(cls, jobs: object, memory_limit: object, cache: bool) -> Solver: ...
    def solve(self, board: object, terms: _Terms, limits: _Limits) -> tuple[Any, ...]: ...
    def judge(
        self, board: object, answer: object, terms: _Terms, limits: _Limits, moves: str | None, require_path: bool
    ) -> tuple[Any, ...]: ...
    def least_costs(
        self, boards: object, terms: _Terms, limits: _Limits, progress: _Progress
    ) -> NDArray[np.float64]: ...
    def optimal_moves(
        self, boards: object, terms: _Terms, limits: _Limits, progress: _Progress
    ) -> NDArray[np.bool_]: ...

def command_line(arguments: list[str]) -> int: ...
def random_boards(
    count: object, size: str, seed: object, walk: object, goal: object, exclude: object
) -> NDArray[np.int64]: ...
def read_set(path: str | PathLike[str], options: str) -> list[tuple[Any, ...]]: ...
