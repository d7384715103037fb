//! Answers in workbooks.

use std::fs::File;
use std::io::Write;

use super::*;
use crate::support::project;

/// Copies a real `.xlsx` file, with these rows as its only filled sheet. Digits make a number cell.
fn write_xlsx(scratch: &Scratch, name: &str, csv: &str) {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) => format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    };
    let row = |line: &str| {
        format!(
            "<row>{}</row>",
            line.split(',').map(cell).collect::<String>()
        )
    };
    let rows: String = csv.lines().map(row).collect();
    let original = File::open(project("tests/data/files/two-sheets.xlsx")).unwrap();
    let mut original = zip::ZipArchive::new(original).unwrap();
    let mut copy = zip::ZipWriter::new(File::create(scratch.path(name)).unwrap());
    for index in 0..original.len() {
        let part = original.by_index(index).unwrap();
        let name = part.name().unwrap().to_string();
        if name.starts_with("xl/worksheets/") {
            let rows = if name.ends_with("sheet2.xml") {
                &rows
            } else {
                ""
            };
            copy.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            write!(copy, "<worksheet><sheetData>{rows}</sheetData></worksheet>").unwrap();
        } else {
            copy.raw_copy_file(part).unwrap();
        }
    }
    copy.finish().unwrap();
}

#[test]
fn an_xlsx_file_may_hold_a_table_a_form_or_a_bare_column() {
    let scratch = class();
    write_xlsx(
        &scratch,
        "table.xlsx",
        &format!("Week 3\nid,answer\n{}", rows("p#,@")),
    );
    write_xlsx(
        &scratch,
        "form.xlsx",
        "Name,p1,p2,p3,p4\nstudent-1,130,321467564123658,-1,85741258",
    );
    write_xlsx(&scratch, "column.xlsx", &rows("@"));
    check(&scratch, &["table.xlsx", "form.xlsx", "column.xlsx"]).exits(0);
    for student in ["table", "student-1", "column"] {
        assert_eq!(verdicts(&scratch, student), ALL_CORRECT, "{student}");
    }
}

#[test]
fn the_detail_says_when_a_workbook_rounded_a_path() {
    let scratch = class();
    write_xlsx(&scratch, "a.xlsx", "id,answer\np1,5.63528741352874E+18");
    check(&scratch, &["a.xlsx"]).exits(1);
    assert_has(
        &cells(&scratch, "a", "detail")[0],
        &["a spreadsheet rounded"],
    );
}

#[test]
fn a_workbook_with_several_filled_sheets_is_asked_about() {
    let cell = |text: &str| {
        format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let sheet = |name: &str, csv: &str| {
        let row = |line: &str| {
            format!(
                "<table:table-row>{}</table:table-row>",
                line.split(',').map(cell).collect::<String>()
            )
        };
        format!(
            "<table:table table:name=\"{name}\">{}</table:table>",
            csv.lines().map(row).collect::<String>()
        )
    };
    let sheets = sheet("Notes", "See the next sheet")
        + &sheet("Mine", &format!("id,answer\n{}", rows("p#,@")));
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{sheets}</office:spreadsheet></office:body></office:document-content>"
    );
    let scratch = class();
    let mut zip = zip::ZipWriter::new(File::create(scratch.path("a.ods")).unwrap());
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    assert_has(
        &check(&scratch, &["a.ods"]).exits(2).stderr,
        &["\"Mine\"", "a file of its own"],
    );
    scratch.write("b.txt", rows("@"));
    check(&scratch, &["a.ods", "b.txt"]).exits(1);
    assert_eq!(cells(&scratch, "a", "verdict"), ["review"; 4]);
}
