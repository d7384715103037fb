//! What an entry gets where it says nothing: the set's defaults, or else the command line's.

use tiles::Diagnostic;
use tiles::notation::{self, Order};

use super::form::Form;
use super::values::{Values, prices_of};
use super::{Draft, Field, Key};
use crate::Source;

/// More than the goal or the prices of the largest board take. A default is read anew for each board.
const DEFAULT_BYTES: usize = 64 << 10;

/// A value that is read anew for each board, and where it comes from.
#[derive(Clone, Debug)]
pub struct Shared {
    pub text: String,
    pub origin: &'static str,
}

#[derive(Clone, Debug)]
pub struct Defaults<'a> {
    pub form: &'a Form,
    pub values: Values,
    pub goal: Option<Shared>,
    pub prices: Option<(Shared, Order)>,
}

impl<'a> Defaults<'a> {
    pub fn of(form: &'a Form) -> Result<Self, Diagnostic> {
        let options = &form.options;
        let shared = |text: Option<&str>, origin, check: fn(&str) -> Result<(), Diagnostic>| {
            let read =
                |text| Shared::checked(text, origin, check).map_err(|error| error.within(origin));
            text.map(read).transpose()
        };
        let with_points = |text: &str| {
            if options.decimal_comma {
                notation::with_decimal_points(text, false)
            } else {
                text.to_owned()
            }
        };
        let prices = shared(
            options.tile_costs.as_deref().map(with_points).as_deref(),
            "--tile-costs",
            notation::check_costs,
        )?;
        Ok(Self {
            form,
            values: Values::default(),
            goal: shared(options.goal.as_deref(), "--goal", notation::check_goal)?,
            prices: prices.map(|prices| (prices, Order::TileNumber)),
        })
    }

    /// These defaults, with those of a set's `[defaults]` in their place.
    pub fn under(&self, mut draft: Draft, source: &Source) -> Result<Self, Diagnostic> {
        self.form.rewrite(&mut draft, false);
        let values = Values::of(&mut draft, source);
        if let Some(fault) = draft.fault {
            return Err(fault);
        }
        let shared = |field: &Field, check: fn(&str) -> Result<(), Diagnostic>| {
            field.parse(source, |text| Shared::checked(text, "[defaults]", check))
        };
        Ok(Self {
            form: self.form,
            values,
            goal: match draft.get(Key::Goal) {
                Some(goal) => Some(shared(goal, notation::check_goal)?),
                None => self.goal.clone(),
            },
            prices: match prices_of(&draft, source)? {
                Some((prices, order)) => Some((shared(prices, notation::check_costs)?, order)),
                None => self.prices.clone(),
            },
        })
    }
}

impl Shared {
    fn checked(
        text: &str,
        origin: &'static str,
        check: fn(&str) -> Result<(), Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        if text.len() > DEFAULT_BYTES {
            return Err(Diagnostic::error(
                "this default is longer than any board needs",
            ));
        }
        check(text)?;
        let text = text.to_owned();
        Ok(Self { text, origin })
    }
}
