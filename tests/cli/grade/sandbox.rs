//! Each guard is tried with the sandbox and without, to show that the sandbox is what stops it.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{ANSWER, BOARD, Course, GAME, assert_contains, finish, has_landlock};
use crate::support::installed;

impl Course {
    /// Each student answers only if their attempt works.
    fn expect_denied(&self, attempts: &[String], flags: &[&str]) {
        for (number, attempt) in attempts.iter().enumerate() {
            self.write(
                &format!("class/{number}/solve.sh"),
                format!("({attempt}) >/dev/null 2>&1 && {ANSWER}; true"),
            );
        }
        let ran = self.grade_scripts(flags).exits(0);
        assert_contains(&ran.stderr, "sandbox (Landlock ABI");
        assert_eq!(
            self.column("out/verdicts.csv", "verdict"),
            vec!["missing"; attempts.len()]
        );
        let ran = self
            .grade_scripts(&[flags, &["--no-sandbox"]].concat())
            .exits(0);
        assert_contains(&ran.stderr, "warning: no sandbox");
        assert_eq!(
            self.column("out/verdicts.csv", "verdict"),
            vec!["correct"; attempts.len()]
        );
    }
}

/// Makes the kernel answer as one without Landlock does.
pub fn without_landlock(command: &mut Command) -> &mut Command {
    without(libc::SYS_landlock_create_ruleset, command)
}

fn without(call: i64, command: &mut Command) -> &mut Command {
    let calls = [(call, Vec::new())].into();
    let absent = SeccompAction::Errno(libc::ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, processor).unwrap();
    let filter = BpfProgram::try_from(filter).unwrap();
    let apply =
        move || seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error());
    // SAFETY: the closure only makes system calls.
    unsafe { command.pre_exec(apply) }
}

#[test]
fn programs_cannot_read_the_set_the_results_or_other_work_even_in_a_readable_folder() {
    if !has_landlock(1, "the guard on reading") {
        return;
    }
    let course = Course::new(BOARD);
    course.write("out/earlier.csv", "marks");
    course.write("results/set/results.csv", "the key");
    let root = course.path("").display().to_string();
    let attempts = [
        format!("cat {root}/set.csv"),
        format!("cat {root}/out/earlier.csv"),
        format!("cat {root}/results/set/results.csv"),
        format!("cat {root}/class/0/solve.sh"),
        format!("ln -s {root}/set.csv link && cat link"),
        "cat /proc/$PPID/cwd/set.csv".to_owned(),
        "ls ..".to_owned(),
    ];
    course.expect_denied(&attempts, &[]);
    course.expect_denied(&attempts, &["--allow-read", &root]);
}

#[test]
fn programs_cannot_change_anything_outside_their_folder() {
    if !has_landlock(1, "the guard on writing") {
        return;
    }
    let course = Course::new(BOARD);
    for file in ["appended", "removed", "moved", "emptied", "mode"] {
        course.write(&format!("outside/{file}"), "kept");
    }
    let outside = course.path("outside").display().to_string();
    let attempts = [
        format!("echo x > {outside}/new"),
        format!("echo x >> {outside}/appended"),
        format!("rm {outside}/removed"),
        format!("mv {outside}/moved ."),
        format!("truncate -s 0 {outside}/emptied"),
        format!("chmod 400 {outside}/mode"),
    ];
    course.expect_denied(&attempts, &["--allow-read", &outside]);
    assert_eq!(course.read("outside/appended"), "keptx\n");
}

#[test]
fn programs_cannot_use_the_network() {
    if !has_landlock(1, "the guard on the network")
        || !installed("bash", "the guard on the network")
    {
        return;
    }
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let attempts = [("tcp", tcp.local_addr()), ("udp", udp.local_addr())].map(|(kind, address)| {
        format!(
            "bash -c 'echo x > /dev/{kind}/127.0.0.1/{}'",
            address.unwrap().port()
        )
    });
    Course::new(BOARD).expect_denied(&attempts, &[]);
}

#[test]
fn programs_cannot_signal_the_grader() {
    if has_landlock(6, "the guard on signals") {
        Course::new(BOARD).expect_denied(&["kill -CONT $PPID".to_owned()], &[]);
    }
}

#[test]
fn a_build_cannot_quote_the_set_in_its_errors() {
    if !has_landlock(1, "the guard on builds") || !installed("cc", "the guard on builds") {
        return;
    }
    let course = Course::new(GAME);
    course.write(
        "class/one/puzzle.c",
        format!("#include \"{}\"\n", course.path("set.csv").display()),
    );
    course.grade_games(&[]).exits(0);
    course.tells("one", "Permission denied");
    assert!(!course.read("out/feedback/one.txt").contains("13 14"));
}

