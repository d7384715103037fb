//! Reads a file's words by a layout.

use std::ops::Range;

use tiles::diagnostic::{counted, quoted};
use tiles::notation::{self, Blank, Reading, Width, plain, splits_cells, without_zero_fraction};
use tiles::{Diagnostic, Shape};

use super::cells::{from_places, parts};
use super::layout::{Field, Layout};
use super::words::Words;
use crate::Source;
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Key};

const CHECK: &str = "look for a missing or extra word, or correct --fields and --size";

/// Reads the whole file. A layout that is only `on_trial` must give valid entries that end with their
/// lines, and boards whose lines are cells, rows or the whole.
pub fn read(
    source: &Source,
    layout: &Layout,
    defaults: &Defaults,
    on_trial: bool,
) -> Result<Set, Diagnostic> {
    let mut reader = Reader::new(source, layout, defaults.form.declared.decimal_comma);
    let count = (layout.is_counted).then(|| reader.count()).transpose()?;
    let mut builder = Builder::new(source, defaults);
    let names = reader.names_from(0);
    while reader.words.peek(names).is_some() {
        let draft = reader.entry()?;
        let ends_line = reader.words.is_at_line_end();
        builder.add(draft)?;
        match builder.entries().last().map(|entry| &entry.puzzle) {
            // A missing word shifts all that follows, which could make boards that nobody wrote.
            Some(Err(invalid)) if on_trial || !ends_line => {
                return Err(invalid.diagnostic.clone().with_fix(CHECK));
            }
            _ if on_trial && !(ends_line && reader.is_tidy) => return Err(misfit()),
            _ => {}
        }
    }
    let mut set = builder.finish(format!("words, as {}", layout.list()));
    if let Some((count, span)) = count.filter(|(count, _)| *count != set.entries.len() as u64) {
        let found = counted(set.entries.len(), "entry", "entries");
        let error = Diagnostic::error(format!("the count is {count}, but the file has {found}"));
        return Err(source.locate(span, error.with_fix(CHECK)));
    }
    if on_trial && (set.entries.is_empty() || set.entries.iter().any(|entry| entry.puzzle.is_err()))
    {
        return Err(misfit());
    }
    if let (lines, Some(first)) = reader.words.prose {
        let (lines, first) = (
            counted(lines, "line", "lines"),
            source.line_of(source.span_of(first).start),
        );
        set.reading
            .push(("prose", format!("{lines} passed over, from line {first}")));
    }
    Ok(set)
}

/// Whether the file's first words make tidy, valid boards by this layout.
pub fn starts_with(source: &Source, layout: &Layout) -> bool {
    let mut reader = Reader::new(source, layout, false);
    (!layout.is_counted || reader.count().is_ok())
        && reader.entry().is_ok_and(|draft| draft.fault.is_none())
        && reader.is_tidy
}

fn misfit() -> Diagnostic {
    Diagnostic::error("the layout does not fit")
}

