use super::*;
use crate::puzzle::{Board, Costs, NamedGoal, Shape};

const OPENING: &str =
    "Enter initial board state\n1 2\n_ 3\nNumber of tiles out of position: 1\nMake a move: ";
const AFTER_UP: &str = "_ 2\n1 3\nNumber of tiles out of position: 2\n";
const WIN: &str = "Final board state\n1 2\n3 _\nYou Won!\n";

fn compare(cells: [u16; 4], script: &str, output: &str, is_strict: bool) -> Option<Mismatch> {
    let shape = Shape::new(2, 2).unwrap();
    let start = Board::new(shape, cells.into()).unwrap();
    let puzzle = Puzzle::new(start, NamedGoal::BlankLast.board(shape), Costs::unit(shape));
    let script: Vec<String> = script.split_whitespace().map(String::from).collect();
    Transcript::new(&puzzle, &script).compare(output.as_bytes(), is_strict)
}

fn fault(script: &str, output: &str, is_strict: bool) -> Option<String> {
    let mismatch = compare([1, 2, 0, 3], script, output, is_strict)?;
    Some(mismatch.judgement.detail.into_owned())
}

#[test]
fn spacing_and_terminal_codes_matter_only_when_strict() {
    let exact = format!("{OPENING}{WIN}");
    assert_eq!(fault("right", &exact, true), None);
    for output in [
        exact.replace('\n', " \t\r\n"),
        exact.replace('\n', "\n\n"),
        exact.replace(' ', "   "),
        exact.replace(": ", ":"),
        exact.replace(": F", ":\nF"),
        exact.replace('_', "\x1b[1;31m_\x1b(B\x1b[m"),
        format!("\x1b]0;Puzzle\x07\x1bc\x1b[H\x1b[2J{exact}"),
        exact.trim_end().to_owned(),
    ] {
        assert_eq!(fault("right", &output, false), None, "{output:?}");
        assert!(fault("right", &output, true).is_some(), "{output:?}");
    }
}

#[test]
fn words_rows_and_punctuation_always_matter() {
    let exact = format!("{OPENING}{WIN}");
    for output in [
        exact.replace("1 2", "12"),
        exact.replace("2\n", "2 "),
        exact.replace("Won", "won"),
        exact.replace('!', ""),
        exact.replace(':', ""),
        exact.replace("Make a move: ", ""),
        exact.replace('_', "-1"),
        String::new(),
    ] {
        assert!(fault("right", &output, false).is_some(), "{output:?}");
    }
}

#[test]
fn anything_may_follow_exit_or_the_end_of_the_script() {
    for is_strict in [false, true] {
        for ending in ["", "Make a move: ", "Make a move: Bye!\n", "Bye!"] {
            let output = format!("{OPENING}{AFTER_UP}{ending}");
            assert_eq!(fault("up", &output, is_strict), None);
            assert_eq!(
                fault("exit up", &format!("{OPENING}{ending}"), is_strict),
                None
            );
        }
    }
}

#[test]
fn a_longer_count_does_not_pass_for_the_last_line() {
    let output = format!("{OPENING}{}0\n", AFTER_UP.trim_end());
    assert!(fault("up", &output, false).is_some());
}

#[test]
fn a_game_that_goes_on_after_the_win_is_wrong() {
    assert_eq!(
        fault("right up", &format!("{OPENING}{WIN}Make a move: "), false).unwrap(),
        r#"step 1, after "right": expected the game to end, but it printed "Make a move:·""#
    );
}

#[test]
fn a_game_that_starts_solved_may_end_with_or_without_the_winning_lines() {
    let passes = |rest: &str| {
        let output = format!("Enter initial board state\n{rest}");
        compare([1, 2, 3, 0], "up", &output, false).is_none()
    };
    assert!(passes(WIN) && passes(""));
    assert!(!passes(
        "1 2\n3 _\nNumber of tiles out of position: 0\nMake a move: "
    ));
}

#[test]
fn a_mismatch_shows_the_first_step_that_differs_with_invisible_characters() {
    let output = format!("{OPENING}\0 2 \n1\u{a0}3\n");
    let mismatch = compare([1, 2, 0, 3], "up", &output, false).unwrap();
    let difference = Difference {
        step: 1,
        command: Some("up".into()),
        expected: AFTER_UP.trim_end().into(),
        printed: "\\0 2·\n1\\u{a0}3".into(),
    };
    assert_eq!(
        mismatch.judgement.evidence,
        Evidence::Difference(difference.into())
    );
    assert!(!mismatch.is_cut_short);
    assert!(
        compare([1, 2, 0, 3], "up", OPENING, false)
            .unwrap()
            .is_cut_short
    );
}
