//! `generate --roster`.

use std::collections::HashSet;
use std::fs;

use super::{generate, results};
use crate::support::Scratch;

const SMALL: &str = "--size 3x2 --count 5 --costs 1..9 --unsolvable 0.2";

fn files(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names
        .into_iter()
        .map(|name| name.into_string().unwrap())
        .collect()
}

#[test]
fn students_get_different_sets_of_like_difficulty_that_check_matches_to_them() {
    let scratch = Scratch::new();
    scratch.write("roster.csv", "student\nstudent-1\nstudent-2\nstudent-3\n");
    generate(
        &scratch,
        &format!("{SMALL} --roster roster.csv --out class"),
    )
    .exits(0);
    let keys = ["student-1", "student-2", "student-3"].map(|student| {
        let rows = results(&scratch, &format!("class/{student}.toml"));
        scratch.write(
            &format!("answers/{student}.csv"),
            scratch.read("key/results.csv"),
        );
        rows
    });
    for entry in 0..5 {
        let cells = |column: &str| keys.each_ref().map(|key| key[entry][column].clone());
        for column in ["id", "status", "tile_costs"] {
            assert_eq!(HashSet::from(cells(column)).len(), 1, "{column}");
        }
        let lengths = cells("length").map(|length| length.parse().unwrap_or(0));
        assert!(lengths.iter().max().unwrap() - lengths.iter().min().unwrap() <= 2);
        assert!(HashSet::from(cells("start")).len() > 1);
    }
    scratch
        .run(&["check", "class", "answers", "--out", "marks"])
        .exits(0);
    assert_eq!(scratch.column("marks/gradebook.csv", "points"), ["5"; 3]);
}

#[test]
fn a_students_set_does_not_depend_on_who_else_is_listed() {
    let scratch = Scratch::new();
    scratch.write("early.txt", "student-2\nstudent-3\n");
    scratch.write("late.txt", "student-1\n  student-2 \n");
    generate(&scratch, &format!("{SMALL} --roster early.txt --out class")).exits(0);
    let before = scratch.read("class/student-2.toml");
    let again = generate(&scratch, &format!("{SMALL} --roster late.txt --out class")).exits(0);
    assert_eq!(scratch.read("class/student-2.toml"), before);
    assert!(again.stderr.contains("student-3.toml"), "{}", again.stderr);
}

#[test]
fn rosters_are_read_as_course_sites_and_people_write_them() {
    for (name, roster) in [
        (
            "list.txt",
            "\u{feff}# Section 1\r\nA, One\r\n\r\n\"B, Two\"\r\n",
        ),
        ("headed.txt", "Name\nA, One\nB, Two\n"),
        ("bare.csv", "\"A, One\"\n\"B, Two\"\n"),
        (
            "canvas.csv",
            "Student,ID,Section\n,,Manual Posting\n  Points Possible,,\n\"A, One\",1,x\n\"B, Two\",2,x\n",
        ),
        (
            "moodle.csv",
            "First name;Last name;Email address\nA,;One;a@x\nB,;Two;b@x\n",
        ),
        (
            "fenced.csv",
            "```csv\nname,id\n\"A, One\",1\n\"B, Two\",2\n```\n",
        ),
        (
            "moved.csv",
            "ID,Student\n,Points Possible\n1,\"A, One\"\n2,\"B, Two\"\n",
        ),
        (
            "summed.csv",
            "id,name,mark\n1,\"A, One\",3\n2,\"B, Two\",5\n,Total,8\nAverage,,4\n",
        ),
        ("login.csv", "login,name\nx,\"A, One\"\navg,\"B, Two\"\n"),
        ("titled.tsv", "Students\n\nid\tname\n1\tA, One\n2\tB, Two\n"),
    ] {
        let scratch = Scratch::new();
        scratch.write(name, roster);
        generate(&scratch, &format!("{SMALL} --roster {name} --out class")).exits(0);
        assert_eq!(
            files(&scratch, "class"),
            ["A, One.toml", "B, Two.toml"],
            "{name}"
        );
    }
}

#[test]
fn a_name_that_looks_like_a_header_hides_no_student() {
    for name in [
        "Student, Test",
        "Student,Test",
        "Name, Test, III",
        "Student, Test\t",
    ] {
        for (file, header) in [
            ("list.txt", ""),
            ("list.txt", "Name\n"),
            ("list.csv", "student\n"),
        ] {
            if !header.is_empty() && !name.contains(", ") {
                continue;
            }
            let scratch = Scratch::new();
            scratch.write(file, format!("{header}A, One\n{name}\nB, Two\n"));
            generate(&scratch, &format!("{SMALL} --roster {file} --out class")).exits(0);
            let names = ["A, One", "B, Two", name.trim()].map(|name| format!("{name}.toml"));
            assert_eq!(files(&scratch, "class"), names, "{header}{name}");
        }
    }
}

#[test]
fn a_name_never_leads_out_of_the_folder() {
    let scratch = Scratch::new();
    scratch.write("roster.txt", "../up\nNUL\n");
    generate(
        &scratch,
        &format!("{SMALL} --roster roster.txt --out out/class"),
    )
    .exits(0);
    assert_eq!(files(&scratch, "out"), ["class"]);
    assert_eq!(files(&scratch, "out/class").len(), 2);
}

#[test]
fn a_doubtful_roster_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (roster, options, reason) in [
        ("student\nstudent-1\nStudent-1\n", "", "roster.csv:3"),
        ("student,section\nstudent-1,a\n,b\n", "", "roster.csv:3"),
        ("student-1,a\nstudent-2,b\n", "", "no header"),
        ("student-1\nlogin\nstudent-2\n", "", "roster.csv:2"),
        ("A, One\nStudent, Test\nB, Two\n", "", "roster.csv:2"),
        ("student\n", "", "names no student"),
        ("student\nroster\n", "--format csv", "would be overwritten"),
        ("a\nb\nc\n", "--length 1", "no other student has"),
    ] {
        scratch.write("roster.csv", roster);
        let options = format!("--size 2x2 --count 1 --roster roster.csv --out . {options}");
        let stderr = generate(&scratch, &options).exits(2).stderr;
        assert!(stderr.contains(reason), "{roster}: {stderr}");
        assert_eq!(scratch.read("roster.csv"), roster);
    }
}
