//! `run`, and what the tests of resuming and of shards share with it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::support::{Scratch, project, read_rows};

/// A solvable board that no search proves optimal while anyone waits.
pub const TOO_HARD: &str = "_ 48 47 46 45 44 43/42 41 40 39 38 37 36/35 34 33 32 31 30 29/\
    28 27 26 25 24 23 22/21 20 19 18 17 16 15/14 13 12 11 10 9 8/7 6 5 4 3 2 1";

/// A quick set with every kind of row but `bounded`, and `priced` more entries with prices of their own.
pub fn mixed_set(priced: usize) -> String {
    let mut set = String::from(
        "id,start,goal,costs,script,expect
game,1 2 3/4 _ 6/7 5 8,,,down hey right up,2
Game,1 2 3/4 _ 6/7 5 8,snail,,up exit,
=sum,1 2 3/4 5 6/7 8 _,,,up,0
a/b,2 1 3/4 5 6/7 8 _,,,left,Unsolvable.
broken,1 1 3/4 5 6/7 8 _,,,up,
missed,1 2/_ 3,,,,7
free,5 1 7 3/9 2 11 4/13 6 15 8/_ 10 14 12,,0 9 2 7 0 8 3 6 5 0 1 1 5 4 3,,
",
    );
    for n in 0..priced {
        let costs = format!("{} {} 3 {} 1 4 {} 2", n + 1, n % 7, n % 3, n % 5 + 1);
        writeln!(set, "p{n},4 1 3/7 2 6/5 8 _,,{costs},,").unwrap();
    }
    set
}

/// Every file under a folder, hidden ones too, by its path from there.
pub fn files_in(folder: impl AsRef<Path>) -> BTreeMap<String, String> {
    let walk = walkdir::WalkDir::new(&folder)
        .into_iter()
        .map(Result::unwrap);
    walk.filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry
                .path()
                .strip_prefix(&folder)
                .unwrap()
                .to_str()
                .unwrap();
            (
                name.replace('\\', "/"),
                fs::read_to_string(entry.path()).unwrap(),
            )
        })
        .collect()
}

fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    files_in(folder).into_keys().collect()
}

#[test]
fn the_example_sets_give_their_committed_results() {
    let scratch = Scratch::new();
    let sets = ["puzzles/set1.toml", "puzzles/set2.csv"].map(project);
    scratch.run(&["run", &sets[0], &sets[1]]).exits(0);
    for folder in ["results/set1", "results/set2"] {
        let (mut written, mut committed) =
            (files_in(scratch.path(folder)), files_in(project(folder)));
        assert!(written.remove("report.html").is_some());
        committed.remove("report.html");
        assert_eq!(written, committed);
    }
}

fn meets_every_expectation(name: &str) {
    let (scratch, set) = (
        Scratch::new(),
        project(&format!("tests/data/known/{name}.csv")),
    );
    let limits = ["--time-limit", "1h", "--memory-limit", "4GiB"];
    scratch
        .run(&[&["run", &set, "--out", "out"][..], &limits].concat())
        .exits(0);
    let (entries, rows) = (read_rows(&set), read_rows(scratch.path("out/results.csv")));
    assert_eq!(rows.len(), entries.len());
    for (entry, row) in entries.iter().zip(&rows) {
        let found = match &*row["status"] {
            "optimal" => &row["cost"],
            _ => &row["answer"],
        };
        assert_eq!((&row["id"], found), (&entry["id"], &entry["expect"]));
    }
}

#[test]
fn the_known_8_puzzles_get_their_least_costs() {
    meets_every_expectation("weighted8");
}

#[test]
fn the_known_15_puzzles_get_their_least_costs() {
    meets_every_expectation("weighted15");
}

#[test]
fn the_known_awkward_prices_get_their_least_costs() {
    meets_every_expectation("awkward15");
}

#[test]
fn the_known_shapes_and_walks_get_their_least_costs() {
    meets_every_expectation("shapes");
    meets_every_expectation("walks");
}

