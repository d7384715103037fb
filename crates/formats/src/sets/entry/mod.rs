//! Turns what a file says of its entries into checked entries. Every format ends up here.

mod defaults;
mod draft;
mod form;
mod key;
mod marks;
mod scalars;
mod values;

use std::collections::hash_map;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub use defaults::Defaults;
pub use draft::{Draft, Field};
pub use form::Form;
pub use key::{Key, column_flag, names_no_order};
pub use scalars::{names_unsolvable, read_flag, read_points};

use defaults::Shared;
use marks::DecimalMarks;
use tiles::diagnostic::quoted;
use tiles::notation::{self, Width};
use tiles::{Board, Costs, Diagnostic, NamedGoal, Puzzle, Shape};
use values::{Values, prices_of};

use super::{Entry, Invalid, Set};
use crate::source::with_plain_lines;
use crate::table::trim;
use crate::{Source, limits};

/// Collects the entries of one source.
pub struct Builder<'a> {
    source: &'a Source,
    defaults: &'a Defaults<'a>,
    entries: Vec<Entry>,
    /// Where each entry's id is written, or else where the entry starts.
    places: Vec<(u32, u32)>,
    /// The last goal as written and as read: most entries have the goal of the one before.
    last_goal: Option<(Option<String>, Board)>,
    /// Whether a point can mark thousands, which it cannot in a number that a program stored as one.
    points_group: bool,
    pub marks: DecimalMarks,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source, defaults: &'a Defaults) -> Self {
        Self {
            source,
            defaults,
            entries: Vec::new(),
            places: Vec::new(),
            last_goal: None,
            points_group: !source.is_sheet(),
            marks: DecimalMarks::default(),
        }
    }

    /// For a format whose numbers always have decimal points.
    pub fn with_typed_numbers(mut self) -> Self {
        self.points_group = false;
        self
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Adds an entry, valid or not. An error is about the whole set.
    pub fn add(&mut self, mut draft: Draft) -> Result<(), Diagnostic> {
        let form = self.defaults.form;
        form.rewrite(&mut draft, self.points_group);
        for (key, is_cost) in [
            (Key::Costs, true),
            (Key::TileCosts, true),
            (Key::Expect, true),
            (Key::Points, false),
        ] {
            if let Some(field) = draft
                .get(key)
                .filter(|field| field.text.contains([',', '.']))
            {
                self.marks
                    .note(&field.text, is_cost.then_some(&field.span), self.source);
            }
        }
        let (own, usual) = (Values::of(&mut draft, self.source), &self.defaults.values);
        let mut puzzle = match draft.fault.take() {
            Some(fault) => Err(fault),
            None => self.puzzle(&mut draft, own.width),
        };
        let costs = puzzle.as_ref().ok().map(Puzzle::costs);
        let expect = (own.expect.or(usual.expect)).map(|expect| expect.in_units(costs));
        let expect = expect.transpose().unwrap_or_else(|error| {
            if puzzle.is_ok() {
                puzzle = Err(self.source.locate(draft.span_of(Key::Expect), error));
            }
            None
        });
        if let (true, Err(fault)) = (form.is_strict, &puzzle) {
            return Err(fault.clone());
        }
        let puzzle = puzzle.map_err(|diagnostic| {
            let start = draft.get(Key::Start).map(|start| start.text.to_string());
            let start = start.unwrap_or_default();
            Box::new(Invalid { start, diagnostic })
        });
        let script = own.script.or_else(|| usual.script.clone());
        if let Some(script) = &script {
            self.check_script(script, &draft)?;
        }
        form.seen.entries.update(|entries| entries + 1);
        limits::check(
            form.seen.entries.get(),
            form.limits.entries,
            "entries",
            &self.source.name,
        )?;
        let id = draft.get(Key::Id).filter(|id| !trim(&id.text).is_empty());
        let place = id.map_or(&draft.span, |id| &id.span);
        self.places.push((place.start as u32, place.end as u32));
        self.entries.push(Entry {
            id: id.map_or_else(
                || (self.entries.len() + 1).to_string(),
                // As a table gives it back, so that it is found again in results and overrides.
                |id| with_plain_lines(trim(&id.text).to_owned()),
            ),
            puzzle,
            script: script.map(|commands| vec![commands]),
            expect,
            points: own.points.or(usual.points).unwrap_or(1.0),
            extra_credit: own.extra_credit.or(usual.extra_credit).unwrap_or(false),
            hidden: own.hidden.or(usual.hidden).unwrap_or(false),
        });
        Ok(())
    }

    fn check_script(&self, script: &str, draft: &Draft) -> Result<(), Diagnostic> {
        let Form {
            options,
            seen,
            limits,
            ..
        } = self.defaults.form;
        let is_declared = options.scripts_name_tiles
            || options.scripts_name_directions
            || options.game_takes_tiles;
        if !is_declared && script.split(' ').all(|word| word.parse::<u16>().is_ok()) {
            let error = Diagnostic::error("this script is numbers alone, which are no moves of the blank")
                .with_fix("add `--script-moves tiles` if they are the tiles to slide, or `--script-moves blank` if the game should refuse them");
            return Err(self.source.locate(draft.span_of(Key::Script), error));
        }
        // A long word counts as several commands, since each entry has its own copy of a default script.
        let commands = script.split_whitespace().count().max(script.len() / 32);
        seen.commands.update(|sum| sum + commands);
        limits::check(
            seen.commands.get(),
            limits.commands,
            "commands in scripts",
            &self.source.name,
        )
    }

    /// The set, in which the entries that repeat an id are invalid.
    pub fn finish(mut self, format: impl Into<String>) -> Result<Set, Diagnostic> {
        if !self.defaults.form.options.decimal_comma {
            self.marks.check(self.points_group)?;
        }
        let (source, places) = (self.source, &self.places);
        refuse_repeated_ids(&mut self.entries, |repeat, first, id| {
            let line = source.line_of(places[first].0 as usize);
            let cause = format!("the id {} is repeated: line {line} has it too", quoted(id));
            let error = Diagnostic::error(cause).with_fix("give each entry its own id");
            let (start, end) = places[repeat];
            source.locate(start as usize..end as usize, error)
        });
        let mut invalid = self
            .entries
            .iter()
            .filter_map(|entry| entry.puzzle.as_ref().err());
        if let (true, Some(invalid)) = (self.defaults.form.is_strict, invalid.next()) {
            return Err(invalid.diagnostic.clone());
        }
        Ok(Set {
            entries: self.entries,
            reading: vec![("format", format.into())],
            ..Set::default()
        })
    }

    fn puzzle(&mut self, draft: &mut Draft, width: Option<usize>) -> Result<Puzzle, Diagnostic> {
        let (form, span) = (self.defaults.form, draft.span_of(Key::Start));
        let refuse =
            |cause: String| Err(self.source.locate(span.clone(), Diagnostic::error(cause)));
        let start = match (draft.start.take(), draft.get(Key::Start)) {
            (Some(start), _) => start,
            (None, Some(start)) => {
                let usual = self.defaults.values.width.map(Width::Usual);
                let width = width.map(Width::Stated).or(usual).unwrap_or(form.width());
                start.parse(self.source, |text| form.board(text, width))?
            }
            (None, None) => return refuse("the entry has no start board".to_owned()),
        };
        if let Some(size) = form
            .size
            .filter(|&size| size != start.shape() && width.is_none())
        {
            return refuse(format!(
                "the board is {}, but --size is {size}",
                start.shape()
            ));
        }
        let (goal, costs) = (self.goal(draft, start.shape())?, self.costs(draft, &start)?);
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
        let form = self.defaults.form;
        let read = |text: &str| form.goal(text, shape);
        form.seen
            .states_goal
            .update(|seen| seen || own.is_some() || self.defaults.goal.is_some());
        let goal = match (own, &self.defaults.goal) {
            (Some(own), _) => own.parse(self.source, read)?,
            (None, Some(usual)) => self.apply(usual, draft, read)?,
            (None, None) => NamedGoal::default().board(shape),
        };
        self.last_goal = Some((text.map(str::to_owned), goal.clone()));
        Ok(goal)
    }

    fn costs(&self, draft: &Draft, start: &Board) -> Result<Costs, Diagnostic> {
        let read = |order| move |text: &str| notation::read_costs(text, order, start);
        match (prices_of(draft, self.source)?, &self.defaults.prices) {
            (Some((own, order)), _) => own.parse(self.source, read(order)),
            (None, Some((usual, order))) => self.apply(usual, draft, read(*order)),
            (None, None) => Ok(Costs::unit(start.shape())),
        }
    }

    /// Reads a default. If it does not suit the entry, the error is shown at the entry.
    fn apply<T>(
        &self,
        default: &Shared,
        draft: &Draft,
        read: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let seen = &self.defaults.form.seen;
        match default.origin {
            "--goal" => seen.uses_goal_flag.set(true),
            "--tile-costs" => seen.uses_costs_flag.set(true),
            _ => {}
        }
        let locate = |error: Diagnostic| {
            self.source
                .locate(draft.span_of(Key::Start), error.within(default.origin))
        };
        read(&default.text).map_err(locate)
    }
}

/// Makes each entry that repeats an id invalid. `explain` gets its index, that of the first entry
/// with the id, and the id.
pub fn refuse_repeated_ids(
    entries: &mut [Entry],
    explain: impl Fn(usize, usize, &str) -> Diagnostic,
) {
    let mut firsts = FxHashMap::with_capacity_and_hasher(entries.len(), FxBuildHasher);
    for (index, Entry { id, puzzle, .. }) in entries.iter_mut().enumerate() {
        match (firsts.entry(id.as_str()), &*puzzle) {
            (hash_map::Entry::Vacant(place), _) => _ = place.insert(index),
            (hash_map::Entry::Occupied(first), Ok(valid)) => {
                *puzzle = Err(Box::new(Invalid {
                    start: valid.start().to_string(),
                    diagnostic: explain(index, *first.get(), id),
                }));
            }
            (hash_map::Entry::Occupied(_), Err(_)) => {}
        }
    }
}
