//! The kinds of file that hold a set, and how they are told apart.

mod edge_blank;
mod folder;
mod table;
mod text;
mod toml;

use std::path::Path;

#[cfg(test)]
pub(super) use toml::TOP_KEYS;

use super::Set;
use super::entry::Defaults;
use super::{Format, ReadOptions};
use crate::files::Diagnostic;
use crate::files::diagnostic::quoted;
use crate::files::source::{Origin, file_name, is_stdin, read_bytes};
use crate::files::table::load;

/// Reads a set from a file, a folder of files, or standard input for `-`.
///
/// # Errors
/// If the set as a whole cannot be read, or is empty. A bad entry is no error: it is an entry whose
/// `puzzle` says what is wrong.
pub fn read_set(path: &Path, options: &ReadOptions) -> Result<Set, Diagnostic> {
    let (defaults, name) = (Defaults::from_options(options)?, file_name(path));
    let mut set = if !is_stdin(path) && path.is_dir() {
        folder::read(path, options, &defaults)?
    } else {
        let set = read_file(&name, read_bytes(path)?, options, &defaults)?;
        let sources = Some(path.to_owned()).filter(|path| !is_stdin(path));
        Set {
            sources: sources.into_iter().collect(),
            ..set
        }
    };
    let hint = set.goal_hint();
    set.warnings.extend(hint.map(|hint| hint.in_file(&name)));
    Ok(set)
}

/// Reads the content of the file with this name.
pub(super) fn read_file(
    name: &str,
    bytes: Vec<u8>,
    options: &ReadOptions,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let mut source = load(name, bytes, options.sheet.as_deref())?;
    comment_out_fence(&mut source.text);
    let origin = match &source.origin {
        Origin::Text(encoding) => ("text", (*encoding).to_owned()),
        Origin::Sheet(sheet) => ("sheet", quoted(sheet)),
    };
    let has_no_sheets = options.sheet.is_some() && !source.is_sheet();
    let is_toml = || !source.is_sheet() && toml::is_toml(&source);
    let mut set = match options.format {
        Some(Format::Toml) => toml::read(&source, defaults)?,
        None if is_toml() => toml::read(&source, defaults)?,
        format => {
            let dialect = super::tables::dialect_of(&source);
            if matches!(format, None | Some(Format::Csv)) && table::has_header(&source, dialect) {
                table::read(source, dialect, defaults)?
            } else {
                text::read(&source, dialect, format, defaults)?
            }
        }
    };
    if set.entries.is_empty() {
        let error = Diagnostic::error("the set has no entries");
        return Err(error
            .with_fix("`puzzlebatch init` writes an example")
            .in_file(name));
    }
    if has_no_sheets {
        let warning = Diagnostic::warning("--sheet is not used, as this is not a workbook");
        set.warnings.push(warning.in_file(name));
    }
    set.reading.insert(1, origin);
    set.name = stem(name);
    Ok(set)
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

fn stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