#[test]
fn a_link_that_a_build_makes_is_not_followed_on_its_behalf() {
    if !has_landlock(1, "the guard on links") {
        return;
    }
    let course = Course::new(BOARD);
    let build = format!("ln -s {} link", course.path("set.csv").display());
    course.expect_denied(&["cat link".to_owned()], &["--build", &build]);
}

#[test]
fn a_tool_outside_the_system_folders_works_and_so_does_an_allowed_library() {
    let course = Course::of_scripts(&[("one", "")]);
    let (own, library) = (
        course.path("kit/lib/own.sh"),
        course.path("library/answer.sh"),
    );
    course.write("kit/bin/tool", format!("#!/bin/sh\n. {}\n", own.display()));
    course.write("kit/lib/own.sh", format!(". {}\n", library.display()));
    course.write("library/answer.sh", ANSWER);
    let tool = course.path("kit/bin/tool");
    std::fs::set_permissions(&tool, PermissionsExt::from_mode(0o755)).unwrap();
    let flags = ["--run", tool.to_str().unwrap(), "--allow-read", "library"];
    finish(
        course
            .grader(&["set.csv", "class", "--task", "solver"])
            .args(flags),
    )
    .exits(0);
    assert_eq!(course.verdicts(), ["one: correct"]);
}

#[test]
fn without_landlock_nothing_runs_unless_the_sandbox_is_waived() {
    let course = Course::of_scripts(&[("one", ANSWER)]);
    let args = [
        "grade",
        "set.csv",
        "class",
        "--task=solver",
        "--run=sh solve.sh",
        "--out=out",
    ];
    let refused = finish(without_landlock(&mut course.command(&args))).exits(2);
    assert_contains(&refused.stderr, "--no-sandbox");
    assert!(!course.path("out/verdicts.csv").exists());
    finish(without_landlock(course.command(&args).arg("--no-sandbox"))).exits(0);
    assert_eq!(course.verdicts(), ["one: correct"]);
}

#[test]
fn without_namespaces_programs_run_and_the_lack_of_a_private_tmp_is_told_first() {
    if !has_landlock(1, "grading without namespaces") {
        return;
    }
    let course = Course::of_scripts(&[("one", ANSWER)]);
    let mut grader = course.scripts_grader(&["--build", "sh -c 'echo > $TMPDIR/cache'"]);
    let ran = finish(without(libc::SYS_unshare, &mut grader)).exits(0);
    assert_contains(
        &ran.stderr,
        "kernel.apparmor_restrict_unprivileged_userns=0",
    );
    assert_eq!(course.verdicts(), ["one: correct"]);
}

#[test]
fn neither_a_build_nor_a_run_changes_the_mode_or_the_times_of_a_file_that_it_may_read() {
    if !has_landlock(1, "the guard on a file's attributes") {
        return;
    }
    let course = Course::new(BOARD);
    course.write("library/notes.txt", "");
    let (file, library) = (course.path("library/notes.txt"), course.path("library"));
    let attempt = format!(
        "chmod 666 {0}; touch -d 2001-01-01 {0}; chmod 666 {1}; true",
        file.display(),
        course.path("set.csv").display()
    );
    course.write("class/one/solve.sh", format!("{attempt}; {ANSWER}"));
    let attributes = || {
        [&file, &course.path("set.csv")].map(|it| {
            it.metadata()
                .map(|it| (it.permissions().mode(), it.modified().unwrap()))
                .unwrap()
        })
    };
    let before = attributes();
    let flags = [
        "--allow-read",
        library.to_str().unwrap(),
        "--build",
        &format!("sh -c '{attempt}'"),
    ];
    course.grade_scripts(&flags).exits(0);
    finish(without(
        libc::SYS_unshare,
        &mut course.scripts_grader(&flags),
    ))
    .exits(0);
    assert_eq!(attributes(), before);
    assert_eq!(course.verdicts(), ["one: correct"]);
}

#[test]
fn no_visible_run_overlaps_or_follows_a_hidden_one() {
    let course =
        Course::new("id,start,hidden\nfirst,1234567_8,\nsecret,12345_786,yes\nlast,123456_78,\n");
    let log = course.path("log");
    for student in ["a", "b", "c"] {
        let script = format!(
            "echo \"$1\" >> {0}; sleep 0.0$$; echo \"$1\" >> {0}",
            log.display()
        );
        course.write(&format!("class/{student}/solve.sh"), script);
    }
    let args = [
        "grade",
        "set.csv",
        "class",
        "--out=out",
        "--task=solver",
        "--run=sh solve.sh",
        "--jobs=2",
        "--no-sandbox",
    ];
    course.run(&args).exits(0);
    let are_hidden: Vec<bool> = course
        .read("log")
        .lines()
        .map(|line| line == "12345 786")
        .collect();
    assert!(
        are_hidden.len() == 18 && are_hidden.is_sorted(),
        "{are_hidden:?}"
    );
}
