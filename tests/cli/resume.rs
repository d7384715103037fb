//! Runs that are cut short, and `--resume`.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::run::{TOO_HARD, files_in, mixed_set};
use crate::support::{Scratch, read_rows};

const RUN: [&str; 4] = ["run", "set.csv", "--out", "out"];
const RESUME: [&str; 5] = ["run", "set.csv", "--out", "out", "--resume"];
const JOURNAL: &str = "out/.puzzlebatch.journal";

/// A folder with `set.csv`, and in `unbroken/` what an unbroken run makes of it.
fn with_unbroken_run(set: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.csv", set);
    scratch
        .run(&["run", "set.csv", "--out", "unbroken"])
        .exits(1);
    scratch
}

#[track_caller]
fn assert_resumes_to_unbroken(scratch: &Scratch) -> String {
    let ran = scratch.run(&RESUME).exits(1);
    assert_eq!(
        files_in(scratch.path("out")),
        files_in(scratch.path("unbroken"))
    );
    fs::remove_dir_all(scratch.path("out")).unwrap();
    ran.stderr
}

/// The ids that a resumed run searches for: only they get a time in `stats.csv`.
fn searched_on_resume(scratch: &Scratch, flags: &[&str]) -> Vec<String> {
    scratch
        .run(&[&RESUME[..], &["--stats"], flags].concat())
        .exits(1);
    let rows = read_rows(scratch.path("out/stats.csv")).into_iter();
    rows.filter(|row| !row["seconds"].is_empty())
        .map(|row| row["id"].clone())
        .collect()
}

/// A run in the background, which a failing test does not leave behind.
struct Running(Child);

impl Running {
    /// Starts a run, and waits until its journal has this many lines or it has ended.
    fn until(scratch: &Scratch, mut command: Command, lines: usize) -> Self {
        let errors = fs::File::create(scratch.path("stderr")).unwrap();
        let mut child = command
            .stdout(Stdio::null())
            .stderr(errors)
            .spawn()
            .unwrap();
        let journal = || fs::read_to_string(scratch.path(JOURNAL)).unwrap_or_default();
        while journal().lines().count() < lines && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Self(child)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn a_run_killed_at_any_point_resumes_to_the_files_of_an_unbroken_one() {
    let scratch = with_unbroken_run(&mixed_set(40));
    for lines in [0, 1, 2, 3, 5, 8, 13, 21, 34, 46, 47] {
        drop(Running::until(&scratch, scratch.command(&RUN), lines));
        drop(Running::until(
            &scratch,
            scratch.command(&RESUME),
            lines + 4,
        ));
        assert_resumes_to_unbroken(&scratch);
    }
}

#[test]
fn only_what_is_new_changed_or_bounded_is_solved_again() {
    let scratch = Scratch::new();
    let set = mixed_set(2) + &format!("hard,{TOO_HARD},,,,\n");
    let limit = ["--time-limit", "50ms", "--no-cache"];
    scratch.write("set.csv", &set);
    scratch.run(&[&RUN[..], &limit].concat()).exits(1);
    let hard_cost = || {
        scratch.column("out/results.csv", "cost")[9]
            .parse::<u64>()
            .unwrap()
    };
    let first_cost = hard_cost();
    let edited = set
        .replace("p0,", "renamed,")
        .replace(",,2 1 3 1", ",,9 1 3 1")
        + "new,_ 1/3 2,,,,\n";
    scratch.write("set.csv", edited);
    let shorter = ["--time-limit", "1ms", "--no-cache"];
    assert_eq!(
        searched_on_resume(&scratch, &shorter),
        ["p1", "hard", "new"]
    );
    assert!(hard_cost() <= first_cost);
}

#[test]
fn a_row_within_a_factor_is_no_failure_and_is_kept_until_the_factor_falls() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        format!("id,start\nhard,{TOO_HARD}\neasy,1 2/_ 3\n"),
    );
    let within = |args: &[&str], factor| scratch.run(&[args, &["--within", factor]].concat());
    assert_eq!(within(&RUN, "3").exits(0).stderr, "");
    assert_eq!(
        scratch.column("out/results.csv", "status"),
        ["bounded", "optimal"]
    );
    let table = scratch.read("out/results.csv");
    assert!(within(&RESUME, "3").exits(0).stderr.contains("0 to solve"));
    assert_eq!(scratch.read("out/results.csv"), table);
    let limited = [&RESUME[..], &["--node-limit", "100"]].concat();
    assert!(
        within(&limited, "1.01")
            .exits(1)
            .stderr
            .contains("1 to solve")
    );
    assert!(within(&RUN, "0.9").exits(2).stderr.contains("1 or more"));
}

