//! The kinds of file that hold a set, and how they are told apart.

use std::borrow::Cow;

use tiles::Diagnostic;
use tiles::diagnostic::quoted;

use super::{fields, json, pattern, table, text, toml};
use crate::Source;
use crate::sets::entry::{Defaults, Key};
use crate::sets::{Format, Set};
use crate::source::Origin;
use crate::table::json::is_json;

/// Reads one file, as a set with the file's name.
pub fn read_file(source: &Source, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let (source, options) = (&*without_fence(source), &defaults.form.options);
    let refuse =
        |cause: &str, fix: &str| Err(Diagnostic::error(cause).with_fix(fix).in_file(&source.name));
    if options.sheet.is_some() && !source.is_sheet() && !options.is_beside_answers {
        return refuse(
            "--sheet is given, but this is not a workbook",
            "leave it out",
        );
    }
    let mut set = match (&options.pattern, &options.fields, options.format) {
        (Some(regex), ..) => pattern::read(source, regex, defaults)?,
        (_, Some(list), _) => fields::read(source, list, defaults)?,
        (.., Some(Format::Toml)) => toml::read(source, defaults)?,
        (.., None | Some(Format::Csv)) if is_json(source) => json::read(source, defaults)?,
        (.., None) if let Some(set) = json::read_boards(source, defaults) => set?,
        (.., None) if toml::is_toml(source) => toml::read(source, defaults)?,
        (.., None | Some(Format::Csv))
            if let Some(dialect) = table::find_header(source, defaults.form) =>
        {
            table::read(source, Some(dialect), defaults)?
        }
        _ => text::read(source, defaults)?,
    };
    if set.entries.is_empty() {
        return refuse(
            "the set has no entries",
            "`puzzlebatch init` writes an example",
        );
    }
    let needs_table = |(key, header): &(String, String)| {
        key != "skip" || !Key::named(header).is_some_and(Key::may_be_skipped)
    };
    if set.headers.is_empty()
        && !options.is_beside_answers
        && options.columns.iter().any(needs_table)
    {
        return refuse(
            "--column is given, but this is not a table with that header",
            "correct it, or leave it out",
        );
    }
    set.reading.insert(
        1,
        match &source.origin {
            Origin::Text(encoding) => ("text", (*encoding).to_owned()),
            Origin::Sheet(sheet) => ("sheet", quoted(sheet)),
        },
    );
    set.name.clone_from(&source.name);
    Ok(set)
}

/// Text that is copied from Markdown may still have the fence of its code block around it.
fn without_fence(source: &Source) -> Cow<'_, Source> {
    let text = source.text.trim();
    match text
        .strip_prefix("```")
        .and_then(|text| text.strip_suffix("```")?.split_once('\n'))
    {
        Some((_, inside)) => {
            let lines_before = source.line_of(source.span_of(inside).start) - 1;
            Cow::Owned(source.with_text("\n".repeat(lines_before) + inside))
        }
        None => Cow::Borrowed(source),
    }
}
