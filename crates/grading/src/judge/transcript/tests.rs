use tiles::{Board, Costs, NamedGoal, Puzzle, Shape};

use super::compare::{Mismatch, Transcript};
use super::game::Game;
use crate::judge::verdict::{Difference, Evidence, Verdict};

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
        before: "1 2\n_ 3".into(),
        wrong_expected: vec![0, 1, 2],
        wrong_printed: vec![0, 1],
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

#[test]
fn right_boards_in_other_words_are_told_from_a_wrong_game() {
    let exact = format!(
        "{OPENING}{AFTER_UP}{}{WIN}",
        OPENING.replace("Enter initial board state\n", "Make a move: ")
    );
    let verdict = |output: &str| {
        let mismatch = compare([1, 2, 0, 3], "up down right", output, false);
        mismatch.map(|mismatch| mismatch.judgement.verdict)
    };
    assert_eq!(verdict(&exact), None);
    for output in [
        exact.replace("move:", "move"),
        exact.replace("Make a move: ", "Your move> "),
        exact.replace('_', "0"),
        exact.replace("You Won!", "You win."),
        format!("The 15 puzzle\n{exact}"),
    ] {
        assert_eq!(verdict(&output), Some(Verdict::WrongWording), "{output}");
    }
    for output in [
        "hello\n".to_owned(),
        exact.replace("position: 2", "position: 3"),
        exact.replace("move:", "move").replace("_ 2", "2 _"),
        exact.replace(WIN, "1 2\n3 _\nNumber of tiles out of position: 0\n"),
    ] {
        assert_eq!(verdict(&output), Some(Verdict::WrongTranscript), "{output}");
    }
}

#[test]
fn a_described_game_has_its_own_commands_prompt_and_drawing() {
    let game: Game = toml::from_str(
        r#"commands = { up = "w", down = "s", left = "a", right = "d" }
        quit = "q"
        turn = "{board}\n"
        prompt = "Move {moves}> "
        invalid_move = "No {command}\n"
        goodbye = "Bye\n"
        blank = ""
        separator = "|"
        cell_width = 2
        row = "|{cells}|"
        between_rows = "--""#,
    )
    .unwrap();
    let puzzle = tiles::notation::parse_puzzle("1 2/_ 3", "blank-last", "unit").unwrap();
    let script = ["left", "w", "exit"].map(String::from);
    assert_eq!(game.typed(&puzzle, &script), ["a", "w", "q"]);
    let transcript = Transcript::of(&game, &puzzle, &script);
    let start = "| 1| 2|\n--\n|  | 3|\nMove 0> ";
    let text = format!("{start}No a\n{start}|  | 2|\n--\n| 1| 3|\nMove 1> Bye\n");
    assert_eq!(transcript.text(), text);
    let respaced = text.replace("> ", ">\n").replace('|', " | ");
    assert!(transcript.compare(respaced.as_bytes(), false).is_none());
    assert!(
        transcript
            .compare((text + "more").as_bytes(), false)
            .is_some()
    );
}

#[test]
fn one_extra_line_is_the_only_line_that_is_marked() {
    let lines: Vec<&str> = OPENING.split_inclusive('\n').collect();
    for at in 0..lines.len() {
        let output = format!(
            "{}\n{}{AFTER_UP}Make a move: ",
            lines[..at].concat(),
            lines[at..].concat()
        );
        let Evidence::Difference(difference) = compare([1, 2, 0, 3], "up exit", &output, true)
            .unwrap()
            .judgement
            .evidence
        else {
            panic!("there is no difference");
        };
        assert_eq!(
            (difference.wrong_expected, difference.wrong_printed),
            (vec![], vec![at]),
            "{output}"
        );
    }
}
