//! Output in a form that a task declares.

use super::*;

fn form(table: &str) -> AnswerForm {
    toml::from_str(table).unwrap()
}

#[track_caller]
fn holds(table: &str, question: &Question, outputs: &[(&str, Verdict)]) {
    for &(text, verdict) in outputs {
        let judgement = output::judge_output(question, text, &form(table), &Rules::default(), true);
        assert_eq!(
            judgement.as_ref().unwrap().verdict,
            verdict,
            "{text:?}: {judgement:?}"
        );
    }
}

fn two_moves() -> Question {
    solved("123456_78", "1 2 3 4 5 6 7 8", "78")
}

#[test]
fn each_notation_is_read_as_declared_and_no_other_is() {
    for (notation, right, illegal, other) in [
        ("tiles", "7\n8\n", "8 7", "RR"),
        ("blank-moves", "right, RIGHT", "LL", "7 8"),
        ("tile-moves", "ll", "RR", "7L 8L"),
        ("tile-and-direction", "7L-8 left", "7R 8R", "RR"),
        ("blank-cells", "7,8", "8,7", "RR"),
        (
            "boards",
            "123456078\n123456708\n123456780",
            "123456078\n123456780",
            "7 8 = $15",
        ),
    ] {
        let outputs = [
            (right, Correct),
            (illegal, IllegalMove),
            (other, Review),
            ("hello", Review),
            ("", NotAtGoal),
        ];
        holds(&format!("path = '{notation}'"), &two_moves(), &outputs);
    }
}

const FIGURES: &str = r"
path = 'tile-and-direction'
path_pattern = '(?m)^Move (\d+ \w+)'
length_pattern = 'depth (\d+)'
cost_pattern = 'cost of (\d+)'
unsolvable_pattern = 'no way'";

#[test]
fn figures_that_a_task_asks_for_must_be_there_and_true() {
    holds(
        FIGURES,
        &two_moves(),
        &[
            (
                "depth 2, cost of 15\r\n\x1b[1mMove 7 Left\x1b[0m\r\nMove 8 Left",
                Correct,
            ),
            (
                "cost of 9\ndepth 2, cost of 15\nMove 7 Left\nMove 8 Left",
                Correct,
            ),
            ("depth 3, cost of 15\nMove 7 Left\nMove 8 Left", WrongCost),
            ("depth 2, cost of 14\nMove 7 Left\nMove 8 Left", WrongCost),
            ("depth 2\nMove 7 Left\nMove 8 Left", Review),
            ("depth 2, cost of 15", Review),
            ("", Missing),
        ],
    );
    let outputs = [
        ("depth 0, cost of 0", Correct),
        ("hello", Review),
        ("depth 0, cost of 0\nup, down", Review),
    ];
    holds(FIGURES, &solved("12345678_", "", ""), &outputs);
}

#[test]
fn a_declared_form_makes_a_zero_final() {
    let outputs = [("depth 2, cost of 15\nMove 8 Left", IllegalMove)];
    holds(FIGURES, &two_moves(), &outputs);
    holds("path = 'blank-moves'", &two_moves(), &[("LL", IllegalMove)]);
}

#[test]
fn two_zeros_answer_a_solved_board() {
    let table = "path = 'tile-and-direction'\npath_pattern = '(?m)^(\\d[UDLR].*)'\nlength_pattern = '\\A(\\d+)'";
    holds(
        table,
        &solved("12345678_", "", ""),
        &[("0 0\n\n", Correct), ("1 0\n\n", WrongCost)],
    );
}

#[test]
fn a_declared_claim_is_final_unless_a_path_follows() {
    let outputs = [
        ("There is no way.", Correct),
        ("Error: no way!", Correct),
        ("Depth limit: 80\nno way\nTimeout: 60 s", Correct),
        ("no way, aborting.", Correct),
        ("no way\ndepth 1, cost of 1\nMove 8 Right", MissedUnsolvable),
        ("Unsolvable.", Review),
    ];
    holds(FIGURES, &unsolvable(), &outputs);
    let outputs = [
        ("unsolvable\n", Correct),
        ("unsolvable\nuldr", MissedUnsolvable),
        ("", MissedUnsolvable),
    ];
    holds(
        "path = 'blank-moves'\nunsolvable_pattern = 'unsolvable'",
        &unsolvable(),
        &outputs,
    );
    holds(
        "path = 'tiles'",
        &unsolvable(),
        &[("No solution.", Correct)],
    );
}

