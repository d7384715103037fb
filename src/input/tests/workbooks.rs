use std::io::{Cursor, Write};

use super::*;

/// Written by openpyxl and by odfpy.
const WORKBOOKS: [&[u8]; 2] = [
    include_bytes!("../../../tests/data/files/two-sheets.xlsx"),
    include_bytes!("../../../tests/data/files/two-sheets.ods"),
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

/// An `.xlsx` file with one sheet of these rows.
fn xlsx(rows: &str, merges: &str) -> Vec<u8> {
    let mut original = zip::ZipArchive::new(Cursor::new(WORKBOOKS[0])).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let part = original.by_index(index).unwrap();
        let name = part.name().unwrap().to_string();
        if name.starts_with("xl/worksheets/") {
            let rows = if name.ends_with("sheet2.xml") {
                rows
            } else {
                ""
            };
            copy.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            write!(copy, "<worksheet><sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>").unwrap();
        } else {
            copy.raw_copy_file(part).unwrap();
        }
    }
    copy.finish().unwrap().into_inner()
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
        assert_eq!(warnings(&set), "");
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
