//! Marks through a term: reviews, overrides and updates, with nothing lost on the way.

use crate::support::{Ran, Scratch};

/// `near` costs 2 by `58`. `far` is only bounded by the key, so its best answer is left pending.
const SET: &str = "id,start,points\nnear,1234_6758,2\nfar,1_3426758,3\n";
const KEY: &str = "id,start,goal,tile_costs,status,cost,path,lower_bound
near,1234_6758,blank-last,unit,optimal,2,5 8,2
far,1_3426758,blank-last,unit,bounded,3,2 5 8,1
";
const RIGHT: &str = "58 = $2\n258 = $3\n";
const DETOUR: &str = "5558 = $4\n2 = $1\n";

fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.csv", SET);
    scratch.write("key.csv", KEY);
    scratch.write("class/one.txt", RIGHT);
    scratch.write("class/two.txt", DETOUR);
    scratch
}

fn check(scratch: &Scratch, args: &str) -> Ran {
    let command = format!("check set.csv --key key.csv -o out {args}");
    scratch.run(&command.split_whitespace().collect::<Vec<_>>())
}

/// Each student's name, points and pending points.
fn totals(scratch: &Scratch) -> Vec<String> {
    let rows = crate::support::read_rows(scratch.path("out/gradebook.csv"));
    rows.iter()
        .map(|row| format!("{} {}+{}", row["student"], row["points"], row["pending"]))
        .collect()
}

#[test]
fn review_overrides_and_a_late_submission_make_one_set_of_marks() {
    let scratch = class();
    let ran = check(&scratch, "class").exits(1);
    assert!(
        ran.stdout
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("unproven: 1 row (far)"),
        "{ran:?}"
    );
    assert_eq!(totals(&scratch), ["one 2+3", "two 0+0"]);

    let filled = scratch
        .read("out/review.csv")
        .replace("one,far,,,", "one,far,2.5,=well argued,");
    scratch.write("out/review.csv", &filled);
    for _ in 0..2 {
        check(&scratch, "class --overrides out/review.csv").exits(1);
        assert_eq!(totals(&scratch), ["one 4.5+0", "two 0+0"]);
    }
    assert_eq!(scratch.read("out/previous/review.csv"), filled);
    assert!(!scratch.path("out/previous/2").exists());
    assert!(
        scratch
            .read("out/feedback/one.txt")
            .contains("note: =well argued\n")
    );

    scratch.write("three.txt", "58 = $2\nUnsolvable.\n");
    let ran = check(&scratch, "three.txt --update").exits(1);
    assert_eq!(totals(&scratch), ["one 4.5+0", "two 0+0", "three 2+0"]);
    assert!(!scratch.path("out/review.csv").exists());
    assert!(
        !ran.stdout.contains("changed") && ran.stderr.is_empty(),
        "{ran:?}"
    );

    scratch.write("again/ONE.txt", "58 = $2\n2 = $1\n");
    let ran = check(&scratch, "again --update").exits(1);
    assert!(
        ran.stdout.contains(
            "one: the override of entry \"far\" still counts, but the answer has changed"
        ),
        "{ran:?}"
    );
    assert_eq!(totals(&scratch)[0], "one 4.5+0");
    assert_eq!(scratch.column("out/review.csv", "answer"), ["2 = $1"]);

    scratch.write(
        "last.csv",
        "student,id,points,note\none,far,auto,\ntwo,,\"1,5\",for effort\n",
    );
    let ran = check(&scratch, "--update --overrides last.csv").exits(1);
    assert!(!ran.stdout.contains("changed"), "{ran:?}");
    assert_eq!(totals(&scratch), ["one 2+0", "two 1.5+0", "three 2+0"]);
    assert!(scratch.read("out/feedback/two.txt").contains("for effort"));
}

#[test]
fn an_update_gives_the_files_that_marking_everyone_gives() {
    let scratch = class();
    let names = [
        "verdicts.csv",
        "gradebook.csv",
        "verdicts.json",
        "report.html",
        "review.csv",
        "feedback/one.txt",
        "feedback/two.txt",
    ];
    let files = || names.map(|name| scratch.read(&format!("out/{name}")));
    check(&scratch, "class --credit suboptimal=0.5").exits(1);
    let whole = files();
    assert_eq!(totals(&scratch), ["one 2+3", "two 1+0"]);
    for student in ["one", "two"] {
        check(&scratch, &format!("class/{student}.txt --update")).exits(1);
        assert_eq!(files(), whole);
    }
    assert!(!scratch.path("out/previous").exists());
}

#[test]
fn an_update_needs_a_folder_of_marks() {
    let scratch = class();
    assert!(
        check(&scratch, "class --update")
            .exits(2)
            .stderr
            .contains("no marks to update")
    );
    scratch
        .run(&["check", "set.csv", "class", "--out", "-"])
        .exits(2);
    assert!(!scratch.path("-").exists());
}

