//! Text with no header: reads it as declared or by the usual layouts, or asks for the flags that fit.

use tiles::characters::header_name;
use tiles::notation::Blank;
use tiles::{Diagnostic, Puzzle};

use super::fields::{self, Field, Fit, Layout, is_prose};
use super::text;
use crate::Source;
use crate::sets::entry::{Defaults, Key};
use crate::sets::{Entry, Format, Set};
use crate::source::has_extension;
use crate::table::Dialect;

/// Reads by `--fields`.
pub fn read_declared(source: &Source, list: &str, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let layout = Layout::parse(list, defaults.form.size, defaults.form.blank.clone())?;
    let read = if layout.size.is_some() || layout.gives_shape() {
        fields::read(source, &layout, defaults, false)
    } else {
        fields::read_square(source, &layout, defaults).ok_or_else(|| {
            let error = Diagnostic::error(
                "no field gives the boards' shape, and no one square size fits the file",
            );
            error
                .with_fix("give --size, such as --size 4x3")
                .in_file(&source.name)
        })
    };
    read.map_err(|error| offer(error, &fields::fits(source, defaults, defaults.form.size)))
}

pub fn read(
    source: &Source,
    dialect: Dialect,
    format: Option<Format>,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let form = &defaults.form;
    let usual = match &form.blank {
        Some(Blank::Symbol(symbol)) => {
            let plain = source.with_text(with_plain_blanks(&source.text, symbol));
            text::read(&plain, dialect, format, defaults)
        }
        _ => text::read(source, dialect, format, defaults),
    };
    let entries = usual.as_ref().map_or(&[][..], |set| &set.entries);
    let valid = entries.iter().filter(|entry| entry.puzzle.is_ok()).count();
    let is_read = usual.is_ok() && valid == entries.len();
    if format.is_some() && (is_read || form.blank.is_none()) {
        return usual;
    }
    if is_read {
        return usual.map(|set| with_doubts(set, source, defaults));
    }
    // So many lines are not valid by chance, and each trial would read a large file again.
    if valid > 100 * (entries.len() - valid) && form.blank.is_none() {
        return usual;
    }
    let fits = fields::fits(source, defaults, form.size);
    let is_declared = form.blank.is_some() || form.size.is_some();
    if (valid == 0 || is_declared)
        && let Some(set) = boards_alone(source, &fits, defaults)
    {
        return Ok(with_doubts(set, source, defaults));
    }
    // A line that is valid only by chance must not stand beside neighbours that are read otherwise.
    let reads_all_lines_alike = |fit: &Fit| {
        let leads_with_length = fit.layout.fields[0] == Field::Expect;
        fit.entries == entries.len()
            && (fit.layout.gives_shape() || fit.layout.has(Field::Expect))
            && (!leads_with_length || entries.iter().all(could_be_its_length))
    };
    // No grid is valid by chance.
    let has_grids = usual
        .as_ref()
        .is_ok_and(|set| set.reading[0].1.contains("grid"));
    let is_misread = valid == 0 && !has_lost_blanks(entries)
        || !has_grids && fits.iter().any(reads_all_lines_alike);
    // A file of one line has no neighbours to go by, and stays one invalid entry.
    let stops = is_misread && source.text.trim().contains('\n');
    let fault = entries
        .iter()
        .find_map(|entry| Some(entry.puzzle.as_ref().err()?.diagnostic.clone()));
    match (usual, fault) {
        (Err(error), _) => Err(offer(error, &fits)),
        (Ok(_), Some(fault)) if stops && !fits.is_empty() => Err(offer(fault, &fits)),
        (Ok(mut set), _) => {
            set.warnings.extend(doubt(
                source,
                "some entries are invalid as the file is read",
                &fits,
            ));
            Ok(set)
        }
    }
}

/// `Start:` above a grid looks like the header of a table, in which no row is then valid.
pub fn unless_captioned(set: Set, source: &Source, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let faults = set.entries.iter().map(|entry| entry.puzzle.as_ref().err());
    let Some(&[first, _, ..]) = faults.collect::<Option<Vec<_>>>().as_deref() else {
        return Ok(set);
    };
    let mut fits = fields::fits(source, defaults, defaults.form.size);
    fits.retain(|fit| {
        2 * fit.entries <= set.entries.len() && fit.layout.blank == defaults.form.blank
    });
    if fits.is_empty() {
        return Ok(set);
    }
    Err(offer(first.diagnostic.clone(), &fits))
}

