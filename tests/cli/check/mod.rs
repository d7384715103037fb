//! `puzzlebatch check`.

mod advice;
mod cases;
mod columns;
mod doubts;
mod example;
mod files;
mod marks;
mod names;
mod regression;
mod rules;
mod workbooks;

use crate::support::{Ran, Scratch, read_rows};

const SET: &str = "\
id,start,costs
p1,7418362_5,3 5 2 3 7 19 12 4
p2,12345_678,1 1 1 1 1 1 9 1
p3,21345678_,1 1 1 1 1 1 1 1
p4,41372658_,101 211 307 401 503 601 701 809
";

const RIGHT: [&str; 4] = [
    "5635287413528741256 = $130",
    "321467564123658 = $23",
    "Unsolvable.",
    "85741258 = $4236",
];
const ALL_CORRECT: &str = "correct correct correct correct";

/// The right answers as rows, each made from `row` with `#` for the id and `@` for the answer.
fn rows(row: &str) -> String {
    let line = |(answer, number): (&&str, usize)| {
        row.replace('#', &number.to_string()).replace('@', answer) + "\n"
    };
    RIGHT.iter().zip(1..).map(line).collect()
}

/// A scratch folder that holds `set.csv`.
fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.csv", SET);
    scratch
}

/// Checks `set.csv`, and writes to `out/`.
fn check(scratch: &Scratch, args: &[&str]) -> Ran {
    scratch.run(&[&["check", "set.csv", "--out", "out"], args].concat())
}

/// The same, for another class than the last.
fn check_afresh(scratch: &Scratch, args: &[&str]) -> Ran {
    check(scratch, &[&["--fresh"], args].concat())
}

/// Checks a file that must be asked about, and then again with the `--column` flags that were offered.
#[track_caller]
fn check_as_advised(scratch: &Scratch, file: &str) -> Ran {
    let asked = check_afresh(scratch, &[file]).exits(2).stderr;
    let offer = asked.split_once("; add ").expect(&asked).1;
    let offer = offer
        .split_once(" (")
        .or(offer.split_once(", in the"))
        .unwrap()
        .0;
    let words = shlex::split(offer).unwrap();
    let flags = words
        .chunks(2)
        .take_while(|pair| pair[0] == "--column")
        .flatten();
    check_afresh(
        scratch,
        &flags.map(String::as_str).chain([file]).collect::<Vec<_>>(),
    )
}

/// One column of a student's rows in `out/verdicts.csv`.
fn cells(scratch: &Scratch, student: &str, column: &str) -> Vec<String> {
    let rows = read_rows(scratch.path("out/verdicts.csv"));
    let own = rows.iter().filter(|row| row["student"] == student);
    own.map(|row| row[column].clone()).collect()
}

fn verdicts(scratch: &Scratch, student: &str) -> String {
    cells(scratch, student, "verdict").join(" ")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
