use super::*;
use crate::Source;
use crate::sets::split_table;

#[test]
fn lists_lines_and_the_twin_of_toml_give_the_same_entries() {
    let one = r#"{"name": "a", "board": [7, 4, 1, 8, 3, 6, 2, null, 5], "costs": [3, 5, 2, 3, 7, 19, 12, 4]}"#;
    let other =
        "{\"board\": [\"1 2 3\", \"4 8 5\", \"7 _ 6\"],\n \"costs\": null, \"name\": \"\\u00e9\"}";
    for text in [
        format!("[{one},\n{other}]"),
        format!("```json\n// Week 3\n[{one},\n{other}]\n```\n"),
        format!("\u{feff}{one}\r\n\r\n{other}\r\n"),
        format!(r#"{{"title": "Week 3", "puzzle": [{one}, {other}]}}"#),
    ] {
        let set = read("set", &text);
        assert_eq!(boards(&set), [SAMPLE_PRICED, EASY], "{text}");
        assert_eq!(ids(&set), ["a", "é"]);
    }
}

#[test]
fn the_twin_has_a_title_and_defaults() {
    let set = read(
        "set.json",
        r#"{"puzzle": [{"start": [[1, 2], [0, 3]], "hidden": true}, {"start": "12_3", "costs": [1e-1, 2.5, 3], "script": []}],
            "defaults": {"tile_costs": "heavy", "points": 2}, "title": "Week 3"}"#,
    );
    assert_eq!(boards(&set), ["1 2/_ 3 $1 2 3", "1 2/_ 3 $0.1 2.5 3"]);
    assert_eq!(
        (set.title.as_deref(), set.entries[0].hidden),
        (Some("Week 3"), true)
    );
    assert_eq!(set.entries[1].script, Some(Vec::new()));
    assert_has(
        &refusal(
            "set.json",
            r#"{"goal": "snail", "puzzles": [{"start": "123_"}]}"#,
        ),
        "outside the puzzles",
    );
}

#[test]
fn a_fault_in_json_has_its_line() {
    let set = read(
        "set.json",
        "[\n{\"start\": \"123_\"},\n{\"id\": 7,\n \"start\": [1, 1, 2, 0]},\n{\"id\": 8, \"start\": null}\n]",
    );
    assert_has(
        &boards(&set)[1],
        "set.json:4: tile 1 appears more than once",
    );
    assert_has(&boards(&set)[2], "set.json:5: the entry has no start board");
    for (text, cause) in [
        (
            "[{\"start\": \"123_\"},\n{\"start\" 1}]",
            "set.json:2: this is not valid JSON",
        ),
        (
            "{\"start\": \"123_\"}\n{\"start\": \"12",
            "set.json:2: this is not valid JSON",
        ),
        ("[{'start': '123_'}]", "set.json:1: this is not valid JSON"),
        (
            "[{\"start\": \"123_\"},\n7]",
            "set.json:2: this is not a JSON object",
        ),
        (
            "{\"start\": \"123_\", \"start\": \"12_3\"}",
            "the key \"start\" is repeated",
        ),
    ] {
        assert_has(&refusal("set.json", text), cause);
    }
}

#[test]
fn deep_or_scattered_json_costs_no_more_than_its_size() {
    let deep = format!(
        "{{\"start\": \"123_\", \"a\": {}{}}}",
        "[".repeat(50_000),
        "]".repeat(50_000)
    );
    assert_eq!(boards(&read("set.jsonl", deep)), ["1 2/3 _"]);
    let scattered: Vec<String> = (0..3000).map(|key| format!("{{\"{key}\": 1}}")).collect();
    assert_has(
        &refusal("set.jsonl", scattered.join("\n")),
        "share too few keys",
    );
}

#[test]
fn json_is_a_table_of_cells() {
    let text = r#"[{"idx": 0, "ys": ["Moves:\nUp, Left"]}, {"ys": ["U", "L"], "more": {"a": 1}}]"#;
    let table = split_table(Source::decode("t", text.into()).unwrap()).unwrap();
    let rows: Vec<Vec<&str>> = table.rows().map(|row| row.cells().collect()).collect();
    assert_eq!(
        rows,
        [
            &["idx", "ys", "more"][..],
            &["0", "Moves:\nUp, Left"],
            &["", "U L", "{\"a\": 1}"]
        ]
    );
}

#[test]
fn a_list_of_boards_is_an_entry_for_each() {
    for text in [
        "[[7,4,1,8,3,6,2,0,5],[1,2,3,4,8,5,7,0,6]]",
        "[[[7,4,1],[8,3,6],[2,0,5]],\n [[1,2,3],[4,8,5],[7,0,6]]]",
        r#"["741836205", "1 2 3/4 8 5/7 _ 6"]"#,
    ] {
        let set = read("set.json", text);
        assert_eq!(boards(&set), [SAMPLE, EASY], "{text}");
    }
    assert_eq!(
        boards(&read("set.json", "[[1,2,3],[4,8,5],[7,0,6]]")),
        [EASY]
    );
}
