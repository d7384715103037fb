use super::*;

fn declared(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut declared = ReadOptions::default();
    change(&mut declared);
    declared
}

fn by_fields(list: &str, size: &str, text: &str) -> Result<Set, Diagnostic> {
    let declared = declared(|it| {
        it.fields = Some(list.to_owned());
        it.size = (!size.is_empty()).then(|| size.to_owned());
    });
    read_with("set.txt", text, &declared)
}

#[test]
fn fields_pass_over_prose_and_comments_but_not_over_names() {
    let text = "Week 3 puzzles\n# a comment\neasy\n1 2 3 4 8\n5 7 0 6 snail heavy Unsolvable.\n-----\n\
                hard: 741/836/2_5 blank-last [2,12,7,5,4,19,3,3] 130 # known\nEND OF FILE\n";
    let set = by_fields("id,start,goal,tile_costs,expect", "3x3", text).unwrap();
    assert_eq!(ids(&set), ["easy", "hard"]);
    assert_eq!(
        boards(&set),
        [&format!("{EASY} $1 2 3 4 5 6 7 8"), SAMPLE_PRICED]
    );
    let expected = [Some(Expect::Unsolvable), Some(Expect::Cost(130))];
    assert!(set.entries.iter().map(|entry| entry.expect).eq(expected));
}

#[test]
fn a_missing_word_stops_the_set_and_a_wrong_one_spoils_its_entry() {
    let error = |list, text| by_fields(list, "3x3", text).unwrap_err().to_string();
    assert_has(
        &error("start", "1 2 3 4 8 5 7 0\n1 2 3 4 8 5 7 0 6"),
        "set.txt:2: tile 1 appears more than once",
    );
    assert_has(
        &error("start", "1 2 3 4 8 5 7 0 6\n1 2 3"),
        "set.txt:2: the file ends here",
    );
    assert_has(
        &error("count:start", "3\n123485706\n741836205"),
        "the count is 3, but the file has 2 entries",
    );
    assert_has(
        &error("start", "123485706 3\n741836205 26"),
        "set.txt:1: 10 cells",
    );
    assert_has(&error("strat", ""), "did you mean \"start\"?");
    assert_has(
        &error("start,side", ""),
        "side after the words that it counts",
    );
    assert_has(
        &error("start,costs,tile_costs", ""),
        "both costs and tile_costs",
    );
    let set = by_fields("start", "3x3", "1 2 3 4 8 5 7 0 O\n123485706").unwrap();
    assert_has(&boards(&set)[0], "set.txt:1: \"O\" is not a tile");
    assert_eq!(boards(&set)[1], EASY);
}

#[test]
fn places_are_the_inverse_of_a_board() {
    for places in ["7 0 1 2 3 5 8 6 4", "8 1 2 3 4 6 9 7 5"] {
        assert_eq!(
            boards(&by_fields("start_places", "", places).unwrap()),
            [EASY]
        );
    }
    let twice = by_fields("start_places", "2x2", "0 1 1 3").unwrap();
    assert_has(&boards(&twice)[0], "the place \"1\" is given twice");
}

