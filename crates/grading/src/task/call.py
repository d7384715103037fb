"""Evaluates a task's `call` among the names of a student's program. The job is on standard input."""

import __future__

import ast
import contextlib
import io
import itertools
import json
import os
import sys
import time
import types
from collections.abc import Iterable, Iterator
from typing import Any


def sources(program: str) -> Iterator[ast.Module]:
    """The program, or each cell of a notebook that is Python."""
    notebook = os.path.splitext(program)[0] + ".ipynb"
    if not program.endswith(".ipynb") and os.path.exists(program):
        with open(program, "rb") as file:
            yield ast.parse(file.read(), program)
        return
    with open(notebook, "rb") as file:
        cells = json.load(file)["cells"]
    for cell in cells:
        if cell["cell_type"] == "code":
            lines = "".join(cell["source"]).splitlines()
            code = "\n".join(line for line in lines if not line.lstrip().startswith(("%", "!")))
            try:
                yield ast.parse(code, notebook)
            except SyntaxError as error:
                print(f"A cell was left out: {error!r}", file=sys.stderr)


def load(program: str) -> dict[str, Any]:
    """Top-level code that fails, for want of input or arguments, does not cost the functions below it."""
    module = types.ModuleType(os.path.splitext(os.path.basename(program))[0])
    module.__file__ = program
    sys.modules.setdefault(module.__name__, module)
    sys.path.insert(0, os.path.dirname(program))
    sys.argv = [program]
    flags = 0
    for tree in sources(program):
        for statement in tree.body:
            try:
                code = compile(ast.Module([statement], []), program, "exec", flags, True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                exec(code, module.__dict__)
            except (Exception, SystemExit) as error:
                kind = type(error).__name__
                print(f"{program}:{statement.lineno}: {kind}: {error}", file=sys.stderr)
    return module.__dict__


def plain(value: Any) -> Any:
    """What JSON makes of a value that it does not know."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    return list(value) if isinstance(value, Iterable) else str(value)


def call_each(calls: list[list[str]], names: dict[str, Any]) -> None:
    for expression, typed in calls:
        sys.stdin = io.StringIO(typed)
        started = time.process_time()
        value = eval(expression, names)
        if value is not None:
            print(json.dumps(value, default=plain, ensure_ascii=False))
        if len(calls) > 1:
            print(f"\x1e{time.process_time() - started}\x1e", end="", flush=True)


def values_of(job: dict[str, Any], names: dict[str, Any]) -> Iterator[Any]:
    if "each" in job:
        return (eval(expression, names) for expression in job["each"])
    tiles = [None] * ord("0") + [eval(job["blank"], names), *range(1, job["size"])]
    cells = map(tiles.__getitem__, job["cells"].encode())
    return itertools.starmap(eval(job["function"], names), zip(*[cells] * job["size"]))


def main() -> None:
    job = json.load(sys.stdin)
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
        names = load(job["program"])
    if "calls" in job:
        call_each(job["calls"], names)
        return
    values: list[float] = []
    try:
        with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
            values.extend(map(float, values_of(job, names)))
    finally:
        # After an error, their number tells which board caused it.
        print(" ".join(map(repr, values)))


main()