#[test]
fn what_a_run_would_destroy_is_set_aside() {
    let scratch = class();
    check(&scratch, "class").exits(1);
    scratch.write("out/feedback/one.txt", "See me.");
    scratch.write("out/feedback/scans/one.pdf", "scan");
    scratch.write("out/gradebook.csv", "edited");
    let ran = check(&scratch, "class/two.txt --update -q").exits(1);
    assert!(ran.stderr.contains("previous: gradebook.csv"), "{ran:?}");
    assert_eq!(scratch.read("out/previous/gradebook.csv"), "edited");
    assert_eq!(scratch.read("out/feedback/one.txt"), "See me.");

    let gradebook = scratch.read("out/gradebook.csv");
    let ran = check(&scratch, "class/two.txt").exits(2);
    assert!(ran.stderr.contains("the marks of \"one\""), "{ran:?}");
    check(&scratch, "class/two.txt --fresh").exits(1);
    assert_eq!(totals(&scratch), ["two 0+0"]);
    assert_eq!(scratch.read("out/previous/2/gradebook.csv"), gradebook);
    assert_eq!(scratch.read("out/previous/2/feedback/one.txt"), "See me.");
    assert_eq!(scratch.read("out/previous/gradebook.csv"), "edited");
    assert_eq!(scratch.read("out/feedback/scans/one.pdf"), "scan");
    assert!(
        !scratch.path("out/feedback/one.txt").exists() && !scratch.path("out/review.csv").exists()
    );

    scratch.write("mine.csv", "student,id,points,note\ntwo,near,1,close\n");
    check(&scratch, "class/two.txt --overrides mine.csv").exits(1);
    assert!(
        check(&scratch, "class/two.txt")
            .exits(2)
            .stderr
            .contains("overrides for")
    );
    check(&scratch, "class/two.txt --fresh").exits(1);
    assert!(
        scratch
            .read("out/previous/3/verdicts.csv")
            .contains("close")
    );
}

#[test]
fn a_bad_override_names_its_line_and_changes_no_mark() {
    let scratch = class();
    check(&scratch, "class").exits(1);
    let before = totals(&scratch);
    for (row, cause) in [
        ("twp,near,1", "did you mean \"two\""),
        ("two,neer,1", "did you mean \"near\""),
        ("two,near,-1", "adjust"),
        ("two,near,half", "half"),
        ("two,near,extension", "extension"),
        ("one,near,2", "line 2 gives other points"),
    ] {
        scratch.write("bad.csv", format!("student,id,points\none,near,1\n{row}\n"));
        let ran = check(&scratch, "--update --overrides bad.csv").exits(2);
        assert!(
            ran.stderr.contains("bad.csv:3") && ran.stderr.contains(cause),
            "{ran:?}"
        );
        assert_eq!(totals(&scratch), before);
    }
}

#[test]
fn a_trusted_expect_is_the_least_cost_until_an_answer_beats_it() {
    let scratch = class();
    let args = [
        "check",
        "trusted.csv",
        "class",
        "--trust-expect",
        "-o",
        "out",
    ];
    scratch.write(
        "trusted.csv",
        "id,start,expect\nnear,1234_6758,2\nfar,1_3426758,3\n",
    );
    scratch.run(&args).exits(1);
    let columns = ["verdict", "cost", "least_cost", "length"]
        .map(|it| scratch.column("out/verdicts.csv", it).join(","));
    assert_eq!(
        columns,
        [
            "correct,correct,suboptimal,not-at-goal",
            "2,3,4,",
            "2,3,2,3",
            "2,3,4,"
        ]
    );
    scratch.write(
        "trusted.csv",
        "id,start,expect\nnear,1234_6758,4\nfar,1_3426758,3\n",
    );
    assert!(
        scratch
            .run(&args)
            .exits(2)
            .stderr
            .contains("`expect` is too high")
    );
}

#[test]
fn late_work_under_a_login_replaces_that_of_the_same_student_s_site_id() {
    let scratch = class();
    scratch.write("download/onestudent_11_901_a.txt", DETOUR);
    scratch.write("download/twostudent_12_902_a.txt", DETOUR);
    scratch.write(
        "export.csv",
        "Student,ID,SIS Login ID,set (5)\n\"One, Student\",11,s1,\n\"Two, Student\",12,s2,\n",
    );
    check(&scratch, "download --gradebook export.csv").exits(1);
    scratch.write("s2.txt", "58 = $2\nUnsolvable.\n");
    check(&scratch, "s2.txt --update").exits(1);
    assert_eq!(scratch.column("out/gradebook.csv", "points"), ["0", "2"]);
}

#[test]
fn a_note_takes_nothing_back_and_overrides_alone_need_no_flags_again() {
    let scratch = class();
    scratch.write("points.csv", "student,id,points\ntwo,far,1\n");
    scratch.write("note.csv", "student,id,points,note\ntwo,far,,See me.\n");
    check(&scratch, "class --within 1.1 --overrides points.csv").exits(1);
    check(&scratch, "--update --overrides note.csv").exits(1);
    assert_eq!(totals(&scratch)[1], "two 1+0");
    assert!(scratch.read("out/feedback/two.txt").contains("See me."));
}

#[test]
fn a_total_is_flagged_when_an_answer_changes_and_its_verdict_does_not() {
    let scratch = class();
    scratch.write("totals.csv", "student,id,points\none,,5\ntwo,,3\n");
    check(&scratch, "class --overrides totals.csv").exits(1);
    check(&scratch, "class --update").exits(1);
    assert!(!scratch.path("out/review.csv").exists());
    scratch.write("class/two.txt", DETOUR.replace("5558 = $4", "555558 = $6"));
    let ran = check(&scratch, "class --update").exits(1);
    assert!(
        ran.stdout.contains("two: the override of the total"),
        "{ran:?}"
    );
    assert_eq!(scratch.column("out/review.csv", "student"), ["two"]);
}
