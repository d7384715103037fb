use super::*;
use crate::Source;
use crate::sets::{Expect, split_table};

const CLEAN: &str = "id,start,costs\nprüfung,7418362 5,3 5 2 3 7 19 12 4\nb,123485706,\n";

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{CLEAN}");
    let mut files = vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252
            .encode(&CLEAN.replace("2 5", "2\u{a0}5"))
            .0
            .into(),
    ];
    let texts = [
        marked.clone(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace('\n', ",,\n,,,,\n"),
        CLEAN.replace('\n', "\n# a comment, \"with a quote\n#another\n"),
        CLEAN.replace(',', ";").replace("3 5 2 3 7 19 12 4", "3,5,2,3,7,19,12,4"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " | "),
        CLEAN.replace(',', ", ").replace("3 5 2 3 7 19 12 4", "\"3,5,2,3,7,19,12,4\""),
        CLEAN.replace("3 5 2 3 7 19 12 4", "3,5,2,3,7,19,12,4"),
        CLEAN.replace("id,start,costs", " Name ,Start Board,COSTS ($)"),
        CLEAN.replace("id,start,costs", "#,state,costs"),
        CLEAN.replace("\nb", "\nid,start,costs\nb"),
        format!("# {CLEAN}"),
format!("```csv\n{CLEAN}```\n"),
format!("Name:,,Points:,,Section:,,Test:\n{CLEAN}"),
        format!("sep=:\n{}", CLEAN.replace(',', ":")),
        format!("Puzzle\nName:,Week 3; answers, final\n\n{CLEAN}"),
        "costs,board,puzzle\n3 5 2 3 7 19 12 4,7418362 5,prüfung\n,123485706,b".to_owned(),
        "| id | start | costs |\n|:--|---|---|\n| prüfung | `7418362 5` | 3 5 2 3 7 19 12 4 |\n| b | 123485706 | |".to_owned(),
    ];
    files.extend(texts.map(String::into_bytes));
    let clean = read("set.csv", CLEAN);
    assert_eq!(boards(&clean), [SAMPLE_PRICED, EASY]);
    for file in files {
        let (set, shown) = (read("set.txt", &file), String::from_utf8_lossy(&file));
        assert_eq!(set.entries, clean.entries, "{shown}");
    }
}

#[test]
fn prices_need_a_header_that_names_their_order() {
    let numbered = |name: &str| {
        (1..=8)
            .map(|n| format!("{name}{n}"))
            .collect::<Vec<_>>()
            .join(",")
    };
    for (header, prices) in [
        ("costs".to_owned(), "3 5 2 3 7 19 12 4"),
        ("Tile Costs".to_owned(), "2 12 7 5 4 19 3 3"),
        ("tile weights".to_owned(), "2 12 7 5 4 19 3 3"),
        (numbered("Tile "), "2,12,7,5,4,19,3,3"),
        (numbered("cost of tile "), "2,12,7,5,4,19,3,3"),
        (
            "tile8,tile7,tile6,tile5,tile4,tile3,tile2,tile1".to_owned(),
            "3,3,19,4,5,7,12,2",
        ),
    ] {
        let set = read("set.csv", format!("start,{header}\n7418362 5,{prices}"));
        assert_eq!(boards(&set), [SAMPLE_PRICED], "{header}");
    }
    for (header, name, prices) in [
        (numbered("cost_"), "cost", "3,5,2,3,7,19,12,4"),
        (numbered("w"), "w", "3,5,2,3,7,19,12,4"),
        ("weights".to_owned(), "weights", "3,5,2,3,7,19,12,4"),
        ("Prices".to_owned(), "Prices", "3 5 2 3 7 19 12 4"),
        ("Gewichte".to_owned(), "Gewichte", "3 5 2 3 7 19 12 4"),
    ] {
        let text = format!("start,{header}\n7418362 5,{prices}");
        let flags = format!("`--column costs={name}`, `--column tile_costs={name}`");
        assert_has(&refusal("set.csv", &text), &flags);
        let declared =
            |key| boards(&read_with("set.csv", &text, &columns(&[(key, name)])).unwrap());
        assert_eq!(
            [declared("costs"), declared("skip")],
            [[SAMPLE_PRICED], [SAMPLE]]
        );
    }
    let agreeing = read(
        "set.csv",
        "start,weights\n12_3,4 5 6\n213_,7 7 8\n213_,heavy",
    );
    assert_eq!(
        boards(&agreeing),
        ["1 2/_ 3 $4 5 6", "2 1/3 _ $7 7 8", "2 1/3 _ $1 2 3"]
    );
}

