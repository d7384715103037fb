//! Sets with no header: boards on a line each, or as grids, in plain text or a table.

mod command;
mod layout;
mod line;

use std::cell::OnceCell;

use layout::{Heading, grid_text};
pub use layout::{LEAST_LINE_CELLS, content, is_prose, row_width};
use rustc_hash::FxHashSet;
use tiles::characters::header_name;
use tiles::diagnostic::{counted, quoted};
use tiles::notation::{Width, check_goal, parse_tile_costs, price_model, splits_cells};
use tiles::{Diagnostic, Shape};

use crate::sets::entry::{Builder, Defaults, Draft, Form, Key, names_no_order};
use crate::sets::{Entry, Expect, Format, Set};
use crate::table::{SEPARATORS, cells_of};
use crate::{Source, limits};

pub fn read(source: &Source, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let form = defaults.form;
    limits::check(
        source.text.lines().count(),
        form.limits.lines,
        "lines",
        &source.name,
    )?;
    let lines = content_lines(source, form);
    let mut reader = Reader {
        source,
        form,
        lines: &lines,
        builder: Builder::new(source, defaults),
        pads_boards: OnceCell::new(),
        held: None,
        seen: Seen::default(),
    };
    let is_prose = |line: &str| is_prose(line, form) && !states_value(line);
    let may_have_headings = !matches!(
        form.options.format,
        Some(Format::Lines | Format::Grids | Format::Csv)
    );
    let heading_at = |at: usize| may_have_headings.then(|| Heading::at(&lines, at, form))?;
    let (mut at, mut prose, mut headings) = (0, Vec::new(), Vec::new());
    while let Some(&line) = lines.get(at) {
        let mut end = at + 1;
        if line.is_empty() {
        } else if is_prose(line) {
            prose.push(line);
        } else if let Some(heading) = heading_at(at) {
            reader.release()?;
            headings.push((heading, line, reader.builder.entries().len()));
        } else {
            let ends_block = |&at: &usize| {
                lines[at].is_empty() || is_prose(lines[at]) || heading_at(at).is_some()
            };
            end = (end..lines.len()).find(ends_block).unwrap_or(lines.len());
            reader.read_block(
                &lines[at..end],
                &std::mem::take(&mut prose),
                headings.last().map(|it| it.0),
            )?;
        }
        at = end;
    }
    reader.refuse_prose(&prose)?;
    reader.release()?;
    if let (Some(first), []) = (prose.first(), reader.builder.entries()) {
        return Err(reader.error(
            first,
            "there are no boards in this file",
            "write one board a line, or a table with a column named start",
        ));
    }
    let is_counted = reader.check_headings(&headings)?;
    if matches!(form.options.format, None | Some(Format::Csv)) {
        reader.check_has_one_meaning(is_counted || headings.len() > 1)?;
    }
    let layout = match (
        is_counted,
        headings.is_empty(),
        reader.seen.grids.is_empty(),
    ) {
        (true, _, false) => "a count and then grids",
        (true, _, true) => "a count and then one board a line",
        (_, false, _) => "a size and then a grid",
        (.., false) => "grids",
        (.., true) => "one board a line",
    };
    reader.builder.finish(layout)
}

/// The lines without comments and the borders of grids, with one empty line for each gap.
fn content_lines<'a>(source: &'a Source, form: &Form) -> Vec<&'a str> {
    let mut lines: Vec<&str> = Vec::new();
    for whole in source.text.lines() {
        let line = content(whole, form);
        let is_border = line.contains(['+', '─']) && !line.contains(char::is_alphanumeric);
        if !line
            .chars()
            .all(|c| splits_cells(c) || c.is_whitespace() || c == '"')
        {
            lines.extend((!is_border).then_some(line));
        } else if line.len() == whole.len() && lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push("");
        }
    }
    // Text that is pasted from a PDF may have an empty line after every row.
    if lines.windows(2).all(|pair| pair.contains(&"")) {
        lines.retain(|line| !line.is_empty());
    }
    lines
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
    pads_boards: OnceCell<bool>,
    /// The last board, which waits in case its goal follows, and its label or caption.
    held: Option<(Draft<'a>, Option<&'a str>)>,
    seen: Seen<'a>,
}

