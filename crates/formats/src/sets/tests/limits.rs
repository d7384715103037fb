use super::*;
use crate::Source;
use crate::limits::Limits;
use crate::sets::entry::Form;
use crate::sets::formats::read_file;

const SMALL: Limits = Limits {
    entries: 50,
    lines: 320,
    cells: 5000,
    commands: 1000,
};

/// The number of entries, or why the set is refused.
fn within_limits(name: &str, text: &str) -> String {
    let form = Form {
        limits: SMALL,
        ..Form::of(&ReadOptions::default()).unwrap()
    };
    let source = Source::decode(name, text.into()).unwrap();
    let read = crate::sets::read::read_with(form, |defaults| read_file(&source, defaults));
    read.map_or_else(
        |error| error.to_string(),
        |set| set.entries.len().to_string(),
    )
}

#[test]
fn every_format_takes_the_most_entries_and_refuses_one_more() {
    for (name, header, entry) in [
        ("set.csv", "id,start\n", ",12_3\n"),
        ("set.toml", "", "[[puzzle]]\nstart = '12_3'\n"),
        ("set.jsonl", "", "{\"start\": \"12_3\"}\n"),
        ("lines.txt", "", "12_3\n"),
        ("grids.txt", "", "1 2\n_ 3\n\n"),
    ] {
        let text = header.to_owned() + &entry.repeat(SMALL.entries);
        assert_eq!(within_limits(name, &text), "50");
        assert_has(
            &within_limits(name, &(text + entry)),
            &format!("{name}: there are more than the limit of 50 entries"),
        );
    }
}

#[test]
fn a_table_takes_the_most_cells_and_refuses_one_more() {
    let gap = ",".repeat(999);
    let text = format!("start{gap}points\n") + &format!("12_3{gap}2\n").repeat(4);
    assert_eq!(within_limits("set.csv", &text), "4");
    assert_has(
        &within_limits("set.csv", &(text + "12_3\n")),
        "limit of 5000 cells",
    );
}

#[test]
fn plain_text_takes_the_most_lines_and_refuses_one_more() {
    let rows: Vec<_> = (0..15)
        .map(|row| format!("{} {}\n", 2 * row, 2 * row + 1))
        .collect();
    let text = (rows.concat() + "\n").repeat(SMALL.lines / 16);
    assert_eq!(within_limits("set.txt", &text), "20");
    assert_has(
        &within_limits("set.txt", &(text + "12_3\n")),
        "limit of 320 lines",
    );
}

#[test]
fn a_default_script_counts_once_for_each_entry() {
    let entry = "[[puzzle]]\nstart = '12_3'\n";
    let text = format!(
        "[defaults]\nscript = '{}'\n{}",
        "up ".repeat(100),
        entry.repeat(10)
    );
    assert_eq!(within_limits("set.toml", &text), "10");
    assert_has(
        &within_limits("set.toml", &(text + entry)),
        "limit of 1000 commands",
    );
}
