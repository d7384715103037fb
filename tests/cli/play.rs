//! `play`.

use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

use crate::support::{Scratch, project};

const BOARD: &str = "1 2 3 4\n5 6 7 8\n9 10 15 11\n13 14 -1 12\n";
const GAMES: [(&str, &str); 2] = [
    ("game-won", "up left right right down"),
    ("game-unfinished", "down up right hey right"),
];

fn known(game: &str) -> String {
    fs::read_to_string(project(&format!("tests/data/known/{game}.txt"))).unwrap()
}

fn play(flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let args = [&["play"], flags].concat();
    Scratch::new().run_with_input(&args, input).exits(0).stdout
}

#[test]
fn echo_prints_the_known_games_byte_for_byte() {
    for (game, script) in GAMES {
        let typed = format!("{BOARD}{}\n", script.replace(' ', "\n"));
        assert_eq!(play(&["--echo"], typed), known(game));
    }
}

#[test]
fn run_writes_the_known_games_byte_for_byte() {
    let scratch = Scratch::new();
    let rows = GAMES.map(|(game, script)| format!("{game},\"{}\",{script}\n", BOARD.trim()));
    scratch.write("games.csv", format!("id,start,script\n{}", rows.concat()));
    scratch.run(&["run", "games.csv"]).exits(0);
    for (game, _) in GAMES {
        let written = scratch.read(&format!("results/games/transcripts/{game}.txt"));
        assert_eq!(written, known(game));
    }
}

#[test]
fn without_echo_only_the_games_own_side_is_printed() {
    let mut expected = known("game-won").replace(BOARD, "");
    for command in ["up\n", "left\n", "right\n", "down\n"] {
        expected = expected.replace(command, "");
    }
    assert_eq!(play(&[], format!("{BOARD}{} up up", GAMES[0].1)), expected);
}

#[test]
fn exit_ends_the_game_with_no_more_output_and_commands_are_case_sensitive() {
    let turn = "1 2\n_ 3\nNumber of tiles out of position: 1\nMake a move: ";
    assert_eq!(
        play(&["--size", "2x2"], "1 2\n-1 3\nRIGHT\nexit\nright\n"),
        format!("Enter initial board state\n{turn}Invalid Command!\n{turn}")
    );
}

#[test]
fn a_board_that_starts_on_its_goal_is_won_at_once() {
    assert_eq!(
        play(&["--size", "3x2", "--goal", "snail"], "1 2 3\n-1 5 4\nup\n"),
        "Enter initial board state\nFinal board state\n1 2 3\n_ 5 4\nYou Won!\n"
    );
}

#[test]
fn input_as_windows_saves_it_plays_the_same_game() {
    let typed = format!("\u{feff}{BOARD}{}", GAMES[0].1).replace('\n', " \r\n");
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(play(&["--echo"], typed), known("game-won"));
    assert_eq!(play(&["--echo"], utf16), known("game-won"));
}

#[test]
fn the_end_of_input_before_a_board_ends_the_game() {
    assert_eq!(play(&[], ""), "Enter initial board state\n");
}

#[test]
fn what_is_not_a_board_of_the_size_is_refused_with_its_cause() {
    for (typed, cause) in [
        ("1 2 3\n4 5 6\n7 -1 8\n", "--size"),
        ("1 2 3 4\n5 6 7 -1\nup\n", "\"up\" comes after 8"),
        ("1 2 3 4\n", "ends after 4"),
        (&BOARD.replace("12", "11"), "tile 12 is missing"),
    ] {
        let ran = Scratch::new().run_with_input(&["play"], typed).exits(2);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn the_prompt_arrives_before_the_game_waits_and_a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["play"]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut game = command.spawn().unwrap();
    let (mut keys, mut screen) = (game.stdin.take().unwrap(), game.stdout.take().unwrap());
    keys.write_all(BOARD.as_bytes()).unwrap();
    let mut shown = Vec::new();
    while !shown.ends_with(b"Make a move: ") {
        let mut byte = [0];
        screen.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    drop(screen);
    while keys.write_all(b"hey\n").is_ok() {}
    let ended = game.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}
