use super::*;
use crate::limits::TABLE_CELLS;
use crate::sets::limits::{ENTRIES, TEXT_LINES};

#[test]
fn every_format_takes_the_most_entries_and_refuses_one_more() {
    for (name, header, entry) in [
        ("set.csv", "start\n", "12_3\n"),
        ("set.toml", "", "[[puzzle]]\nstart = '12_3'\n"),
        ("lines.txt", "", "12_3\n"),
        ("grids.txt", "", "1 2\n_ 3\n\n"),
    ] {
        let text = header.to_owned() + &entry.repeat(ENTRIES);
        assert_eq!(read(name, &text).entries.len(), ENTRIES);
        assert_has(
            &refusal(name, text + entry),
            &format!("{name}: the set has more than the limit of {ENTRIES} entries"),
        );
    }
}

#[test]
fn a_table_takes_the_most_cells_and_refuses_one_more() {
    let gap = ",".repeat(999);
    let rows = TABLE_CELLS / 1000 - 1;
    let text = format!("start{gap}points\n") + &format!("12_3{gap}2\n").repeat(rows);
    assert_eq!(read("set.csv", &text).entries.len(), rows);
    assert_has(
        &refusal("set.csv", text + "12_3\n"),
        &format!("limit of {TABLE_CELLS} cells"),
    );
}

#[test]
fn plain_text_takes_the_most_lines_and_refuses_one_more() {
    let rows: Vec<_> = (0..15)
        .map(|row| format!("{} {}\n", 2 * row, 2 * row + 1))
        .collect();
    let text = (rows.concat() + "\n").repeat(TEXT_LINES / 16);
    assert_eq!(read("set.txt", &text).entries.len(), TEXT_LINES / 16);
    assert_has(
        &refusal("set.txt", text + "12_3\n"),
        &format!("limit of {TEXT_LINES} lines"),
    );
}
