//! Text around an answer that puts it in doubt, and text that does not.

use super::*;

/// The blank goes right, up, right, down and down.
fn five_moves() -> Question {
    solved("152_43786", "1 5 2 4 3 7 8 6", "45236")
}

#[test]
fn a_misspelt_move_is_for_review() {
    let answers = [
        "RURDD X",
        "Rigth, Right, Up, Right, Down, Down",
        "Right, Up, Right, Down, Down, Lfet",
        "Right\nUp\nRight\nDwon\nDown\nDown",
        "E N E S S",
    ];
    all_are(Review, &five_moves(), &answers);
    let answers = ["Name: Dawn\nRURDD", "RURDD\nLet me know!", "Part H: RURDD"];
    all_are(Correct, &five_moves(), &answers);
}

#[test]
fn the_last_answer_counts_and_other_lines_are_passed_over() {
    let answers = [
        "LL\nThat was wrong.\nRURDD",
        "RURDD\nActually, that took a while.",
    ];
    all_are(Correct, &five_moves(), &answers);
    all_are(
        Review,
        &five_moves(),
        &["RURDD doesn’t work", "RURD\nand one more"],
    );
    all_are(Correct, &unsolvable(), &["Is it solvable?\nUnsolvable"]);
}

#[test]
fn a_reply_outside_the_grammar_is_for_review() {
    let answers = [
        "<think>Up? No, that is impossible.</think>\n<answer>RURDD</answer>",
        "| Step | Move |\n|---|---|\n| 1 | right |\n| 2 | up |\n| 3 | right |\n| 4 | down |\n| 5 | down |",
        "Move 1 right\nMove 2 up\nMove 3 right\nMove 4 down\nMove 5 down",
        "The answer is Right, Up, Right, Down. Hope that helps!",
        "Right, Up, Right, Down twice",
    ];
    all_are(Review, &five_moves(), &answers);
    let claims = [
        "\\boxed{\\text{No solution}}",
        "Solution: None",
        "No feasible solution",
        "solvable: false",
    ];
    all_are(Review, &unsolvable(), &claims);
}

#[test]
fn a_claim_or_a_cost_in_another_language_is_not_passed_over() {
    let claims = ["Sin solución", "unlösbar", "Нет решения.", "无解"];
    all_are(Correct, &unsolvable(), &claims);
    all_are(FalseUnsolvable, &five_moves(), &claims);
    let unknown = ["imposible saberlo", "nemá řešení", "该问题无解"];
    all_are(Review, &unsolvable(), &unknown);
    all_are(WrongCost, &five_moves(), &["RURDD\nKosten: 19"]);
    let answers = ["RURDD\nKosten: 20\nKnoten: 19", "答案：RURDD。"];
    all_are(Correct, &five_moves(), &answers);
    all_are(IllegalMove, &five_moves(), &["答案：Left, R, U, R, D, D。"]);
}

#[test]
fn directions_in_unknown_words_are_for_review() {
    let answers = [
        "derecha, arriba, derecha, abajo, abajo",
        "Weg: rechts links rechts links",
        "右上右下下",
        "ENESS",
    ];
    all_are(Review, &five_moves(), &answers);
}

#[test]
fn a_student_who_is_stuck_claims_nothing() {
    let answers = [
        "I can't solve it",
        "no solution given",
        "unsolvable = 0",
        "Unsolvable, even though I found RURDD",
    ];
    all_are(Review, &unsolvable(), &answers);
}

#[test]
fn boards_after_a_path_are_the_last_answer() {
    let boards = [
        "152043786",
        "152403786",
        "102453786",
        "120453786",
        "123450786",
        "123456780",
    ];
    let (some, all) = (boards[..3].join("\n"), boards.join("\n"));
    let (unfinished, mended) = (format!("RURDD\n{some}"), format!("RURD\n{all}"));
    all_are(Review, &five_moves(), &[&unfinished]);
    let (before, after) = (format!("{some}\nRURDD"), format!("RURDD\n{all}"));
    all_are(Correct, &five_moves(), &[&before, &after, &mended]);
}

#[test]
fn what_may_be_a_figure_or_a_remark_makes_no_right_path_wrong() {
    let answers = [
        "5 RURDD",
        "RURDD 5",
        "5 4 5 2 3 6",
        "4 5 2 3 6 5",
        "20 45236",
        "R U R D D\n5 5 5 5 5 5",
    ];
    all_are(Review, &five_moves(), &answers);
    let answers = ["RURDD\nI hope my answer is right", "20 # easy"];
    all_are(Correct, &five_moves(), &answers);
    all_are(WrongCost, &five_moves(), &["RURDD 19"]);
    for answer in ["20?", "≥ 20", "~~RURDD~~"] {
        assert_ne!(judged(&five_moves(), answer).verdict, Correct, "{answer}");
    }
}

#[test]
fn steps_in_a_form_that_is_not_known_lose_no_points() {
    let steps = |line: &str, moves: &str| {
        let lines = moves.split(',').map(|step| line.replace('#', step));
        lines.collect::<Vec<_>>().join("\n")
    };
    let (slides, ways) = ("4 Left,5 Down,2 Left,3 Up,6 Up", "Right,Up,Right,Down,Down");
    all_are(
        Correct,
        &five_moves(),
        &[&steps("#", slides), &steps("Action: #", ways)],
    );
    let answers = [
        &steps("Mover #", slides),
        &steps("Go #", ways),
        &format!(
            "Tiefe 5, Kosten 20\n{}",
            steps("Schiebe # weg", "4,5,2,3,6")
        ),
        "5 131 4,1,2,5,8",
        "Right (4)\nUp (3)\nRight (5)\nDown (2)\nDown (7)",
        "45,236",
        "45236.0",
        "(1,1) (0,1) (0,2) (1,2) (2,2)",
    ];
    all_are(Review, &five_moves(), &answers);
    all_are(NotAtGoal, &five_moves(), &["4 Left\n5 Down"]);
}
