//! The JSON files, and the data and size of `report.html`. `tests/browser/` tests the page itself.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::support::{Scratch, read_rows};

const MAX_PAGE_BYTES: usize = 15_000_000;
const HOSTILE: &str = "</script><!--<b>\"\\";

const SET: &str = r#"
[[puzzle]]
id = "sample"
start = "7418362 5"
costs = [3, 5, 2, 3, 7, 19, 12, 4]
script = "left up hey exit"
expect = 127

[[puzzle]]
id = "narrow"
start = "_ 2/1 4/3 5"
tile_costs = [1000000, 0, 99, 100, 10]

[[puzzle]]
id = "wide"
start = "1 2 3 4 5 6/7 8 9 10 _ 12/13 14 15 16 11 17"

[[puzzle]]
id = "own goal"
start = "2 1/3 _"
goal = "2 1/3 _"

[[puzzle]]
id = "swapped"
start = "21345678_"
expect = "Unsolvable."

[[puzzle]]
id = '</script><!--<b>"\'
start = '</script><!--<b>"\'
"#;

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// A JSON value as a CSV file would hold it.
fn as_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_cell).collect::<Vec<_>>().join(" "),
        number => number.as_f64().unwrap().to_string(),
    }
}

/// The data that a page holds, read as far as a browser would read it.
fn page_data(scratch: &Scratch) -> Value {
    let html = scratch.read("out/report.html");
    assert!(html.len() <= MAX_PAGE_BYTES, "{} bytes", html.len());
    let (_, data) = html.split_once(r#"id="data">"#).unwrap();
    parse(data.split_once('<').unwrap().0)
}

fn run_sample() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.toml", SET);
    scratch.run(&["run", "set.toml", "--out", "out"]).exits(1);
    scratch
}

#[test]
fn results_json_agrees_with_results_csv_in_every_column() {
    let scratch = run_sample();
    let json = parse(&scratch.read("out/results.json"));
    let rows = read_rows(scratch.path("out/results.csv"));
    assert_eq!(json["entries"].as_array().unwrap().len(), rows.len());
    for (index, row) in rows.iter().enumerate() {
        for (column, cell) in row {
            let value = json["entries"][index].get(column).expect(column);
            // Only a spreadsheet needs the guarding quote.
            let cell = cell.trim_start_matches('\'');
            match (column.as_str(), cell) {
                ("path", "Unsolvable.") => assert!(value.is_null()),
                _ => assert_eq!(as_cell(value), cell, "{column} of row {index}"),
            }
        }
    }
}

#[test]
fn results_json_has_a_version_a_summary_and_the_expectations() {
    let json = parse(&run_sample().read("out/results.json"));
    assert_eq!(json["format_version"], 1);
    assert_eq!(
        json["summary"],
        json!({"entries": 6, "optimal": 4, "unsolvable": 1, "bounded": 0, "invalid": 1, "missed_expectations": 1})
    );
    let expectation = |index: usize| {
        let entry = &json["entries"][index];
        json!([entry["expect"], entry["missed_expectation"], entry["cost"]])
    };
    assert_eq!(expectation(0), json!([127, true, 130]));
    assert_eq!(expectation(3), json!([null, false, 0]));
    assert_eq!(expectation(4), json!(["Unsolvable.", false, null]));
}

#[test]
fn the_json_and_the_page_are_the_same_bytes_from_run_to_run() {
    let scratch = Scratch::new();
    scratch.write("set.toml", SET);
    for jobs in ["1", "3"] {
        scratch
            .run(&["run", "set.toml", "--out", jobs, "--jobs", jobs, "--stats"])
            .exits(1);
    }
    for file in ["results.json", "report.html"] {
        assert_eq!(
            scratch.read(&format!("1/{file}")),
            scratch.read(&format!("3/{file}"))
        );
    }
}

