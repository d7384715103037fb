//! Task files: inputs, outputs, runs of many entries, and what the instructor is told.

use serde_json::Value;

use super::{ANSWER, BOARD, Course, assert_contains, finish, has_landlock};
use crate::support::{Ran, read_rows};

/// Their answers are `R`, none at all, and `D`.
const THREE: &str = "id,start\nright,1234567_8\nsolved,12345678_\ndown,12345_786\n";
const MANY: &str = r#"run = "sh solve.sh"
input = { board = "packed", header = "{count}\n", stdin = "{start}\n" }
output = { lines = 1, path = "blank-moves" }"#;
const IN_FILES: &str = r#"run = "sh solve.sh"
input = { board = "packed", files = { "in.txt" = "{start}\n" } }
output = { from = "out.txt", path = "blank-moves" }"#;
const SOLVE: &str = "case $board in *08) echo R;; *0786) echo D;; *) echo;; esac";

impl Course {
    fn of_task(task: &str, set: &str, scripts: &[(&str, &str)]) -> Self {
        let course = Self::of_scripts(scripts);
        course.write("task.toml", task);
        course.write("set.csv", set);
        course
    }

    fn grade_task(&self, flags: &[&str]) -> Ran {
        finish(
            self.grader(&["set.csv", "class", "--task", "task.toml"])
                .args(flags),
        )
    }
}

#[test]
fn a_failed_run_of_many_entries_is_split_and_one_that_ends_well_is_not() {
    let each = |before: &str| format!("read n; while read board; do {before} {SOLVE}; done");
    let course = Course::of_task(
        MANY,
        THREE,
        &[
            ("catches", &each("[ $board = 123456708 ] && exit 0;")),
            ("crashes", &each("[ $board = 123456708 ] && kill -SEGV $$;")),
            ("first-only", &format!("read n; read board; {SOLVE}")),
            ("gives-up", &each("[ $board = 123456780 ] && exit 1;")),
            (
                "hangs",
                &each("[ $board = 123456780 ] && while :; do :; done;"),
            ),
            ("junk-code", &(each("") + "; exit 9")),
            ("keeps-state", &each("board=${first:=$board};")),
        ],
    );
    course
        .grade_task(&["--run-time-limit=100ms", "--jobs=1"])
        .exits(0);
    let expected = [
        "catches: not-at-goal correct correct",
        "crashes: crashed correct correct",
        "first-only: correct missing missing",
        "gives-up: correct crashed correct",
        "hangs: correct timeout correct",
        "junk-code: correct correct correct",
        "keeps-state: correct illegal-move illegal-move",
    ];
    assert_eq!(course.verdicts(), expected);
    course.tells("first-only", "the output has no answer for this entry");
    course.tells("keeps-state", "case 3 of 3");
    course.tells("keeps-state", "sh solve.sh <<'EOF'");
    let timings = read_rows(course.path("out/timings.csv"));
    let hang = timings
        .iter()
        .find(|row| row["student"] == "hangs" && row["id"] == "solved");
    assert!(hang.unwrap()["cpu_seconds"].parse::<f64>().unwrap() >= 0.1);
}

#[test]
fn a_run_of_many_entries_shows_no_hidden_one() {
    let set = "start,hidden\n1234567_8,\n12345_786,true\n123456_78,\n";
    let course = Course::of_task(
        MANY,
        set,
        &[(
            "echoes",
            "all=$(xargs); echo $all; echo $all; echo $all >&2",
        )],
    );
    course.grade_task(&[]).exits(0);
    course.tells("echoes", "123456078");
    assert!(!course.read("out/feedback/echoes.txt").contains("123450786"));
}

#[test]
fn only_a_file_that_the_run_wrote_is_its_answer() {
    let course = Course::of_task(
        IN_FILES,
        THREE,
        &[
            ("links", ""),
            (
                "prints",
                &format!("read board < in.txt; {SOLVE}; echo sorry >&2"),
            ),
            ("stale", "true"),
            (
                "writes",
                &format!("read board < in.txt; {SOLVE} > out.txt; echo U"),
            ),
        ],
    );
    course.write("answer.txt", "R\n");
    course.write(
        "class/links/solve.sh",
        format!("ln -s {} out.txt", course.path("answer.txt").display()),
    );
    course.write("class/stale/out.txt", "R\n");
    course.write("class/writes/in.txt", "an old test");
    course.grade_task(&[]).exits(0);
    let expected = [
        "links: missing missing missing",
        "prints: missing missing missing",
        "stale: missing missing missing",
        "writes: correct correct correct",
    ];
    assert_eq!(course.verdicts(), expected);
    for words in ["wrote no out.txt", "sorry", "cat > in.txt <<'EOF'"] {
        course.tells("prints", words);
    }
}

