//! The kinds of file that hold a set, and how they are told apart.

use tiles::Diagnostic;
use tiles::diagnostic::quoted;
use tiles::notation::Blank;

use super::{json, plain, table, text, toml};
use crate::sets::entry::Defaults;
use crate::sets::tables::dialect_of;
use crate::sets::{Entry, Format, ReadOptions, Set};
use crate::source::{Origin, stem};
use crate::table::json::is_json;
use crate::table::load;
use crate::{Source, Table, where_it_fits};

/// Reads the content of the file with this name.
pub fn read_file(
    name: &str,
    bytes: Vec<u8>,
    options: &ReadOptions,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let form = &defaults.form;
    let encoding = if form.declared.is_beside_answers {
        where_it_fits(form.encoding, &bytes)
    } else {
        form.encoding
    };
    let mut source = load(name, bytes, options.sheet.as_deref(), encoding)?;
    comment_out_fence(&mut source.text);
    let origin = match &source.origin {
        Origin::Text(encoding) => ("text", (*encoding).to_owned()),
        Origin::Sheet(sheet) => ("sheet", quoted(sheet)),
    };
    let is_declared = form.declared.fields.is_some() || options.format.is_some();
    if !is_declared && let Some(lines) = json::boards_as_lines(&source) {
        source = source.with_text(lines);
    }
    let has_no_sheets = options.sheet.is_some() && !source.is_sheet();
    let mut set = match (&form.declared.fields, options.format) {
        (Some(list), _) => plain::read_declared(&source, list, defaults)?,
        (_, Some(Format::Toml)) => toml::read(&source, defaults)?,
        (_, None | Some(Format::Csv)) if is_json(&source) => json::read(source, defaults)?,
        (_, None) if !source.is_sheet() && toml::is_toml(&source) => toml::read(&source, defaults)?,
        (_, format) => read_rows(source, format, defaults)?,
    };
    if set.entries.is_empty() {
        let error = Diagnostic::error("the set has no entries");
        return Err(error
            .with_fix("`puzzlebatch init` writes an example")
            .in_file(name));
    }
    let has_no_columns = !form.declared.columns.is_empty()
        && !form.declared.is_beside_answers
        && !set.reading.iter().any(|(label, _)| *label == "columns");
    for (is_unused, cause) in [
        (
            has_no_sheets,
            "--sheet is not used, as this is not a workbook",
        ),
        (
            has_no_columns,
            "--column is not used, as this is not a table",
        ),
    ] {
        (set.warnings).extend(is_unused.then(|| Diagnostic::warning(cause).in_file(name)));
    }
    set.reading.insert(1, origin);
    set.name = stem(name);
    Ok(set)
}

/// Reads a table that has a header, or else plain text.
fn read_rows(
    mut source: Source,
    format: Option<Format>,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let form = &defaults.form;
    let dialect = dialect_of(&source, &form.declared.columns);
    if !matches!(format, None | Some(Format::Csv)) {
        return plain::read(&source, dialect, format, defaults);
    }
    let dialect = if table::has_header(&source, dialect, form) {
        dialect
    } else if let Some(numbered) = table::with_numbered_header(&source, dialect) {
        let plain = text::read(&source, dialect, format, defaults).ok();
        let set = table::read(&Table::split(source, numbered)?, Some(numbered), defaults);
        return plain
            .filter(|plain| adds_to(plain, set.as_ref().ok()))
            .map_or(set, Ok);
    } else {
        return plain::read(&source, dialect, format, defaults);
    };
    if form.blank == Some(Blank::Symbol("#".to_owned())) {
        // Otherwise a row that starts with its blank would be a comment.
        let body = (dialect.header).map_or(0, |at| {
            at + source.text[at..].lines().next().map_or(0, str::len)
        });
        let rows = plain::with_plain_blanks(&source.text[body..], "#");
        source.text.replace_range(body.., &rows);
    }
    let table = Table::split(source, dialect)?;
    let set = table::read(&table, Some(dialect), defaults)?;
    plain::unless_captioned(set, table.source(), defaults)
}

/// Whether the reading as plain text finds the boards of the numbered columns, and ids or costs too.
fn adds_to(plain: &Set, table: Option<&Set>) -> bool {
    let start = |entry: &Entry| Some(entry.puzzle.as_ref().ok()?.start().clone());
    let agrees = |(one, other)| start(other).is_none_or(|other| start(one) == Some(other));
    plain.entries.iter().any(|entry| entry.puzzle.is_ok())
        && table.is_none_or(|table| {
            let valid = |set: &Set| set.entries.iter().filter_map(start).collect::<Vec<_>>();
            plain.entries != table.entries
                && (plain.entries.iter().zip(&table.entries).all(agrees)
                    || valid(plain) == valid(table))
        })
}

/// Text that is copied from Markdown may still have the fence of its code block around it.
fn comment_out_fence(text: &mut String) {
    const FENCE: &str = "```";
    if text.trim_start().starts_with(FENCE) && text.trim_end().ends_with(FENCE) {
        for at in [text.find(FENCE), text.rfind(FENCE)].into_iter().flatten() {
            text.replace_range(at..at + FENCE.len(), "#  ");
        }
    }
}