#[test]
fn a_declared_blank_holds_in_every_format() {
    for (blank, name, text, board) in [
        (
            "G",
            "set.csv",
            "id,start,goal\nG1,1234857G6,12345678G",
            EASY,
        ),
        ("#", "set.csv", "start,id\n# 1/2 3,a", "_ 1/2 3"),
        (
            "e",
            "set.toml",
            "[[puzzle]]\nstart = [[1, 2], ['e', 3]]",
            "1 2/_ 3",
        ),
        ("9", "set.json", r#"[{"start": "123485796"}]"#, EASY),
        ("9", "set.txt", "123485796", EASY),
        ("8", "set.txt", "0 1 2\n3 7 4\n6 8 5", EASY),
        ("8", "set.txt", "012374685", EASY),
        ("e", "set.txt", "1-2-3\n4-8-5\n7-e-6", EASY),
        ("--", "set.txt", "1 2 3\n4 8 5\n7 -- 6", EASY),
        (
            "G",
            "set.txt",
            "Game one\nG7: 7418362G5 3 5 2 3 7 19 12 4",
            SAMPLE_PRICED,
        ),
        (
            "first",
            "set.csv",
            "start\n1 2 3 4 5 6 8 7",
            "_ 1 2/3 4 5/6 8 7",
        ),
        ("last", "set.txt", "12345687", "1 2 3/4 5 6/8 7 _"),
    ] {
        let set = read_with(
            name,
            text,
            &declared(|it| it.blank = Some(blank.to_owned())),
        );
        assert_eq!(boards(&set.unwrap()), [board], "{text}");
    }
}

#[test]
fn a_declared_size_shapes_a_board_and_refuses_another() {
    let size = declared(|it| it.size = Some("3x2".to_owned()));
    for (name, text) in [
        ("set.txt", "1 2 3 4 5 0\n123485706"),
        ("set.csv", "start\n12345_\n123485706"),
    ] {
        let found = boards(&read_with(name, text, &size).unwrap());
        assert_eq!(found[0], "1 2 3/4 5 _");
        assert_has(&found[1], "the board is 3x3, but --size is 3x2");
    }
}

#[test]
fn a_declared_column_takes_the_place_of_the_usual_one() {
    let text = "Blatt 3\nNr.;Brett;state;moves\na;1,2,3,4,8,5,7,0,6;done;3";
    let set = read_with(
        "set.csv",
        text,
        &columns(&[("start", "brett"), ("expect", "moves")]),
    )
    .unwrap();
    assert_eq!(
        (ids(&set), boards(&set)),
        (vec!["a"], vec![EASY.to_owned()])
    );
    assert_eq!(set.entries[0].expect, Some(Expect::Cost(3)));
    let mut lacking = columns(&[("id", "idx"), ("answer", "ys")]);
    let error = read_with("set.csv", "id2,start\n,123_", &lacking).unwrap_err();
    assert_has(error.cause(), "--column names \"idx\"");
    lacking.is_beside_answers = true;
    assert!(read_with("set.csv", "id2,start\n,123_", &lacking).is_ok());
    let two = "s1,s2,s3,s4,g1,g2,g3,g4,expect\n1,2,,3,1,2,3,,1";
    assert_has(&refusal("set.csv", two), "--column start=");
    let set = read_with("set.csv", two, &columns(&[("start", "s"), ("goal", "g")])).unwrap();
    assert_eq!(boards(&set), ["1 2/_ 3"]);
}

#[test]
fn numbered_columns_are_the_cells_of_the_start() {
    for text in [
        "puzzle,c0,c1,c2,c3,c4,c5,c6,c7,c8,optimal\np1,1,2,3,4,8,5,7,0,6,3",
        "Week 3\nPos 1;Pos 2;Pos 3;Pos 4;Pos 5;Pos 6;Pos 7;Pos 8;Pos 9;expect\n1;2;3;4;8;5;7;;6;3",
        "id,0,1,2,3,4,5,6,7,8,expect\np1,1,2,3,4,8,5,7,0,6,3",
        "x9,x1,x2,x3,x4,x5,x6,x7,x8,note\n6,1,2,3,4,8,5,7,0,easy",
        "x9,x1,x2,x3,x4,x5,x6,x7,x8\n6,1,2,3,4,8,5,7,0",
    ] {
        assert_eq!(boards(&read("set.csv", text)), [EASY], "{text}");
    }
    assert_has(
        &refusal("set.csv", "id,tile1,tile2,tile3,tile4,expect\na,1,2,3,0,0"),
        "no column of start",
    );
}

#[test]
fn a_comma_before_three_digits_is_a_decimal_comma_only_if_declared() {
    let text =
        "start;tile_costs;expect;points\n12_3;1,250 2,000 1.250;1.250;0,500\n12_3;1,5 2 3;3;1";
    let set = read_with("set.csv", text, &declared(|it| it.decimal_comma = true));
    assert_has(&boards(&set.unwrap())[0], "1 2/_ 3 $1.25 2 1250");
    for (text, number) in [
        ("start;tile_costs\n12_3;1,250 2 3", "1,250"),
        ("start\ttile_costs\n12_3\t1.100 2 3\n12_3\t1,5 2 3", "1.100"),
        ("start\ttile1\ttile2\ttile3\n12_3\t1.100\t2\t3,5", "1.100"),
        ("12_3 1,250 2 3,5", "1,250"),
    ] {
        assert_has(&refusal("set.csv", text), &format!("\"{number}\" may be"));
    }
    let set = read(
        "set.csv",
        "start,tile_costs\n12_3,\"1,250 2 3\"\n12_3,1.125 2 3",
    );
    assert_eq!(boards(&set), ["1 2/_ 3 $1250 2 3", "1 2/_ 3 $1.125 2 3"]);
}

#[test]
fn an_expected_cost_is_kept_in_the_units_of_its_prices() {
    let set = read(
        "set.csv",
        "start,tile_costs,expect\n12_3,1 2 0.25,0.25\n12_3,sqrt,1.7320508\n12_3,1 2 0.5,0.25\n12_3,unit,1.5\n12_3,unit,1.000",
    );
    let expected = [25, 17_321].map(|units| Some(Expect::Cost(units)));
    assert!(
        set.entries[..2]
            .iter()
            .map(|entry| entry.expect)
            .eq(expected)
    );
    assert_has(&boards(&set)[2], "0.25 has more decimals than any price");
    assert_has(&boards(&set)[3], "1.5 is not a whole number");
    assert_has(&boards(&set)[4], "decimal point or a thousands mark");
}

#[test]
fn a_script_of_tiles_becomes_directions() {
    let text = "start,script\n123485706,8 1 5 exit";
    let set = read_with(
        "set.csv",
        text,
        &declared(|it| it.scripts_name_tiles = true),
    )
    .unwrap();
    assert_eq!(
        set.entries[0].script.as_ref().unwrap(),
        &["up", "1", "right", "exit"]
    );
    assert_has(
        &refusal("set.csv", "start,script\n123485706,8 5"),
        "--script-moves tiles",
    );
}

#[test]
fn windows_1251_is_read_by_detection_and_by_declaration() {
    let text = "id;start\nразминка;123_\nсредняя;12_3\n";
    let bytes = encoding_rs::WINDOWS_1251.encode(text).0;
    assert_eq!(ids(&read("set.csv", &bytes)), ["разминка", "средняя"]);
    let read_as = |name: &str| {
        read_with(
            "set.csv",
            &bytes,
            &declared(|it| it.encoding = Some(name.into())),
        )
    };
    assert_eq!(ids(&read_as("cp1251").unwrap())[0], "разминка");
    assert_eq!(ids(&read_as("latin1").unwrap())[0], "ðàçìèíêà");
    assert_has(
        read_as("utf-8").unwrap_err().cause(),
        "this is not UTF-8 text",
    );
    assert_has(read_as("cyrilic").unwrap_err().cause(), "is not known");
}

#[test]
fn a_flag_that_no_entry_uses_stops_the_reader() {
    let text = "start,Target,tile_costs\n12_3,snail,unit";
    for (options, fix) in [
        (
            declared(|it| it.goal = Some("snail".into())),
            "`--column skip=Target`",
        ),
        (
            declared(|it| it.tile_costs = Some("heavy".into())),
            "`--column skip=tile_costs`",
        ),
        (
            declared(|it| it.blank = Some("G".into())),
            "no entry uses --blank",
        ),
    ] {
        assert_has(
            &read_with("set.csv", text, &options)
                .unwrap_err()
                .to_string(),
            fix,
        );
    }
    let mut skipping = columns(&[("skip", "costs"), ("skip", "tile_costs")]);
    skipping.tile_costs = Some("heavy".into());
    for text in [
        text,
        "12_3 7 7 7",
        "[[puzzle]]\nstart = '12_3'\ncosts = [7, 7, 7]",
    ] {
        assert_eq!(
            boards(&read_with("set", text, &skipping).unwrap()),
            ["1 2/_ 3 $1 2 3"]
        );
    }
}

#[test]
fn each_match_of_a_pattern_is_an_entry() {
    let by = |pattern: &str| {
        let text = "maxNodes 5000\nsetState a 123 485 706\nsolve\nsetState b 123 485 707\n";
        read_with(
            "set.txt",
            text,
            &declared(|it| it.pattern = Some(pattern.into())),
        )
    };
    let set = by(r"^setState (?<id>\w) (?<start>.*)$").unwrap();
    assert_eq!((ids(&set), &*boards(&set)[0]), (vec!["a", "b"], EASY));
    assert_has(&boards(&set)[1], "set.txt:4:");
    for (pattern, cause) in [
        ("(?<start>", "not a regular expression"),
        ("(?<strat>.*)", "which is no key"),
        ("setState", "no group named start"),
        ("board (?<start>.*)", "matches nothing"),
    ] {
        assert_has(by(pattern).unwrap_err().cause(), cause);
    }
}

#[test]
fn long_prices_are_rounded_with_the_allowance_of_a_model() {
    let set = read("set.csv", "start,costs\n2_13,0.33333333 0.66666667 1");
    let costs = set.entries[0].puzzle.as_ref().unwrap().costs();
    assert_eq!(costs.to_string(), "0.6667 0.3333 1");
    assert_eq!(costs.before_rounding(), "0.66666667 0.33333333 1");
    assert!(costs.is_stated_by("2".parse().unwrap(), costs.total(&[2; 6]), 6));
    assert!(costs.is_as_cheap(&[1, 1, 1, 2, 2, 2], &[3, 3, 3]));
    assert!(!costs.is_as_cheap(&[1, 1], &[3]));
}
