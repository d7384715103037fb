//! What programs are given, and which entries they are given.

use super::{ANSWER, BOARD, Course, GAME, assert_contains, finish};
use crate::support::BINARY;

#[test]
fn a_solver_gets_the_compact_board_and_the_costs_in_order_of_appearance() {
    let course = Course::new("start,tile_costs\n1 2 3 4/5 6 7 8/9 10 11 _/13 14 15 12,heavy\n");
    course.write("class/one/solve.sh", "printf '<%s>' \"$@\" >&2; exit 1");
    course.grade_scripts(&[]).exits(0);
    course.tells(
        "one",
        "<123456789AB DEFC><1><2><3><4><5><6><7><8><9><10><11><13><14><15><12>",
    );
}

#[test]
fn play_itself_passes_as_a_game_even_when_strict() {
    let course = Course::new(&format!(
        "{GAME}open,_ 2 3 4/1 6 7 8/5 10 11 12/9 13 14 15,up hey down\n"
    ));
    course.write("class/one/readme", "");
    course
        .grade_games(&[
            "--strict",
            "--build",
            "",
            "--run",
            &format!("'{BINARY}' play"),
        ])
        .exits(0);
    assert_eq!(course.verdicts(), ["one: correct correct"]);
}

#[test]
fn debugging_output_colours_and_exit_codes_cost_a_solver_nothing() {
    let course = Course::of_scripts(&[
        (
            "chatty",
            &format!("echo 'best: 78 = $2'; {ANSWER}; echo 'took 3 ms'; echo oops >&2; exit 7"),
        ),
        ("colourful", "printf '\\033[32m8 = $1\\033[0m\\r\\n'"),
        ("dies", "echo '7 = 1'; echo 'out of ideas' >&2; exit 1"),
    ]);
    course.grade_scripts(&[]).exits(0);
    assert_eq!(
        course.verdicts(),
        ["chatty: correct", "colourful: correct", "dies: crashed"]
    );
}

#[test]
fn entries_that_the_task_cannot_express_are_skipped_with_a_warning() {
    let course = Course::of_scripts(&[("one", ANSWER)]);
    course.write(
        "set.csv",
        "id,start,goal\nfits,1234567_8,\nsnail,1238_4765,snail\nwide,123/4_5,\nbad,11,\n",
    );
    let ran = course.grade_scripts(&[]).exits(0);
    assert_eq!(course.verdicts(), ["one: correct skipped skipped skipped"]);
    assert_eq!(course.column("out/gradebook.csv", "max_points"), ["1"]);
    assert_contains(&ran.stderr, "(snail): the task's goal is blank-last");
    assert_contains(&ran.stderr, "(wide): the solver takes 3x3 and 4x4 boards");
    assert_contains(&course.grade_games(&[]).exits(2).stderr, "nothing to grade");
}

#[test]
fn each_run_has_a_fresh_folder_and_a_clean_environment() {
    let script = format!(
        "[ ! -e mark ] && [ -z \"$TOKEN\" ] && [ \"$HOME\" = \"$PWD\" ] && [ ! -s notes ] && touch mark && echo x > notes && {ANSWER}"
    );
    let course = Course::of_scripts(&[("one", &script)]);
    course.write("class/one/notes", "");
    course.write("set.csv", format!("{BOARD}two,1234567_8,\n"));
    finish(course.scripts_grader(&[]).env("TOKEN", "private")).exits(0);
    assert_eq!(course.verdicts(), ["one: correct correct"]);
    assert!(!course.path("class/one/mark").exists());
}

#[test]
fn a_custom_build_gets_file_names_as_words_that_no_shell_reads() {
    let course = Course::new(BOARD);
    course.write("class/$(false); x/hw/-z `false`; 'a.part", ANSWER);
    let commands = ["--build", "sort -o solve.sh *.part", "--run", "sh solve.sh"];
    finish(
        course
            .grader(&["set.csv", "class", "--task", "solver"])
            .args(commands),
    )
    .exits(0);
    assert_eq!(course.verdicts(), ["$(false); x: correct"]);
}

#[test]
fn a_tool_that_is_not_installed_stops_the_run_before_anyone_is_marked() {
    let course = Course::of_scripts(&[("one", ANSWER)]);
    let ran = course
        .grade_scripts(&["--build", "no-such-compiler solve.sh"])
        .exits(2);
    assert_contains(&ran.stderr, "`no-such-compiler` is not installed");
    assert!(!course.path("out/verdicts.csv").exists());
}

#[test]
fn each_student_can_have_a_set_of_their_own() {
    let course = Course::of_scripts(&[
        ("student-1", ANSWER),
        ("student-2", ANSWER),
        ("visitor", ANSWER),
    ]);
    course.write("sets/student-1.csv", BOARD);
    course.write(
        "sets/student-2.csv",
        BOARD.replace("1234567_8", "12345_786"),
    );
    course.write("sets/student-3.csv", BOARD);
    finish(&mut course.grader(&["sets", "class", "--task", "solver", "--run", "sh solve.sh"]))
        .exits(0);
    let expected = [
        "student-1: correct",
        "student-2: illegal-move",
        "student-3: missing",
        "visitor: skipped",
    ];
    assert_eq!(course.verdicts(), expected);
}
