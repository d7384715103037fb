//! What the releases stored still opens, and what they accepted is still accepted.

use std::fs;

use crate::support::{Scratch, project, read_rows};

const RELEASES: [&str; 2] = ["d5922e4", "eab8185"];

fn released(commit: &str) -> Scratch {
    let scratch = Scratch::new();
    let folder = project(&format!("tests/data/released/{commit}"));
    for file in walkdir::WalkDir::new(&folder)
        .into_iter()
        .map(Result::unwrap)
    {
        if file.file_type().is_file() {
            let name = file.path().strip_prefix(&folder).unwrap();
            scratch.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }
    scratch
}

#[test]
fn its_results_serve_as_answers_as_a_key_and_for_resuming() {
    let scratch = released("d5922e4");
    let results = "results/results.csv";
    scratch
        .run(&["check", "set.csv", results, "--key", results, "-o", "out"])
        .exits(0);
    assert_eq!(
        scratch.column("out/verdicts.csv", "verdict"),
        ["correct"; 18]
    );

    let files = || [results, "results/results.json"].map(|name| scratch.read(name));
    let before = files();
    let ran = scratch
        .run(&["run", "set.csv", "--resume", "-o", "results"])
        .exits(0);
    assert!(ran.stderr.contains("18 results kept"), "{ran:?}");
    assert_eq!(files(), before);
}

#[test]
fn its_shards_merge_to_the_bytes_of_its_results() {
    let scratch = released("d5922e4");
    scratch
        .run(&["merge", "shard-1", "shard-2", "-o", "out"])
        .exits(0);
    for name in ["results.csv", "results.json"] {
        assert_eq!(
            scratch.read(&format!("out/{name}")),
            scratch.read(&format!("results/{name}"))
        );
    }
}

#[test]
fn its_journal_is_resumed_and_diff_finds_no_change() {
    let scratch = released("d5922e4");
    let ran = scratch
        .run(&["run", "set.csv", "--resume", "-o", "killed"])
        .exits(0);
    assert!(
        ran.stderr.contains("10 results kept, 8 to solve"),
        "{ran:?}"
    );
    let ran = scratch.run(&["diff", "results", "killed"]).exits(0);
    assert_eq!(ran.stdout, "18 with the same result\n");
}

#[test]
fn its_seed_gives_the_same_set() {
    let scratch = released("d5922e4");
    let command =
        "generate --size 3x3 --count 12 --seed 11 --costs 0..30 --unsolvable 0.25 --scripts";
    let ran = scratch
        .run(&command.split(' ').collect::<Vec<_>>())
        .exits(0);
    assert_eq!(ran.stdout, scratch.read("generated.toml"));
}

#[test]
fn each_flag_is_accepted_or_the_changelog_names_it() {
    let changelog = fs::read_to_string(project("CHANGELOG.md")).unwrap();
    for scratch in RELEASES.map(released) {
        let flags = scratch.read("flags.txt");
        let flags: Vec<_> = flags
            .lines()
            .filter_map(|line| line.split_once(' '))
            .collect();
        for flags in flags.chunk_by(|one, other| one.0 == other.0) {
            let help = scratch.run(&[flags[0].0, "--help"]).exits(0).stdout;
            let options = help
                .lines()
                .filter(|line| line.trim_start().starts_with('-'));
            let words: Vec<_> = options.flat_map(|line| line.split([' ', ','])).collect();
            for (command, flag) in flags {
                assert!(
                    words.contains(flag) || changelog.contains(&format!("`{flag}`")),
                    "{command} {flag}"
                );
            }
        }
    }
}

#[test]
fn its_quiz_gets_the_same_verdicts_in_the_same_columns() {
    let scratch = released("d5922e4");
    scratch
        .run(&["check", "quiz/quiz.toml", "quiz/answers", "-o", "out"])
        .exits(1);
    let [old, new] = ["marks", "out"].map(|it| read_rows(scratch.path(it).join("verdicts.csv")));
    assert_eq!(old.len(), new.len());
    let is_in_doubt = |line: &str| {
        ["leaves-out-a-line", "tile-directions", "writes-prose"]
            .iter()
            .any(|it| line.contains(it))
    };
    for (old, new) in old.iter().zip(&new) {
        // Lines are missing from one file, and two have notations that are not declared.
        let [verdict, points] = if new["verdict"] == "review" && is_in_doubt(&old["student"]) {
            ["review", "0"]
        } else {
            [&*old["verdict"], &*old["points"]]
        };
        let columns = ["student", "id", "verdict", "points"].map(|column| &*new[column]);
        assert_eq!(columns, [&*old["student"], &*old["id"], verdict, points]);
    }
    assert!(
        scratch
            .read("out/verdicts.csv")
            .starts_with("student,id,verdict,points,detail,")
    );
    let gradebook = |folder| scratch.read(&format!("{folder}/gradebook.csv"));
    for (old, new) in gradebook("marks").lines().zip(gradebook("out").lines()) {
        assert!(old == new || is_in_doubt(old), "{new}");
    }
    let changes = scratch.run(&["diff", "marks", "out", "-q"]).stdout;
    assert!(changes.lines().all(is_in_doubt), "{changes}");
}

#[test]
fn its_marks_can_be_updated_but_not_with_another_set() {
    let scratch = released("d5922e4");
    let names = ["verdicts.json", "gradebook.csv", "feedback/stops-early.txt"];
    let files = || names.map(|name| scratch.read(&format!("marks/{name}")));
    let (before, rows) = (files(), read_rows(scratch.path("marks/verdicts.csv")));
    scratch.write("late.txt", scratch.read("quiz/answers/nothing-wrong.txt"));

    let quiz = scratch.read("quiz/quiz.toml");
    let other = quiz.replace("9, 1", "8, 1");
    assert_ne!(other, quiz);
    scratch.write("other/quiz.toml", other);
    let ran = scratch
        .run(&[
            "check",
            "other/quiz.toml",
            "late.txt",
            "--update",
            "-o",
            "marks",
        ])
        .exits(2);
    assert!(ran.stderr.contains("another set"), "{ran:?}");

    scratch
        .run(&["check", "quiz/quiz.toml", "--update", "-o", "marks"])
        .exits(1);
    assert_eq!(files(), before);
    scratch
        .run(&[
            "check",
            "quiz/quiz.toml",
            "late.txt",
            "--update",
            "-o",
            "marks",
        ])
        .exits(1);
    let updated = read_rows(scratch.path("marks/verdicts.csv"));
    assert_eq!(updated.len(), rows.len() + 6);
    for (old, new) in rows.iter().zip(&updated) {
        assert!(
            old.iter().all(|(column, cell)| new[column] == *cell),
            "{old:?} {new:?}"
        );
    }
}

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[test]
fn eab8185_marks_keep_their_override_its_note_and_their_upload() {
    let scratch = released("eab8185");
    let before =
        ["verdicts.csv", "gradebook.csv"].map(|name| scratch.read(&format!("marks/{name}")));
    scratch
        .run(&words("check quiz.csv late --update --out marks"))
        .exits(1);
    let rows = read_rows(scratch.path("marks/verdicts.csv"));
    scratch.write("before.csv", &before[0]);
    for (old, new) in read_rows(scratch.path("before.csv")).iter().zip(&rows) {
        assert!(
            old.iter().all(|(column, cell)| new[column] == *cell),
            "{old:?} {new:?}"
        );
    }
    assert_eq!(
        scratch.read("marks/gradebook.csv"),
        format!("{}student-d,4,4,0,2,2\n", before[1])
    );
    assert!(
        scratch
            .read("marks/feedback/student-c.txt")
            .contains("nearly there")
    );
    let upload = scratch.read("marks/upload.csv");
    assert!(
        upload.contains(",4\n") && upload.ends_with(",3.5\n"),
        "{upload}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn eab8185_task_file_gives_the_same_marks_and_they_can_be_updated() {
    let scratch = released("eab8185");
    let before = scratch.read("graded/gradebook.csv");
    scratch
        .run(&words(
            "grade quiz.csv programs --task task.toml --out again",
        ))
        .exits(0);
    assert_eq!(scratch.read("again/gradebook.csv"), before);
    scratch.write(
        "more/student-e/solve.sh",
        scratch.read("programs/student-a/solve.sh"),
    );
    scratch
        .run(&words(
            "grade quiz.csv more --task task.toml --update --out graded",
        ))
        .exits(0);
    assert_eq!(
        scratch.read("graded/gradebook.csv"),
        before + "student-e,4,4,0,2,2\n"
    );
}

#[test]
fn eab8185_results_with_decimal_prices_serve_as_a_key() {
    let scratch = released("eab8185");
    scratch
        .run(&words(
            "check quiz.csv late --key results/results.csv --out out",
        ))
        .exits(0);
    assert_eq!(
        scratch.column("out/verdicts.csv", "verdict"),
        ["correct"; 2]
    );
}

#[test]
fn eab8185_shards_merge_and_its_journal_is_resumed() {
    let scratch = released("eab8185");
    scratch
        .run(&words("merge shard-1 shard-2 --out out"))
        .exits(0);
    assert_eq!(
        scratch.read("out/results.csv"),
        scratch.read("whole/results.csv")
    );
    let ran = scratch.run(&words(
        "run slow.csv --resume --out killed --node-limit 1000 --allow-bounded",
    ));
    assert!(ran.exits(0).stderr.contains("8 results kept"));
}