#[test]
fn boards_are_found_among_other_lines() {
    let drawn = |boards: &[&str]| {
        let board = |rows: &&str| format!("Step:\n3\n {}\n\n", rows.replace('/', " \n "));
        boards.iter().map(board).collect::<String>() + "Nodes: 12"
    };
    let [start, middle, goal] = [
        "1 2 3/4 5 6/0 7 8",
        "1 2 3/4 5 6/7 0 8",
        "1 2 3/4 5 6/7 8 0",
    ];
    holds(
        "path = 'boards'",
        &two_moves(),
        &[
            (&drawn(&[start, middle, goal]), Correct),
            (&drawn(&[start, start, middle, goal]), Correct),
            (&drawn(&[goal, middle, start]), IllegalMove),
            (&drawn(&[middle, goal]), IllegalMove),
            (&drawn(&[start, middle]), NotAtGoal),
            (&drawn(&[start, "1 2 3/4 5 6/7 8", goal]), IllegalMove),
        ],
    );
}

#[test]
fn the_boards_of_a_solved_start_are_that_one_board() {
    let table =
        "path = 'boards'\nlength_pattern = 'moves: (\\d+)'\nunsolvable_pattern = 'unsolvable'";
    let outputs = [
        (
            "Finds unsolvable boards\nmoves: 0\n1 2 3\n4 5 6\n7 8 0",
            Correct,
        ),
        ("moves: 0", Review),
    ];
    holds(table, &solved("12345678_", "", ""), &outputs);
}

#[test]
fn a_task_says_which_paths_are_right() {
    let free = solved("123456_78", "1 1 1 1 1 1 0 1", "78");
    holds("", &free, &[("7778", Correct), ("7888", Suboptimal)]);
    holds(
        "accept = 'cheapest-then-shortest'",
        &free,
        &[("78", Correct), ("7778", Suboptimal)],
    );
    let unsolved = Question {
        solution: None,
        ..free
    };
    let outputs = [
        ("7888", Correct),
        ("77", NotAtGoal),
        ("788888", Suboptimal),
        ("no path", FalseUnsolvable),
    ];
    holds(
        "path = 'tiles'\naccept = 'any'\nmax_moves = 5",
        &unsolved,
        &outputs,
    );
}

#[test]
fn a_silent_crash_is_not_the_empty_path() {
    let (question, form) = (solved("12345678_", "", ""), form("path = 'blank-moves'"));
    let verdicts = [true, false].map(|exited_cleanly| {
        output::judge_output(&question, "\n", &form, &Rules::default(), exited_cleanly)
            .unwrap()
            .verdict
    });
    assert_eq!(verdicts, [Correct, Missing]);
}

#[test]
fn a_spare_or_lacking_line_shifts_no_marks() {
    let questions = [
        two_moves(),
        unsolvable(),
        fifteen(),
        solved("12345678_", "", ""),
    ];
    let (questions, form) = (
        questions.each_ref(),
        form("lines = 1\npath = 'blank-moves'"),
    );
    for (text, expected) in [
        ("RR\nno solution\nDRRD\n\n", [Correct; 4]),
        ("RR\nno solution\nDRRD", [Correct; 4]),
        ("RR\nno solution\nDRRD\n\nTook 3 ms\n", [Correct; 4]),
        ("RR\nDRRD\n", [Correct, Review, Missing, Missing]),
        ("RR\nno solution\n", [Correct, Correct, Missing, Missing]),
        ("Hello\nRR\nno solution\nDRRD\nRL\n", [Review; 4]),
        ("Hello\nRR\nno solution\nDRRD\n\n", [Review; 4]),
    ] {
        let judgements =
            output::judge_outputs(&questions, text, &form, &Rules::default(), true).unwrap();
        let verdicts: Vec<Verdict> = judgements
            .iter()
            .map(|judgement| judgement.verdict)
            .collect();
        assert_eq!(verdicts, expected, "{text:?}");
    }
}

#[test]
fn a_bad_pattern_or_key_is_an_error_with_its_place() {
    let error = toml::from_str::<AnswerForm>("lines = 1\ncost_pattern = '(\\d+'").unwrap_err();
    assert_eq!(
        (error.span(), error.message()),
        (
            Some(25..31),
            "this is not a regular expression: unclosed group"
        )
    );
    assert!(toml::from_str::<AnswerForm>("pattern = 'a'").is_err());
    assert!(toml::from_str::<AnswerForm>("lines = 0").is_err());
}
