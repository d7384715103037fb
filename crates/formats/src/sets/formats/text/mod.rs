//! Sets with no header: boards on a line each, or as grids, in plain text or a table.

mod checks;
mod command;
mod layout;
mod line;

use std::cell::OnceCell;

use checks::Seen;
use layout::{Heading, content_lines, grid_height, grid_text, words};
pub use layout::{LEAST_LINE_CELLS, content, is_prose, row_width};
use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::notation::{Width, check_goal, price_model};

use crate::sets::entry::{Builder, Defaults, Draft, Form, Key, names_no_order};
use crate::sets::{Format, Set};
use crate::{Source, limits};

pub fn read(source: &Source, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let (form, count) = (defaults.form, source.text.lines().count());
    limits::check(count, form.limits.lines, "lines", &source.name)?;
    let lines = content_lines(&source.text, form);
    let is_prose = |line: &str| is_prose(line, form) && !states_value(line);
    let rows = lines.iter().filter(|it| !it.is_empty() && !is_prose(it));
    let mut numbers = (1..).zip(rows.clone().map(|it| words(it).next()?.parse().ok()));
    let mut reader = Reader {
        source,
        form,
        lines: &lines,
        builder: Builder::new(source, defaults),
        is_numbered: rows.clone().nth(1).is_some() && numbers.all(|(at, it)| it == Some(at)),
        pads_boards: OnceCell::new(),
        held: None,
        seen: Seen::default(),
    };
    let format = form.options.format;
    let has_headings = !matches!(format, Some(Format::Lines | Format::Grids | Format::Csv));
    let heading_at = |at: usize| has_headings.then(|| Heading::at(&lines, at, form))?;
    let is_row =
        |at: usize| !lines[at].is_empty() && !is_prose(lines[at]) && heading_at(at).is_none();
    let (mut at, mut prose) = (0, Vec::new());
    while let Some(&line) = lines.get(at) {
        let rows = (at..lines.len()).take_while(|&at| is_row(at)).count();
        if rows > 0 {
            reader.read_block(&lines[at..at + rows], &std::mem::take(&mut prose))?;
        } else if let Some(heading) = heading_at(at) {
            reader.release()?;
            let first = reader.builder.entries().len();
            reader.seen.headings.push((heading, line, first));
        } else if line.contains(char::is_alphabetic) {
            prose.push(line);
        }
        at += rows.max(1);
    }
    reader.refuse_prose(&prose)?;
    reader.release()?;
    let entries = reader.builder.entries();
    if let ([first, ..], []) = (&prose[..], entries) {
        let fix = "write one board a line, or a table with a column named start";
        return Err(source.error(first, "there are no boards in this file", fix));
    }
    let layout = reader.seen.check(entries, source, form)?;
    reader.builder.finish(layout)
}

/// Whether a line is like `goal: snail` or `costs: heavy`.
fn states_value(line: &str) -> bool {
    line.split_once(':').is_some_and(|(_, value)| {
        !value.contains(char::is_numeric)
            && (check_goal(value).is_ok() || matches!(price_model(value), Ok(Some(_))))
    })
}

/// The key that a label or a caption names, whatever its number.
fn key_of(label: &str) -> Option<Key> {
    let name = header_name(label).replace(char::is_numeric, "");
    let is_goal = |word: &str| ["goal", "target"].contains(&&*header_name(word));
    match Key::from_header(&name) {
        None if names_no_order(&name) => Some(Key::Costs),
        None if label.trim_end().ends_with(':') && label.split(' ').any(is_goal) => Some(Key::Goal),
        None if name.starts_with("initial") || name.starts_with("starting") => Some(Key::Start),
        key => key,
    }
}

struct Reader<'a> {
    source: &'a Source,
    form: &'a Form,
    lines: &'a [&'a str],
    builder: Builder<'a>,
    /// Whether the first numbers count the lines from 1.
    is_numbered: bool,
    pads_boards: OnceCell<bool>,
    /// The last board, which waits in case its goal follows, and its label or caption.
    held: Option<(Draft<'a>, Option<&'a str>)>,
    seen: Seen<'a>,
}

impl<'a> Reader<'a> {
    fn has_no_board(&self) -> bool {
        self.held.is_none() && self.builder.entries().is_empty()
    }

    /// Reads lines that stand together, and the prose above them.
    fn read_block(&mut self, block: &[&'a str], prose: &[&'a str]) -> Result<(), Diagnostic> {
        let (source, mut caption) = (self.source, prose.last().copied());
        if self.has_no_board() {
            self.seen.titles = prose.to_vec();
        }
        let heading = self.seen.headings.last().map(|it| it.0);
        let Some((height, mut first)) = grid_height(block, heading, self.form, source.is_sheet())
        else {
            self.refuse_prose(prose)?;
            caption = caption.filter(|caption| key_of(caption).is_some());
            return block
                .iter()
                .try_for_each(|it| self.read_line(it, caption.take()));
        };
        for rows in block.chunks(height) {
            let span = source.span_of(rows[0]).start..source.span_of(rows[rows.len() - 1]).end;
            let mut draft = Draft::at(span.clone());
            draft.set(Key::Start, grid_text(rows, source.is_sheet()), span);
            draft.start = first.take();
            self.seen.note_grid(rows[0], caption);
            self.add(draft, caption.take())?;
        }
        Ok(())
    }

