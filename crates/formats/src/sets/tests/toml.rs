use std::collections::BTreeSet;

use super::*;
use crate::sets::Expect;
use crate::sets::entry::Key;
use crate::sets::formats::TOP_KEYS;

fn puzzle(keys: &str) -> Set {
    read("set.toml", format!("[[puzzle]]\n{keys}"))
}

#[test]
fn a_board_may_be_text_or_an_array() {
    for start in [
        "'7418362 5'",
        "7418362_5",
        "[7, 4, 1, 8, 3, 6, 2, 0, 5]",
        "[[7, 4, 1], [8, 3, 6], [2, -1, 5]]",
        "[[7, 4, 1], [8, 3, 6], [2, ' ', 5]]",
        "['741', '836', '2 5']",
        "['7 4 1', '8 3 6', '2 _ 5']",
        "'''\n  7 4 1\n  8 3 6\n  2 _ 5\n'''",
        "“7418362\u{a0}5”",
    ] {
        let set = puzzle(&format!(
            "start = {start}\ncosts = [3, 5.0, 0x2, 3, 7, 19, '$12', 4]"
        ));
        assert_eq!(boards(&set), [SAMPLE_PRICED], "{start}");
    }
}

#[test]
fn an_entry_overrides_the_defaults_and_they_override_the_flags() {
    let options = ReadOptions {
        goal: Some("snail".into()),
        tile_costs: Some("heavy".into()),
        ..ReadOptions::default()
    };
    let entries = "[[puzzle]]\nstart = '3214_5'\nwidth = 3\n\
                   [[puzzle]]\nstart = '32/1_'\ntile_costs = [7, 8, 9]\ngoal = 'blank-last'\npoints = 0.5\nscript = []\nhidden = false\n";
    let defaults = "[defaults]\nwidth = 3\ncosts = [1, 2, 3, 4, 5]\ngoal = 'blank-first'\npoints = 2\nscript = ['up', 'a,b']\nhidden = true\nexpect = 'Unsolvable.'\n";
    let goals = |set: &Set| {
        set.entries
            .iter()
            .map(|entry| entry.puzzle.as_ref().unwrap().goal().to_string())
            .collect::<Vec<_>>()
    };
    let set = read_with("stdin", entries, &options).unwrap();
    assert_eq!(boards(&set), ["3 2 1/4 _ 5 $1 2 3 4 5", "3 2/1 _ $7 8 9"]);
    assert_eq!(goals(&set), ["1 2 3/_ 5 4", "1 2/3 _"]);
    let unused = read_with("stdin", format!("{entries}{defaults}"), &options).unwrap_err();
    assert_has(unused.cause(), "no entry uses --goal");
    let set = read("stdin", format!("{entries}{defaults}"));
    assert_eq!(boards(&set), ["3 2 1/4 _ 5 $3 2 1 4 5", "3 2/1 _ $7 8 9"]);
    assert_eq!(goals(&set), ["_ 1 2/3 4 5", "1 2/3 _"]);
    let rest: Vec<_> = set
        .entries
        .iter()
        .map(|e| {
            (
                e.points,
                e.hidden,
                e.script.clone().unwrap().join("+"),
                e.expect,
            )
        })
        .collect();
    let expect = Some(Expect::Unsolvable);
    assert_eq!(
        rest,
        [
            (2.0, true, "up+a,b".into(), expect),
            (0.5, false, String::new(), expect)
        ]
    );
}

