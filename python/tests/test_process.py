"""Signals, threads, the command and the docs' examples."""

import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import puzzlebatch as pb

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("puzzlebatch")
HARD = pb.random_boards(1, "6x6", seed=1)


def interrupted(words, folder):
    process = subprocess.Popen(words, cwd=folder, stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    time.sleep(2)
    process.send_signal(signal.SIGINT)
    _, said = process.communicate(timeout=60)
    return process.returncode, said


@pytest.mark.parametrize("call", ["solve(boards[0])", "least_costs(boards)", "optimal_moves(boards)"])
def test_ctrl_c_stops_a_call(call, tmp_path):
    code = f"import puzzlebatch as pb; boards = pb.random_boards(2, '6x6', seed=1); pb.Solver().{call}"
    assert "KeyboardInterrupt" in interrupted([sys.executable, "-c", code], tmp_path)[1]


def test_other_threads_run_during_a_call():
    worker = threading.Thread(target=pb.solve, args=[HARD[0]], kwargs={"time_limit": 1})
    worker.start()
    turns = 0
    while worker.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 50


def test_progress_is_shown_only_when_asked_for_and_can_cancel(capsys):
    solver, boards, counts = pb.Solver(), pb.random_boards(1200, seed=1), []
    solver.least_costs(boards, progress=counts.append)
    assert counts[-1] == 1200 and capsys.readouterr().err == ""
    solver.least_costs(boards, progress=True)
    assert capsys.readouterr().err.endswith("solved 1,200\n")
    with pytest.raises(ZeroDivisionError):
        solver.least_costs(HARD, progress=lambda _: 1 / 0)
    assert solver.solve("1 2/_ 3").cost == 1


def test_the_command_has_the_binarys_exit_codes(tmp_path):
    def run(*words):
        return subprocess.run([COMMAND, *words], cwd=tmp_path, capture_output=True, text=True, check=False)

    assert run("solve", "1 2/_ 3", "1", "1", "9").stdout == "3 = $9\n"
    assert run("--version").stdout == f"puzzlebatch {pb.__version__}\n"
    (tmp_path / "missed.csv").write_text("start,expect\n1 2/_ 3,5\n")
    assert [
        run(*words).returncode for words in [["run", "missed.csv"], ["run", "absent.csv"], ["--bad"]]
    ] == [1, 2, 2]
    (tmp_path / "hard.csv").write_text("start\n" + " ".join(map(str, HARD[0])) + "\n")
    code, said = interrupted([COMMAND, "run", "hard.csv"], tmp_path)
    assert code == 130 and "Traceback" not in said
    assert "bounded" in (tmp_path / "results/hard/results.csv").read_text()


EXAMPLES = [
    pytest.param(code, id=f"{page}-{at}")
    for page in ["README.md", "docs/from-python.md"]
    for at, code in enumerate(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_prints_what_its_comments_say(code, tmp_path):
    (tmp_path / "example.py").write_text(code)
    ran = subprocess.run(
        [sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.splitlines() == re.findall(r"print\(.*\)  # (.*)", code) != []
