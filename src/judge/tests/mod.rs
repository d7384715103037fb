//! Answers as students write them.

mod damage;

use super::*;
use crate::input::parse_command_line;
use crate::puzzle::Puzzle;
use crate::solve::{Limit, Solution};
use Verdict::*;

const SAMPLE_PATH: &str = "5635287413528741256";

fn puzzle(start: &str, costs: &str) -> Puzzle {
    let words: Vec<String> = [start]
        .into_iter()
        .chain(costs.split_whitespace())
        .map(str::to_owned)
        .collect();
    parse_command_line(&words, None, None, None).unwrap()
}

/// An entry whose optimal path, in hex digits, was found elsewhere.
fn solved(start: &str, costs: &str, path: &str) -> Question {
    let puzzle = puzzle(start, costs);
    let tiles = path
        .chars()
        .map(|digit| digit.to_digit(36).unwrap() as u16)
        .collect();
    let solution = match puzzle.path(tiles) {
        Some(path) => Solution::Optimal(path),
        None if puzzle.is_solvable() => panic!("{path} does not solve {start}"),
        None => Solution::Unsolvable,
    };
    Question {
        solution: Some(solution),
        ..Question::new("p".to_owned(), Ok(puzzle))
    }
}

fn sample() -> Question {
    solved("7418362_5", "3 5 2 3 7 19 12 4", SAMPLE_PATH)
}

fn detour() -> Question {
    solved("12345_678", "1 1 1 1 1 1 9 1", "321467564123658")
}

fn unsolvable() -> Question {
    solved("21345678_", "", "")
}

fn fifteen() -> Question {
    solved("12345_7896ABDEFC", "", "6ABC")
}

fn judged<'a>(question: &Question, answer: impl Into<Answer<'a>>) -> Judgement {
    judge_answer(question, answer.into(), &Rules::default()).unwrap()
}

#[track_caller]
fn all_are(verdict: Verdict, question: &Question, answers: &[&str]) {
    let judgements = answers
        .iter()
        .map(|&answer| (answer, judged(question, answer)));
    let others: Vec<_> = judgements
        .filter(|(_, judgement)| judgement.verdict != verdict)
        .map(|(answer, judgement)| (answer, judgement.verdict, judgement.detail))
        .collect();
    assert!(others.is_empty(), "not {verdict}: {others:#?}");
}

#[track_caller]
fn says(question: &Question, answer: &str, verdict: Verdict, parts: &[&str]) {
    let judgement = judged(question, answer);
    assert_eq!(judgement.verdict, verdict, "{judgement:?}");
    assert!(
        parts.iter().all(|part| judgement.detail.contains(part)),
        "{judgement:?}"
    );
}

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
        "130 #",
        "$130: #",
        "# -> $130",
        "# - $130",
        "# => 130",
        "#\t=\u{a0}$130.00",
        "“# = $130”.",
        "# = 130$",
        "`# ＝ ＄130`",
        "Path: #, total cost: 130",
        "cost=130 path=#",
        "Answer: # = $130 (19 moves)",
        "# (19 moves)",
        "# with a cost of 130",
        "# (cost 130)",
        "# = 130 dollars",
    ];
    let paths = [
        SAMPLE_PATH,
        "5 6 3 5 2 8 7 4 1 3 5 2 8 7 4 1 2 5 6",
        "[5, 6, 3, 5, 2, 8, 7, 4, 1, 3, 5, 2, 8, 7, 4, 1, 2, 5, 6]",
        "5→6→3→5→2→8→7→4→1→3→5→2→8→7→4→1→2→5→6",
        "56352 87413 52874 1256",
        "RULDLU2R2DLDLU2RDRD",
        "r u l d l u u r r d l d l u u r d r d",
        "→↑←↓←↑↑→→↓←↓←↑↑→↓→↓",
        "right up left down left up up right right down left down left up up right down Right DOWN",
    ];
    let answers: Vec<String> = paths
        .iter()
        .flat_map(|path| forms.map(|form| form.replace('#', path)))
        .collect();
    all_are(
        Correct,
        &sample(),
        &answers.iter().map(String::as_str).collect::<Vec<_>>(),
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
        "130 dollars",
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
            "4.236E+03",
            "\u{1b}[1m$4236\u{1b}[0m",
        ],
    );
    all_are(WrongCost, &sample(), &["131", "$1,300", "0", "= $0", "13"]);
}

