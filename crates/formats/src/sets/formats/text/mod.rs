//! Sets with no header: boards on a line each, or as grids, in plain text or a table.

mod blocks;
mod command;
mod heading;
mod line;

use std::ops::Range;

use blocks::{content_lines, grid_height, grid_text, is_caption, is_grid, is_title, uneven_grids};
use heading::Heading;
use line::LineReader;
use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::notation::Width;

use crate::Source;
use crate::sets::entry::{Builder, Defaults, Draft, Key};
use crate::sets::{Format, Set, limits};
use crate::source::has_extension;
use crate::table::Dialect;

pub fn read(
    source: &Source,
    dialect: Dialect,
    format: Option<Format>,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let mut lines: Vec<&str> = Vec::new();
    for line in content_lines(&source.text[dialect.body..]) {
        if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
        if lines.len() > limits::TEXT_LINES {
            let cause = format!(
                "the file has more than the limit of {} lines",
                limits::TEXT_LINES
            );
            return Err(Diagnostic::error(cause)
                .with_fix("split it into smaller sets")
                .in_file(&source.name));
        }
    }
    let (titles, lines) = lines.split_at(
        lines
            .iter()
            .take_while(|line| line.is_empty() || is_title(line))
            .count(),
    );
    let is_table = source.is_sheet()
        || format == Some(Format::Csv)
        || has_extension(&source.name, &["csv", "tsv"]);
    let mut reader = TextReader {
        source,
        format: format.map(|format| {
            if format == Format::Csv {
                Format::Lines
            } else {
                format
            }
        }),
        builder: Builder::new(source, defaults),
        lines: LineReader::new(source, lines, dialect.separator.filter(|_| is_table)),
        warnings: skipped_titles(source, titles, lines.is_empty())?,
        width: defaults.form.width(),
        has_grids: false,
        has_costs: false,
    };
    let layout = match (reader.read_all(lines)?, reader.has_grids) {
        (Some(Format::SizeAndGrid), _) => "a size and then a grid",
        (Some(_), true) => "a count and then grids",
        (Some(_), false) => "a count and then one board a line",
        (None, true) => "grids",
        (None, false) if is_table => "a table with no header and one board a row",
        (None, false) => "one board a line",
    };
    if reader.has_costs {
        check_order(source, titles)?;
    }
    reader.warnings.extend(reader.lines.warnings());
    Ok(Set {
        warnings: reader.warnings,
        ..reader.builder.finish(layout)
    })
}

fn skipped_titles(
    source: &Source,
    titles: &[&str],
    is_all: bool,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut titles = titles
        .iter()
        .filter(|title| !title.is_empty())
        .map(|title| source.span_of(title));
    if is_all && let Some(first) = titles.next() {
        let error = Diagnostic::error("there are no boards in this file")
            .with_fix("write one board a line, or a table with a column named start");
        return Err(source.locate(first, error));
    }
    Ok(titles.map(|title| skipped_title(source, title)).collect())
}

fn skipped_title(source: &Source, title: Range<usize>) -> Diagnostic {
    let warning = Diagnostic::warning("this line is skipped as a title")
        .with_fix("start it with #, or if it is a header, name the column of boards start");
    source.locate(title, warning)
}

/// Costs after a board are in order of appearance, so a title that says otherwise is an error.
fn check_order(source: &Source, titles: &[&str]) -> Result<(), Diagnostic> {
    let names_tile_order = |title: &&&str| {
        let words = header_name(title);
        ["tilecost", "tile1", "bytile"]
            .iter()
            .any(|sign| words.contains(sign))
    };
    titles
        .iter()
        .find(names_tile_order)
        .map_or(Ok(()), |title| {
            let error = Diagnostic::error(
                "this line speaks of costs by tile number, but is not the header of a table",
            )
            .with_fix("split the columns with commas, and name the column of boards start");
            Err(source.locate(source.span_of(title), error))
        })
}

struct TextReader<'a> {
    source: &'a Source,
    /// The reading that was forced.
    format: Option<Format>,
    builder: Builder<'a>,
    lines: LineReader<'a>,
    warnings: Vec<Diagnostic>,
    /// That of `--size`.
    width: Width,
    has_grids: bool,
    has_costs: bool,
}

