//! Downloads and exports in forms that the sites' own documentation and code give.

use crate::support::{Ran, Scratch, project};

/// Runs `check` in a case's folder. The arguments are split at `|`.
fn check(case: &str, args: &str) -> (Scratch, Ran) {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["check", "set.csv", "--out"]);
    let output = command
        .arg(scratch.path("out"))
        .args(args.split('|'))
        .current_dir(project(&format!("tests/data/site-cases/{case}")))
        .output()
        .unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (
        scratch,
        Ran {
            code: output.status.code(),
            stdout,
            stderr,
        },
    )
}

#[test]
fn a_column_that_takes_no_points_is_refused() {
    for (case, export, cause) in [
        ("blackboard-percentage", "export.csv", "Percentage"),
        ("moodle-scale-german", "worksheet.csv", "scale"),
    ] {
        let ran = check(case, &format!("download|--gradebook|{export}"))
            .1
            .exits(2);
        assert!(ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn every_student_reaches_their_row() {
    for (case, args, rows) in [
        (
            "brightspace-windows-1252",
            "download|--encoding|windows-1252",
            1,
        ),
        ("canvas-group-underscore", "download", 3),
        ("canvas-quiz-without-sis-id", "analysis.csv", 5),
    ] {
        let (scratch, ran) = check(case, &format!("{args}|--gradebook|export.csv"));
        assert_eq!(
            std::fs::read(scratch.path("out/upload.csv"))
                .unwrap()
                .split_inclusive(|&it| it == b'\n')
                .count(),
            1 + rows,
            "{case}: {ran:?}"
        );
    }
}

#[test]
fn a_quizs_report_is_marked_on_its_finished_attempts() {
    let (scratch, _) = check(
        "moodle-quiz-responses",
        "responses.csv|--column|answer=Response 1|--column|answer=Response 2",
    );
    let verdicts = scratch.column("out/verdicts.csv", "verdict");
    assert!(
        verdicts[..4] == ["correct"; 4] && verdicts[4..].contains(&"missing".to_owned()),
        "{verdicts:?}"
    );
    let (scratch, _) = check(
        "blackboard-test-results",
        "results.csv|--column|answer=Answer 1|--column|answer=Answer 2",
    );
    let verdicts = scratch.column("out/verdicts.csv", "verdict");
    assert_eq!(
        (
            verdicts.len(),
            verdicts.iter().filter(|it| *it == "correct").count()
        ),
        (10, 8)
    );
}

#[test]
fn moodles_drafts_locks_and_late_work_are_named() {
    let ran = check("moodle-status", "download|--gradebook|worksheet.csv").1;
    assert!(
        ["draft", "lock", "late"]
            .iter()
            .all(|word| ran.stdout.contains(word)),
        "{ran:?}"
    );
}
