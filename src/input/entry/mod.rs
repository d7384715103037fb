//! Turns what a file says of its entries into checked entries. Every format ends up here.

mod draft;
mod key;

use std::collections::hash_map;

use rustc_hash::FxHashMap;

pub use draft::{Draft, Field};
pub use key::Key;

use super::diagnostic::quoted;
use super::notation::{self, Order, Width};
use super::{Diagnostic, Entry, Invalid, ReadOptions, Source, limits};
use crate::puzzle::{Board, Costs, NamedGoal, Puzzle, Shape};

/// Collects the entries of one source.
pub struct Builder<'a> {
    source: &'a Source,
    options: &'a ReadOptions,
    defaults: Draft<'a>,
    entries: Vec<Entry>,
    /// Where each entry's id is written, or else where the entry starts.
    places: Vec<(u32, u32)>,
    /// Most entries have the goal of the one before.
    last_goal: Option<(Option<String>, Board)>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source, options: &'a ReadOptions, defaults: Draft<'a>) -> Self {
        Self {
            source,
            options,
            defaults,
            entries: Vec::new(),
            places: Vec::new(),
            last_goal: None,
        }
    }

    pub fn add(&mut self, mut draft: Draft) -> Result<(), Diagnostic> {
        if self.entries.len() == limits::ENTRIES {
            return Err(too_many_entries().in_file(&self.source.name));
        }
        let mut fault = draft.fault.take();
        let puzzle = self.puzzle(&draft);
        if let Err(error) = &puzzle {
            fault.get_or_insert_with(|| error.clone());
        }
        let mut reader = Values {
            builder: self,
            draft: &draft,
            fault,
        };
        let script = reader.read(Key::Script, read_script);
        let expect = reader.read(Key::Expect, notation::read_expect);
        let points = reader.read(Key::Points, notation::read_points);
        let extra_credit = reader.read(Key::ExtraCredit, |text| notation::read_flag(text, "extra_credit"));
        let hidden = reader.read(Key::Hidden, |text| notation::read_flag(text, "hidden"));
        let puzzle = reader.fault.map_or(puzzle, Err).map_err(|diagnostic| {
            let start = draft.get(Key::Start).map(|start| start.text.to_string());
            let start = start.unwrap_or_default();
            Box::new(Invalid { start, diagnostic })
        });
        let id = draft.get(Key::Id);
        let place = id.map_or(&draft.span, |id| &id.span);
        self.places.push((place.start as u32, place.end as u32));
        self.entries.push(Entry {
            id: id.map_or_else(|| (self.entries.len() + 1).to_string(), |id| id.text.to_string()),
            puzzle,
            script,
            expect,
            points: points.unwrap_or(1.0),
            extra_credit: extra_credit.unwrap_or(false),
            // What was meant to be hidden stays so, even if the value cannot be read.
            hidden: hidden.unwrap_or_else(|| self.field(&draft, Key::Hidden).is_some()),
        });
        Ok(())
    }

    /// The entries, of which those that repeat an id are invalid.
    pub fn finish(mut self) -> Vec<Entry> {
        for (repeat, first) in repeated_ids(&self.entries) {
            let entry = &mut self.entries[repeat];
            let line = self.source.line_of(self.places[first].0 as usize);
            let cause = format!("the id {} is repeated: line {line} has it too", quoted(&entry.id));
            let error = Diagnostic::error(cause).with_fix("give each entry its own id");
            let (start, end) = self.places[repeat];
            invalidate(entry, self.source.locate(start as usize..end as usize, error));
        }
        self.entries
    }

    fn field<'d>(&'d self, draft: &'d Draft, key: Key) -> Option<&'d Field<'d>> {
        draft.get(key).or_else(|| self.defaults.get(key))
    }

    fn parse<T>(
        &self,
        field: &Field,
        read: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        read(&field.text).map_err(|error| self.source.locate(field.span.clone(), error))
    }

    fn puzzle(&mut self, draft: &Draft) -> Result<Puzzle, Diagnostic> {
        let start = draft.get(Key::Start).ok_or_else(|| {
            let error = Diagnostic::error("the entry has no start board");
            self.source.locate(draft.span.clone(), error)
        })?;
        let width = match (draft.get(Key::Width), self.defaults.get(Key::Width)) {
            (Some(own), _) => Width::Stated(self.parse(own, read_width)?),
            (None, Some(usual)) => Width::Usual(self.parse(usual, read_width)?),
            (None, None) => Width::Unknown,
        };
        let start = self.parse(start, |text| notation::read_board(text, width))?;
        let goal = self.goal(draft, start.shape())?;
        let costs = self.costs(draft, &start)?;
        Ok(Puzzle::new(start, goal, costs))
    }

    fn goal(&mut self, draft: &Draft, shape: Shape) -> Result<Board, Diagnostic> {
        let own = draft.get(Key::Goal);
        let text = own.map(|own| &*own.text);
        if let Some((last, goal)) = &self.last_goal
            && last.as_deref() == text
            && goal.shape() == shape
        {
            return Ok(goal.clone());
        }
        let read = |text: &str| notation::parse_goal(text, shape);
        let goal = match (own, self.defaults.get(Key::Goal), &self.options.goal) {
            (Some(own), ..) => self.parse(own, read)?,
            (None, Some(usual), _) => read(&usual.text).map_err(|e| self.misfit(draft, "[defaults]", e))?,
            (None, None, Some(flag)) => read(flag).map_err(|e| self.misfit(draft, "--goal", e))?,
            (None, None, None) => NamedGoal::default().board(shape),
        };
        self.last_goal = Some((text.map(str::to_owned), goal.clone()));
        Ok(goal)
    }

    fn costs(&self, draft: &Draft, start: &Board) -> Result<Costs, Diagnostic> {
        let read = |text: &str, order| notation::read_costs(text, order, start);
        if let Some((own, order)) = prices_of(draft, self.source)? {
            self.parse(own, |text| read(text, order))
        } else if let Some((usual, order)) = prices_of(&self.defaults, self.source)? {
            read(&usual.text, order).map_err(|error| self.misfit(draft, "[defaults]", error))
        } else if let Some(flag) = &self.options.tile_costs {
            read(flag, Order::TileNumber).map_err(|error| self.misfit(draft, "--tile-costs", error))
        } else {
            Ok(Costs::unit(start.shape()))
        }
    }

    /// A default that does not suit an entry is shown at that entry.
    fn misfit(&self, draft: &Draft, origin: &str, error: Diagnostic) -> Diagnostic {
        let span = draft.get(Key::Start).map_or(&draft.span, |start| &start.span);
        self.source.locate(span.clone(), error.within(origin).blaming(""))
    }
}

