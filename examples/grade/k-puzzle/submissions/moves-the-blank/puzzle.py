"""Breadth-first search, which is enough for boards near the goal."""

import sys
from collections import deque
from pathlib import Path

Board = tuple[int, ...]

# The fault: these name the way that the blank goes.
WAYS: dict[str, tuple[int, int]] = {"DOWN": (1, 0), "UP": (-1, 0), "RIGHT": (0, 1), "LEFT": (0, -1)}


def is_solvable(board: Board, side: int) -> bool:
    tiles = [tile for tile in board if tile]
    inversions = sum(a > b for at, a in enumerate(tiles) for b in tiles[at:])
    rows_below = side - 1 - board.index(0) // side
    return (inversions + (side - 1) * rows_below) % 2 == 0


def solve(start: Board, side: int) -> list[str]:
    goal = (*range(1, len(start)), 0)
    paths: dict[Board, list[str]] = {start: []}
    queue = deque([start])
    while goal not in paths:
        board = queue.popleft()
        row, column = divmod(board.index(0), side)
        for way, (down, across) in WAYS.items():
            if 0 <= row + down < side and 0 <= column + across < side:
                tile = board[(row + down) * side + column + across]
                child = tuple(0 if cell == tile else cell or tile for cell in board)
                if child not in paths:
                    paths[child] = [*paths[board], way]
                    queue.append(child)
    return paths[goal]


def main() -> None:
    rows = Path(sys.argv[1]).read_text().splitlines()
    start = tuple(int(word) for row in rows for word in row.split())
    moves = solve(start, len(rows)) if is_solvable(start, len(rows)) else ["UNSOLVABLE"]
    Path(sys.argv[2]).write_text("".join(f"{move}\n" for move in moves))


main()
