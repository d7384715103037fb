//! Sets in the forms that courses, judges and papers keep them in: each folder of `data/cases/sets`.
//!
//! In its `case.toml`, `flags` are always given. With `declare` too, the results must be `costs`.
//! Without, they must be the same, or the command must name the flags.
#![cfg(feature = "cli")]

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

#[derive(serde::Deserialize)]
struct Case {
    set: String,
    flags: Vec<String>,
    #[serde(default)]
    declare: Vec<String>,
    ambiguous: bool,
    costs: Vec<String>,
    ids: Option<Vec<String>>,
    script_outcomes: Option<Vec<String>>,
    script_costs: Option<Vec<String>>,
}

struct Ran {
    is_right: bool,
    stderr: String,
}

fn run(folder: &Path, case: &Case, flags: &[String]) -> Ran {
    let scratch = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_puzzlebatch"))
        .args(["run", &case.set, "--algorithm", "astar", "--out"])
        .arg(scratch.path().join("out"))
        .args(case.flags.iter().chain(flags))
        .env("PUZZLEBATCH_CACHE", scratch.path().join("cache"))
        .current_dir(folder)
        .output()
        .unwrap();
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_path(scratch.path().join("out/results.csv"))
            .map_or(Vec::new(), |mut rows| {
                rows.deserialize().map(Result::unwrap).collect()
            });
    let holds = |column: &str, wanted: Option<&Vec<String>>| {
        let cells = rows.iter().map(|row| match &*row["status"] {
            "unsolvable" if column == "cost" => "Unsolvable.",
            _ => &row[column],
        });
        wanted.is_none_or(|wanted| cells.eq(wanted))
    };
    Ran {
        is_right: output.status.success()
            && holds("cost", Some(&case.costs))
            && holds("id", case.ids.as_ref())
            && holds("script_outcome", case.script_outcomes.as_ref())
            && holds("script_cost", case.script_costs.as_ref()),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

fn check(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases/sets");
    let folder = folder.join(name.replace('_', "-"));
    let case: Case =
        toml::from_str(&std::fs::read_to_string(folder.join("case.toml")).unwrap()).unwrap();
    let bare = run(&folder, &case, &[]);
    if case.declare.is_empty() {
        let names_cause = case.ambiguous
            && bare.stderr.contains("set.csv:3")
            && bare.stderr.contains("stray quote");
        return assert!(bare.is_right || names_cause, "{}", bare.stderr);
    }
    let declared = run(&folder, &case, &case.declare);
    assert!(
        declared.is_right && !declared.stderr.contains("warning: the two"),
        "{}",
        declared.stderr
    );
    let flags = case.declare.join(" ").replace('#', "'#'");
    assert!(
        bare.is_right || bare.stderr.contains(&flags),
        "{flags} is not in {}",
        bare.stderr
    );
}

macro_rules! cases {
    ($($name:ident)+) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )+};
}

cases! {
    board_then_least_cost
    board_then_length
    column_a_cell_csv
    dashes_between_tiles
    decimal_comma_prices
    end_of_file_start_goal
    expects_fit_another_goal
    fractional_prices
    hash_blank
    index_board_length_nodes
    json_lines_set
    json_set
    last_blank_left_out
    length_equals_first_cell
    length_then_board
    nineteen_one_line_boards
    positions_for_each_tile
    script_of_tile_numbers
    seventeen_one_line_4x4_boards
    size_prefix
    size_prefix_with_x
    size_then_cell_a_line
    start_goal_costs_gap_g
    start_grid_then_goal_grid
    stray_quote
    ten_one_line_boards
    windows_1251
}