#[test]
fn an_unknown_column_stops_the_reader_only_if_it_may_count() {
    for goal in ["_123", "snail"] {
        let text = format!("start,final,notes\n12_3,{goal},easy");
        assert_has(
            &refusal("set.csv", text),
            "`--column goal=final`, or `--column skip=final`",
        );
    }
    let text = "start,private,solution,date\n123485706,yes,8 5 6,2026-01-02\n123485706,no,8 5 6,";
    assert_eq!(boards(&read("set.csv", text)), [EASY, EASY]);
    let marking = ReadOptions {
        hidden_matters: true,
        ..ReadOptions::default()
    };
    assert_has(
        &read_with("set.csv", text, &marking)
            .unwrap_err()
            .to_string(),
        "`--column hidden=private`",
    );
}

#[test]
fn columns_of_prices_may_end_early_but_have_no_gaps() {
    let set = read(
        "set.csv",
        "start,tile1,tile2,tile3,tile4\n123_,4,5,6,\n123_,4,,5,6\n123_,\"4,5\",6,,",
    );
    let found = boards(&set);
    assert_eq!(found[0], "1 2/3 _ $4 5 6");
    assert_has(&found[1], "set.csv:3: cost 2 is empty");
    assert_has(
        &found[2],
        "set.csv:4: a 2x2 board needs 3 costs, one for each tile, but there are 2",
    );
    assert_has(
        &refusal("set.csv", "start,tile1,tile3\n123_,1,1"),
        "\"tile3\" stands where number 2 is due",
    );
}

#[test]
fn a_moves_column_is_a_script_only_if_it_holds_commands() {
    let set = read(
        "set.csv",
        "start,moves\n123_,\"up, left hey\"\n123_,\n123_,[]",
    );
    let scripts: Vec<_> = set
        .entries
        .iter()
        .map(|entry| entry.script.as_ref().map(|words| words.join("+")))
        .collect();
    assert_eq!(
        scripts,
        [Some("up+left+hey".into()), None, Some(String::new())]
    );
    let set = read(
        "set.csv",
        "start,moves,cost\n123485706,3,3\n21345678_,unsolvable,",
    );
    assert_eq!(set.entries[0].script, None);
    assert_eq!(boards(&set)[0], EASY);
}

#[test]
fn a_space_at_the_edge_of_a_cell_is_the_blank_only_in_a_file_with_no_padding() {
    for (name, header) in [("set.csv", "id,start\n"), ("set.txt", "")] {
        let set = read(name, format!("{header}a, 12345678\nb,12345678 \n"));
        assert_eq!(boards(&set), ["_ 1 2/3 4 5/6 7 8", "1 2 3/4 5 6/7 8 _"]);
        let padded = read(
            name,
            format!("{header}a, 12345678\nb, 123485706\nc,\" 12345678\""),
        );
        assert_has(&boards(&padded)[0], "one cell short");
        assert_eq!(boards(&padded)[1..], [EASY, "_ 1 2/3 4 5/6 7 8"]);
    }
}

#[test]
fn every_bad_row_is_reported_with_its_line_and_the_others_are_kept() {
    let set = read(
        "set.csv",
        "id,start,costs,tile_costs,points\n\
         a,\"1 2 3\n4 8 5\n7 _ 6\"\n\n\
         a,123_\n\
         b,,1 1 1\n\
         c,123_,1 1 1,unit\n\
         d,123_,,,-1\n\
         e,123_,,,1,5\n\
         f,123485706\n",
    );
    let found = boards(&set);
    assert_eq!([&found[0], &found[6]], [EASY, EASY]);
    assert_has(
        &found[1],
        "set.csv:6: the id \"a\" is repeated: line 2 has it too",
    );
    assert_has(&found[2], "set.csv:7: the entry has no start board");
    assert_has(&found[3], "set.csv:8: both costs and tile_costs");
    assert_has(&found[4], "set.csv:9: the points \"-1\" are negative");
    assert_has(
        &found[5],
        "set.csv:10: the row has 6 cells, but the header has 5",
    );
}

