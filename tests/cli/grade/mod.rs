//! `grade`, with real compilers. Guards are tried only on files, listeners and processes made here.
#![cfg(target_os = "linux")]

mod examples;
mod intake;
mod limits;
mod runs;
mod sandbox;
mod tasks;
mod toolchains;
mod uploads;

use std::io::Write;
use std::process::Command;

use crate::support::{Ran, Scratch, project, read_rows};

/// One move from the goal. A solver gets `1234567 8` and eight costs of 1.
const BOARD: &str = "id,start,script\none,1234567_8,\n";
const ANSWER: &str = "echo '8 = $1'";
const GAME: &str = "id,start,script\nwin,1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15,right\n";

fn landlock_version() -> i64 {
    // SAFETY: with this flag the call only reports a version, and reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, 1_usize) }
}

/// Whether the kernel has this version of Landlock. If not, the test says that it skips.
fn has_landlock(version: i64, test: &str) -> bool {
    let found = landlock_version() >= version;
    if !found {
        assert!(
            std::env::var_os("CI").is_none(),
            "{test} needs Landlock ABI {version}"
        );
        // The harness would capture `eprintln!`.
        let line = format!("skipped {test}: the kernel has no Landlock ABI {version}\n");
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    found
}

fn correct_game() -> String {
    std::fs::read_to_string(project("examples/grade/game/correct/puzzle.c")).unwrap()
}

/// A folder with `set.csv`, in which `class` is graded into `out`.
struct Course(Scratch);

impl std::ops::Deref for Course {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Course {
    fn new(set: &str) -> Self {
        let scratch = Scratch::new();
        scratch.write("set.csv", set);
        Self(scratch)
    }

    /// A class of solvers that are shell scripts, which need no compiler.
    fn of_scripts(scripts: &[(&str, &str)]) -> Self {
        let course = Self::new(BOARD);
        for (student, script) in scripts {
            course.write(&format!("class/{student}/solve.sh"), script);
        }
        course
    }

    /// Tests of anything but the sandbox also run on a kernel that has none.
    fn grader(&self, args: &[&str]) -> Command {
        let mut command = self.command(&["grade", "--out", "out"]);
        command
            .args(args)
            .args((landlock_version() < 1).then_some("--no-sandbox"));
        command
    }

    fn scripts_grader(&self, flags: &[&str]) -> Command {
        let mut command = self.grader(&[
            "set.csv",
            "class",
            "--task",
            "solver",
            "--run",
            "sh solve.sh",
        ]);
        command.args(flags);
        command
    }

    fn grade_scripts(&self, flags: &[&str]) -> Ran {
        finish(&mut self.scripts_grader(flags))
    }

    fn grade_games(&self, flags: &[&str]) -> Ran {
        finish(
            self.grader(&["set.csv", "class", "--task", "game"])
                .args(flags),
        )
    }

    /// A line for each student: the name, and the verdict on each entry.
    fn verdicts(&self) -> Vec<String> {
        let rows = read_rows(self.path("out/verdicts.csv"));
        let students = rows.chunk_by(|a, b| a["student"] == b["student"]);
        students
            .map(|rows| {
                let verdicts: Vec<&str> = rows.iter().map(|row| row["verdict"].as_str()).collect();
                format!("{}: {}", rows[0]["student"], verdicts.join(" "))
            })
            .collect()
    }

    #[track_caller]
    fn tells(&self, student: &str, words: &str) {
        assert_contains(&self.read(&format!("out/feedback/{student}.txt")), words);
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        code: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

#[track_caller]
fn assert_contains(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}
