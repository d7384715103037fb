//! The ways to write an answer.

use super::*;

#[test]
fn an_optimal_path_is_correct_however_it_is_written() {
    let forms = [
        "# = $130",
        "#=130",
        "#",
        "# $130",
        "# 130",
        "#, 130",
        "# (130)",
        "# ($130)",
        "$130: #",
        "# -> $130",
        "# - $130",
        "# => 130",
        "#\t=\u{a0}$130.00",
        "“# = $130”.",
        "# = 130$",
        "`# ＝ ＄130`",
        "Path: #, total cost: 130",
        "Answer: # = $130 (19 moves)",
        "# (19 moves)",
        "# (cost 130)",
        "**Final answer:** #",
        "[Moves]:\n#",
        "The puzzle can be solved in 19 moves: #.",
        "Let me think.\nFirst I tried Up, Left.\n\nAnswer: #\nI hope that this helps!",
        "Lösung: # = $130",
        "Path: #\nNodes: 1234\nCost: 130\n0.04 seconds",
        "Cost: 130\nPath: #",
        "19\n#",
    ];
    let paths = [
        SAMPLE_PATH,
        "5 6 3 5 2 8 7 4 1 3 5 2 8 7 4 1 2 5 6",
        "[5, 6, 3, 5, 2, 8, 7, 4, 1, 3, 5, 2, 8, 7, 4, 1, 2, 5, 6]",
        "5→6→3→5→2→8→7→4→1→3→5→2→8→7→4→1→2→5→6",
        "RULDLU2R2DLDLU2RDRD",
        "5L 6D 3R 5U 2R 8D 7D 4L 1L 3U 5R 2U 8R 7D 4D 1L 2U 5L 6U",
        "r u l d l u u r r d l d l u u r d r d",
        "→↑←↓←↑↑→→↓←↓←↑↑→↓→↓",
        "right up left down left up up right right down left down left up up right down Right DOWN",
    ];
    let outside_the_grammar = [
        "130 #",
        "cost=130 path=#",
        "# with a cost of 130",
        "# = 130 dollars",
        "La solución es #",
        "<answer>#</answer>",
        "\\boxed{#}",
    ];
    for (forms, verdict) in [(&forms[..], Correct), (&outside_the_grammar, Review)] {
        for path in paths {
            let answers: Vec<String> = forms.iter().map(|form| form.replace('#', path)).collect();
            all_are(
                verdict,
                &sample(),
                &answers.iter().map(String::as_str).collect::<Vec<_>>(),
            );
        }
    }
    all_are(
        Review,
        &sample(),
        &["56352 87413 52874 1256", "5635287413 528741256"],
    );
    all_are(
        Correct,
        &fifteen(),
        &[
            "6ABC = $4",
            "6abc",
            "6 10 11 12 = $4",
            "6 a b c",
            "DR2D",
            "down right right down exit",
        ],
    );
}

#[test]
fn a_cost_alone_is_correct_and_its_detail_says_that_there_was_no_path() {
    for answer in [
        "$130",
        "130",
        "= $130",
        " 130.0 ",
        "130,00",
        "cost: 130",
        "$ 130",
        "The least cost is 130.",
    ] {
        says(&sample(), answer, Correct, &["no path was given"]);
    }
    all_are(
        Correct,
        &solved("41372658_", "101 211 307 401 503 601 701 809", "85741258"),
        &[
            "4,236",
            "$4,236.00",
            "4\u{202f}236",
            "\u{1b}[1m$4236\u{1b}[0m",
        ],
    );
    all_are(WrongCost, &sample(), &["131", "$1,300", "0", "= $0", "13"]);
}

#[test]
fn a_cost_alone_is_for_review_when_a_path_is_required() {
    let rules = Rules {
        require_path: true,
        ..Rules::default()
    };
    let verdict = |question: &Question, answer: &str| {
        judge_answer(question, answer.into(), &rules)
            .unwrap()
            .verdict
    };
    assert_eq!(verdict(&sample(), "$130"), Review);
    assert_eq!(verdict(&detour(), "23"), Review);
    assert_eq!(verdict(&sample(), SAMPLE_PATH), Correct);
    assert_eq!(verdict(&unsolvable(), "no solution"), Correct);
    for answer in [" = $0", "0", "already solved"] {
        assert_eq!(
            verdict(&solved("12345678_", "", ""), answer),
            Correct,
            "{answer}"
        );
    }
}

#[test]
fn the_usual_ways_of_saying_unsolvable_are_understood_and_doubts_are_not() {
    let claims = [
        "Unsolvable.",
        "no solution",
        "NOT SOLVABLE",
        "impossible!",
        "unsolveable",
        "-1",
        "This one can’t be solved",
        "No solution exists.",
        "Unsolvable. (took 3 ms)",
        "Unsolvable (the parity is odd)",
        "**Final answer:** no solution",
    ];
    all_are(Correct, &unsolvable(), &claims);
    all_are(FalseUnsolvable, &sample(), &["Unsolvable.", "no solution"]);
    all_are(
        Review,
        &unsolvable(),
        &[
            "solvable",
            "None",
            "Unsolvable: the parity is not even",
            "There is no way to solve it",
            "Unsolvable = $0",
            "not unsolvable",
            "unsolvable or 130",
            "no solution within the time limit",
            "impossible to tell",
            "unsolvable? no",
            "Unsolvable: false",
            "no path yet",
            "Unsolvable. 58 = $2",
            "Error: impossible state reached",
        ],
    );
    all_are(
        MissedUnsolvable,
        &unsolvable(),
        &["12 = $2", "$5", "UL", "99999"],
    );
}