#[test]
fn proved_results_that_a_run_would_replace_by_bounded_ones_go_to_previous() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        "start\n5 1 7 3/9 2 11 4/13 6 15 8/_ 10 14 12\n2 5 13 12/1 _ 3 15/9 7 14 6/10 11 8 4\n",
    );
    let limited = [&RUN[..], &["--node-limit", "1"]].concat();
    for kept in [
        "out/previous/results.csv",
        "out/previous/previous/results.csv",
    ] {
        scratch.run(&RUN).exits(0);
        let proved = scratch.read("out/results.csv");
        assert!(!scratch.path(kept).exists());
        assert!(scratch.run(&limited).exits(1).stderr.contains("previous"));
        assert!(!scratch.run(&limited).exits(1).stderr.contains("previous"));
        assert_eq!(scratch.read(kept), proved);
    }
}

#[test]
fn a_folder_of_marks_is_refused() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "start\n1 2/_ 3\n");
    scratch.write("answers.txt", "3 = $1\n");
    scratch
        .run(&["check", "set.csv", "answers.txt", "--out", "out"])
        .exits(0);
    let before = files_in(scratch.path("out"));
    assert!(scratch.run(&RUN).exits(2).stderr.contains("holds marks"));
    assert_eq!(files_in(scratch.path("out")), before);
}

#[test]
fn a_row_that_the_rules_contradict_is_solved_again() {
    let scratch = with_unbroken_run(&mixed_set(0));
    let table = scratch.read("unbroken/results.csv");
    let wrong = table
        .replace("optimal,2,2,5 8,", "optimal,2,2,8 5,")
        .replace("optimal,1,1,3,", "optimal,1,1,3 3 3,")
        .replace("optimal,0,0,", "unsolvable,,,");
    scratch.write("out/results.csv", wrong);
    assert_eq!(
        searched_on_resume(&scratch, &[]),
        ["game", "'=sum", "missed"]
    );
    assert_eq!(scratch.read("out/results.csv"), table);
}

#[test]
fn a_table_that_a_spreadsheet_saved_again_is_still_resumed() {
    let scratch = with_unbroken_run(&mixed_set(0));
    let table = scratch
        .read("unbroken/results.csv")
        .replace(',', "\t")
        .replace('\n', "\r\n");
    scratch.write("out/results.csv", format!("\u{feff}{table}"));
    assert!(assert_resumes_to_unbroken(&scratch).contains("6 results kept, 0 to solve"));
}

#[test]
fn a_journal_of_another_version_is_refused_and_kept() {
    let scratch = with_unbroken_run(&mixed_set(0));
    scratch.write(JOURNAL, "puzzlebatch-journal 99 0\n");
    assert!(scratch.run(&RESUME).exits(2).stderr.contains("version 99"));
    assert_eq!(scratch.read(JOURNAL), "puzzlebatch-journal 99 0\n");
    scratch.run(&RUN).exits(1);
    assert!(!scratch.path(JOURNAL).exists());
}

#[test]
fn a_second_run_on_a_busy_folder_is_refused() {
    let scratch = Scratch::new();
    scratch.write("set.csv", format!("id,start\nhard,{TOO_HARD}\n"));
    scratch.write("easy.csv", "start\n1 2/_ 3\n");
    let second = ["run", "easy.csv", "--out", "out"];
    let first = Running::until(&scratch, scratch.command(&RUN), 1);
    assert!(
        scratch
            .run(&second)
            .exits(2)
            .stderr
            .contains("another puzzlebatch")
    );
    drop(first);
    scratch.run(&second).exits(0);
}

#[cfg(unix)]
mod unix {
    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::support::BINARY;

