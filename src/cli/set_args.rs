//! The flags that say how to read a set.

use std::path::{Path, PathBuf};

use formats::read_text;
use formats::sets::{self, Format, ReadOptions, Set};
use formats::source::is_stdin;
use tiles::Diagnostic;
use tiles::diagnostic::counted;

use super::console;

const WITH_CARETS: usize = 5;
const ON_ONE_LINE: usize = 15;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct SetArgs {
    /// Goal of the entries that name none: blank-last, blank-first, snail or a board
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Prices of the entries that give none: a list by tile number, or unit, heavy, sqrt, inverse, squared, reverse or reverse-inverse
    #[arg(long, value_name = "COSTS")]
    tile_costs: Option<String>,
    /// Read the set this way, whatever it looks like
    #[arg(long, value_parser = super::choices::set_format())]
    format: Option<Format>,
    /// Sheet of a workbook, by name or number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Read the set as words in this order, such as id,start,expect or count:start,goal,tile_costs
    ///
    /// The fields are id, start, goal, costs, tile_costs, expect, side, width, height, size,
    /// start_places, goal_places and skip. Line breaks do not matter, and lines of prose are passed over.
    #[arg(long, value_name = "LIST", conflicts_with = "format")]
    #[expect(clippy::doc_markdown, reason = "this is the text of --help")]
    fields: Option<String>,
    /// Read each match of a regular expression as an entry; its named groups are keys, as in 'setState (?<start>.*)'
    #[arg(long, value_name = "REGEX", conflicts_with_all = ["format", "fields"])]
    pattern: Option<String>,
    /// Shape of the boards, where no field gives it
    #[arg(long, value_name = "COLUMNSxROWS")]
    size: Option<String>,
    /// The blank's symbol, or first or last where it is not written
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    blank: Option<String>,
    /// Take --goal from a file that holds one board
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    goal_file: Option<PathBuf>,
    /// The column of a table that holds a key, such as start=Board, or skip=HEADER to pass one over; repeatable
    #[arg(long = "column", value_name = "KEY=HEADER", value_parser = key_and_header)]
    columns: Vec<(String, String)>,
    /// Read 1,250 as one and a quarter
    #[arg(long)]
    decimal_comma: bool,
    /// What scripts name: the blank's directions, or the tiles to slide
    #[arg(long, value_name = "MOVES", value_parser = ["blank", "tiles"])]
    script_moves: Option<String>,
    /// Encoding of the set, or in check of any file that is not UTF-8, such as windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Just these entries: ids split by commas, or @FILE with one a line
    #[arg(long, value_name = "IDS")]
    only: Option<String>,
}

fn key_and_header(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((key, header)) if !header.trim().is_empty() => Ok((
            key.trim().to_lowercase().replace('-', "_"),
            header.trim().to_owned(),
        )),
        _ => Err("write a key and a header, such as start=Board"),
    }
}

impl SetArgs {
    pub fn options(&self) -> anyhow::Result<ReadOptions> {
        Ok(ReadOptions {
            goal: self.goal.clone(),
            tile_costs: self.tile_costs.clone(),
            format: self.format,
            sheet: self.sheet.clone(),
            fields: self.fields.clone(),
            pattern: self.pattern.clone(),
            size: self.size.clone(),
            blank: self.blank.clone(),
            goal_file: self.goal_file.clone(),
            columns: self.columns.clone(),
            decimal_comma: self.decimal_comma,
            scripts_name_tiles: self.script_moves.as_deref() == Some("tiles"),
            scripts_name_directions: self.script_moves.as_deref() == Some("blank"),
            encoding: self.encoding.clone(),
            only: self.only()?,
            ..ReadOptions::default()
        })
    }

    /// Reads a set with these flags, as [`read_set`] does.
    pub fn read(&self, path: &Path) -> anyhow::Result<Set> {
        read_set(path, &self.options()?)
    }

    fn only(&self) -> Result<Option<Vec<String>>, Diagnostic> {
        let Some(only) = &self.only else {
            return Ok(None);
        };
        let (ids, separator) = match only.strip_prefix('@') {
            Some(file) => (read_text(Path::new(file))?.text, '\n'),
            None => (only.clone(), ','),
        };
        let ids = ids
            .split(separator)
            .map(str::trim)
            .filter(|id| !id.is_empty());
        Ok(Some(ids.map(str::to_owned).collect()))
    }
}

/// Reads a set, and reports its invalid entries on standard error. An error comes with advice.
pub fn read_set(path: &Path, options: &ReadOptions) -> anyhow::Result<Set> {
    let set = read_set_with_advice(path, options)?;
    if let Some(hint) = advice::suggest_goal(&set) {
        console::remark(hint.render() + "\n");
    }
    let invalid = set
        .entries
        .iter()
        .filter_map(|entry| entry.puzzle.as_ref().err());
    let mut faults = invalid.map(|invalid| &invalid.diagnostic);
    for fault in faults.by_ref().take(WITH_CARETS) {
        console::alert(fault.render() + "\n");
    }
    faults.by_ref().take(ON_ONE_LINE).for_each(console::alert);
    if let more @ 1.. = faults.count() {
        let entries = counted(more, "more invalid entry", "more invalid entries");
        console::alert(format!("... and {entries}"));
    }
    Ok(set)
}

/// Reads a set. If its reader stops, the error names the flags that would read it.
pub fn read_set_with_advice(path: &Path, options: &ReadOptions) -> Result<Set, Diagnostic> {
    if !is_stdin(path) && path.is_dir() {
        return sets::read_set(path, options);
    }
    let source = sets::load_set(path, options)?;
    let mut set = sets::read_source(&source, options)
        .map_err(|error| advice::suggest_flags(error, &source, options))?;
    set.sources
        .splice(..0, (!is_stdin(path)).then(|| path.to_owned()));
    Ok(set)
}