#[test]
fn solve_prints_one_line_of_json() {
    let args = ["solve", "123/456/_78", "--tile-costs", "heavy", "--json"];
    let printed = Scratch::new().run(&args).exits(0).stdout;
    assert_eq!(printed.lines().count(), 1);
    let expected = json!({
        "format_version": 1, "start": "1 2 3/4 5 6/_ 7 8", "goal": "blank-last",
        "tile_costs": [1, 2, 3, 4, 5, 6, 7, 8], "status": "optimal", "cost": 15, "length": 2,
        "path": [7, 8], "blank_moves": "right right", "answer": "78 = $15", "lower_bound": 15,
    });
    assert_eq!(parse(&printed), expected);
}

#[test]
fn verdicts_json_agrees_with_the_verdicts_and_the_gradebook() {
    let scratch = Scratch::new();
    scratch.write("set.toml", SET);
    let answers =
        "student,id,answer\na,sample,130\na,wide,11 17 = $3\n\"b \"\"é\"\"\",swapped,Unsolvable.\n";
    scratch.write("answers.csv", answers);
    let args = [
        "check",
        "set.toml",
        "answers.csv",
        "--out",
        "out",
        "--credit",
        "wrong-cost=0.25",
    ];
    scratch.run(&args).exits(1);
    let json = parse(&scratch.read("out/verdicts.json"));
    assert_eq!(json["format_version"], 1);
    assert_eq!(json["students"][0]["points"], 1.25);
    let mut rows = read_rows(scratch.path("out/verdicts.csv")).into_iter();
    for (index, total) in read_rows(scratch.path("out/gradebook.csv"))
        .iter()
        .enumerate()
    {
        let student = &json["students"][index];
        for column in ["student", "points", "max_points", "pending"] {
            assert_eq!(as_cell(&student[column]), total[column]);
        }
        for verdict in student["verdicts"].as_array().unwrap() {
            let row = rows.next().unwrap();
            for column in ["id", "verdict", "points", "detail"] {
                assert_eq!(as_cell(&verdict[column]), row[column]);
            }
        }
    }
    assert_eq!(rows.next(), None);
}

#[test]
fn users_text_cannot_end_the_pages_data() {
    let data = page_data(&run_sample());
    assert_eq!(data["entries"][5]["id"], HOSTILE);
    assert_eq!(data["entries"][5]["written"], HOSTILE);
}

#[test]
fn a_page_that_would_be_too_large_keeps_missed_expectations_first() {
    // Each `<` takes six bytes in the page.
    let mut set = String::from("id,start,expect\n");
    for index in 0..700 {
        writeln!(set, "bad-{index},{},", "<".repeat(4000)).unwrap();
    }
    set.push_str("fine,1 2/_ 3,1\nmissed,1 2/_ 3,2\n");
    let scratch = Scratch::new();
    scratch.write("set.csv", set);
    scratch.run(&["run", "set.csv", "--out", "out"]).exits(1);
    let data = page_data(&scratch);
    let entries = data["entries"].as_array().unwrap();
    assert_eq!(entries.last().unwrap()["id"], "missed");
    assert!(entries.iter().all(|entry| entry["id"] != "fine"));
    let notice = data["summary"]["leftOut"].as_str().unwrap();
    assert!(
        notice.contains(&format!("{} of the 702", entries.len())),
        "{notice}"
    );
}

#[test]
fn a_grid_that_would_be_too_large_keeps_the_entries_that_were_failed() {
    let scratch = Scratch::new();
    scratch.write("set.csv", format!("start\n{}", "1 2/_ 3\n".repeat(10_002)));
    scratch.write(
        "solver.txt",
        format!("{}3 = $2\n", "3 = $1\n".repeat(10_001)),
    );
    scratch
        .run(&["check", "set.csv", "solver.txt", "--out", "out"])
        .exits(1);
    let data = page_data(&scratch);
    assert_eq!(data["ids"][9999], "10002");
    assert_eq!(
        data["summary"]["hardest"],
        json!([{"column": 9999, "failed": 1, "judged": 1}])
    );
    assert_eq!(data["summary"]["counts"][0][1], 10_001);
    let notice = data["summary"]["leftOut"].as_str().unwrap();
    assert!(notice.contains("2 of the 10,002 entries"), "{notice}");
}