impl<'a> TextReader<'a> {
    /// Reads every line, and returns the format that a size or a count turned out to show.
    fn read_all(&mut self, lines: &[&'a str]) -> Result<Option<Format>, Diagnostic> {
        let is_announced = matches!(
            self.format,
            Some(Format::SizeAndGrid | Format::CountAndGrids)
        );
        let Some(heading) = Heading::of(lines).filter(|_| is_announced || self.format.is_none())
        else {
            if is_announced && let Some(first) = lines.first() {
                let error = Diagnostic::error(
                    "--format needs a size or a count here, on a line of its own",
                );
                return Err(self.source.locate(self.source.span_of(first), error));
            }
            return self.read_body(lines, None).map(|()| None);
        };
        let body = &lines[1 + usize::from(lines[1].is_empty())..];
        if heading.count().is_some() && Heading::is_repeated_at(body) {
            // A count, and then a size before each grid.
            self.read_sections(body, Some(Format::SizeAndGrid))?;
            return self
                .check(heading, lines[0], 0, Some(Format::CountAndGrids))
                .map(Some);
        }
        self.read_sections(lines, self.format)
    }

    /// Reads lines that start with a heading, and may have more.
    fn read_sections(
        &mut self,
        mut lines: &[&'a str],
        forced: Option<Format>,
    ) -> Result<Option<Format>, Diagnostic> {
        let mut shown = None;
        while let Some(heading) = Heading::of(lines) {
            let end = (2..lines.len()).find(|&at| Heading::is_repeated_at(&lines[at..]));
            let (section, rest) = lines.split_at(end.unwrap_or(lines.len()));
            let first = self.builder.entries().len();
            self.read_body(&section[1..], Some(heading))?;
            shown = Some(self.check(heading, section[0], first, forced)?);
            lines = rest;
        }
        Ok(shown)
    }

    /// Holds a heading to the entries from `first` on.
    fn check(
        &mut self,
        heading: Heading,
        line: &str,
        first: usize,
        forced: Option<Format>,
    ) -> Result<Format, Diagnostic> {
        let locate = |diagnostic| self.source.locate(self.source.span_of(line), diagnostic);
        let (format, warning) = heading
            .check(&self.builder.entries()[first..], forced)
            .map_err(locate)?;
        self.warnings.extend(warning.map(locate));
        Ok(format)
    }

    fn read_body(&mut self, lines: &[&'a str], heading: Option<Heading>) -> Result<(), Diagnostic> {
        let blocks = || {
            lines
                .split(|line| line.is_empty())
                .filter(|block| !block.is_empty())
        };
        // Text that is pasted from a PDF may have an empty line after every row.
        if blocks().all(|block| block.len() == 1) {
            let joined: Vec<&str> = blocks().map(|block| block[0]).collect();
            return self.read_block(&joined, heading);
        }
        blocks().try_for_each(|block| self.read_block(block, heading))
    }

    fn read_block(
        &mut self,
        mut block: &[&'a str],
        heading: Option<Heading>,
    ) -> Result<(), Diagnostic> {
        if let [caption, rows @ ..] = block
            && is_caption(caption)
            && is_grid(rows)
            && self.format != Some(Format::Lines)
        {
            self.warnings
                .push(skipped_title(self.source, self.source.span_of(caption)));
            block = rows;
        }
        let is_grid = match self.format {
            Some(Format::Lines) => false,
            Some(Format::Grids) => !block.is_empty(),
            _ => is_grid(block),
        };
        if !is_grid {
            let width = heading.map_or(self.width, |heading| heading.width().unwrap_or(self.width));
            return block.iter().try_for_each(|line| {
                let draft = self.lines.draft(line, width);
                self.has_costs |= draft
                    .parsed
                    .as_ref()
                    .is_some_and(|parsed| parsed.costs.is_some());
                self.builder.add(draft)
            });
        }
        self.has_grids = true;
        let height = match heading {
            Some(Heading::Size(shape)) if block.len().is_multiple_of(shape.height()) => {
                shape.height()
            }
            _ => grid_height(block, heading.and_then(Heading::count)),
        };
        for rows in block.chunks(height) {
            let span =
                self.source.span_of(rows[0]).start..self.source.span_of(rows[rows.len() - 1]).end;
            let mut draft = Draft::at(span.clone());
            if let Some(fault) = uneven_grids(rows) {
                draft.refuse(self.source.locate(span.clone(), fault));
            }
            draft.set(Key::Start, grid_text(rows), span);
            self.builder.add(draft)?;
        }
        Ok(())
    }
}