#[test]
fn the_instructors_driver_replaces_a_students_copy_and_finds_their_file() {
    let task = r#"run = "sh driver.sh {start}"
        program = "part.sh"
        provide = ["kit/driver.sh"]"#;
    let course = Course::new(BOARD);
    course.write("task.toml", task);
    course.write("class/exact/old/part.sh", "path=8");
    course.write("class/exact/part-15.sh", "path=7");
    course.write("class/numbered/hw/part_3.sh", "path=8");
    course.write("class/numbered/hw/notes.sh", "path=7");
    course.write("class/own-driver/driver.sh", ANSWER);
    course.write("class/own-driver/part.sh", "path=7");
    let ran = course.grade_task(&[]).exits(2);
    assert_contains(&ran.stderr, "there is no file kit/driver.sh");
    assert_contains(&ran.stderr, "task.toml:3");
    course.write("kit/driver.sh", ". ./part.sh; echo \"$path = \\$1\"");
    course.grade_task(&[]).exits(0);
    assert_eq!(
        course.verdicts(),
        [
            "exact: correct",
            "numbered: correct",
            "own-driver: not-at-goal"
        ]
    );
}

#[test]
fn a_dry_run_shows_the_input_and_the_reading_and_writes_nothing() {
    let script = format!("read board < in.txt; {SOLVE} > out.txt");
    let course = Course::of_task(IN_FILES, THREE, &[("one", &script)]);
    let shown = course.grade_task(&["--dry-run"]).exits(0).stdout;
    for words in [
        "run: sh solve.sh\nfile in.txt:\n  | 123456708\n",
        "out.txt:\n  | R\nread as: ",
        "verdict: correct",
    ] {
        assert_contains(&shown, words);
    }
    assert!(!course.path("out").exists());
}

#[test]
fn a_built_in_task_can_be_written_out_and_used_as_a_file() {
    let course = Course::of_scripts(&[("one", &format!("[ \"$1\" = '1234567 8' ] && {ANSWER}"))]);
    assert_contains(
        &course.run(&["init", "--task", "slover"]).exits(2).stderr,
        "solver",
    );
    course.run(&["init", "--task", "solver"]).exits(0);
    course
        .grade_task(&["--run", "sh -c 'cd . && sh solve.sh'"])
        .exits(0);
    assert_eq!(course.verdicts(), ["one: correct"]);
}

#[test]
fn a_class_that_fails_in_one_way_is_reported_first_with_the_likely_cause() {
    let missing = "cat /no/such/library >&2; exit 1";
    let course = Course::of_scripts(&[("a", missing), ("b", missing)]);
    let ran = course.grade_scripts(&[]).exits(0);
    let before_the_verdicts = ran.stdout.split("Verdicts").next().unwrap();
    assert_contains(
        before_the_verdicts,
        "every submission (2) failed in the same way",
    );
    assert_contains(before_the_verdicts, "`provide`");
    course.write("class/c/solve.sh", ANSWER);
    assert!(
        !course
            .grade_scripts(&[])
            .exits(0)
            .stdout
            .contains("every submission")
    );
}