#[test]
fn a_bad_key_or_value_makes_its_entry_invalid() {
    for (keys, cause) in [
        (
            "start = '123_'\ncots = [1, 2, 3]",
            "set.toml:3: unknown key \"cots\"; did you mean \"costs\"?",
        ),
        (
            "board = '123_'",
            "set.toml:2: unknown key \"board\"; did you mean \"start\"?",
        ),
        (
            "start = '123_'\ncosts = [\n1,\n-1,\n3]",
            "set.toml:5: the cost \"-1\" is negative",
        ),
        ("start = '123_'\ncosts = []", "but there are 0"),
        (
            "start = '123_'\ncosts = [[1], 2, true]",
            "costs cannot be this array",
        ),
        (
            "start = [[1, 2, 3], [4, 5], [6, 7, 8, 0]]",
            "rows differ in length",
        ),
        ("start = [[1, 2, 3, 0]]", "start cannot be this array"),
        ("start = true", "start cannot be this boolean"),
        ("start = 12345678", "one cell short"),
        ("id = 'a'", "set.toml:1: the entry has no start board"),
        ("start = '123_'\nexpect = -1", "is negative"),
        ("start = '123_'\npoints = nan", "not a number"),
        (
            "start = '123_'\n[defaults]\ncosts = [1]",
            "set.toml:2: in [defaults], a 2x2 board needs 3 costs",
        ),
    ] {
        assert_has(&boards(&puzzle(keys))[0], cause);
    }
}

#[test]
fn a_mistake_outside_the_entries_refuses_the_set() {
    for (text, cause) in [
        (
            "[[puzzles]]\nstart = '123_'",
            "set.toml:1: unknown key \"puzzles\"; did you mean \"puzzle\"?",
        ),
        ("goal = 'snail'", "put it under [defaults]"),
        (
            "[defaults]\nstart = '123_'",
            "set.toml:2: start cannot have a default",
        ),
        (
            "[defaults]\ngoal = 'snial'",
            "set.toml:2: \"snial\" is not a goal; did you mean \"snail\"?",
        ),
        (
            "[[puzzle]]\nstart = '123_\n",
            "set.toml:2: this is not valid TOML",
        ),
        ("title = 'Week 3'", "no entries"),
    ] {
        assert_has(&refusal("set.toml", text), cause);
    }
}

#[test]
fn a_large_file_reads_the_same_wherever_its_pieces_end() {
    let many = "[[puzzle]]\nstart = '123_'\n".repeat(3000);
    let set = read("set.toml", format!("{many}[[puzzle]]\nstart = '11_2'"));
    assert_eq!(set.entries.len(), 3001);
    assert_has(&boards(&set)[3000], "set.toml:6002: tile 1 appears");
    let late_defaults = read(
        "set.toml",
        format!("{many}[defaults]\ntile_costs = 'heavy'"),
    );
    assert_eq!(boards(&late_defaults)[0], "1 2/3 _ $1 2 3");
    let inside_a_string = read("set.toml", format!("title = \"\"\"\n{many}\"\"\"\n{many}"));
    assert_eq!(inside_a_string.entries.len(), 3000);
}

#[test]
fn a_script_past_the_limit_is_refused() {
    let script = "a ".repeat(tiles::notation::MOST_COMMANDS + 1);
    let set = puzzle(&format!("start = '123_'\nscript = '{script}'"));
    assert_has(&boards(&set)[0], "limit of 1000000 commands");
}

#[test]
fn the_schema_lists_exactly_the_keys_that_the_reader_takes() {
    let schema: serde_json::Value =
        serde_json::from_str(include_str!("../../../../../schemas/set.schema.json")).unwrap();
    let keys = |pointer: &str| -> BTreeSet<&str> {
        let table = schema.pointer(pointer).unwrap();
        assert_eq!(table["additionalProperties"], false);
        table["properties"]
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str)
            .collect()
    };
    let with_defaults = Key::ALL.into_iter().filter(|key| key.has_default());
    assert_eq!(keys(""), TOP_KEYS.into());
    assert_eq!(
        keys("/properties/puzzle/items"),
        Key::ALL.map(Key::name).into()
    );
    assert_eq!(
        keys("/properties/defaults"),
        with_defaults.map(Key::name).collect()
    );
    for key in Key::ALL {
        assert!(schema["definitions"][key.name()]["description"].is_string());
    }
}
