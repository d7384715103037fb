"""The module, held to a plain search."""

import heapq
import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import puzzlebatch as pb

SAMPLE, COSTS = "7418362 5", [3, 5, 2, 3, 7, 19, 12, 4]
ROOT = Path(__file__).parents[2]


def neighbours(board, width):
    """The tile that slides and the next board, for the blank's going up, down, left and right."""
    blank = board.index(0)
    row, column = divmod(blank, width)
    for down, across in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
        if 0 <= row + down < len(board) // width and 0 <= column + across < width:
            cells, cell = list(board), blank + down * width + across
            cells[blank], cells[cell] = cells[cell], 0
            yield board[cell], tuple(cells)
        else:
            yield None


def true_costs(goal, width, prices):
    costs, waiting = {}, [(0, goal)]
    while waiting:
        cost, board = heapq.heappop(waiting)
        if board not in costs:
            costs[board] = cost
            for tile, other in filter(None, neighbours(board, width)):
                heapq.heappush(waiting, (cost + prices[tile - 1], other))
    return costs


@pytest.mark.parametrize(
    ("width", "prices"),
    [(3, [1] * 5), (2, [3, 0, 7, 1, 2]), (3, [0.5, 1.25, 2, 1, 4]), (4, [1] * 7), (2, [1, 2, 3, 4, 5, 6, 7])],
)
def test_least_costs_and_optimal_moves_are_those_of_a_plain_search(width, prices):
    costs = true_costs((*range(1, len(prices) + 1), 0), width, prices)
    boards, solver = list(costs)[:3000], pb.Solver()
    assert solver.least_costs(np.array(boards), width=width, tile_costs=prices).tolist() == [
        costs[b] for b in boards
    ]
    expected = [
        [
            bool(step and at and prices[step[0] - 1] + costs[step[1]] == costs[board])
            for step in neighbours(board, width)
        ]
        for at, board in enumerate(boards)
    ]
    assert solver.optimal_moves(boards, width=width, tile_costs=prices).tolist() == expected


def test_optimal_moves_of_15_puzzles_agree_with_their_neighbours_costs():
    solver, boards = pb.Solver(), pb.random_boards(30, "4x4", seed=3, walk=(10, 30))
    for board, moves in zip(boards.tolist(), solver.optimal_moves(boards, tile_costs="heavy").tolist()):
        least = solver.solve(board, tile_costs="heavy").cost
        steps = neighbours(tuple(board), 4)
        assert moves == [
            bool(it) and it[0] + solver.solve(it[1], tile_costs="heavy").cost == least for it in steps
        ]


def test_a_board_and_its_prices_may_be_written_in_many_ways():
    found = pb.solve(SAMPLE, costs=COSTS)
    assert found[:3] == ("optimal", 130, 130)
    assert (found.path[:2], found.blank_moves[0]) == ([5, 6], "right")
    cells = np.array([7, 4, 1, 8, 3, 6, 2, 0, 5], dtype=np.uint8)
    for board in [cells, cells.reshape(3, 3), cells.astype(float), tuple(cells), list(cells.reshape(3, 3))]:
        assert pb.solve(board, tile_costs=np.array([2, 12, 7, 5, 4, 19, 3, 3])) == found
    assert pb.solve([[1, 0], [2, 3]], goal="blank-first", tile_costs=[0.25, 1, 1]).cost == 0.25
    assert pb.solve("21345678_") == ("unsolvable", None, None, None, None)
    assert pb.Solver().least_costs([SAMPLE, SAMPLE], costs=[COSTS, [1] * 8]).tolist() == [130, 19]


def test_what_is_not_proved_is_never_given_as_the_least():
    solver, hard = pb.Solver(), pb.random_boards(1, "6x6", seed=1)
    found = solver.solve(hard[0], node_limit=1000)
    assert found.status == "bounded" and found.lower_bound < found.cost == len(found.path)
    costs = solver.least_costs([hard[0], "21345678_", "1 2/3 _"], node_limit=1000)
    assert math.isnan(costs[0]) and costs[1:].tolist() == [math.inf, 0]
    assert not solver.optimal_moves(hard, node_limit=1000).any()
    near = solver.solve(hard[0], within=3)
    assert near.cost <= 3 * near.lower_bound