#[test]
fn a_tool_that_cannot_start_in_the_sandbox_stops_the_run() {
    if !has_landlock(1, "the trial of tools") {
        return;
    }
    let course = Course::of_scripts(&[("one", ANSWER)]);
    let (tool, settings) = (course.path("kit/bin/tool"), course.path("settings"));
    course.write("settings", "");
    course.write(
        "kit/bin/tool",
        format!("#!/bin/sh\ncat {} && {ANSWER}", settings.display()),
    );
    std::fs::set_permissions(&tool, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    course.write(
        "task.toml",
        format!(
            "run = 'env PATH={}:/bin:/usr/bin tool {{start}}'",
            course.path("kit/bin").display()
        ),
    );
    assert_contains(
        &course.grade_task(&[]).exits(2).stderr,
        "no student's program could work",
    );
    assert!(!course.path("out/verdicts.csv").exists());
    course.grade_task(&["--allow-read", "settings"]).exits(0);
    assert_eq!(course.verdicts(), ["one: correct"]);
}

#[test]
fn a_build_that_nests_folders_without_end_fails_only_its_own_student() {
    let course = Course::of_scripts(&[("deep", ANSWER), ("fine", ANSWER)]);
    let nest =
        "n=$(printf %0200d 0); mkdir a; for i in $(seq 30); do mkdir b; mv a b/$n; mv b a; done";
    course.write("class/deep/build.sh", nest);
    course.write("class/fine/build.sh", "");
    course.write("tmp/keep", "");
    finish(
        course
            .scripts_grader(&["--build", "sh build.sh"])
            .env("TMPDIR", course.path("tmp")),
    )
    .exits(0);
    assert_eq!(course.verdicts(), ["deep: build-failed", "fine: correct"]);
    assert_eq!(std::fs::read_dir(course.path("tmp")).unwrap().count(), 1);
}

#[test]
fn gradescope_gets_results_when_time_runs_out_and_when_the_task_is_broken() {
    let script = format!("[ \"$1\" = '1234567 8' ] && {ANSWER} || sleep 120");
    let course = Course::of_task("rnu = 'x'", THREE, &[("one", &script)]);
    let results = || serde_json::from_str::<Value>(&course.read("results.json")).unwrap();
    let flags = ["--gradescope", "results.json", "--time-budget", "4s"];
    course.grade_scripts(&flags).exits(0);
    assert_eq!(course.verdicts(), ["one: correct review review"]);
    assert_eq!(results()["score"], 1.0);
    course.grade_task(&flags).exits(2);
    assert_contains(results()["output"].as_str().unwrap(), "not your mark");
}

#[test]
fn a_file_that_a_run_rewrites_at_once_is_whole_again_for_the_next() {
    let script = format!("read word < notes; echo new > notes; [ $word = old ] && {ANSWER}");
    let course = Course::of_scripts(&[("one", &script)]);
    course.write("class/one/notes", "old\n");
    course.write("set.csv", "start\n1234567_8\n1234567_8\n1234567_8\n");
    course.grade_scripts(&[]).exits(0);
    assert_eq!(course.verdicts(), ["one: correct correct correct"]);
}

#[test]
fn a_crash_is_told_by_its_error_however_much_was_printed_before_it() {
    let script = "seq 100 >&2; echo '  raise Exception(why)' >&2; echo 'KeyError: 9' >&2; exit 1";
    let course = Course::of_task(IN_FILES, BOARD, &[("chatty", script)]);
    course.grade_task(&[]).exits(0);
    course.tells("chatty", "exited with code 1; KeyError: 9");
    course.tells("chatty", "| KeyError: 9");
}

#[test]
fn an_entry_on_which_everyone_exceeds_a_limit_is_pointed_out() {
    let script = format!(
        "read board < in.txt; case $board in *0786) while :; do :; done;; esac; {SOLVE} > out.txt"
    );
    let class = ["a", "b", "c"].map(|student| (student, script.as_str()));
    let course = Course::of_task(IN_FILES, THREE, &class);
    let ran = course
        .grade_task(&["--run-time-limit=100ms", "--jobs=1"])
        .exits(0);
    assert_contains(
        &ran.stdout,
        "every submission (3) got timeout on 1 entry (down)",
    );
}

#[test]
fn a_library_that_only_some_students_lack_is_pointed_out() {
    let lacks = "echo \"ModuleNotFoundError: No module named 'grids'\" >&2; exit 1";
    let course = Course::of_scripts(&[("a", ANSWER), ("b", lacks), ("c", "exit 1")]);
    let said = course.grade_scripts(&[]).exits(0).stdout;
    assert_contains(&said, "1 submission (b) failed for want of a library");
}

#[test]
fn feedback_names_an_empty_file_and_the_form_of_its_right_answers() {
    let right = format!("read board < in.txt; {SOLVE} > out.txt");
    let task = format!(
        "{}, length_pattern = '(\\d+)' }}",
        IN_FILES.trim_end_matches(" }")
    );
    let course = Course::of_task(&task, BOARD, &[("empty", ": > out.txt"), ("other", &right)]);
    course.grade_task(&[]).exits(0);
    course.tells("empty", "the program left out.txt empty");
    course.tells("empty", "own form, which has directions of the blank");
    assert!(!course.read("out/feedback/other.txt").contains("own form"));
}

#[test]
fn a_script_of_numbers_draws_a_warning_unless_the_game_takes_tiles() {
    let course = Course::new("start,script\n876543210,1 4\n");
    let warns = |args: &[&str]| {
        finish(&mut course.grader(args))
            .stderr
            .contains("numbers alone")
    };
    let task = |name| warns(&["set.csv", "--dry-run", "--run=sh a.sh", "--task", name]);
    assert_eq!(["cs50", "game"].map(task), [false, true]);
}

const PARTS: &str = r#"
run = "sh solve.sh"
[input]
args = ["{start}"]
[output]
counters = { expanded = 'nodes: (\d+)' }
[[part]]
name = "path"
points = 4
[[part]]
name = "built"
build = "sh build.sh"
extra_credit = true
[[part]]
name = "style"
by_hand = true
points = 2
"#;

#[test]
fn parts_have_totals_of_their_own_and_a_failed_build_costs_only_its_part() {
    let script = format!("echo nodes: 7; {ANSWER}");
    let course = Course::of_scripts(&[("one", &script), ("two", &script)]);
    course.write("task.toml", PARTS);
    course.write("class/one/build.sh", "true");
    course.write("class/two/build.sh", "exit 1");
    course.grade_task(&[]).exits(0);
    assert_eq!(
        course.verdicts(),
        [
            "one: correct correct review",
            "two: correct build-failed review"
        ]
    );
    let gradebook = course.read("out/gradebook.csv");
    assert!(gradebook.ends_with("style,path (total),built (total),style (total)\none,5,6,2,4,1,0,4,1,0\ntwo,4,6,2,4,0,0,4,0,0\n"), "{gradebook}");
    assert_eq!(course.column("out/timings.csv", "expanded"), ["7"; 3]);

    std::fs::rename(course.path("out"), course.path("old")).unwrap();
    course.write("class/two/solve.sh", script.replace('7', "9"));
    course.grade_task(&[]).exits(0);
    assert_contains(
        &course.run(&["diff", "old", "out"]).exits(0).stdout,
        "expanded 7 -> 9",
    );
}

#[test]
fn programs_that_differ_only_in_white_space_are_named_and_all_work_is_kept() {
    let course = Course::of_scripts(&[
        ("a", ANSWER),
        ("b", &format!("\n  {ANSWER}\n")),
        ("c", &format!("true; {ANSWER}")),
    ]);
    assert_contains(
        &course.grade_scripts(&[]).exits(0).stdout,
        "the same but for white space: a, b\n",
    );
    assert_eq!(course.read("out/work/a/solve.sh"), ANSWER);
}

#[test]
fn every_built_in_task_is_written_out_with_a_set_that_suits_it() {
    for task in [
        "col106",
        "columbia",
        "cs50",
        "expense",
        "game",
        "game-full",
        "npuzzle42",
        "poj1077",
        "princeton",
        "solver",
        "solver-full",
        "uva10181",
    ] {
        let scratch = crate::support::Scratch::new();
        scratch.run(&["init", "--task", task]).exits(0);
        let ran = scratch.run(&[
            "grade",
            "set.csv",
            "--dry-run",
            "--no-sandbox",
            "--task",
            "task.toml",
        ]);
        // A machine may lack a task's compiler.
        assert!(
            ran.stdout.contains("entry: ")
                || ran.stderr.contains("install") && std::env::var_os("CI").is_none(),
            "{task}: {ran:?}"
        );
    }
}

#[test]
fn a_heuristic_needs_no_part_and_its_points_wait_again_for_other_files() {
    let task = "program = 'h.py'\ncall = 'h({start})'\ninput.board = 'lists'\noutput.heuristic = 'admissible'";
    let course = Course::of_task(task, "id,start\na,12_3\n", &[]);
    course.write("class/high/h.py", "def h(board): return 99");
    course.write("class/zero/h.py", "def h(board): return 0");
    assert_contains(
        &course.grade_task(&["--run=x"]).exits(2).stderr,
        "--run would change nothing",
    );
    course.write("points.csv", "student,id,points\nhigh,heuristic,0.5\n");
    course.grade_task(&["--overrides=points.csv"]).exits(0);
    assert_eq!(course.verdicts(), ["high: inadmissible", "zero: correct"]);
    course.write("class/high/h.py", "def h(board): return 98");
    assert_contains(
        &course.grade_task(&["--update"]).stdout,
        "the answer has changed",
    );
}

#[test]
fn a_function_that_prints_and_returns_its_value_waits_for_review() {
    let task =
        "program = 'f.py'\ncall = 'f({start})'\ninput.board = 'lists'\noutput.same_as = 'own'";
    let course = Course::of_task(task, BOARD, &[]);
    course.write("own/f.py", "def f(board): print(board[0])");
    course.write(
        "class/both/f.py",
        "def f(board): print(board[0]); return board[0]",
    );
    course.write(
        "class/other/f.py",
        "def f(board): print(board[1]); return board[1]",
    );
    course.grade_task(&[]);
    assert_eq!(course.verdicts(), ["both: review", "other: wrong-value"]);
}