/// Each of these has a message of its own, about what a spreadsheet did to it.
fn has_lost_blanks(entries: &[Entry]) -> bool {
    let mut invalid = entries
        .iter()
        .filter_map(|entry| entry.puzzle.as_ref().err());
    invalid.all(|invalid| {
        invalid.start.len() == 8 && invalid.start.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// A file of boards and nothing else has one meaning, unless prose before a board may give it another.
fn boards_alone(source: &Source, fits: &[Fit], defaults: &Defaults) -> Option<Set> {
    let is_plain =
        |fit: &&Fit| fit.layout.fields == [Field::Start] && fit.layout.blank == defaults.form.blank;
    let layout = &fits.iter().find(is_plain)?.layout;
    let mut lines =
        (source.text.lines()).filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let closing = lines.find(|line| is_prose(line, "", 0));
    if lines.any(|line| !is_prose(line, "", 0)) && defaults.form.blank.is_none() {
        return None;
    }
    let mut set = fields::read(source, layout, defaults, true).ok()?;
    let warning =
        Diagnostic::warning("this line holds no board, and is skipped").with_fix("start it with #");
    (set.warnings).extend(closing.map(|line| source.locate(source.span_of(line), warning)));
    Some(set)
}

/// Adds a warning if a set that is wholly valid may have been meant in another way.
fn with_doubts(mut set: Set, source: &Source, defaults: &Defaults) -> Set {
    let shape = |entry: &Entry| entry.puzzle.as_ref().ok().map(Puzzle::shape);
    let is_last_cell = |entry: &Entry| {
        let last = (entry.puzzle.as_ref().ok()).and_then(|puzzle| puzzle.start().cells().last());
        entry.id.parse().ok().as_ref() == last
    };
    let counts_from = |first: usize| {
        (first..)
            .zip(&set.entries)
            .all(|(number, entry)| entry.id.parse() == Ok(number))
    };
    let has_lengths = set.entries.len() > 1 && set.entries.iter().all(could_be_its_length);
    let counts_cells = |entry: &Entry| {
        (entry.puzzle.as_ref()).is_ok_and(|it| it.start().cells().iter().copied().is_sorted())
    };
    if has_extension(&source.name, &["csv", "tsv"])
        && source.text.starts_with("0,1,")
        && matches!(&set.entries[..], [first, _, ..] if counts_cells(first))
    {
        let warning =
            Diagnostic::warning("this line is read as a board, but may number the columns");
        let warning = warning.with_fix("if it is a header, start it with #");
        set.warnings.push(source.locate(0..1, warning));
    }
    if let [one, other] = &set.entries[..]
        && Key::from_header(&header_name(&other.id)) == Some(Key::Goal)
        && let Some(size) = shape(one)
    {
        let cause = "the two boards are read as two puzzles, not as a start and its goal";
        let fix = format!("for one puzzle, use `--fields skip,start,skip,goal --size {size}`");
        let warning = Diagnostic::warning(cause).with_fix(fix);
        set.warnings.push(warning.in_file(&source.name));
    }
    let mut doubts = Vec::new();
    if matches!(&set.entries[..], [one, other] if shape(one) == shape(other))
        && defaults.goal.is_none()
    {
        doubts.push((
            "the two grids are read as two puzzles, not as a start and its goal",
            Field::Goal,
        ));
    }
    if !counts_from(0) && !counts_from(1) && (has_lengths || set.entries.iter().all(is_last_cell)) {
        doubts.push((
            "the first number of each line is read as an id, and none as a least cost",
            Field::Expect,
        ));
    }
    for (cause, field) in doubts {
        let size = set.entries.first().and_then(shape);
        let mut fits = fields::fits(source, defaults, size);
        let has_count = fits
            .iter()
            .any(|fit| fit.layout.is_counted && fit.entries == 2);
        let lines = source
            .text
            .lines()
            .filter(|line| !line.starts_with('#') && line.contains(char::is_numeric));
        let are_grids = lines.count() > 3 && !has_count;
        fits.retain(|fit| {
            fit.layout.has(field) && (field == Field::Expect || are_grids && fit.entries == 1)
        });
        set.warnings.extend(doubt(source, cause, &fits));
    }
    set
}

/// Whether the id is a number of moves that the board's distance from its goal allows.
fn could_be_its_length(entry: &Entry) -> bool {
    let Ok(puzzle) = &entry.puzzle else {
        return true;
    };
    let excess =
        (entry.id.parse::<usize>().ok()).and_then(|id| id.checked_sub(puzzle.manhattan_distance()));
    excess.is_some_and(|excess| excess % 2 == 0)
}

fn doubt(source: &Source, cause: &str, fits: &[Fit]) -> Option<Diagnostic> {
    (!fits.is_empty()).then(|| offer(Diagnostic::warning(cause).in_file(&source.name), fits))
}

/// Adds the flags that would read the file to a diagnostic's fix.
fn offer(diagnostic: Diagnostic, fits: &[Fit]) -> Diagnostic {
    let flags: Vec<String> = fits.iter().map(|fit| format!("`{}`", fit.layout)).collect();
    if flags.is_empty() {
        return diagnostic;
    }
    diagnostic.with_other_fix(&format!(
        "the whole file can be read with {}",
        flags.join(" or with ")
    ))
}

/// The text with `_` for the symbol, in the words that are made of cells.
pub fn with_plain_blanks(text: &str, symbol: &str) -> String {
    let is_cells = |word: &str| {
        let rest = word.replace(symbol, "");
        let is_long = rest.matches(char::is_numeric).count() > 2;
        !rest.contains(|c: char| {
            c == ':' || c.is_alphabetic() && !(is_long && c.is_ascii_hexdigit())
        })
    };
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // A number could be a price or a part of a tile just as well.
        if symbol.contains(char::is_numeric) || !line.contains(symbol) || is_prose(line, symbol, 0)
        {
            plain.push_str(line);
            continue;
        }
        for word in line.split_inclusive([' ', '\t', ',', ';']) {
            plain.push_str(&word.replace(symbol, if is_cells(word) { "_" } else { symbol }));
        }
    }
    plain
}