/// Reads the values that do not depend on the board, and keeps the first fault.
struct Values<'a> {
    builder: &'a Builder<'a>,
    draft: &'a Draft<'a>,
    fault: Option<Diagnostic>,
}

impl Values<'_> {
    fn read<T>(&mut self, key: Key, read: impl FnOnce(&str) -> Result<T, Diagnostic>) -> Option<T> {
        let field = self.builder.field(self.draft, key)?;
        let value = self.builder.parse(field, read);
        value.map_err(|error| self.fault.get_or_insert(error)).ok()
    }
}

fn prices_of<'d>(
    draft: &'d Draft,
    source: &Source,
) -> Result<Option<(&'d Field<'d>, Order)>, Diagnostic> {
    match (draft.get(Key::Costs), draft.get(Key::TileCosts)) {
        (Some(_), Some(second)) => {
            let error = Diagnostic::error("both costs and tile_costs are given")
                .with_fix("keep costs for prices in order of appearance, or tile_costs for prices by tile number");
            Err(source.locate(second.span.clone(), error))
        }
        (Some(costs), None) => Ok(Some((costs, Order::Appearance))),
        (None, tile_costs) => Ok(tile_costs.map(|costs| (costs, Order::TileNumber))),
    }
}

fn read_width(text: &str) -> Result<usize, Diagnostic> {
    match notation::read_count(text, "width")? {
        width @ 2..=Shape::MAX_SIDE => Ok(width),
        width => Err(Diagnostic::error(format!(
            "the width is {width}, but a board has from 2 to {} columns",
            Shape::MAX_SIDE
        ))),
    }
}

fn read_script(text: &str) -> Result<Vec<String>, Diagnostic> {
    Ok(text.split_whitespace().map(str::to_owned).collect())
}

pub fn too_many_entries() -> Diagnostic {
    let limit = limits::ENTRIES;
    Diagnostic::error(format!("the set has more than the limit of {limit} entries"))
        .with_fix("split it into smaller sets")
}

/// The index of each entry that repeats an id, and of the first entry with that id.
pub fn repeated_ids(entries: &[Entry]) -> Vec<(usize, usize)> {
    let mut firsts = FxHashMap::with_capacity_and_hasher(entries.len(), rustc_hash::FxBuildHasher);
    let mut repeats = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        match firsts.entry(entry.id.as_str()) {
            hash_map::Entry::Occupied(first) => repeats.push((index, *first.get())),
            hash_map::Entry::Vacant(place) => _ = place.insert(index),
        }
    }
    repeats
}

/// Makes an entry invalid, unless it is so already.
pub fn invalidate(entry: &mut Entry, diagnostic: Diagnostic) {
    if let Ok(puzzle) = &entry.puzzle {
        let start = puzzle.start().to_string();
        entry.puzzle = Err(Box::new(Invalid { start, diagnostic }));
    }
}