#[test]
fn a_cost_alone_is_refused_when_a_path_is_required() {
    let rules = Rules {
        require_path: true,
        ..Rules::default()
    };
    let verdict = |question: &Question, answer: &str| {
        judge_answer(question, answer.into(), &rules)
            .unwrap()
            .verdict
    };
    assert_eq!(verdict(&sample(), "$130"), Unreadable);
    assert_eq!(verdict(&detour(), "23"), Unreadable);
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
        "None",
        "This one can’t be solved",
        "Unsolvable: the parity is not even",
        "No solution exists.",
    ];
    all_are(Correct, &unsolvable(), &claims);
    all_are(FalseUnsolvable, &sample(), &["Unsolvable.", "no solution"]);
    all_are(
        Unreadable,
        &unsolvable(),
        &[
            "not unsolvable",
            "solvable",
            "unsolvable or 130",
            "no solution within the time limit",
        ],
    );
    all_are(
        MissedUnsolvable,
        &unsolvable(),
        &["12 = $2", "$5", "UL", "99999"],
    );
}

#[test]
fn the_best_reading_stands_and_the_detail_names_it() {
    says(
        &solved("1234567_8", "", "8"),
        "8",
        Correct,
        &["read as a list of tiles"],
    );
    says(
        &solved("1234567_8", "", "8"),
        "1",
        Correct,
        &["read as a cost"],
    );
    says(
        &solved("123456_78", "", "78"),
        "78",
        Correct,
        &["read as tiles"],
    );
    says(
        &solved("123456789AB_DEFC", "", "C"),
        "D",
        Correct,
        &["read as directions"],
    );
    says(
        &solved("123456789ABC_DEF", "", "DEF"),
        "D",
        NotAtGoal,
        &["read as a list of tiles"],
    );
    says(
        &solved("123456789AB_DEFC", "", "C"),
        "12",
        Correct,
        &["read as a list of tiles"],
    );
}

#[test]
fn the_reading_that_earns_most_stands() {
    let rules = Rules {
        credit: Credit::new(&[(NotAtGoal, 0.5)]),
        ..Rules::default()
    };
    assert_eq!(judged(&sample(), "563").verdict, WrongCost);
    assert_eq!(
        judge_answer(&sample(), "563".into(), &rules)
            .unwrap()
            .verdict,
        NotAtGoal
    );
}

#[test]
fn a_path_column_is_decimal() {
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
    assert_eq!(cells("1 2 3 6", "twenty"), Unreadable);
    let question = solved("_134527896ABDEFC", "", "126ABC");
    let first_two = Answer {
        text: "12",
        cost: "",
        is_path: true,
    };
    assert!(
        judged(&question, first_two)
            .detail
            .contains("step 1 moves tile 12")
    );
}

#[test]
fn letters_move_the_tiles_on_request_and_commands_still_move_the_blank() {
    let rules = Rules {
        mover: Mover::Tile,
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
    all_are(
        Correct,
        &question,
        &["16 17 = $2", "16,17", "2", "R2", "16 17 2"],
    );
    all_are(NotAtGoal, &question, &["16 = $1"]);
}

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
        "5 6 9 = $1",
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
        "55 5635287413528741256 = $130",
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
            "563528741352874125",
            "5 6 3 5 2 8 7 4 1 3 5 2 8 7 4 1 2 5 6 8",
            "5 6 3 5",
        ],
    );
    all_are(Missing, &sample(), &["", " \t"]);
    all_are(
        Unreadable,
        &sample(),
        &[
            "hello",
            "bad",
            "-130",
            "130.5",
            "563 = $",
            "=",
            "130 or 131",
            "\u{1b}[2J",
        ],
    );
    says(&sample(), "5.63529E+18", Unreadable, &["spreadsheet"]);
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
    says(&fifteen(), "UL2U", IllegalMove, &["tile directions"]);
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
    question.solution = Some(Solution::Bounded {
        path,
        lower_bound,
        limit: Limit::Time,
    });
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
    let noisy = "checking if unsolvable\n56 = $23\r\nSolution: 5635287413528741256 = $130\nd = 5\n1234\ncost = $0\nnull\n";
    assert_eq!(verdict(&sample(), noisy), Correct);
    assert_eq!(
        verdict(&sample(), "5635287413528741256 = 130\ndone in 5 ms"),
        Correct
    );
    assert_eq!(
        verdict(&sample(), "5635287413528741256 = $130\nUnsolvable."),
        FalseUnsolvable
    );
    assert_eq!(
        verdict(&unsolvable(), "The puzzle is unsolvable.\n-1 12"),
        Correct
    );
    assert_eq!(verdict(&solved("12345678_", "", ""), " = $0\n"), Correct);
    for partial in ["= $130", SAMPLE_PATH, "130", "unsolvable? false"] {
        assert_eq!(verdict(&sample(), partial), Unreadable, "{partial}");
    }
    assert_eq!(verdict(&sample(), "\n"), Missing);
}
