//! Verdicts, details and likely causes.

use super::*;

#[test]
fn the_first_fault_in_the_fixed_order_is_the_verdict() {
    says(
        &sample(),
        "567 = $1",
        IllegalMove,
        &["step 3", "tile 7", "7 4 1/8 3 _/2 5 6"],
    );
    says(
        &sample(),
        "569 = $1",
        IllegalMove,
        &["step 3", "tile 9", "no such tile"],
    );
    says(&sample(), "R99999999999", IllegalMove, &["step 2", "right"]);
    says(
        &sample(),
        "563 = $1",
        NotAtGoal,
        &["3 moves", "7 4 1/8 _ 3/2 5 6"],
    );
    says(
        &sample(),
        "555635287413528741256 = $130",
        WrongCost,
        &["130", "138"],
    );
    says(
        &sample(),
        "555635287413528741256",
        Suboptimal,
        &["138", "130"],
    );
    all_are(
        NotAtGoal,
        &sample(),
        &[
            "563528741352874125 = $111",
            "5 6 3 5 2 8 7 4 1 3 5 2 8 7 4 1 2 5 6 8",
            "5 6 3 5",
        ],
    );
    all_are(Missing, &sample(), &["", " \t"]);
    all_are(Unreadable, &sample(), &["=", "?", "\u{1b}[2J"]);
    let no_answers = [
        "hello",
        "bad",
        "I gave up",
        "That is not right",
        "-130",
        "130 or 131",
        "I got 130",
        "links, oben = $130",
        "5 6 9 = $1",
        "5635287413528741256 = -$130",
        "5635287413528741256 = $-130",
    ];
    all_are(Review, &sample(), &no_answers);
    all_are(WrongCost, &sample(), &["130.5"]);
}

#[test]
fn the_usual_mistakes_are_named() {
    says(
        &sample(),
        "127",
        WrongCost,
        &["by tile number", "read as a cost"],
    );
    says(
        &sample(),
        "387416832741325863258 = $127",
        WrongCost,
        &["by tile number"],
    );
    says(
        &sample(),
        "387416832741325863258",
        Suboptimal,
        &["by tile number"],
    );
    says(&sample(), "$19", WrongCost, &["fewest moves"]);
    says(
        &sample(),
        "5635287413528741256 = $19",
        WrongCost,
        &["fewest moves"],
    );
    says(
        &detour(),
        "8764567865478 = $37",
        Suboptimal,
        &["fewest moves"],
    );
    says(&detour(), "678 = $11", IllegalMove, &["wraps around"]);
    says(&detour(), "R3", IllegalMove, &["wraps around"]);
    says(&fifteen(), "CBA6 = $4", IllegalMove, &["reversed"]);
    says(&sample(), "DRDRUULDLDRRUULDLUR", IllegalMove, &["reversed"]);
    says(&fifteen(), "6ABC = $5", WrongCost, &["states were counted"]);
    says(&fifteen(), "UL2U", Review, &["another notation"]);
    says(
        &solved("1_32", "", "2"),
        "DL",
        NotAtGoal,
        &["another goal, snail"],
    );
    for answer in [
        "$125",
        "$131",
        "555635287413528741256 = $138",
        "567 = $1",
        "D",
    ] {
        assert!(
            !judged(&sample(), answer).detail.contains("likely"),
            "{answer}"
        );
    }
}

fn bounded(lower_bound: u64) -> Question {
    let mut question = solved("7418362_5", "3 5 2 3 7 19 12 4", "555635287413528741256");
    let path = question
        .solution
        .as_ref()
        .and_then(Solution::path)
        .unwrap()
        .clone();
    question.solution = Some(Solution::bounded(path, lower_bound, Limit::Time));
    question
}

#[test]
fn our_limit_is_not_held_against_the_student() {
    all_are(
        Unproven,
        &bounded(100),
        &[SAMPLE_PATH, "555635287413528741256 = $138", "$130", "$100"],
    );
    all_are(Suboptimal, &bounded(100), &["55555635287413528741256"]);
    all_are(
        WrongCost,
        &bounded(100),
        &["$99", "$139", "5635287413528741256 = $120"],
    );
    all_are(Correct, &bounded(130), &[SAMPLE_PATH]);
}