struct Reader<'a> {
    source: &'a Source,
    layout: &'a Layout,
    symbol: &'a str,
    decimal_comma: bool,
    words: Words<'a>,
    /// Where the last word stands.
    last: Range<usize>,
    /// Whether the line breaks so far bear the layout out, which one that is on trial needs.
    is_tidy: bool,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, layout: &'a Layout, decimal_comma: bool) -> Self {
        let symbol = match &layout.blank {
            Some(Blank::Symbol(symbol)) => symbol,
            _ => "",
        };
        let words = Words::new(source, symbol, decimal_comma);
        Self {
            source,
            layout,
            symbol,
            decimal_comma,
            words,
            last: 0..0,
            is_tidy: true,
        }
    }

    /// How many words of any kind a line may hold, if it starts at this field.
    fn names_from(&self, index: usize) -> usize {
        let fields = &self.layout.fields[index..];
        let names = fields.iter().filter(|field| field.takes_any_word()).count();
        if fields[0].takes_any_word() { names } else { 0 }
    }

    fn word(&mut self, what: &str, names: usize) -> Result<&'a str, Diagnostic> {
        let word = self.words.next(names).ok_or_else(|| {
            self.here(
                Diagnostic::error(format!("the file ends here, short of a whole {what}"))
                    .with_fix(CHECK),
            )
        })?;
        self.last = self.source.span_of(word);
        Ok(word)
    }

    fn here(&self, error: Diagnostic) -> Diagnostic {
        self.source.locate(self.last.clone(), error)
    }

    fn count(&mut self) -> Result<(u64, Range<usize>), Diagnostic> {
        let count = notation::read_whole(self.word("count", 0)?, "count");
        self.is_tidy &= self.words.is_at_line_end();
        Ok((count.map_err(|error| self.here(error))?, self.last.clone()))
    }

    fn entry(&mut self) -> Result<Draft<'a>, Diagnostic> {
        let mut draft = Draft::default();
        let mut sides = [None; 2];
        for (index, &field) in self.layout.fields.iter().enumerate() {
            self.is_tidy &= field != Field::Skip || !self.words.is_at_line_end();
            let word = self.word(field.name(), self.names_from(index))?;
            let from = self.last.start;
            if index == 0 {
                draft.span = self.last.clone();
            }
            let side =
                || notation::read_width(word).map_err(|error| self.here(error.with_fix(CHECK)));
            match field {
                Field::Skip => {}
                Field::Id => draft.set(
                    Key::Id,
                    word.trim_end_matches([':', '.', ')', ','])
                        .trim_start_matches('('),
                    self.last.clone(),
                ),
                Field::Expect => draft.set(Key::Expect, word, self.last.clone()),
                Field::Side => sides = [Some(side()?); 2],
                Field::Width => sides[0] = Some(side()?),
                Field::Height => sides[1] = Some(side()?),
                Field::Size => {
                    let shape = notation::parse_size(word).map_err(|error| self.here(error))?;
                    sides = [Some(shape.width()), Some(shape.height())];
                }
                Field::Goal
                    if !word.contains(char::is_numeric) && notation::check_goal(word).is_ok() =>
                {
                    draft.set(Key::Goal, word, self.last.clone());
                }
                Field::Costs | Field::TileCosts => {
                    let prices = self.prices(word, self.shape(sides)?)?;
                    let key = if field == Field::Costs {
                        Key::Costs
                    } else {
                        Key::TileCosts
                    };
                    draft.set(key, prices, from..self.last.end);
                }
                Field::Start | Field::Goal | Field::StartPlaces | Field::GoalPlaces => {
                    self.board(field, word, self.shape(sides)?, &mut draft)?;
                }
            }
        }
        Ok(draft)
    }

    /// A side that no field gives is that of `--size`, or else the other side.
    fn shape(&self, [width, height]: [Option<usize>; 2]) -> Result<Shape, Diagnostic> {
        let size = self.layout.size;
        let width = width.or(size.map(Shape::width)).or(height).unwrap_or(0);
        let height = height.or(size.map(Shape::height)).unwrap_or(width);
        Shape::new(width, height).map_err(|error| self.here(Diagnostic::error(error)))
    }

    /// Takes words from `word` on, until `split` has found the `wanted` items in them.
    fn list(
        &mut self,
        mut word: &'a str,
        (wanted, what): (usize, &str),
        split: impl Fn(&str, &mut Vec<String>),
    ) -> Result<(Vec<String>, Vec<usize>), Diagnostic> {
        let (mut items, mut line_ends) = (Vec::with_capacity(wanted), Vec::new());
        loop {
            split(&plain(word), &mut items);
            if items.len() > wanted {
                let cause = format!(
                    "{} runs past the end of the {what}, which has {wanted} items",
                    quoted(word)
                );
                return Err(self.here(Diagnostic::error(cause).with_fix(CHECK)));
            }
            if items.len() == wanted {
                return Ok((items, line_ends));
            }
            if self.words.is_at_line_end() {
                line_ends.push(items.len());
            }
            word = self.word(what, 0)?;
        }
    }

    fn prices(&mut self, word: &'a str, shape: Shape) -> Result<String, Diagnostic> {
        if matches!(notation::price_model(word), Ok(Some(_))) {
            return Ok(word.to_owned());
        }
        let (keeps_commas, most) = (self.decimal_comma, shape.cells());
        let (prices, line_ends) =
            self.list(word, (shape.tiles(), "list of costs"), |word, prices| {
                let parts = word.split(|c| splits_cells(c) && !(keeps_commas && c == ','));
                prices.extend(
                    parts
                        .filter(|part| !part.is_empty())
                        .take(most)
                        .map(str::to_owned),
                );
            })?;
        self.is_tidy &= line_ends.is_empty();
        Ok(prices.join(" "))
    }

    fn board(
        &mut self,
        field: Field,
        word: &'a str,
        shape: Shape,
        draft: &mut Draft<'a>,
    ) -> Result<(), Diagnostic> {
        let is_places = matches!(field, Field::StartPlaces | Field::GoalPlaces);
        let (from, symbol) = (self.last.start, if is_places { "" } else { self.symbol });
        let unwritten = match self.layout.blank {
            Some(Blank::First) if !is_places => Some(0),
            Some(Blank::Last) if !is_places => Some(shape.tiles()),
            _ => None,
        };
        let is_compact = parts(&plain(word), symbol).next().is_some_and(|part| {
            let length = without_zero_fraction(part).chars().count();
            let is_short_row =
                length == 2 && shape.width() == 2 && shape.cells() <= 10 && part != "-1";
            shape.is_compact() && part != symbol && (length > 2 || is_short_row)
        });
        let cell = |text: &str| match u8::from_str_radix(text, 16) {
            _ if text == symbol => "_".to_owned(),
            Ok(tile) if is_compact => tile.to_string(),
            _ => text.to_owned(),
        };
        let wanted = shape.cells() - usize::from(unwritten.is_some());
        let (mut cells, line_ends) = self.list(word, (wanted, "board"), |word, cells| {
            let pieces = parts(word, symbol).flat_map(|part| part.split_inclusive(|_| is_compact));
            cells.extend(pieces.take(wanted + 1).map(cell));
        })?;
        let has_lines_of = |length: usize| {
            line_ends
                .iter()
                .copied()
                .eq((length..wanted).step_by(length))
        };
        self.is_tidy &= [wanted, shape.width(), 1].into_iter().any(has_lines_of);
        // Nearly any small numbers make a 2x2 board and something else.
        let is_alone =
            |field: &Field| field.gives_shape() || matches!(field, Field::Start | Field::Goal);
        self.is_tidy &=
            shape.cells() > 4 || unwritten.is_none() && self.layout.fields.iter().all(is_alone);
        self.is_tidy &=
            line_ends.is_empty() || self.words.is_at_line_end() && !self.layout.has(Field::Skip);
        unwritten.inspect(|&cell| cells.insert(cell, "_".to_owned()));
        let (text, span) = (cells.join(" "), from..self.last.end);
        let board = notation::read_board(&text, Width::Stated(shape.width()));
        let board = if is_places {
            from_places(&cells, shape)
        } else {
            board
        };
        match (board, field) {
            (Ok(start), Field::Start | Field::StartPlaces) => {
                draft.parsed = Some(Reading { start, costs: None });
            }
            (Ok(goal), _) => draft.set(Key::Goal, goal.to_string(), span.clone()),
            (Err(error), _) => draft.refuse(self.source.locate(span.clone(), error)),
        }
        if matches!(field, Field::Start | Field::StartPlaces) {
            draft.set(Key::Start, text, span);
        }
        Ok(())
    }
}
