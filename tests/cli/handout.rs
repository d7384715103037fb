//! `handout`. `tests/browser/` tests how its page prints.

use crate::support::Scratch;

const SET: &str = r#"
title = "Week <3> & {{sheets}}"

[[puzzle]]
id = "<b>sample"
start = "7418362 5"
tile_costs = [2, 12, 7, 5, 4, 19, 3, 3]
script = "left sesame"
expect = 13013
points = 2.5

[[puzzle]]
id = "kept-back"
start = "1 2 3/4 5 6/_ 7 8"
hidden = true

[[puzzle]]
id = "swapped"
start = "21345678_"
expect = "Unsolvable."
"#;

fn scratch_with(set: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.toml", set);
    scratch
}

#[test]
fn a_handout_has_the_boards_and_the_prices_in_order_of_appearance_and_no_more() {
    let scratch = scratch_with(SET);
    scratch
        .run(&["handout", "set.toml", "--out", "new/page.html"])
        .exits(0);
    let page = scratch.read("new/page.html");
    for wanted in [
        "<h1>Week &lt;3&gt; &amp; {{sheets}}</h1>",
        "<h2>&lt;b&gt;sample</h2><p>2.5 points",
        "<td>7<small>$3</small></td><td>4<small>$5</small></td>",
        "<dd>7 4 1/8 3 6/2 _ 5</dd>",
        "<dd>3 5 2 3 7 19 12 4</dd>",
        "<h2>swapped</h2>",
    ] {
        assert!(page.contains(wanted), "{wanted} is not in {page}");
    }
    for secret in ["13013", "sesame", "kept-back", "_ 7 8", "nsolvable"] {
        assert!(!page.contains(secret), "{secret}");
    }
    let printed = scratch.run(&["handout", "set.toml", "--out", "-"]).exits(0);
    assert_eq!(printed.stdout, page);
}

#[test]
fn each_student_gets_a_page_with_their_own_boards_and_no_seed() {
    let scratch = Scratch::new();
    scratch.write("class.txt", "student1\nstudent2\n");
    let generate = "generate --count 2 --seed 987654321 --roster class.txt --out sets";
    scratch
        .run(&generate.split(' ').collect::<Vec<_>>())
        .exits(0);
    scratch
        .run(&["handout", "sets", "--out", "page.html"])
        .exits(0);
    let page = scratch.read("page.html");
    assert!(!page.contains("987654321"));
    let sheets: Vec<&str> = page.split("<article").skip(1).collect();
    assert_eq!(sheets.len(), 2);
    for (sheet, student) in sheets.iter().zip(["student1", "student2"]) {
        assert!(sheet.contains(&format!("<p class=\"student\">{student}</p>")));
        let set = format!("sets/{student}.toml");
        scratch.run(&["run", &set, "--out", student]).exits(0);
        for start in scratch.column(&format!("{student}/results.csv"), "start") {
            assert!(sheet.contains(&format!("<dd>{start}</dd>")), "{start}");
        }
    }
}

#[test]
fn an_invalid_entry_is_reported_and_left_out() {
    let scratch = scratch_with(&SET.replace("21345678_", "11345678_"));
    let ran = scratch.run(&["handout", "set.toml", "--out", "-"]).exits(1);
    assert!(ran.stderr.contains("set.toml"));
    assert!(ran.stdout.contains("sample") && !ran.stdout.contains("swapped"));
}

