"""Times the Python module beside `puzzlebatch run`, and beside the package `slidingpuzzle` if it is there.

Usage: python3 benches/python.py PATH_OF_THE_PUZZLEBATCH_BINARY
"""

import importlib
import importlib.util
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import puzzlebatch as pb

ROUNDS = 3
PEER_BOARDS = 100


def seconds(*jobs: Callable[[], object]) -> list[float]:
    """The least time of each job. They take turns, so that they share the machine's moods."""

    def once(job: Callable[[], object]) -> float:
        started = time.perf_counter()
        job()
        return time.perf_counter() - started

    return [min(times) for times in zip(*([once(job) for job in jobs] for _ in range(ROUNDS)))]


def beside_run(count: int, size: str, prices: str, folder: Path) -> None:
    boards = pb.random_boards(count, size, seed=30)
    listed: list[list[int]] = boards.tolist()
    (folder / "set.csv").write_text("start\n" + "".join(" ".join(map(str, board)) + "\n" for board in listed))
    flags = ["--tile-costs", prices, "--jobs", "1", "--no-cache", "--quiet", "--out", str(folder / size)]
    warm = pb.Solver(jobs=1)
    run, array, single = seconds(
        lambda: subprocess.run([sys.argv[1], "run", str(folder / "set.csv"), *flags], check=True),
        lambda: pb.Solver(jobs=1, cache=False).least_costs(boards, tile_costs=prices),
        lambda: sum(1 for board in listed if size == "3x3" and warm.solve(board, tile_costs=prices)),
    )
    print(f"{count} {size} boards: run takes {run:.2f} s, and least_costs {array / run:.2f} times that")
    if size == "3x3":
        print(f"  one solve takes {single / count * 1e6:.1f} µs, {single / run:.2f} of a board's share")


def beside_peer() -> None:
    if importlib.util.find_spec("slidingpuzzle") is None:
        print("skipped the peer: pip install slidingpuzzle")
        return
    peer = importlib.import_module("slidingpuzzle")
    boards = pb.random_boards(PEER_BOARDS, "3x3", seed=31)
    lengths: list[int] = []

    def search() -> None:
        lengths[:] = [len(peer.search(peer.from_iter(3, 3, board)).solution) for board in boards.tolist()]

    warm = pb.Solver(jobs=1)
    theirs, cold, again = seconds(
        search, lambda: pb.Solver(jobs=1).least_costs(boards), lambda: warm.least_costs(boards)
    )
    agreed = sum(length == cost for length, cost in zip(lengths, warm.least_costs(boards)))
    print(f"{PEER_BOARDS} 3x3 boards: slidingpuzzle takes {theirs:.2f} s, and agrees on {agreed}")
    print(f"  speed-up: {theirs / cold:.0f} with a new solver, and {theirs / again:.0f} with a kept one")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        beside_run(100_000, "3x3", "heavy", Path(scratch))
        beside_run(20, "4x4", "heavy", Path(scratch))
    beside_peer()
