//! Ordinary tools and habits work in the sandbox.

use super::{ANSWER, BOARD, Course, finish, has_landlock};
use crate::support::{installed, project};

/// Unless the system allows no private `/tmp`, which `grade` then says.
fn passes(files: &[(&str, &str)], flags: &[&str]) {
    let course = Course::new(BOARD);
    for (name, content) in files {
        course.write(&format!("class/one/{name}"), content);
    }
    let ran = finish(
        course
            .grader(&["set.csv", "class", "--task=solver"])
            .args(flags),
    )
    .exits(0);
    if !ran.stderr.contains("no mount namespace") {
        assert_eq!(
            course.verdicts(),
            ["one: correct"],
            "{}",
            course.read("out/feedback/one.txt")
        );
    }
}

#[test]
fn c_can_make_a_temporary_file_and_ask_for_a_process_group() {
    let source = "#include <stdio.h>\n#include <unistd.h>\n\
        int main(void) { if (tmpfile() && setpgid(0, 0) == 0) puts(\"8 = $1\"); }";
    if installed("cc", "tmpfile()") {
        passes(&[("a.c", source)], &["--build=cc a.c", "--run=./a.out"]);
    }
}

#[test]
fn python_can_use_a_pool_of_processes() {
    let source = "import multiprocessing as m\n\
        with m.get_context('fork').Pool(1) as pool: print(pool.apply(abs, [-8]), '= $1')";
    if installed("python3", "multiprocessing") {
        passes(
            &[("a.py", source)],
            &["--run=env PYTHONHASHSEED=0 python3 a.py"],
        );
    }
}

#[test]
fn cargo_builds_through_rustup() {
    let files = [
        ("Cargo.toml", "[package]\nname = 'a'\nedition = '2021'"),
        ("src/main.rs", "fn main() { println!(\"8 = $1\") }"),
    ];
    if installed("cargo", "cargo in the sandbox") {
        passes(
            &files,
            &["--build=cargo build --offline", "--run=target/debug/a"],
        );
    }
}

#[test]
fn temporary_folders_are_private_and_what_shows_through_them_stays_as_it_is() {
    if !has_landlock(1, "the private /tmp") {
        return;
    }
    let course = Course::new(&format!("{BOARD}two,1234567_8,\n"));
    let name = course
        .path("")
        .file_name()
        .unwrap()
        .to_str()
        .unwrap()
        .to_owned()
        + "-mark";
    course.write("library/file", "kept");
    let file = course.path("library/file").display().to_string();
    let script = format!(
        "for f in /tmp/{name} /dev/shm/{name}; do [ ! -e $f ] && echo x > $f || exit; done\n\
         grep -q kept {file} && ! (echo x > {file}) && ! rm {file} && {ANSWER}"
    );
    course.write("class/one/solve.sh", script);
    let ran = course.grade_scripts(&["--allow-read", "library"]).exits(0);
    if !ran.stderr.contains("no mount namespace") {
        assert_eq!(course.verdicts(), ["one: correct correct"]);
    }
    assert_eq!(course.read("library/file"), "kept");
    for folder in ["/tmp", "/dev/shm"] {
        assert!(!std::path::Path::new(folder).join(&name).exists());
    }
}

#[test]
fn the_autograders_setup_takes_the_java_that_there_is_and_fails_on_a_binary_that_cannot_start() {
    let course = Course::new("");
    let apt = "#!/bin/sh\ncase $* in *jdk-17*) exit 100;; esac; echo \"$*\"";
    course.write("bin/apt-get", apt);
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(course.path("bin/apt-get"), mode).unwrap();
    let mut setup = std::process::Command::new(project("examples/gradescope/setup.sh"));
    setup
        .env(
            "PATH",
            format!("{}:/usr/bin:/bin", course.path("bin").display()),
        )
        .env("AUTOGRADER", course.path(""))
        .env("PREFIX", course.path("local"));
    course.write("source/puzzlebatch", "#!/bin/sh\necho started");
    let said = finish(&mut setup).exits(0).stdout;
    assert!(
        said.ends_with("openjdk-21-jdk-headless\nstarted\n"),
        "{said}"
    );
    assert!(course.path("local/bin/puzzlebatch").is_file());
    course.write("source/puzzlebatch", "#!/bin/sh\nexit 127");
    finish(&mut setup).exits(127);
}
