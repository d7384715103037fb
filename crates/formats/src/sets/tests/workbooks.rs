use std::io::{Cursor, Write};

use super::*;

/// Written by openpyxl and by odfpy.
const WORKBOOKS: [&[u8]; 2] = [
    include_bytes!("../../../../../tests/data/files/two-sheets.xlsx"),
    include_bytes!("../../../../../tests/data/files/two-sheets.ods"),
];

fn sheet(bytes: &[u8], name: &str) -> Result<Set, Diagnostic> {
    let sheet = Some(name.to_owned());
    read_with(
        "book",
        bytes,
        &ReadOptions {
            sheet,
            ..ReadOptions::default()
        },
    )
}

/// A copy of a workbook, with new content for some parts.
fn edited(workbook: &[u8], content_of: impl Fn(&str) -> Option<String>) -> Vec<u8> {
    let mut original = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let part = original.by_index(index).unwrap();
        let name = part.name().unwrap().to_string();
        if let Some(content) = content_of(&name) {
            copy.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            copy.write_all(content.as_bytes()).unwrap();
        } else {
            copy.raw_copy_file(part).unwrap();
        }
    }
    copy.finish().unwrap().into_inner()
}

/// An `.xlsx` file with one sheet of these rows.
fn xlsx(rows: &str, merges: &str) -> Vec<u8> {
    edited(WORKBOOKS[0], |name| {
        let rows = if name.ends_with("sheet2.xml") {
            rows
        } else {
            ""
        };
        name.starts_with("xl/worksheets/").then(|| {
            format!("<worksheet><sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>")
        })
    })
}

/// An `.ods` file with an empty sheet, and then one of these rows: how often each stands, and its cells.
fn ods(rows: &[(u32, String)]) -> Vec<u8> {
    let row = |(repeats, cells): &(u32, String)| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#
        )
    };
    let rows: String = rows.iter().map(row).collect();
    edited(WORKBOOKS[1], |name| {
        (name == "content.xml").then(|| {
            format!(
                r#"<table:table table:name="A"/><table:table table:name="B">{rows}</table:table>"#
            )
        })
    })
}

fn ods_cell(text: &str, attributes: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>"#
    )
}

fn ods_gap(columns: u32) -> String {
    format!(r#"<table:table-cell table:number-columns-repeated="{columns}"/>"#)
}

#[test]
fn a_merged_cell_of_an_ods_file_holds_for_each_row() {
    let start = |board| ods_gap(2) + &ods_cell(board, "");
    let covered = "<table:covered-table-cell/>";
    let rows = [
        (3, ods_gap(1024)),
        (1, start("start") + &ods_cell("costs", "")),
        (
            1,
            start("123_") + &ods_cell("4 5 6", "table:number-rows-spanned='3'"),
        ),
        (2, start("12_3") + covered + &ods_gap(1020)),
        (1, start("1_23")),
        // LibreOffice fills a formatted sheet up like this.
        (1_048_568, ods_gap(16_384)),
    ];
    assert_eq!(
        boards(&read("book.ods", ods(&rows))),
        [
            "1 2/3 _ $4 5 6",
            "1 2/_ 3 $4 5 6",
            "1 2/_ 3 $4 5 6",
            "1 _/2 3"
        ]
    );
}

#[test]
fn a_small_ods_file_whose_repeats_pass_the_limit_is_refused_before_they_are_made() {
    let board = ods_cell("123_", "");
    let wide = ods_cell("123_", r#"table:number-columns-repeated="90""#);
    for rows in [
        vec![(1_000_000, wide)],
        vec![(1_000_000, ods_cell(&"x".repeat(1000), ""))],
        vec![
            (1, board.clone()),
            (1_000_000, ods_gap(1)),
            (1, ods_gap(89) + &board),
        ],
    ] {
        assert_has(&refusal("book.ods", ods(&rows)), "limit of 512 MiB");
    }
}

#[test]
fn a_sheet_is_chosen_by_name_or_number() {
    for workbook in WORKBOOKS {
        let set = sheet(workbook, "week 3").unwrap();
        assert_eq!(
            boards(&set),
            [
                SAMPLE_PRICED,
                EASY,
                "1 2 3/4 5 6/7 _ 8",
                "_ 1 2/3 4 5/6 7 8"
            ]
        );
        assert!(set.entries[0].hidden && !set.entries[1].hidden);
        assert_eq!(sheet(workbook, "1").unwrap().entries, set.entries);
        assert_has(
            &sheet(workbook, "Week3").unwrap_err().to_string(),
            "did you mean \"Week 3\"?",
        );
        assert_has(
            &refusal("book", workbook),
            "\"Week 3\", \"Damaged\"; name one with --sheet",
        );
    }
}

#[test]
fn damage_in_a_sheet_is_named_with_its_row() {
    for workbook in WORKBOOKS {
        let found = boards(&sheet(workbook, "Damaged").unwrap());
        assert_has(&found[0], "book:2: \"12345678\" is one cell short");
        assert_has(
            &found[1],
            "book:3: \"2003-01-02\" is not a board: a spreadsheet has turned it into a date",
        );
        assert_has(&found[2], "scientific notation");
    }
}

#[test]
fn the_only_filled_sheet_needs_no_name_and_may_have_cells_far_apart() {
    let rows = r#"<row r="2"><c r="B2"><v>123485706</v></c></row><row r="1048576"><c r="XFD1048576"><v>7</v></c></row>"#;
    let found = boards(&read("book.xlsx", xlsx(rows, "")));
    assert_eq!(found[0], EASY);
    assert_has(&found[1], "book.xlsx:1048576:");
}

#[test]
fn a_workbook_that_is_damaged_or_too_large_is_refused() {
    assert_has(
        &refusal("book.xlsx", &WORKBOOKS[0][..2000]),
        "not a workbook that can be read",
    );
    assert_has(
        &refusal("book.xls", b"\xd0\xcf\x11\xe0"),
        "save it as .xlsx",
    );
    let mut large = xlsx("", "");
    let directory = large
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    let unpacked_size = directory + 24;
    large[unpacked_size..][..4].copy_from_slice(&(600_u32 << 20).to_le_bytes());
    assert_has(&refusal("book.xlsx", large), "limit of 512 MiB");
}

#[test]
fn a_merged_cell_holds_for_each_row_and_a_formula_with_no_value_is_not_empty() {
    let text = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = [
        text("start") + &text("costs"),
        text("123_") + &text("4 5 6"),
        text("12_3"),
        text("1_23") + "<c><f>B2</f><v/></c>",
    ];
    let rows = rows.map(|cells| format!("<row>{cells}</row>")).concat();
    let found = boards(&read(
        "book.xlsx",
        xlsx(&rows, r#"<mergeCell ref="B2:B3"/>"#),
    ));
    assert_eq!(found[..2], ["1 2/3 _ $4 5 6", "1 2/_ 3 $4 5 6"]);
    assert_has(&found[2], "error code");
}