    /// Prose with a digit is passed over only as a title, or as a caption.
    fn refuse_prose(&mut self, prose: &[&'a str]) -> Result<(), Diagnostic> {
        for line in prose.iter().filter(|it| it.contains(char::is_numeric)) {
            if !self.has_no_board() && !matches!(key_of(line), Some(Key::Start | Key::Goal)) {
                self.read_line(line, None)?;
            }
        }
        Ok(())
    }

    fn read_line(&mut self, line: &'a str, caption: Option<&'a str>) -> Result<(), Diagnostic> {
        let (form, source, span) = (self.form, self.source, self.source.span_of(line.trim()));
        let is_key = |label: &str| {
            key_of(label).is_some_and(|key| key != Key::Id) && !label.contains(char::is_numeric)
        };
        let keyed = line.split_once(':').filter(|(label, _)| is_key(label));
        let line = keyed.map_or(line, |(_, value)| value.strip_prefix(' ').unwrap_or(value));
        let mut draft = Draft::at(span.clone());
        draft.set(Key::Start, line.trim(), span.clone());
        let width = match self.seen.headings.last() {
            Some((Heading::Size(size), ..)) => Width::Usual(size.width()),
            _ => form.width(),
        };
        let read = |text: &str| form.board(text, width);
        // A space at a board's edge is its blank, unless the file puts spaces around other boards.
        let cells = || {
            self.lines
                .iter()
                .flat_map(|it| it.split([',', ';', '\t', '|']))
        };
        let is_padded = || cells().any(|cell| form.is_padded_board(cell));
        let keeps_edges = || !self.pads_boards.get_or_init(is_padded);
        let (label, reading) = match command::arguments(line) {
            Some(words) => match command::read(&words, source, &mut draft) {
                Ok((words, Width::Unknown)) => line::parse_arguments(&words, &read),
                Ok((words, width)) => line::parse_arguments(&words, &|it| form.board(it, width)),
                Err(fault) => (None, Err(fault)),
            },
            None => line::parse(line, &read, self.is_numbered, &keeps_edges),
        };
        let is_role = |label: &&str| matches!(&*header_name(label), "start" | "initial" | "goal");
        if let Some(id) = label.filter(|label| !is_role(label)) {
            draft.set(Key::Id, id, source.span_of(id));
        }
        match reading {
            Ok(reading) => {
                self.seen.note_line(line, label, &reading, &read);
                draft.start = Some(reading.start);
                if let Some(costs) = reading.costs {
                    draft.set(Key::Costs, costs, span);
                }
            }
            Err(fault) => draft.refuse(source.locate(span, fault)),
        }
        let word = label.filter(|label| !label.contains(char::is_numeric));
        self.add(draft, keyed.map(|it| it.0).or(word).or(caption))
    }

    /// Takes a board as an entry, or as the goal of the one before if its label says so.
    fn add(&mut self, draft: Draft<'a>, label: Option<&'a str>) -> Result<(), Diagnostic> {
        let before = self.held.as_ref().and_then(|(_, label)| *label);
        let name = header_name(before.unwrap_or_default());
        let may_be_start = before.is_none_or(|label| key_of(label) == Some(Key::Start));
        let (cause, fix) = match label.map(key_of) {
            Some(Some(Key::Goal))
                if may_be_start && let Some((mut start, _)) = self.held.take() =>
            {
                let written = draft.get(Key::Start).expect("a board has text");
                let goal = draft.start.as_ref().map(|board| board.to_string().into());
                start.set(Key::Goal, goal.unwrap_or(written.text.clone()), draft.span);
                self.seen.goals += 1;
                return self.builder.add(start);
            }
            Some(Some(Key::Goal)) => (
                "this goal does not follow a start",
                "put it after its start, or give it with --goal",
            ),
            Some(Some(key)) if key.is_prices() => (
                "plain text has no line for prices",
                "put them after their board, or give them with --tile-costs",
            ),
            Some(None) if name.starts_with("start") || name.starts_with("initial") => (
                "this board follows a start, and may be its goal",
                "label it goal if it is",
            ),
            _ => {
                self.release()?;
                self.held = Some((draft, label));
                return Ok(());
            }
        };
        Err(self.source.error(&self.source.text[draft.span], cause, fix))
    }

    fn release(&mut self) -> Result<(), Diagnostic> {
        let held = self.held.take();
        held.map_or(Ok(()), |(draft, _)| self.builder.add(draft))
    }
}