#[test]
fn within_a_factor_a_legal_path_is_correct_once_the_bounds_show_it() {
    let verdict = |question: &Question, factor, answer: &str| {
        let rules = Rules {
            within: Some(factor),
            ..Rules::default()
        };
        judge_answer(question, answer.into(), &rules)
            .unwrap()
            .verdict
    };
    let dearer = "555635287413528741256 = $138";
    assert_eq!(verdict(&sample(), 1.07, dearer), Correct);
    assert_eq!(verdict(&sample(), 1.06, dearer), Suboptimal);
    assert_eq!(
        verdict(&sample(), 2.0, "555635287413528741256 = $130"),
        WrongCost
    );
    assert_eq!(verdict(&sample(), 2.0, "$138"), WrongCost);
    assert_eq!(verdict(&bounded(120), 1.15, dearer), Correct);
    assert_eq!(verdict(&bounded(120), 1.14, dearer), Unproven);
    assert_eq!(
        verdict(&bounded(120), 1.05, "55555635287413528741256"),
        Suboptimal
    );
}

#[test]
fn decimal_costs_are_exact_but_for_a_models_rounding() {
    let priced = solved("123456_78", "1 1 1 1 1 1 0.1 0.2", "78");
    all_are(
        Correct,
        &priced,
        &[
            "78 = $0.3",
            "78 = 0.30000000000000004",
            "0,3",
            "RR, cost 0.300",
        ],
    );
    says(&priced, "78 = $3", WrongCost, &["the path costs 0.3"]);
    let mut rounded = solved("123456_78", "", "78");
    let puzzle = rounded
        .puzzle
        .unwrap()
        .with_price_model(tiles::PriceModel::Sqrt)
        .unwrap();
    rounded.solution = puzzle.path(vec![7, 8]).map(Solution::Optimal);
    rounded.puzzle = Ok(puzzle);
    all_are(
        Correct,
        &rounded,
        &["78 = $5.4742", "78 = $5.474178435810781", "5.47418"],
    );
    all_are(WrongCost, &rounded, &["78 = $5.48"]);
}

#[test]
fn a_path_below_the_least_cost_is_our_fault_whatever_cost_it_states() {
    for question in [
        bounded(132),
        solved("7418362_5", "3 5 2 3 7 19 12 4", "555635287413528741256"),
    ] {
        for answer in [SAMPLE_PATH, "5635287413528741256 = $138"] {
            let error = judge_answer(&question, answer.into(), &Rules::default()).unwrap_err();
            assert_eq!(error.cost, 130);
        }
        assert_eq!(judged(&question, "$130").verdict, WrongCost);
    }
}

#[test]
fn a_program_is_judged_by_its_last_whole_answer_line() {
    let verdict =
        |question: &Question, output: &str| judge_output(question, output).unwrap().verdict;
    let noisy = "checking if unsolvable\n56 = $23\r\nSolution: 5635287413528741256 = $130\n1234\ncost = $0\nnull\n";
    assert_eq!(verdict(&sample(), noisy), Correct);
    assert_eq!(
        verdict(&sample(), "5635287413528741256 = 130\ndone in 5 ms"),
        Correct
    );
    assert_eq!(
        verdict(&sample(), "5635287413528741256 = $130\nUnsolvable."),
        Review
    );
    assert_eq!(
        verdict(&unsolvable(), "The puzzle is unsolvable.\n-1 12"),
        Correct
    );
    assert_eq!(verdict(&solved("12345678_", "", ""), " = $0\n"), Correct);
    let mut faults = Vec::new();
    for (output, expected) in [
        ("= $130", Review),
        ("130", Review),
        ("nodes: 1234", Review),
        ("#", Review),
        ("# = $130\nd = 5", Review),
        ("unsolvable? false", Review),
        ("# = $130\nmove 5 costs $4\n", Correct),
        ("Solving...# = $130\n", Review),
        ("Solving...\n# = $130\nDone...\n", Correct),
        (
            "7 4 1\n8 3 6\n2 0 5\n# = $130\n1 2 3\n4 5 6\n7 8 0",
            Correct,
        ),
        ("# = $130\nMoves: 19\nNodes: 4512, time: 0.25 s", Correct),
        ("# = $130\nMoves: RULDLU2R2DLDLU2RDRD", Correct),
        ("5 = $4\n5 6 3 = 25", NotAtGoal),
        ("# = $130\n5 = $4\n", Review),
        ("# = $130\npath: 563, cost: 25", Review),
        ("# = $130\nFinal answer: right, up", Review),
    ] {
        let output = output.replace('#', SAMPLE_PATH);
        let found = verdict(&sample(), &output);
        faults.extend((found != expected).then_some((output, found)));
    }
    assert_eq!(faults, []);
    assert_eq!(verdict(&sample(), "\n"), Missing);
}