/// What the rules for a whole file need to know of its lines.
#[derive(Default)]
struct Seen<'a> {
    /// The prose above the first board.
    titles: Vec<&'a str>,
    /// The first row of the first three grids, and whether each has a numbered caption.
    grids: Vec<(&'a str, bool)>,
    /// The first line with costs, and the first whose label is a bare number.
    priced: Option<&'a str>,
    numbered: Option<&'a str>,
    /// How many valid lines have no label, and how many have one that is no bare number.
    unlabelled: usize,
    named: usize,
    /// How many lines, from the first on, are also a board with one number after it.
    with_last_number: usize,
    goals: usize,
}

impl<'a> Reader<'a> {
    fn error(&self, line: &str, cause: &str, fix: &str) -> Diagnostic {
        self.source.locate(
            self.source.span_of(line.trim()),
            Diagnostic::error(cause).with_fix(fix),
        )
    }

    /// Reads lines that stand together, and the prose above them.
    fn read_block(
        &mut self,
        block: &[&'a str],
        prose: &[&'a str],
        heading: Option<Heading>,
    ) -> Result<(), Diagnostic> {
        let width = match heading {
            Some(Heading::Size(size)) => Width::Usual(size.width()),
            _ => self.form.width(),
        };
        let is_first = self.held.is_none() && self.builder.entries().is_empty();
        if is_first {
            self.seen.titles = prose.to_vec();
        }
        let mut caption = prose
            .iter()
            .copied()
            .rfind(|line| line.contains(char::is_alphabetic));
        let Some(height) = self.grid_height(block, heading, width) else {
            self.refuse_prose(prose)?;
            caption = caption.filter(|caption| key_of(caption).is_some());
            return block
                .iter()
                .try_for_each(|line| self.read_line(line, caption.take(), width));
        };
        for rows in block.chunks(height) {
            let span =
                self.source.span_of(rows[0]).start..self.source.span_of(rows[rows.len() - 1]).end;
            let mut draft = Draft::at(span.clone());
            draft.set(Key::Start, grid_text(rows, self.source.is_sheet()), span);
            if self.seen.grids.len() < 3 {
                self.seen.grids.push((
                    rows[0],
                    caption.is_some_and(|it| it.contains(char::is_numeric)),
                ));
            }
            self.add(draft, caption.take())?;
        }
        Ok(())
    }

    /// Prose with a digit is passed over only as a title, or as the caption of a grid.
    fn refuse_prose(&mut self, prose: &[&'a str]) -> Result<(), Diagnostic> {
        let is_title = self.held.is_none() && self.builder.entries().is_empty();
        let is_entry = |line: &&&str| {
            !is_title
                && line.contains(char::is_numeric)
                && !matches!(key_of(line), Some(Key::Start | Key::Goal))
        };
        prose
            .iter()
            .filter(is_entry)
            .try_for_each(|line| self.read_line(line, None, self.form.width()))
    }

    /// How many rows each grid of the block has. `None` if each line is a board.
    fn grid_height(&self, block: &[&str], heading: Option<Heading>, width: Width) -> Option<usize> {
        let (format, count) = (self.form.options.format, block.len());
        let has_marks = || block[0].contains(['/', ':']);
        if format == Some(Format::Lines) || count == 1 || has_marks() {
            return None;
        }
        let columns = row_width(block[0]).max(row_width(block[1]));
        let declared = match heading {
            Some(Heading::Size(size)) => size.height(),
            Some(Heading::Sides(one, other)) => (one + other).saturating_sub(columns),
            Some(Heading::Number(grids)) if grids > 0 && count.is_multiple_of(grids) => {
                count / grids
            }
            _ => self.form.size.map_or(0, Shape::height),
        };
        let divides = |height: &usize| {
            (2..=Shape::MAX_SIDE).contains(height) && count.is_multiple_of(*height)
        };
        let is_board = |rows: &[&str]| {
            self.form
                .board(&grid_text(rows, self.source.is_sheet()), width)
                .is_ok()
        };
        let mut heights = [count, columns, declared].into_iter().filter(divides);
        let read = |text: &str| self.form.board(text, width);
        let boards = || {
            block
                .iter()
                .take(100)
                .filter(|line| line::parse(line, &read, &|| false).1.is_ok())
                .count()
        };
        heights
            .find(|&height| block.chunks(height).take(2).any(is_board))
            .or_else(|| {
                let are_rows = format == Some(Format::Grids)
                    || columns < LEAST_LINE_CELLS && 2 * boards() < count.min(100);
                are_rows.then_some(if divides(&columns) { columns } else { count })
            })
    }

    fn read_line(
        &mut self,
        line: &'a str,
        caption: Option<&'a str>,
        width: Width,
    ) -> Result<(), Diagnostic> {
        let (form, source, span) = (self.form, self.source, self.source.span_of(line.trim()));
        let mut draft = Draft::at(span.clone());
        let keyed = line
            .split_once(':')
            .filter(|(label, _)| key_of(label).is_some() && !label.contains(char::is_numeric));
        if let Some((label, value)) = keyed.filter(|(label, _)| {
            key_of(label) != Some(Key::Start) && key_of(label) != Some(Key::Id)
        }) {
            draft.set(Key::Start, value.trim(), source.span_of(value.trim()));
            return self.add(draft, Some(label));
        }
        draft.set(Key::Start, line.trim(), span.clone());
        let read = |text: &str| form.board(text, width);
        // A space at a board's edge is its blank, unless the file puts spaces around other boards.
        let is_padded = |line: &&str| {
            line.split([',', ';', '\t', '|'])
                .any(|cell| form.is_padded_board(cell))
        };
        let keeps_edges = || {
            !self
                .pads_boards
                .get_or_init(|| self.lines.iter().any(is_padded))
        };
        let (label, reading) =
            match command::arguments(line).map(|words| command::read(&words, source, &mut draft)) {
                Some(Ok((words, Width::Unknown))) => line::parse_arguments(&words, &read),
                Some(Ok((words, width))) => {
                    line::parse_arguments(&words, &|text| form.board(text, width))
                }
                Some(Err(fault)) => (None, Err(fault)),
                None => line::parse(
                    keyed.map_or(line, |(_, value)| value.strip_prefix(' ').unwrap_or(value)),
                    &read,
                    &keeps_edges,
                ),
            };
        let is_key = |label: &&str| matches!(&*header_name(label), "start" | "initial" | "goal");
        if let Some(label) = label.filter(|label| !is_key(label)) {
            draft.set(Key::Id, label, source.span_of(label));
        }
        let seen = &mut self.seen;
        let is_bare = |label: &str| {
            label
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'x')
                && !label.starts_with('x')
                && !source.text[source.span_of(label).end..].starts_with([':', '.', ')', ']'])
        };
        match (label, reading.is_ok()) {
            (_, false) => {}
            (None, _) => seen.unlabelled += 1,
            (Some(label), _) if is_bare(label) => _ = seen.numbered.get_or_insert(label),
            (Some(_), _) => seen.named += 1,
        }
        if seen.with_last_number == self.builder.entries().len() + usize::from(self.held.is_some())
            && let Some((front, last)) = line.trim_matches(splits_cells).rsplit_once(splits_cells)
        {
            let without_label = front
                .split_once(splits_cells)
                .map_or(front, |(_, rest)| rest);
            let is_other = |text: &str| {
                read(text).is_ok_and(|board| !reading.as_ref().is_ok_and(|it| it.start == board))
            };
            seen.with_last_number += usize::from(
                last.parse::<f64>().is_ok() && (is_other(front) || is_other(without_label)),
            );
        }
        match reading {
            Ok(reading) => {
                draft.start = Some(reading.start);
                if let Some(costs) = reading.costs {
                    draft.set(Key::Costs, costs, span);
                    seen.priced.get_or_insert(line);
                }
            }
            Err(fault) => draft.refuse(source.locate(span, fault)),
        }
        let named = keyed
            .map(|(label, _)| label)
            .or(label.filter(is_key))
            .or(caption);
        self.add(
            draft,
            named.or(label.filter(|label| !label.contains(char::is_numeric))),
        )
    }

    /// Takes a board as an entry, or as the goal of the one before if its label says so.
    fn add(&mut self, draft: Draft<'a>, label: Option<&'a str>) -> Result<(), Diagnostic> {
        let refuse = |cause: &str, fix: &str| {
            Err(self
                .source
                .locate(draft.span.clone(), Diagnostic::error(cause).with_fix(fix)))
        };
        let before = self.held.as_ref().map(|(_, label)| *label);
        let follows_start = before.flatten().is_some_and(|label| {
            header_name(label).starts_with("start") || header_name(label).starts_with("initial")
        });
        match (label.map(key_of), before) {
            (Some(Some(Key::Goal)), Some(label))
                if label.is_none_or(|label| key_of(label) == Some(Key::Start)) =>
            {
                let (mut start, _) = self.held.take().expect("a board is held");
                let goal = draft.get(Key::Start).expect("a board has text");
                let text = draft
                    .start
                    .as_ref()
                    .map_or(goal.text.clone(), |board| board.to_string().into());
                start.set(Key::Goal, text, goal.span.clone());
                self.seen.goals += 1;
                self.builder.add(start)
            }
            (Some(Some(Key::Goal)), _) => refuse(
                "this goal does not follow a start",
                "put each goal after its start, or give a goal for all with --goal",
            ),
            (Some(Some(Key::Costs | Key::TileCosts)), _) => refuse(
                "plain text has no line for prices",
                "put them after their board, or give prices for all with --tile-costs",
            ),
            (Some(None), _) if follows_start => refuse(
                "this board follows a start, and may be its goal",
                "label it goal if it is",
            ),
            _ => {
                self.release()?;
                self.held = Some((draft, label));
                Ok(())
            }
        }
    }

    fn release(&mut self) -> Result<(), Diagnostic> {
        self.held
            .take()
            .map_or(Ok(()), |(draft, _)| self.builder.add(draft))
    }

    /// Holds each heading to the entries under it, and says whether any is a count.
    fn check_headings(&self, headings: &[(Heading, &str, usize)]) -> Result<bool, Diagnostic> {
        let (format, entries) = (self.form.options.format, self.builder.entries());
        if let (Some(Format::SizeAndGrid | Format::CountAndGrids), [], [first, ..]) =
            (format, headings, self.lines)
        {
            return Err(self.error(
                first,
                "--format needs a size or a count here, on a line of its own",
                "add one, or use --format grids",
            ));
        }
        let mut is_counted = false;
        for (index, &(heading, line, first)) in headings.iter().enumerate() {
            // A heading straight before another is the count of the whole file.
            let next = headings
                .get(index + 1)
                .map(|next| next.2)
                .filter(|&next| next > first);
            let under = &entries[first..next.unwrap_or(entries.len())];
            let mut shapes = under
                .iter()
                .filter_map(|entry| Some(entry.puzzle.as_ref().ok()?.shape()));
            let misfit = shapes.find(|&shape| !heading.is_size_of(shape));
            let is_count =
                heading == Heading::Number(under.len()) && format != Some(Format::SizeAndGrid);
            let may_be_size = (format != Some(Format::CountAndGrids) || index > 0)
                && (next.is_some() || index + 1 == headings.len());
            if !(is_count || may_be_size && misfit.is_none() && !under.is_empty()) {
                let meaning = match format {
                    Some(Format::SizeAndGrid) => "not the size",
                    Some(Format::CountAndGrids) => "not the count",
                    _ => "neither the count nor the size",
                };
                let shape = misfit
                    .map(|shape| format!(", and one is {shape}"))
                    .unwrap_or_default();
                let boards = counted(under.len(), "board", "boards");
                let cause = format!(
                    "{} is {meaning} of what follows: the file has {boards}{shape}",
                    line.trim_matches(splits_cells)
                );
                return Err(self.error(
                    line,
                    &cause,
                    "look for missing rows or grids, or correct the number",
                ));
            }
            is_counted |= is_count;
        }
        Ok(is_counted)
    }

    /// Stops where the lines, though each may be valid, can be meant in another way.
    fn check_has_one_meaning(&self, is_counted: bool) -> Result<(), Diagnostic> {
        let (seen, entries) = (&self.seen, self.builder.entries());
        let faults: Vec<_> = entries
            .iter()
            .filter_map(|entry| entry.puzzle.as_ref().err())
            .collect();
        if !entries.is_empty() && seen.with_last_number == entries.len() {
            let line = self
                .lines
                .iter()
                .find(|line| !line.is_empty() && !is_prose(line, self.form));
            return Err(self.error(
                line.unwrap_or(&self.lines[0]),
                "each line can be read as a board with one number after it",
                "say what the numbers are with --fields",
            ));
        }
        // One bad line beside one good one is a slip, unless it may be the prices of that board.
        let is_slip = match entries {
            [
                Entry {
                    puzzle: Ok(puzzle), ..
                },
                _,
            ] => !faults
                .iter()
                .any(|it| parse_tile_costs(&it.start, puzzle.shape()).is_ok()),
            _ => faults.len() == 1 && entries.len() == 2,
        };
        if let [first, ..] = faults[..]
            && 2 * faults.len() >= entries.len()
            && !is_slip
        {
            let error = first
                .diagnostic
                .clone()
                .within("a file that is not understood as a set");
            return Err(error.with_other_fix("describe the file with --fields or --pattern"));
        }
        if seen.goals > 0 && seen.goals < entries.len() {
            let error = Diagnostic::error("some starts have a goal after them, and some have none");
            return Err(error
                .with_fix("give each its goal, or give one for all with --goal")
                .in_file(&self.source.name));
        }
        let shape = |entry: &Entry| entry.puzzle.as_ref().ok().map(tiles::Puzzle::shape);
        if let ([(_, false), (second, _)] | [_, (second, false)], [one, other]) =
            (&seen.grids[..], entries)
            && !is_counted
            && self.form.options.goal.is_none()
            && shape(one) == shape(other)
        {
            return Err(self.error(
                second,
                "two grids may be two puzzles, or a start and its goal",
                "put `Start:` and `Goal:` above them, or the count 2 above both",
            ));
        }
        if let Some(number) = seen
            .numbered
            .filter(|_| seen.named == 0 && !numbers_are_ids(entries, seen.unlabelled))
        {
            let cause = format!(
                "the number {} before this board may be an id, a least cost or a cell too many",
                quoted(number)
            );
            return Err(self.error(number, &cause, "put a colon after each id"));
        }
        // Costs after a board are in order of appearance, which a header may deny.
        let is_header = |title: &&&str| {
            let (name, line) = (header_name(title), seen.priced.unwrap_or_default());
            let width = |text, separator| {
                cells_of(text, Some(separator))
                    .iter()
                    .filter(|cell| !cell.trim().is_empty())
                    .count()
            };
            ["tilecost", "tile1", "bytile", "weight", "price"]
                .iter()
                .any(|sign| name.contains(sign))
                || SEPARATORS
                    .iter()
                    .any(|&it| width(title, it) > 1 && width(title, it) == width(line, it))
        };
        match seen.priced.and_then(|_| seen.titles.iter().find(is_header)) {
            Some(title) => Err(self.error(
                title,
                "this line may say that the prices after the boards are costs by tile number",
                "make it a header that names the columns start, and costs or tile_costs",
            )),
            None => Ok(()),
        }
    }
}

/// Bare numbers are ids if they count the lines from 1, or if every line has one, no two are equal, and
/// one is neither the least cost nor the fewest moves of its board.
fn numbers_are_ids(entries: &[Entry], unlabelled: usize) -> bool {
    let number = |entry: &Entry| entry.id.parse::<u64>().ok();
    let is_no_result = |entry: &Entry| {
        let (Ok(puzzle), Some(number)) = (&entry.puzzle, number(entry)) else {
            return false;
        };
        let excess = number.checked_sub(puzzle.manhattan_distance() as u64);
        let is_cost = puzzle
            .costs()
            .units(number.into())
            .is_some_and(|cost| Expect::Cost(cost).is_possible(puzzle));
        puzzle.is_solvable() && !is_cost && excess.is_none_or(|excess| excess % 2 == 1)
    };
    let mut ids = FxHashSet::default();
    (1..)
        .zip(entries)
        .all(|(position, entry)| number(entry) == Some(position))
        || unlabelled == 0
            && entries.iter().all(|entry| ids.insert(&entry.id))
            && entries.iter().any(is_no_result)
}
