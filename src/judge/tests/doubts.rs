//! Text around an answer that puts it in doubt, and text that does not.

use super::*;

/// The blank goes right, up, right, down and down.
fn five_moves() -> Question {
    solved("152_43786", "1 5 2 4 3 7 8 6", "45236")
}

#[test]
fn a_misspelt_move_is_not_passed_over() {
    let answers = [
        "RURDD X",
        "Rigth, Right, Up, Right, Down, Down",
        "Right, Up, Right, Down, Down, Lfet",
        "Right\nUp\nRight\nDwon\nDown\nDown",
        "Right\nUp\nRight\nDown\nDown\nLeftt",
        "E N E S S",
    ];
    all_are(Review, &five_moves(), &answers);
    let answers = ["Name: Dawn\nRURDD", "RURDD\nLet me know!", "Part H: RURDD"];
    all_are(Correct, &five_moves(), &answers);
}

#[test]
fn an_answer_that_is_taken_back_earns_nothing() {
    let answers = [
        "RURDD\nActually that is a mistake.",
        "RURDD\nFinal answer: none",
        "RURDD\nCorrection: go left first",
        "RURDD doesn’t work",
        "RURDD\nThe minimum cost is therefore 19.",
    ];
    for answer in answers {
        assert_ne!(judged(&five_moves(), answer).verdict, Correct, "{answer}");
    }
    let answers = [
        "Unsolvable\nNo, it is solvable",
        "Unsolvable\nSolvable",
        "solvable: false",
        "No solution found\nMemoryError",
        "Exception in thread main\nimpossible",
    ];
    all_are(Review, &unsolvable(), &answers);
    all_are(Correct, &five_moves(), &["LL\nThat was wrong.\nRURDD"]);
}

#[test]
fn a_language_models_reply_is_read() {
    let answers = [
        "<think>Up? No, that is impossible.</think>\n<answer>RURDD</answer>",
        "Answer: R U R D D\nTotal cost: 4 + 5 + 2 + 3 + 6 = 20",
        "| Step | Move |\n|---|---|\n| 1 | right |\n| 2 | up |\n| 3 | right |\n| 4 | down |\n| 5 | down |",
        "Move 1 right\nMove 2 up\nMove 3 right\nMove 4 down\nMove 5 down",
    ];
    all_are(Correct, &five_moves(), &answers);
    all_are(WrongCost, &five_moves(), &["RURDD\nCost: 4 + 5 = 9"]);
    all_are(NotAtGoal, &five_moves(), &["| 1 | right |\n| 2 | up |"]);
    let claims = [
        "\\boxed{\\text{No solution}}",
        "Answer: -1",
        "Solution: None",
        "No feasible solution",
        "Is it solvable?\nUnsolvable",
    ];
    all_are(Correct, &unsolvable(), &claims);
}