#[test]
fn a_remark_after_an_answer_is_passed_over() {
    let with = |remark: &str| judged(&sample(), &*format!("{SAMPLE_PATH}{remark}")).verdict;
    for remark in [" = $130 # easy", " = $130 (took 3 ms).", " // by search"] {
        assert_eq!(with(remark), Correct, "{remark}");
    }
    assert_eq!(with(" = $131 # easy"), WrongCost);
    all_are(
        Review,
        &sample(),
        &["130 or 127", "RULD or RULDLU2R2DLDLU2RDRD"],
    );
}

#[test]
fn a_path_that_a_spreadsheet_rounded_is_for_review() {
    for answer in ["5635287413528740000", "5.63529E+18", "5,63529E+18"] {
        says(&sample(), answer, Review, &["a spreadsheet rounded"]);
    }
}

#[test]
fn a_path_of_no_moves_may_be_spelled_out() {
    let answers = ["[]", "[] = $0", "no moves, cost 0"];
    all_are(Correct, &solved("12345678_", "", ""), &answers);
    all_are(NotAtGoal, &sample(), &answers);
}

#[test]
fn of_several_readings_one_that_reaches_the_goal_stands() {
    for (start, path, answer, read_as) in [
        ("1234567_8", "8", "8", "tiles"),
        ("1234567_8", "8", "1", "a cost"),
        ("123456_78", "78", "78", "tiles"),
        ("123456789AB_DEFC", "C", "D", "directions of the blank"),
        ("123456789AB_DEFC", "C", "12", "tiles"),
        (
            "12345_7896ABDEFC",
            "6ABC",
            "6U 10L 11L 12U",
            "tiles and their directions",
        ),
    ] {
        let judgement = judged(&solved(start, "", path), answer);
        assert_eq!(judgement.verdict, Correct, "{answer}");
        assert_eq!(judgement.response.unwrap().read_as, read_as);
    }
}

#[test]
fn a_bare_number_that_misses_the_goal_is_a_cost() {
    let rules = Rules::default();
    let judgement = judge_answer(&sample(), "563".into(), &rules).unwrap();
    assert_eq!(judgement.verdict, WrongCost);
    assert!(judgement.detail.contains("as tiles after 3 moves"));
}

#[test]
fn an_answer_may_run_over_several_lines() {
    let boards = "1 2 3\n4 5 6\n_ 7 8\n\n1 2 3\n4 5 6\n7 _ 8\n\n1 2 3\n4 5 6\n7 8 _";
    let question = solved("123456_78", "", "78");
    all_are(
        Correct,
        &question,
        &[
            "7\n8",
            "1. Right\n2. Right",
            "Step 1: move tile 7 left\nStep 2: move tile 8 left\nTotal cost: 2",
            "[\n \"Right\",\n \"Right\"\n]",
            "Up, Down\nNo, wait.\nRight, Right",
            "123456078 123456708 123456780",
            "1 2 3/4 5 6/_ 7 8 -> 1 2 3/4 5 6/7 _ 8 -> 1 2 3/4 5 6/7 8 _",
            boards,
        ],
    );
    all_are(NotAtGoal, &question, &["Up\nRight"]);
    all_are(Review, &question, &["Right, Right\nUp, Right"]);
    all_are(WrongCost, &question, &["RR\nCost: 3"]);
    // A cost alone must be all that there is.
    all_are(
        Review,
        &question,
        &[
            "$3\n$2",
            "$2\n$3",
            "5\n2",
            "rechts rechts\nCost: 2",
            "78 = $2\n$3",
        ],
    );
    assert_eq!(judged(&question, "Up, Down\nCost: 2").verdict, NotAtGoal);
}

#[test]
fn a_number_in_a_path_column_is_never_a_cost() {
    let question = solved("_12453786", "5 5 5 5 5 5 5 5", "1236");
    let cells = |text, cost| {
        judged(
            &question,
            Answer {
                text,
                cost,
                is_path: true,
            },
        )
        .verdict
    };
    assert_eq!(cells("1 2 3 6", "20"), Correct);
    assert_eq!(cells("1 2 3 6", "$21"), WrongCost);
    assert_eq!(cells("1 2 3 6", "n/a"), Correct);
    assert_eq!(cells("", "20"), Correct);
    assert_eq!(cells("20", ""), IllegalMove);
    assert_eq!(cells("1 2 3 6", "twenty"), Review);
}

#[test]
fn letters_move_the_tiles_on_request_and_commands_still_move_the_blank() {
    let rules = Rules {
        mover: Some(Mover::Tile),
        ..Rules::default()
    };
    let judged = |answer: &str| judge_answer(&fifteen(), answer.into(), &rules).unwrap();
    assert_eq!(judged("UL2U").verdict, Correct);
    assert_eq!(judged("down right right down").verdict, Correct);
    assert!(
        judged("DR2D")
            .detail
            .contains("blank directions were given")
    );
}

#[test]
fn a_board_of_more_than_sixteen_cells_takes_decimal_tiles() {
    let question = solved("1 2 3 4 5 6/7 8 9 10 11 12/13 14 15 _ 16 17", "", "GH");
    all_are(Correct, &question, &["16 17 = $2", "16,17", "2", "R2"]);
    all_are(Review, &question, &["16 17 2", "2 16 17"]);
    all_are(NotAtGoal, &question, &["16 = $1"]);
}
