//! Opens `.xlsx` and `.ods` workbooks, and picks a sheet.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{CellErrorType, Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use tiles::Diagnostic;
use tiles::diagnostic::{did_you_mean, quoted};
use zip::ZipArchive;

use super::ods_layout::{self, Merges};
use super::sheet_text::SheetText;
use super::workbook_errors::{SAVE_AGAIN, damaged, too_large};
use crate::source::Origin;
use crate::{Source, limits};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of `.xls` files, and of workbooks with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub fn read_sheet(name: &str, bytes: &[u8], wanted: Option<&str>) -> Result<Source, Diagnostic> {
    let mut workbook = Workbook::open(bytes)?;
    let (sheet, text) = match wanted {
        Some(wanted) => {
            let sheet = workbook.find(wanted)?;
            let text = workbook.text_of(&sheet)?;
            (sheet, text)
        }
        None => workbook.only_filled_sheet()?,
    };
    Ok(Source::new(name, text, Origin::Sheet(sheet)))
}

enum Workbook<'a> {
    Xlsx(Box<Xlsx<Cursor<&'a [u8]>>>),
    /// With the merged cells of each sheet.
    Ods(Box<Ods<Cursor<&'a [u8]>>>, Vec<Merges>),
}

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        if bytes.starts_with(COMPOUND_FILE) {
            let cause = "this is an old .xls workbook, or one with a password";
            return Err(Diagnostic::error(cause).with_fix(SAVE_AGAIN));
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        check_unpacked_size(&mut archive, limits::WORKBOOK_BYTES)?;
        Ok(match archive.index_for_name("content.xml") {
            Some(index) => {
                let content = archive.by_index(index).map_err(damaged)?;
                let merges = ods_layout::read(BufReader::new(content))?;
                Self::Ods(
                    Box::new(Ods::new(Cursor::new(bytes)).map_err(damaged)?),
                    merges,
                )
            }
            None => Self::Xlsx(Box::new(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)),
        })
    }

    /// The names of the sheets that hold cells, and whether each is shown.
    fn sheets(&self) -> Vec<(String, bool)> {
        let sheets = match self {
            Self::Xlsx(workbook) => workbook.sheets_metadata(),
            Self::Ods(workbook, _) => workbook.sheets_metadata(),
        };
        let with_cells = sheets
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet);
        with_cells
            .map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible))
            .collect()
    }

    fn find(&self, wanted: &str) -> Result<String, Diagnostic> {
        let names: Vec<String> = self.sheets().into_iter().map(|(name, _)| name).collect();
        let folded = |name: &str| name.trim().to_lowercase();
        let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        let by_name = names.iter().find(|name| folded(name) == folded(wanted));
        by_name.or_else(by_number).cloned().ok_or_else(|| {
            let cause = format!(
                "there is no sheet {}, only {}",
                quoted(wanted),
                listed(&names)
            );
            let fix = did_you_mean(wanted, names.iter().map(String::as_str));
            Diagnostic::error(cause).with_fix(fix.as_deref().unwrap_or("name one with --sheet"))
        })
    }

    fn only_filled_sheet(&mut self) -> Result<(String, String), Diagnostic> {
        let (mut names, mut last_text) = (Vec::new(), String::new());
        for (name, _) in self.sheets().into_iter().filter(|(_, is_shown)| *is_shown) {
            let text = self.text_of(&name)?;
            if !text.trim().is_empty() {
                names.push(name);
                last_text = text;
            }
        }
        match names.len() {
            0 => Err(Diagnostic::error("the workbook is empty")),
            1 => Ok((names.remove(0), last_text)),
            _ => Err(
                Diagnostic::error(format!("several sheets are filled: {}", listed(&names)))
                    .with_fix("name one with --sheet, or save it as a file of its own"),
            ),
        }
    }

    fn text_of(&mut self, sheet: &str) -> Result<String, Diagnostic> {
        let mut text = SheetText::default();
        match self {
            Self::Xlsx(workbook) => {
                for merge in workbook.merge_cells_by_sheet_name(sheet).map_err(damaged)? {
                    text.merge_down(merge.start, merge.end.0);
                }
                // Cell by cell, so that a stray cell far from the others costs no memory.
                let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
                while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                    let value = match (cell.value.into(), cell.formula) {
                        // A formula that no spreadsheet has worked out yet is not an empty cell.
                        (Data::Empty, Some(_)) => Data::Error(CellErrorType::NA),
                        (value, _) => value,
                    };
                    text.push(cell.pos, &value)?;
                }
            }
            Self::Ods(workbook, merges) => {
                let sheets = workbook.sheets_metadata().iter().zip(merges);
                let own = sheets.filter(|(other, _)| other.name == sheet);
                for &mut (first, last_row) in own.flat_map(|(_, merges)| merges) {
                    text.merge_down(first, last_row);
                }
                let range = workbook.worksheet_range(sheet).map_err(damaged)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    text.push((top + row as u32, left + column as u32), value)?;
                }
            }
        }
        text.finish()
    }
}

fn listed(names: &[String]) -> String {
    let names: Vec<String> = names.iter().take(20).map(|name| quoted(name)).collect();
    names.join(", ")
}

/// The sizes that a zip file states refuse a large one at once, and unpacking shows that they are true.
fn check_unpacked_size(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    limit: u64,
) -> Result<(), Diagnostic> {
    let mut room = limit;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = match part.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?,
        };
        room = room.checked_sub(size).ok_or_else(|| too_large(limit))?;
    }
    Ok(())
}
