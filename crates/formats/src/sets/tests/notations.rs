use tiles::notation::{parse_board, parse_command_line, parse_goal, parse_size, parse_tile_costs};

use super::*;

fn board(text: &str, width: Option<usize>) -> String {
    parse_board(text, width).map_or_else(|error| error.to_string(), |board| board.to_string())
}

/// `solve`'s arguments, with `+` for a space that the shell kept.
fn solve(arguments: &str, width: Option<usize>) -> String {
    let words: Vec<String> = arguments
        .split(' ')
        .map(|word| word.replace('+', " "))
        .collect();
    match parse_command_line(&words, width, None, None) {
        Ok(puzzle) => format!("{} ${}", puzzle.start(), puzzle.costs()),
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_notation_gives_the_same_board() {
    for text in [
        "7418362 5",
        "7418362_5",
        "741836205",
        "7418362.5",
        "7418362x5",
        "7418362X5",
        "7418362*5",
        "7418362\u{a0}5",
        " 7418362 5 ",
        "“7418362 5”",
        "'7418362 5",
        "=\"741836205\"",
        "741/836/2 5",
        "741 / 836 / 2_5",
        "741 836 2_5",
        "741\n836\n2 5\n",
        "741836205.0",
        "７４１８３６２＿５",
        "7 4 1 8 3 6 2 0 5",
        "7,4,1,8,3,6,2,9,5",
        "7-4-1/8-3-6/2-0-5",
        "7\t4\t1|8\t3\t6|2\t-1\t5",
        "7 4 1; 8 3 6; 2 . 5",
        "07 04 01\n08 03 06\n02 00 05",
        "[[7, 4, 1], [8, 3, 6], [2, −1, 5]]",
        "(7 4 1 8 3 6 2 * 5)",
        "[7] [4] [1] [8] [3] [6] [2] [x] [5]",
        "7.0 4.0 1.0 8.0 3.0 6.0 2.0 0.0 5.0",
        "['7', '4', '1', '8', '3', '6', '2', '_', '5']",
    ] {
        assert_eq!(board(text, None), SAMPLE, "{text:?}");
    }
    assert_eq!(
        board("b7941Af83cd62 5e", None),
        "11 7 9 4/1 10 15 8/3 12 13 6/2 _ 5 14"
    );
}

#[test]
fn a_space_at_the_edge_is_the_blank_when_nothing_else_is() {
    assert_eq!(board(" 12345678", None), "_ 1 2/3 4 5/6 7 8");
    assert_eq!(board("123/456/78 ", None), "1 2 3/4 5 6/7 8 _");
    assert_eq!(board("1 /23", None), "1 _/2 3");
    assert_has(&board(" 12345678 ", None), "one cell short");
}

#[test]
fn rows_or_a_width_give_the_shape() {
    assert_eq!(board("12345_", Some(3)), "1 2 3/4 5 _");
    assert_eq!(board("1 2 3 4 5 6", Some(2)), "1 2/3 4/5 _");
    assert_eq!(board("[[1, 2], [3, 4], [5, 0]]", None), "1 2/3 4/5 _");
    assert_has(
        &board("1 2 3/4 5 _", Some(2)),
        "the width is given as 2, but the board has rows of 3",
    );
    assert_has(&board("12345_", Some(4)), "6 cells cannot fill rows of 4");
    assert_has(&board("12345_", Some(0)), "cannot fill rows of 0");
}

#[test]
fn a_bad_board_has_its_cause_named() {
    for (text, cause) in [
        ("12345678", "one cell short"),
        ("123456789ABCDEF", "one cell short"),
        ("123/456/78", "one cell short"),
        ("1 2 3 4 5 6 7 8", "one cell short"),
        ("1,2,3,4,,5,6,7,8", "one cell short"),
        ("123456789", "no blank"),
        (
            "11345678_",
            "tile 1 appears more than once, and tile 2 is missing",
        ),
        ("1 2 3/4 5 6/7 12 _", "no tile 12, and tile 8 is missing"),
        ("1234 67 8", "more than one blank"),
        ("1 2 3/4 5/6 7 8 _", "row 1 has 3 cells, and row 2 has 2"),
        ("1 2 3 4 5 _", "6 cells cannot make a square"),
        ("1/2/3/_", "at least 2 columns"),
        ("1 2 3/4 5 6/7 O 8", "\"O\" is not a tile"),
        ("1 2 3/4 5 6/7 +8 _", "\"+8\" is not a tile"),
        ("123456789ABCDEFG_", "\"G\" is not a tile"),
        ("7.41836E+08", "scientific notation"),
        ("7,42E+08", "scientific notation"),
        ("12,345,678", "thousands marks"),
        ("1/2/2003", "into a date"),
        ("2003-01-02 00:00:00", "into a date"),
        ("Dec-30", "into a date"),
        ("#NAME?", "error code"),
        ("", "empty"),
        (&"1 ".repeat(5000), "limit of 64x64"),
    ] {
        assert_has(&board(text, None), cause);
    }
}

#[test]
fn prices_may_be_written_as_money() {
    let shape = parse_size("2").unwrap();
    let prices =
        |text| parse_tile_costs(text, shape).map_or_else(|e| e.to_string(), |c| c.to_string());
    for text in [
        "3 0 1000",
        "3,0,1000",
        "[3, 0, 1000]",
        "$3 $0 $1,000",
        "3.0;0.00;1000",
        "$ 3 $ 0 $ 1000",
        "3,0 0,0 1000,0",
        "“3€ 0€ 1000€”",
    ] {
        assert_eq!(prices(text), "3 0 1000", "{text}");
    }
    assert_eq!(prices("Heavy"), "1 2 3");
    assert_eq!(prices("Reverse Inverse"), "0.3333 0.5 1");
    for text in [
        "1 2.5 1250",
        "1;2,5;1,250",
        "1.000,2.500,1250.000",
        "$1 $2.50 $1,250.00",
    ] {
        assert_eq!(prices(text), "1 2.5 1250", "{text}");
    }
    for (text, cause) in [
        ("1 2", "needs 3 costs, one for each tile, but there are 2"),
        ("1 -2 3", "\"-2\" is negative"),
        ("1 (2) 3", "\"(2)\" is negative"),
        ("1 0.33333 3", "1 0.3333 3"),
        ("0.5 2 100001", "above the limit of 100000"),
        ("1 1,000", "thousands mark"),
        ("1 1.000 3", "decimal point or a thousands mark"),
        ("1 2 1000001", "above the limit"),
        ("1 2 99999999999999999999999", "too large"),
        ("1/2/2003", "into a date"),
        ("hevy", "did you mean \"heavy\"?"),
    ] {
        assert_has(&prices(text), cause);
    }
}

#[test]
fn goals_have_names_in_any_case_or_are_boards_of_the_same_shape() {
    let shape = parse_size("3x2").unwrap();
    let goal = |text| parse_goal(text, shape).map_or_else(|e| e.to_string(), |g| g.to_string());
    assert_eq!(goal("Blank First"), "_ 1 2/3 4 5");
    assert_eq!(goal("SNAIL"), "1 2 3/_ 5 4");
    assert_eq!(goal("54321_"), "5 4 3/2 1 _");
    assert_has(&goal("snale"), "is not a goal");
    assert_has(&goal("blank-frist"), "did you mean \"blank-first\"?");
    assert_has(
        &goal("1 2/3 4/5 _"),
        "the goal is 2x3, but the start is 3x2",
    );
    assert_has(&goal("12345"), "in the goal, \"12345\" is one cell short");
}

#[test]
fn solve_finds_the_board_however_the_shell_split_it() {
    for board in [
        "7418362+5",
        "7418362 5",
        "741/836/2 5",
        "7 4 1 8 3 6 2 0 5",
        "7 4 1/8 3 6/2 _ 5",
        "7,4,1,8,3,6,2,-1,5",
    ] {
        for costs in [
            "3 5 2 3 7 19 12 4",
            "3,5,2,3,7,19,12,4",
            "3+5+2+3+7+19+12+4",
        ] {
            assert_eq!(
                solve(&format!("{board} {costs}"), None),
                SAMPLE_PRICED,
                "{board} {costs}"
            );
        }
        assert_eq!(solve(board, None), format!("{SAMPLE} $1 1 1 1 1 1 1 1"));
    }
    assert_eq!(
        solve("1 2345678 1 2 3 4 5 6 7 8", None),
        "1 _ 2/3 4 5/6 7 8 $1 2 3 4 5 6 7 8"
    );
    assert_eq!(solve("1 23 4 5 6", None), "1 _/2 3 $4 5 6");
    assert_eq!(solve("12 345 5 4 3 2 1", Some(3)), "1 2 _/3 4 5 $5 4 3 2 1");
}

#[test]
fn solve_says_whether_the_board_or_the_costs_are_at_fault() {
    for (arguments, cause) in [
        ("12345678 1 1 1 1 1 1 1 1", "one cell short"),
        ("12345678", "one cell short"),
        (
            "7418362 5 3 5 2 3 7 19 12",
            "needs 8 costs, one for each tile, but there are 7",
        ),
        ("7418362+5 3 5 2 3 7 19 12 4 4", "but there are 9"),
        ("7418362 5 3 5 2 3 7 19 12 -4", "is negative"),
        (
            "7418367 5 3 5 2 3 7 19 12 4",
            "tile 7 appears more than once",
        ),
        ("7 4 1 8 3 6 2 0 5 1 1 1", "but there are 3"),
        ("7 4 1/8 3 6/2 _ 5 1 1 1", "but there are 3"),
        (
            "7 4 1/8 3 6/2 _ 7 1 1 1 1 1 1 1 1",
            "tile 7 appears more than once",
        ),
        (
            "1 2 3 4 5 6 7 8 0 10 11 12 13 14 15 15",
            "tile 15 appears more than once",
        ),
        ("1 2 3 0 4 5 6", "part of a larger board"),
    ] {
        assert_has(&solve(arguments, None), cause);
    }
    let both_ways = "1 2 3 4 5 0 6 7 8 9 10";
    assert_eq!(solve(both_ways, Some(3)), "1 2 3/4 5 _ $6 7 8 9 10");
    let seven_by_seven: Vec<String> = (0..49).map(|tile| tile.to_string()).collect();
    assert_has(
        &solve(&seven_by_seven.join(" "), None),
        "as a 5x5 board and 24 costs, or as a 7x7 board",
    );
}