#[test]
fn nothing_is_written_over_the_set_as_a_pdf_or_with_no_entries() {
    let scratch = scratch_with(SET);
    scratch.write(
        "hidden.toml",
        "[[puzzle]]\nstart = '1 2/_ 3'\nhidden = true\n",
    );
    for (set, out, cause) in [
        ("set.toml", "./set.toml", "would be overwritten"),
        ("set.toml", "page.pdf", "a handout is HTML"),
        ("hidden.toml", "page.html", "no entry to hand out"),
    ] {
        let ran = scratch.run(&["handout", set, "--out", out]).exits(2);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert_eq!(scratch.read("set.toml"), SET);
    assert!(!scratch.path("page.pdf").exists() && !scratch.path("page.html").exists());
}

#[test]
fn a_students_page_has_no_tag_from_the_name_of_their_file() {
    let scratch = Scratch::new();
    scratch.write("sets/Student Jr~0a1b2c3d.toml", SET);
    scratch.write("sets/other.toml", SET);
    let page = scratch.run(&["handout", "sets", "--out", "-"]).exits(0);
    assert!(page.stdout.contains(">Student Jr</p>"));
}

#[test]
fn the_students_copy_has_the_same_puzzles_and_no_answers() {
    let scratch = scratch_with(
        &SET.replace("points = 2.5", "points = 2.5\nextra_credit = true")
            .replace("12, 7,", "1.333333, 7,"),
    );
    scratch.write(
        "set.toml",
        scratch.read("set.toml").replace("13013", "13.013"),
    );
    let read = |name| {
        puzzlebatch::read_set(scratch.path(name), &puzzlebatch::ReadOptions::default())
            .unwrap()
            .entries
    };
    let mut wanted = read("set.toml");
    wanted.retain(|entry| !entry.hidden);
    for entry in &mut wanted {
        entry.expect = None;
    }
    for name in ["copy.toml", "copy.csv"] {
        scratch
            .run(&["handout", "set.toml", "--out", name])
            .exits(0);
        assert_eq!(read(name), wanted);
        assert!(scratch.read(name).contains("1.333333"));
        scratch.write(name, "edited");
        scratch
            .run(&["handout", "set.toml", "--out", name])
            .exits(2);
        assert_eq!(scratch.read(name), "edited");
        scratch
            .run(&["handout", "set.toml", "--out", name, "--force"])
            .exits(0);
    }
}

#[test]
fn a_handout_has_the_rosters_name_and_no_telling_id() {
    let scratch = Scratch::new();
    scratch.write("class.txt", "A/B O'Neil\nother\n");
    for format in ["toml", "csv"] {
        let generate = [
            "generate",
            "--tricky",
            "--seed",
            "7",
            "--roster",
            "class.txt",
        ];
        scratch
            .run(&[&generate[..], &["--format", format, "--out", format]].concat())
            .exits(0);
        let page = scratch
            .run(&["handout", format, "--out", "-"])
            .exits(0)
            .stdout;
        assert!(
            page.contains(">A/B O") && page.contains("<h2>13</h2>"),
            "{page}"
        );
        assert!(!page.contains("solvable") && !page.contains("row-wrap"));
    }
    scratch
        .run(&["handout", "toml/other.toml", "--out", "copy.toml"])
        .exits(0);
    let copy = scratch.read("copy.toml");
    assert!(
        !["seed", "Catches", "solvable", "expect"]
            .iter()
            .any(|hint| copy.contains(hint))
    );
}

#[test]
fn with_a_task_the_page_shows_a_run_on_a_board_that_is_not_in_the_set() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        "id,start,costs\np1,7418362_5,3 5 2 3 7 19 12 4\n",
    );
    let page = scratch
        .run(&["handout", "set.csv", "--task", "solver", "--out", "-"])
        .exits(0)
        .stdout;
    let block = |title: &str| {
        page.split_once(&format!("{title}</figcaption><pre>\n"))
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap()
    };
    let words = shlex::split(block("Command")).unwrap();
    assert!(
        words[..2] == ["java", "Puzzle"] && words[2] != "7418362 5",
        "{words:?}"
    );
    let solve: Vec<&str> = ["solve"]
        .into_iter()
        .chain(words[2..].iter().map(String::as_str))
        .collect();
    assert_eq!(
        scratch.run(&solve).stdout.trim_end(),
        block("A right output")
    );
}