#[test]
fn each_kind_of_row_fills_its_columns() {
    let scratch = Scratch::new();
    let set = "id,start,costs,script,expect
priced,_ 1/3 2,5 0 7,up right down left left,12
-solved,1 2/3 _,,,
stuck,2 1/3 _,,left exit,3
";
    let ran = scratch.run_with_input(&["run", "-"], set).exits(1);
    assert_eq!(
        scratch.read("results/stdin/results.csv"),
        r#"id,start,goal,tile_costs,status,cost,length,path,blank_moves,answer,lower_bound,script_outcome,script_cost,note
priced,_ 1/3 2,blank-last,5 7 0,optimal,12,2,1 2,right down,12 = $12,12,won,12,2 commands ignored after the win
'-solved,1 2/3 _,blank-last,1 1 1,optimal,0,0,,,' = $0,0,,,
stuck,2 1/3 _,blank-last,1 1 1,unsolvable,,,Unsolvable.,,Unsolvable.,,exited,1,"expected 3, but the board is unsolvable"
"#
    );
    assert!(ran.stderr.contains("stuck: expected 3"), "{}", ran.stderr);
    let summary = "3 entries, 2 optimal, 1 unsolvable; 1 expectation met, 1 missed";
    assert!(ran.stdout.contains(summary), "{}", ran.stdout);
}

#[test]
fn a_bad_entry_is_an_invalid_row_and_the_rest_is_solved() {
    let scratch = Scratch::new();
    scratch.write("sets/s.csv", "id,start,script\na,1 1/3 _,up\nb,1 2/_ 3,\n");
    scratch.run(&["run", "sets/s.csv"]).exits(1);
    let rows = read_rows(scratch.path("results/s/results.csv"));
    assert_eq!(
        [&rows[0]["status"], &rows[0]["start"]],
        ["invalid", "1 1/3 _"]
    );
    assert!(rows[0]["note"].starts_with("s.csv:2: tile 1 appears"));
    assert_eq!(rows[1]["answer"], "3 = $1");
    assert!(!scratch.path("results/s/transcripts").exists());
}

#[test]
fn blank_moves_win_the_game_at_the_stated_cost() {
    let scratch = Scratch::new();
    scratch.write("set.csv", mixed_set(5));
    scratch.run(&["run", "set.csv"]).exits(1);
    let mut rows = read_rows(scratch.path("results/set/results.csv"));
    rows.retain(|row| !row["blank_moves"].is_empty());
    let columns = ["start", "goal", "tile_costs", "blank_moves"];
    let lines = rows
        .iter()
        .map(|row| columns.map(|column| &*row[column]).join(",") + "\n");
    scratch.write(
        "again.csv",
        format!(
            "start,goal,tile_costs,script\n{}",
            lines.collect::<String>()
        ),
    );
    scratch.run(&["run", "again.csv"]).exits(0);
    let replays = read_rows(scratch.path("results/again/results.csv"));
    assert_eq!(replays.len(), 8);
    for (row, replay) in rows.iter().zip(replays) {
        assert_eq!(
            [&replay["script_outcome"], &replay["script_cost"]],
            ["won", &row["cost"]]
        );
    }
}

#[test]
fn the_files_do_not_depend_on_jobs_the_cache_or_stats() {
    let scratch = Scratch::new();
    let repeats = ",1 2/_ 3,,,,\n".repeat(600);
    scratch.write("set.csv", mixed_set(10) + &repeats);
    scratch
        .run(&[
            "run",
            "set.csv",
            "--out",
            "one",
            "--jobs",
            "1",
            "--no-cache",
        ])
        .exits(1);
    scratch
        .run(&["run", "set.csv", "--out", "many", "--jobs", "3", "--stats"])
        .exits(1);
    let mut many = files_in(scratch.path("many"));
    assert!(many.remove("stats.csv").is_some());
    assert_eq!(files_in(scratch.path("one")), many);
    assert_eq!(
        scratch.column("many/stats.csv", "id"),
        scratch.column("one/results.csv", "id")
    );
    let seconds = scratch.column("many/stats.csv", "seconds");
    assert!(seconds[0].parse::<f64>().is_ok() && seconds[4].is_empty());
}

#[test]
fn a_bounded_row_has_a_path_a_bound_and_the_flag_to_raise() {
    let scratch = Scratch::new();
    scratch.write("set.csv", format!("id,start\nhard,{TOO_HARD}\n"));
    let args = ["run", "set.csv", "--time-limit", "50ms", "--no-cache"];
    assert!(scratch.run(&args).exits(1).stderr.contains("--time-limit"));
    let row = &read_rows(scratch.path("results/set/results.csv"))[0];
    let number = |column: &str| row[column].parse::<usize>().unwrap();
    assert_eq!(row["status"], "bounded");
    assert!((1..number("cost")).contains(&number("lower_bound")));
    assert_eq!(row["path"].split(' ').count(), number("cost"));
    assert!(row["note"].contains("--time-limit"));
    let allowed = [&args[..], &["--allow-bounded"]].concat();
    scratch.run(&allowed).exits(0);
    scratch.write("set.csv", format!("id,start,expect\nhard,{TOO_HARD},2\n"));
    assert!(scratch.run(&allowed).exits(1).stderr.contains("expected 2"));
}