#[test]
fn the_other_columns_take_values_as_spreadsheets_write_them() {
    let set = read(
        "set.csv",
        "id;start;width;expect;points;Extra Credit;hidden\n'=1;12345_;3.0;$1,234.00;0,5;TRUE;no\n;213_;;unsolvable;;;maybe",
    );
    let [first, second] = &set.entries[..] else {
        panic!()
    };
    assert_eq!(ids(&set), ["=1", "2"]);
    assert_eq!(boards(&set)[0], "1 2 3/4 5 _");
    assert_eq!(
        (first.expect, first.points, first.extra_credit, first.hidden),
        (Some(Expect::Cost(1234)), 0.5, true, false)
    );
    assert_eq!(
        (second.expect, second.points, second.hidden),
        (Some(Expect::Unsolvable), 1.0, true)
    );
    assert_has(&boards(&set)[1], "neither true nor false");
}

#[test]
fn a_row_that_starts_with_a_hash_is_a_comment_unless_all_do() {
    assert_eq!(
        ids(&read("set.csv", "id,start,cots,\n#1,123_\nb,123_,,note")),
        ["b"]
    );
    assert_eq!(
        ids(&read("set.csv", "id,start,goal\n#1,123_,\n#2,123_\n")),
        ["#1", "#2"]
    );
}

#[test]
fn a_table_that_cannot_be_understood_is_refused() {
    for (text, cause) in [
        ("id,strat,costs\na,123_,", "did you mean \"start\"?"),
        (
            "id,start,Start\na,123_,213_",
            "two columns are named \"Start\"",
        ),
        (
            "id,start\na,\"123_\nb,213_\n",
            "set.csv:2: this quote is not closed",
        ),
        (
            "id,start\na,\"123_\nb,\"213_\"\n",
            "set.csv:2: this quote is not closed",
        ),
        (
            "start,costs\n123_,1 2 3\nstart,tile_costs\n213_,1 2 3",
            "set.csv:3: this header differs from the one on line 1",
        ),
        (
            "goal:,12345678_\nid,start\nb,123_",
            "set.csv:1: this board stands above the header",
        ),
        (
            "id,start,note\na,123_,\"x\nb,213_,y\"\n",
            "set.csv:2: the quote that opens this cell swallows rows",
        ),
        ("id,start\n", "no entries"),
        ("", "no entries"),
        ("%PDF-1.7", "a PDF file"),
        ("a\0\0\0\0\0b\0\0\0", "binary data"),
    ] {
        assert_has(&refusal("set.csv", text), cause);
    }
}

#[test]
fn the_caret_is_under_the_word_at_fault_and_control_characters_are_not_shown() {
    let set = read("set.csv", "id,start,costs\n\x1b[2J,123_,4 -5 6");
    let rendered = set.entries[0]
        .puzzle
        .as_ref()
        .unwrap_err()
        .diagnostic
        .render();
    assert!(!rendered.contains("\x1b[2J"));
    let plain = anstream::adapter::strip_str(&rendered).to_string();
    assert_has(&plain, "2 | \u{fffd}[2J,123_,4 -5 6\n  |             ^^\n");
}

#[test]
fn other_tables_keep_their_cells_whole() {
    let cells = |text: &str| -> Vec<Vec<String>> {
        let table = split_table(Source::decode("t", text.into()).unwrap()).unwrap();
        table
            .rows()
            .map(|row| row.cells().map(str::to_owned).collect())
            .collect()
    };
    assert_eq!(
        cells("name\nDoe, J\n\"Roe, K\""),
        [["name"], ["Doe, J"], ["Roe, K"]]
    );
    assert_eq!(
        cells("id;answer\n#1;1,2,3\n2;'= $0"),
        [["id", "answer"], ["#1", "1,2,3"], ["2", "= $0"]]
    );
}