def test_answers_get_the_verdicts_of_check():
    path = pb.solve(SAMPLE, costs=COSTS).path
    assert pb.judge(SAMPLE, "5635287413528741256 = $130", costs=COSTS) == ("correct", "", 130, 130)
    assert pb.judge(SAMPLE, path, costs=COSTS).verdict == "correct"
    assert pb.judge(SAMPLE, [5, 5, *path], costs=COSTS)[::2] == ("suboptimal", 138)
    assert pb.judge(SAMPLE, [5, 5, *path], costs=COSTS, within=1.1).verdict == "correct"
    assert pb.judge(SAMPLE, "I would slide some tiles").verdict == "review"
    assert pb.judge("1 2/3 _", []).verdict == "correct"
    assert pb.judge("1 2/_ 3", ["left"], moves="tile").verdict == "correct"


def test_random_boards_repeat_from_a_seed_and_leave_out_what_is_excluded():
    train = pb.random_boards(300, "3x2", seed=7)
    assert train.shape == (300, 6) and (train == pb.random_boards(300, "3x2", seed=7)).all()
    test = pb.random_boards(3000, "3x2", seed=7, exclude=train)
    solvable, known = true_costs((1, 2, 3, 4, 5, 0), 3, [1] * 5), set(map(tuple, train.tolist()))
    assert set(map(tuple, test.tolist())) == set(solvable) - known
    assert pb.Solver().least_costs(pb.random_boards(50, 4, seed=1, walk=(2, 4))).max() == 4


def test_entries_of_a_set_are_solved_as_they_expect_and_pickle():
    entries = pickle.loads(pickle.dumps(pb.read_set(ROOT / "puzzles/set1.toml")))
    solver = pickle.loads(pickle.dumps(pb.Solver(jobs=1)))
    assert solver.least_costs(entries).tolist() == [entry.expect for entry in entries]
    for result in [solver.solve(entries[2]), solver.judge(entries[2], "130")]:
        assert pickle.loads(pickle.dumps(result)) == result and result.cost == 130


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pb.solve([1, 1, 2, 0]), "tile 1 appears more than once"),
        (lambda: pb.solve([[1, 2], [0]]), "row"),
        (lambda: pb.solve([1, 2, 3, 2**70]), "."),
        (lambda: pb.solve(None), "."),
        (lambda: pb.solve([]), "."),
        (lambda: pb.solve(np.zeros((2, 2, 2, 2))), "."),
        (lambda: pb.solve(SAMPLE, costs=[1, 2]), "needs 8 costs"),
        (lambda: pb.solve(SAMPLE, costs=[-1] * 8), "negative"),
        (lambda: pb.solve(SAMPLE, costs=[math.nan] * 8), "."),
        (lambda: pb.solve(SAMPLE, costs=COSTS, tile_costs=COSTS), "not both"),
        (lambda: pb.solve(SAMPLE, goal="snale"), "snail"),
        (lambda: pb.solve([1, 2, 3, 0], width=0), "."),
        (lambda: pb.solve(SAMPLE, time_limit=-1), "time_limit"),
        (lambda: pb.solve(SAMPLE, within=0.5), "within"),
        (lambda: pb.Solver(jobs=0), "jobs"),
        (lambda: pb.Solver().least_costs([1, 2, 3, 0]), "several boards"),
        (lambda: pb.Solver().least_costs([SAMPLE, "11"]), "board 1"),
        (lambda: pb.random_boards(10**12), "count"),
        (lambda: pb.random_boards(1, "1x1"), "."),
        (lambda: pb.random_boards(1, walk=(5, 2)), "low end"),
        (lambda: pb.read_set("no-such-file.csv"), "no-such-file.csv"),
    ],
)
def test_bad_input_raises_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
