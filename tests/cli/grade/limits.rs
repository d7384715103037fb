//! Limits, and what is left of a program afterwards.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::{ANSWER, Course, assert_contains, finish, landlock_version};

impl Course {
    /// Makes the grader keep its scratch folders in `tmp`, so that its programs can be told apart.
    fn traceable_grader(&self, flags: &[&str]) -> std::process::Command {
        fs::create_dir_all(self.path("tmp")).unwrap();
        let mut command = self.scripts_grader(flags);
        command.env("TMPDIR", self.path("tmp"));
        command
    }

    /// The names of the live processes that work in this course's scratch folders.
    fn programs(&self) -> Vec<String> {
        let scratch = self.path("tmp").canonicalize().unwrap();
        let processes = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.path());
        processes
            .filter(|process| {
                process
                    .join("cwd")
                    .read_link()
                    .is_ok_and(|cwd| cwd.starts_with(&scratch))
            })
            .filter_map(|process| fs::read_to_string(process.join("comm")).ok())
            .collect()
    }

    /// Starts grading, and sends the grader a signal once a program is asleep.
    fn signal_while_asleep(&self, signal: Signal) -> Option<i32> {
        let mut command = self.traceable_grader(&["--jobs", "1", "--run-time-limit", "5min"]);
        let mut grader = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| self.programs().contains(&"sleep\n".to_owned()));
        kill_process(Pid::from_child(&grader), signal).unwrap();
        grader.wait().unwrap().code()
    }
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(90), "waited in vain");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn all_that_a_program_started_is_gone_afterwards() {
    let script =
        format!("sleep 120 & (sleep 120 &) ; setsid sleep 120 & mkdir -m 0 locked; {ANSWER}");
    let course = Course::of_scripts(&[("parent", &script)]);
    let without_sandbox = (landlock_version() >= 1).then_some(&["--no-sandbox"][..]);
    for flags in [&[][..]].into_iter().chain(without_sandbox) {
        finish(&mut course.traceable_grader(flags)).exits(0);
        assert_eq!(course.verdicts(), ["parent: correct"]);
        assert_eq!(course.programs(), [""; 0]);
        assert_eq!(fs::read_dir(course.path("tmp")).unwrap().count(), 0);
    }
}

#[test]
fn limits_count_all_that_a_program_starts() {
    let course = Course::of_scripts(&[
        (
            "big-file",
            "exec dd if=/dev/zero of=big bs=1 count=1 seek=100M",
        ),
        ("crowd", "for n in $(seq 70); do sleep 120 & done; wait"),
        ("errors", "yes >&2"),
        (
            "memory",
            "for n in 1 2 3; do dd if=/dev/zero bs=20M count=1 | sleep 120 & done; wait",
        ),
    ]);
    finish(&mut course.traceable_grader(&["--run-memory-limit", "48MiB"])).exits(0);
    let expected = [
        "big-file: output-limit",
        "crowd: crashed",
        "errors: output-limit",
        "memory: memory-limit",
    ];
    assert_eq!(course.verdicts(), expected);
    course.tells("crowd", "more than 64 processes");
    assert_eq!(course.programs(), [""; 0]);
}

#[test]
fn sleep_is_not_cpu_time_but_has_a_limit_of_its_own() {
    let course = Course::of_scripts(&[
        ("asleep", "sleep 120"),
        ("child-spins", "(while :; do :; done) & wait"),
        ("naps", &format!("sleep 0.4; {ANSWER}")),
    ]);
    course
        .grade_scripts(&["--run-time-limit", "200ms"])
        .exits(0);
    assert_eq!(
        course.verdicts(),
        ["asleep: timeout", "child-spins: timeout", "naps: correct"]
    );
    course.tells("asleep", "sleeping or waiting");
    course.tells("child-spins", "200ms of CPU time");
}

#[test]
fn a_run_that_timed_out_gets_one_more_chance_with_the_machine_to_itself() {
    let course = Course::new(super::BOARD);
    let log = course.path("log").display().to_string();
    let slow_once = format!(
        "if [ -e {log}.first ]; then echo again >> {log}; sleep 0.2; echo done >> {log}; {ANSWER}; \
         else touch {log}.first; while :; do :; done; fi"
    );
    course.write("class/a/solve.sh", slow_once);
    for student in ["b", "c", "d", "e", "f"] {
        let script = format!("echo other >> {log}; sleep 0.1; echo other >> {log}; {ANSWER}");
        course.write(&format!("class/{student}/solve.sh"), script);
    }
    let args = [
        "grade",
        "set.csv",
        "class",
        "--task=solver",
        "--run=sh solve.sh",
        "--out=out",
    ];
    finish(
        course
            .command(&args)
            .args(["--no-sandbox", "--jobs=2", "--run-time-limit=200ms"]),
    )
    .exits(0);
    assert_eq!(course.column("out/verdicts.csv", "verdict"), ["correct"; 6]);
    assert_contains(&course.read("log"), "again\ndone\n");
}

#[test]
fn ctrl_c_ends_the_programs_and_keeps_the_students_who_were_finished() {
    let course =
        Course::of_scripts(&[("a", ANSWER), ("b", "sleep 120 & sleep 120"), ("c", ANSWER)]);
    assert_eq!(course.signal_while_asleep(Signal::INT), Some(130));
    assert_eq!(course.programs(), [""; 0]);
    assert_eq!(course.verdicts(), ["a: correct"]);
    assert_eq!(fs::read_dir(course.path("tmp")).unwrap().count(), 0);
}

#[test]
fn after_a_kill_only_unfinished_and_changed_work_is_run_again() {
    // What this prints differs from run to run, and its feedback quotes it.
    let unique = "echo \"$PWD\" >&2; exit 1";
    let course = Course::of_scripts(&[
        ("changed", unique),
        ("finished", unique),
        ("stuck", "exec sleep 120"),
    ]);
    assert_eq!(course.signal_while_asleep(Signal::KILL), None);
    wait_until(|| course.programs().is_empty());
    let first_scratch = fs::read_dir(course.path("tmp"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .file_name();

    course.write("class/changed/solve.sh", ANSWER);
    course.write("class/stuck/solve.sh", ANSWER);
    course.grade_scripts(&["--run-time-limit", "5min"]).exits(0);
    assert_eq!(
        course.verdicts(),
        ["changed: correct", "finished: crashed", "stuck: correct"]
    );
    course.tells("finished", first_scratch.to_str().unwrap());
    assert!(!course.path("out/.grade-journal.jsonl").exists());
}