    /// The binary, after the shell has run `setup`.
    fn after(setup: &str, scratch: &Scratch, args: &[&str]) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("{setup}; exec \"$@\""), "sh", BINARY])
            .args(args);
        command.arg("--no-cache").current_dir(scratch.path(""));
        command
    }

    /// A limit on the size of files makes writes fail part of the way through, as a full disk does.
    fn run_out_of_room(scratch: &Scratch, blocks: usize) -> String {
        let setup = format!("ulimit -f {blocks}");
        let output = after(&setup, scratch, &RUN).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    }

    fn signal(running: &Running, signal: Signal) {
        kill_process(Pid::from_child(&running.0), signal).unwrap();
    }

    #[test]
    fn a_full_disk_stops_the_run_and_loses_nothing_that_was_written() {
        let scratch = with_unbroken_run(&mixed_set(40));
        for blocks in [1, 2, 4, 8, 16] {
            let said = run_out_of_room(&scratch, blocks);
            assert!(
                said.contains("cannot write") && said.contains("--resume"),
                "{said}"
            );
            let whole = scratch.read(JOURNAL).matches('\n').count() - 1;
            let said = assert_resumes_to_unbroken(&scratch);
            assert!(said.contains(&format!("{whole} results kept")), "{said}");
        }
    }

    #[test]
    fn a_limit_on_the_size_of_files_ends_any_command_with_a_message() {
        let scratch = with_unbroken_run(&mixed_set(0));
        scratch.write("answers.txt", "Unsolvable.\n");
        for args in [
            &["check", "set.csv", "answers.txt"][..],
            &["generate", "--count", "50", "--out", "new.toml"],
        ] {
            let output = after("ulimit -f 1", &scratch, args).output().unwrap();
            assert_eq!(output.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
        }
    }

    #[test]
    fn forgetting_resume_does_not_throw_the_journal_away() {
        let scratch = with_unbroken_run(&mixed_set(0));
        run_out_of_room(&scratch, 4);
        let first = scratch.read(JOURNAL);
        assert!(run_out_of_room(&scratch, 4).contains("stop and add --resume"));
        assert_eq!(
            scratch.read(JOURNAL).lines().count(),
            2 * first.lines().count() - 1
        );
        assert_resumes_to_unbroken(&scratch);
    }

    #[test]
    fn an_interruption_writes_the_results_so_far_and_says_how_to_go_on() {
        for request in [Signal::INT, Signal::TERM, Signal::QUIT] {
            let scratch = Scratch::new();
            scratch.write("set.csv", mixed_set(0));
            scratch.run(&RUN).exits(1);
            let table = scratch.read("out/results.csv");
            scratch.write("set.csv", mixed_set(0) + &format!("hard,{TOO_HARD},,,,\n"));
            let mut running = Running::until(&scratch, scratch.command(&RESUME), 1);
            fs::remove_file(scratch.path("out/results.csv")).unwrap();
            signal(&running, request);
            assert_eq!(running.0.wait().unwrap().code(), Some(130));
            // The hard entry has a row too, if its search had begun.
            let rows = scratch.read("out/results.csv");
            let added = rows.strip_prefix(&table).unwrap();
            assert!(
                added.is_empty() || added.lines().count() == 1 && added.contains("interrupted"),
                "{added}"
            );
            assert!(
                scratch
                    .read("stderr")
                    .contains("run set.csv --out out --resume\n")
            );
            assert_eq!(
                searched_on_resume(&scratch, &["--time-limit", "10ms"]),
                ["hard"]
            );
        }
    }

    /// The first row's cost and lower bound.
    fn bounds(scratch: &Scratch) -> (u64, u64) {
        let number = |column| {
            scratch.column("out/results.csv", column)[0]
                .parse()
                .unwrap()
        };
        (number("cost"), number("lower_bound"))
    }

    #[test]
    fn a_long_search_mentions_within_and_an_interruption_keeps_its_path_and_bound() {
        let scratch = Scratch::new();
        scratch.write("set.csv", format!("id,start\nhard,{TOO_HARD}\n"));
        let args = [&RUN[..], &["--jobs", "1"]].concat();
        let mut running = Running::until(&scratch, scratch.command(&args), 1);
        while !scratch.read("stderr").contains("--within") {
            assert!(running.0.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        signal(&running, Signal::INT);
        assert_eq!(running.0.wait().unwrap().code(), Some(130));
        assert_eq!(scratch.column("out/results.csv", "status"), ["bounded"]);
        let (cost, lower_bound) = bounds(&scratch);
        assert!(lower_bound < cost && cost < 2 * lower_bound);
    }

    #[test]
    fn stopping_a_fresh_run_loses_none_of_the_folders_results() {
        for request in [Signal::INT, Signal::KILL] {
            let scratch = Scratch::new();
            scratch.write("set.csv", format!("id,start,script\nhard,{TOO_HARD},up\n"));
            let brief = [&RUN[..], &["--time-limit", "10ms"]].concat();
            scratch.run(&brief).exits(1);
            let first = bounds(&scratch);
            for (args, request) in [(&RUN[..], request), (&RESUME, Signal::INT)] {
                // The resumed run has begun once it has copied the row into the journal.
                let begun = if args == RUN { 1 } else { 2 };
                let mut running = Running::until(&scratch, scratch.command(args), begun);
                signal(&running, request);
                assert!(!running.0.wait().unwrap().success());
                // The search under way may have added to the row, and must have taken nothing from it.
                let (cost, lower_bound) = bounds(&scratch);
                assert!(cost <= first.0 && lower_bound >= first.1);
                assert!(scratch.path("out/transcripts/hard.txt").exists());
            }
        }
    }

    #[test]
    fn resuming_joins_the_journal_and_the_table() {
        let scratch = with_unbroken_run(&mixed_set(40));
        scratch.run(&RUN).exits(1);
        run_out_of_room(&scratch, 1);
        assert!(assert_resumes_to_unbroken(&scratch).contains(" 0 to solve"));
    }

    #[test]
    fn a_run_under_nohup_outlives_its_terminal() {
        let scratch = Scratch::new();
        scratch.write("set.csv", format!("id,start\nhard,{TOO_HARD}\n"));
        let args = [&RUN[..], &["--time-limit", "500ms", "--allow-bounded"]].concat();
        let mut running = Running::until(&scratch, after("trap '' HUP", &scratch, &args), 1);
        if running.0.try_wait().unwrap().is_none() {
            signal(&running, Signal::HUP);
        }
        assert_eq!(running.0.wait().unwrap().code(), Some(0));
    }
}
