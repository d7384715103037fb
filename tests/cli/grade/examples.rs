//! The programs in `examples/grade`, and variations on the correct ones.

use std::fs;

use super::{BOARD, Course, GAME, assert_contains, correct_game, finish};
use crate::support::{installed, project};

impl Course {
    fn enrol(&self, task: &str, file: &str, students: &[&str]) {
        for student in students {
            let source =
                fs::read(project(&format!("examples/grade/{task}/{student}/{file}"))).unwrap();
            self.write(&format!("class/{student}/{file}"), source);
        }
    }

    /// Grades the examples that `expected` names against one of the example sets.
    fn expect_of_examples(&self, task: &str, set: &str, flags: &[&str], expected: &[&str]) {
        let students: Vec<&str> = expected
            .iter()
            .map(|line| line.split(':').next().unwrap())
            .collect();
        self.enrol(
            task,
            if task == "game" {
                "puzzle.c"
            } else {
                "Puzzle.java"
            },
            &students,
        );
        finish(self.grader(&[set, "class", "--task", task]).args(flags)).exits(0);
        assert_eq!(self.verdicts(), expected);
    }
}

#[test]
fn games_with_harmless_habits_pass_and_faulty_ones_get_their_verdicts() {
    if !installed("cc", "the example games") {
        return;
    }
    let course = Course::new("");
    course.expect_of_examples(
        "game",
        &project("examples/grade/games.toml"),
        &[
            "--run-memory-limit",
            "48MiB",
            "--run-output-limit",
            "1MiB",
            "--junit",
            "junit.xml",
        ],
        &[
            "correct: correct correct correct correct",
            "counts-the-blank: wrong-transcript wrong-transcript wrong-transcript wrong-transcript",
            "floods-at-end-of-input: output-limit output-limit output-limit output-limit",
            "hoards-memory: memory-limit memory-limit memory-limit memory-limit",
            "loops-at-end-of-input: correct correct correct correct",
            "missing-semicolon: build-failed build-failed build-failed build-failed",
            "null-board: crashed crashed crashed crashed",
            "pads-and-clears-screen: correct correct correct correct",
            "void-main-writes-a-log: correct correct correct correct",
        ],
    );
    assert_eq!(
        course.column("out/gradebook.csv", "points"),
        ["5", "0", "0", "0", "5", "0", "0", "5", "5"]
    );
    course.tells("missing-semicolon", "puzzle.c:5");
    course.tells("null-board", "segmentation fault");
    course.tells("counts-the-blank", "| Number of tiles out of position: 4");
    assert!(
        !course
            .read("out/feedback/counts-the-blank.txt")
            .contains("9 13 14 15")
    );
    assert_contains(&course.read("junit.xml"), "wrong-transcript");
}

#[test]
fn a_game_that_hangs_times_out() {
    if installed("cc", "the game that hangs") {
        let expected = ["hangs-with-output-buffered: timeout"];
        Course::new(GAME).expect_of_examples(
            "game",
            "set.csv",
            &["--run-time-limit", "300ms"],
            &expected,
        );
    }
}

#[test]
fn strict_grading_holds_padding_and_the_exit_code_against_a_game() {
    if installed("cc", "strict grading") {
        let expected = [
            "correct: correct",
            "pads-and-clears-screen: wrong-transcript",
            "void-main-writes-a-log: crashed",
        ];
        Course::new(GAME).expect_of_examples("game", "set.csv", &["--strict"], &expected);
    }
}

#[test]
fn a_flood_after_exit_costs_no_marks_but_a_crash_there_does() {
    if !installed("cc", "the game that ignores exit") {
        return;
    }
    let board = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15";
    let course = Course::new(&format!(
        "start,script\n{board},right\n{board},up\n{board},up exit\n"
    ));
    let deaf = correct_game().replace("return 0;\n        update", "{}\n        update");
    course.write("class/deaf/puzzle.c", deaf);
    let crash = "{ fflush(stdout); *(volatile int *)0 = 1; }\n        update";
    let dies = correct_game().replace("return 0;\n        update", crash);
    course.write("class/dies/puzzle.c", dies);
    course
        .grade_games(&["--run-output-limit", "100KiB"])
        .exits(0);
    assert_eq!(
        course.verdicts(),
        [
            "deaf: correct correct correct",
            "dies: correct correct crashed"
        ]
    );
}

#[test]
fn a_script_that_is_longer_than_a_pipe_is_played_to_its_end() {
    if !installed("cc", "the long script") {
        return;
    }
    let course =
        Course::new(&GAME.replace("right", &format!("{}right", "up down ".repeat(10_000))));
    course.write("class/one/puzzle.c", correct_game());
    course.grade_games(&[]).exits(0);
    assert_eq!(course.verdicts(), ["one: correct"]);
}

#[test]
fn solvers_are_judged_by_their_answer_lines_and_extra_credit_raises_no_maximum() {
    if !installed("javac", "the example solvers") {
        return;
    }
    let course = Course::new("");
    course.expect_of_examples(
        "solver",
        &project("examples/grade/boards.toml"),
        &["--run-time-limit", "1min"],
        &[
            "correct: correct correct correct correct",
            "fewest-moves: correct suboptimal correct correct",
            "parity-counts-the-blank: false-unsolvable missing correct missing",
            "stops-after-one-move: not-at-goal not-at-goal missed-unsolvable not-at-goal",
        ],
    );
    assert_eq!(
        course.column("out/gradebook.csv", "points"),
        ["4", "3", "1", "0"]
    );
    assert_eq!(course.column("out/gradebook.csv", "max_points"), ["3"; 4]);
}

#[test]
fn faulty_solvers_get_their_verdicts_on_the_sample() {
    if !installed("javac", "the faulty solvers") {
        return;
    }
    let course = Course::new("start,costs\n7418362_5,3 5 2 3 7 19 12 4\n");
    course.expect_of_examples(
        "solver",
        "set.csv",
        &["--run-time-limit", "1min"],
        &[
            "board-as-a-number: crashed",
            "fills-the-heap: memory-limit",
            "missing-import: build-failed",
            "prints-no-path: review",
            "searches-for-ever: wrong-cost",
            "wraps-around-rows: illegal-move",
        ],
    );
    course.tells("board-as-a-number", "NumberFormatException");
    course.tells("missing-import", "cannot find symbol");
}

#[test]
fn a_solver_that_searches_an_unsolvable_board_times_out() {
    if installed("javac", "the solver that never ends") {
        let (flags, expected) = (["--run-time-limit", "1s"], ["searches-for-ever: timeout"]);
        Course::new("start\n21345678_\n")
            .expect_of_examples("solver", "set.csv", &flags, &expected);
    }
}

#[test]
fn java_as_an_editor_leaves_it_is_graded_and_explained() {
    if !installed("javac", "misplaced Java") {
        return;
    }
    let course = Course::new(BOARD);
    let main = "public static void main(String[] a) { System.out.println(Node.ANSWER); }";
    let source = format!("\u{feff}package hw.three;\r\npublic class Main {{ {main} }}");
    course.write("class/one/project/src/hw/three/main.java", source);
    course.write(
        "class/one/project/src/hw/three/Node-1.java",
        b"package hw.three; // caf\xE9\npublic class Node { static String ANSWER = \"8 = $1\"; }",
    );
    finish(&mut course.grader(&["set.csv", "class", "--task", "solver"])).exits(0);
    assert_eq!(course.verdicts(), ["one: correct"]);
    course.tells("one", "It is hw.three.Main");
    course.tells("one", "Node-1.java should be named Node.java");
}
