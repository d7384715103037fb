//! A seed gives the same file in every release. If this test fails, mend the generator: the files
//! in `tests/data/generated/` are a promise, and are never written again.

use std::fs;

use super::generate;
use crate::support::{Scratch, project};

const PINNED: [(&str, &str); 9] = [
    ("uniform.toml", "--count 4"),
    (
        "scripts.csv",
        "--size 4x2 --count 9 --costs 0..35 --unsolvable 0.25 --scripts",
    ),
    (
        "listed.csv",
        "--size 3x2 --costs heavy --goal snail --length 10..12",
    ),
    ("walked.csv", "--size 3x3 --costs 1..9 --length 10..12"),
    (
        "walked-large.csv",
        "--size 4x4 --costs 1..9 --length 15..16 --count 4 --scripts",
    ),
    ("large.csv", "--size 7x5 --count 2 --no-expect"),
    ("tricky.toml", "--tricky"),
    ("tricky-heavy.csv", "--tricky --costs heavy --size 4x2"),
    ("walk.csv", "--size 5x4 --walk 20..30 --count 3"),
];

const PINNED_FOR_A_STUDENT: [(&str, &str); 2] = [
    ("student-small.csv", "--size 3x2 --count 4 --costs 1..9"),
    ("student-large.csv", "--size 5x5 --count 2 --no-expect"),
];

fn pinned(name: &str) -> String {
    let text = fs::read_to_string(project(&format!("tests/data/generated/{name}")));
    text.unwrap().replace("\r\n", "\n")
}

#[test]
fn a_seed_gives_the_file_that_it_always_gave() {
    let scratch = Scratch::new();
    for (name, options) in PINNED {
        generate(&scratch, &format!("--seed 7 {options} --out {name}")).exits(0);
        assert_eq!(scratch.read(name), pinned(name), "{name}");
    }
    scratch.write("roster.txt", "student-1\n");
    for (name, options) in PINNED_FOR_A_STUDENT {
        let options =
            format!("--seed 7 {options} --roster roster.txt --format csv --out class --force");
        generate(&scratch, &options).exits(0);
        assert_eq!(scratch.read("class/student-1.csv"), pinned(name), "{name}");
    }
}

#[test]
fn the_search_does_not_change_the_file_but_the_seed_does() {
    let scratch = Scratch::new();
    let (name, options) = PINNED[4];
    let csv = |more: &str| generate(&scratch, &format!("{options} --format csv {more}")).exits(0);
    assert_eq!(
        csv("--seed 7 --algorithm astar --jobs 1 --no-cache").stdout,
        pinned(name)
    );
    assert_ne!(csv("--seed 8").stdout, pinned(name));
}