#[test]
fn ids_stay_inside_the_transcripts_folder_and_stay_text_on_the_terminal() {
    let scratch = Scratch::new();
    let ids = ["../../up", "a", "A", "nul", "x\u{1b}[2J"];
    let rows = ids.map(|id| format!("{id},1 2/_ 3,up,9\n")).concat();
    scratch.write("set.csv", format!("id,start,script,expect\n{rows}"));
    let mut command = scratch.command(&["run", "set.csv", "--out", "out", "--no-cache"]);
    let output = command.env("CLICOLOR_FORCE", "1").output().unwrap();
    let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!shown.contains("\u{1b}[2J"), "{shown}");
    let mut names = names_in(scratch.path(""));
    assert_eq!(names.len(), 4 + ids.len(), "{names:?}");
    names.retain(|name| name.starts_with("out/transcripts/"));
    assert_eq!(names.len(), ids.len());
}

#[test]
fn a_second_run_removes_its_own_stale_transcripts_and_nothing_else() {
    let scratch = Scratch::new();
    let ids = ["kept", "gone", "GONE", "=a/b", "\"# 1\""];
    let rows = ids.map(|id| format!("{id},1 2/_ 3,up\n")).concat();
    scratch.write(
        "set.csv",
        format!("id,start,script\n{rows}plain,1 2/_ 3,\n"),
    );
    scratch.run(&["run", "set.csv", "--out", "out"]).exits(0);
    scratch.write("out/notes.txt", "mine");
    scratch.write("out/transcripts/plain.txt", "mine");
    scratch.write(
        "set.csv",
        "id,start,script\nkept,1 2/_ 3,up\ngone,1 2/_ 3,\n",
    );
    scratch.run(&["run", "set.csv", "--out", "out"]).exits(0);
    assert_eq!(
        names_in(scratch.path("out")),
        [
            "notes.txt",
            "report.html",
            "results.csv",
            "results.json",
            "transcripts/kept.txt",
            "transcripts/plain.txt"
        ]
    );
}

#[test]
fn what_cannot_be_written_safely_is_refused_before_any_search() {
    let scratch = Scratch::new();
    let set = format!("id,start,script\nhard,{TOO_HARD},up\n");
    for name in [
        "a/set.csv",
        "b/Set.csv",
        "a/results.csv",
        "b/transcripts",
        "c/results.json/x",
    ] {
        scratch.write(name, &set);
    }
    for (args, cause) in [
        ("a/results.csv --out b/../a", "is an input"),
        ("a/set.csv b/Set.csv", "would share the folder"),
        ("a/set.csv a/results.csv --out d", "single set"),
        ("a/set.csv --out a/set.csv/below", "cannot write"),
        ("a/set.csv --out b", "it is a file"),
        ("a/set.csv --out c", "it is a folder"),
        ("a/set.csv absent.csv", "absent.csv"),
    ] {
        let args: Vec<&str> = ["run"].into_iter().chain(args.split(' ')).collect();
        let ran = scratch.run(&args).exits(2);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
    let files = files_in(scratch.path(""));
    assert!(files.len() == 5 && files.values().all(|text| *text == set));
}

#[test]
fn a_dry_run_validates_and_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("good.csv", format!("id,start\nhard,{TOO_HARD}\n"));
    scratch.write("bad.csv", mixed_set(0));
    let ran = scratch.run(&["run", "good.csv", "--dry-run"]).exits(0);
    assert!(ran.stdout.contains("7x7"), "{}", ran.stdout);
    scratch.run(&["run", "bad.csv", "--dry-run"]).exits(1);
    assert!(!scratch.path("results").exists());
}

#[test]
fn quiet_prints_nothing_and_a_pipe_gets_no_progress_or_colour() {
    let scratch = Scratch::new();
    scratch.write("set.csv", "start\n1 2/_ 3\n");
    let quiet = scratch.run(&["run", "set.csv", "--quiet"]).exits(0);
    assert_eq!(quiet.stdout + &quiet.stderr, "");
    let piped = scratch.run(&["run", "set.csv"]).exits(0);
    assert!(piped.stdout.contains("1 optimal") && !piped.stdout.contains('\u{1b}'));
    assert_eq!(piped.stderr, "");
}
