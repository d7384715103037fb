//! Turns what a file says of its entries into checked entries. Every format ends up here.

mod defaults;
mod draft;
mod form;
mod key;
mod scalars;
mod values;

use std::collections::hash_map;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub use defaults::Defaults;
pub use draft::{Draft, Field};
pub use form::Form;
pub use key::Key;
pub use scalars::{names_unsolvable, read_points};

use defaults::Shared;
use tiles::diagnostic::quoted;
use tiles::notation::{self, Reading, Width};
use tiles::{Board, Costs, Diagnostic, NamedGoal, Puzzle, Shape};
use values::{Values, prices_of};

use super::{Entry, Invalid, Set, limits};
use crate::Source;
use crate::source::with_plain_lines;
use crate::table::trim;

/// Collects the entries of one source.
pub struct Builder<'a> {
    source: &'a Source,
    defaults: &'a Defaults,
    entries: Vec<Entry>,
    /// Where each entry's id is written, or else where the entry starts.
    places: Vec<(u32, u32)>,
    /// The last goal as written and as read: most entries have the goal of the one before.
    last_goal: Option<(Option<String>, Board)>,
    commands: usize,
    /// Whether a point can mark thousands, which it cannot in a number that a program stored as one.
    points_group: bool,
    /// The first script of numbers alone, unless such scripts are declared.
    numbers_script: Option<Range<usize>>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source, defaults: &'a Defaults) -> Self {
        Self {
            source,
            defaults,
            entries: Vec::new(),
            places: Vec::new(),
            last_goal: None,
            commands: 0,
            points_group: !source.is_sheet(),
            numbers_script: None,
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

    /// Adds an entry, valid or not. It is an error only to pass a limit on the whole set.
    pub fn add(&mut self, mut draft: Draft) -> Result<(), Diagnostic> {
        self.defaults
            .form
            .rewrite_numbers(&mut draft, self.points_group);
        let (own, usual) = (Values::of(&mut draft, self.source), &self.defaults.values);
        let mut puzzle = match draft.fault.take() {
            Some(fault) => Err(fault),
            None => self.puzzle(&mut draft, own.width),
        };
        let costs = puzzle.as_ref().ok().map(Puzzle::costs);
        let expect = (own.expect.or(usual.expect)).map(|expect| expect.in_units(costs));
        let expect = expect.transpose().unwrap_or_else(|error| {
            let span = draft.get(Key::Expect).map_or(&draft.span, |own| &own.span);
            if puzzle.is_ok() {
                puzzle = Err(self.source.locate(span.clone(), error));
            }
            None
        });
        let puzzle = puzzle.map_err(|diagnostic| {
            let start = draft.get(Key::Start).map(|start| start.text.to_string());
            let start = start.unwrap_or_default();
            Box::new(Invalid { start, diagnostic })
        });
        let mut script = own.script.or_else(|| usual.script.clone());
        if let (Some(script), Ok(puzzle)) = (&mut script, &puzzle) {
            if self.defaults.form.declared.scripts_name_tiles {
                notation::directions_of_tiles(script, puzzle.start());
            } else if !self.defaults.form.declared.game_takes_tiles
                && !script.is_empty()
                && script.iter().all(|word| word.parse::<u16>().is_ok())
            {
                let span = draft.get(Key::Script).map_or(&draft.span, |own| &own.span);
                self.numbers_script.get_or_insert(span.clone());
            }
        }
        self.commands += script.as_ref().map_or(0, Vec::len);
        check_totals(self.entries.len() + 1, self.commands)
            .map_err(|error| error.in_file(&self.source.name))?;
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
            script,
            expect,
            points: own.points.or(usual.points).unwrap_or(1.0),
            extra_credit: own.extra_credit.or(usual.extra_credit).unwrap_or(false),
            hidden: own.hidden.or(usual.hidden).unwrap_or(false),
        });
        Ok(())
    }

    /// The set, in which the entries that repeat an id are invalid.
    pub fn finish(mut self, format: impl Into<String>) -> Set {
        let (source, places) = (self.source, &self.places);
        refuse_repeated_ids(&mut self.entries, |repeat, first, id| {
            let line = source.line_of(places[first].0 as usize);
            let cause = format!("the id {} is repeated: line {line} has it too", quoted(id));
            let error = Diagnostic::error(cause).with_fix("give each entry its own id");
            let (start, end) = places[repeat];
            source.locate(start as usize..end as usize, error)
        });
        let warning = self.numbers_script.map(|span| {
            let warning = Diagnostic::warning(
                "this script is numbers alone, and `play` takes none of them for a move",
            );
            source.locate(
                span,
                warning.with_fix("if they are the tiles to slide, use --script-moves tiles"),
            )
        });
        Set {
            entries: self.entries,
            warnings: warning.into_iter().collect(),
            reading: vec![("format", format.into())],
            ..Set::default()
        }
    }

    fn puzzle(&mut self, draft: &mut Draft, width: Option<usize>) -> Result<Puzzle, Diagnostic> {
        let form = &self.defaults.form;
        let (start, costs) = if let Some(Reading { start, costs }) = draft.parsed.take() {
            (start, costs)
        } else {
            let start = draft.get(Key::Start).ok_or_else(|| {
                let error = Diagnostic::error("the entry has no start board");
                self.source.locate(draft.span.clone(), error)
            })?;
            let usual = self.defaults.values.width.map(Width::Usual);
            let width = width.map(Width::Stated).or(usual).unwrap_or(form.width());
            let read =
                |text: &str| notation::read_board(&form.with_plain_blank(text, width), width);
            (start.parse(self.source, read)?, None)
        };
        if width.is_none() {
            let span = draft.get(Key::Start).map_or(&draft.span, |own| &own.span);
            (form.check_size(&start)).map_err(|error| self.source.locate(span.clone(), error))?;
        }
        let goal = self.goal(draft, start.shape())?;
        let costs = match (costs, draft.get(Key::TileCosts)) {
            (Some(_), Some(flag)) => {
                return flag.parse(self.source, |_| Err(notation::costs_given_twice()));
            }
            (Some(costs), None) => costs,
            (None, _) => self.costs(draft, &start)?,
        };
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
        let read = |text: &str| {
            let form = &self.defaults.form;
            notation::parse_goal(
                &form.with_plain_blank(text, Width::Usual(shape.width())),
                shape,
            )
        };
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
        let span = draft
            .get(Key::Start)
            .map_or(&draft.span, |start| &start.span);
        read(&default.text).map_err(|error| {
            self.source
                .locate(span.clone(), error.within(default.origin))
        })
    }
}

pub fn check_totals(entries: usize, commands: usize) -> Result<(), Diagnostic> {
    let excess = if entries > limits::ENTRIES {
        format!("{} entries", limits::ENTRIES)
    } else if commands > limits::SET_COMMANDS {
        format!("{} commands in its scripts", limits::SET_COMMANDS)
    } else {
        return Ok(());
    };
    Err(
        Diagnostic::error(format!("the set has more than the limit of {excess}"))
            .with_fix("split it into smaller sets"),
    )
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
