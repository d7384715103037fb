//! For each site: mark, override, take a late submission, upload.

use super::*;

const NAMES: [(&str, &str); 3] = [("Ünal", "ÇELİK"), ("小明", "王"), ("Ann", "O'Neil, Jr")];

/// `row` and `file` are for the student with a number from 1, a first name and a last.
fn carry_through(
    header: &str,
    column: &str,
    row: fn(usize, &str, &str) -> String,
    file: fn(usize, &str, &str) -> String,
) {
    let each = |make: fn(usize, &str, &str) -> String| -> Vec<String> {
        let students = (1..).zip(NAMES);
        students
            .map(|(n, (first, last))| make(n, first, last))
            .collect()
    };
    for_check_and_grade(|course| {
        let (files, uploaded) = (each(file), || {
            let mut marks = course.column("out/upload.csv", column);
            marks.retain(|mark| mark != "10.00");
            marks
        });
        course.write(
            "export.csv",
            format!("{header}\n{}\n", each(row).join("\n")),
        );
        course.write_zip("download.zip", &[(&files[0], RIGHT), (&files[1], WRONG)]);
        course.mark(
            "download.zip",
            &["--gradebook", "export.csv", "--scale-to", "10"],
        );
        assert_eq!(uploaded(), ["10", "0"]);

        let rows = read_rows(course.path("out/verdicts.csv"));
        let wrong = rows
            .iter()
            .find(|row| row["verdict"] == "false-unsolvable")
            .unwrap();
        course.write(
            "overrides.csv",
            format!("student,id,points,note\n{},one,1,near\n", wrong["student"]),
        );
        course.mark(
            "download.zip",
            &["--update", "--overrides", "overrides.csv"],
        );
        assert_eq!(uploaded(), ["10", "5"]);

        course.write_zip("late.zip", &[(&files[2], RIGHT)]);
        course.mark("late.zip", &["--update", "--late-penalty", "10%"]);
        let last = if files[2].contains("LATE") { "9" } else { "10" };
        assert_eq!(uploaded(), ["10", "5", last]);
        assert_eq!(course.column("out/gradebook.csv", "student").len(), 3);
    });
}

#[test]
fn canvas() {
    carry_through(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6)\n    Points Possible,,,,,10.00",
        "Quiz (6)",
        |n, first, last| format!("\"{last}, {first}\",{n},,s{n},A,"),
        |n, first, _| {
            format!(
                "{first}{}_{n}_90{n}_FILE",
                if n == 3 { "_LATE" } else { "" }
            )
        },
    );
}

#[test]
fn moodle() {
    carry_through(
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)",
        "Grade",
        |n, first, last| format!("Participant {n},\"{first} {last}\",Submitted,,10.00,-"),
        |n, first, last| format!("{first} {last}_{n}_assignsubmission_file/FILE"),
    );
}

#[test]
fn blackboard() {
    carry_through(
        "Last Name,First Name,Username,Quiz [Total Pts: 10 Score] |6",
        "Quiz [Total Pts: 10 Score] |6",
        |n, first, last| format!("\"{last}\",{first},s{n},"),
        |n, _, _| format!("Quiz_s{n}_attempt_2025-03-0{n}-08-00-00_FILE"),
    );
}

#[test]
fn brightspace() {
    carry_through(
        "Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
        "Quiz Points Grade <Numeric MaxPoints:10>",
        |n, first, last| format!("#s{n},\"{last}\",{first},,#"),
        |n, first, last| format!("7{n}-900 - {first} {last} - Mar {n}, 2025 900 AM/FILE"),
    );
}
