//! What an entry gets where it says nothing: the set's defaults, or else the command line's.

use tiles::Diagnostic;
use tiles::notation::{self, Order};

use super::form::Form;
use super::values::{Values, prices_of};
use super::{Draft, Field, Key};
use crate::Source;
use crate::sets::{Declarations, ReadOptions, limits};

/// A value that is read anew for each board, and where it comes from.
#[derive(Clone, Debug)]
pub struct Shared {
    pub text: String,
    pub origin: &'static str,
}

#[derive(Debug, Default)]
pub struct Defaults {
    pub form: Form,
    pub values: Values,
    pub goal: Option<Shared>,
    pub prices: Option<(Shared, Order)>,
}

impl Defaults {
    pub fn from_options(
        options: &ReadOptions,
        declared: &Declarations,
    ) -> Result<Self, Diagnostic> {
        let shared = |text: Option<&str>, origin, check: fn(&str) -> Result<(), Diagnostic>| {
            let read =
                |text| Shared::checked(text, origin, check).map_err(|error| error.within(origin));
            text.map(read).transpose()
        };
        let with_points = |text: &str| {
            if declared.decimal_comma {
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
            form: Form::of(declared)?,
            values: Values::default(),
            goal: shared(options.goal.as_deref(), "--goal", notation::check_goal)?,
            prices: prices.map(|prices| (prices, Order::TileNumber)),
        })
    }

    /// These defaults, with those of a set's `[defaults]` in their place.
    pub fn under(&self, mut draft: Draft, source: &Source) -> Result<Self, Diagnostic> {
        self.form.rewrite_numbers(&mut draft, false);
        let values = Values::of(&mut draft, source);
        if let Some(fault) = draft.fault {
            return Err(fault);
        }
        let shared = |field: &Field, check: fn(&str) -> Result<(), Diagnostic>| {
            field.parse(source, |text| Shared::checked(text, "[defaults]", check))
        };
        Ok(Self {
            form: self.form.clone(),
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
        if text.len() > limits::DEFAULT_BYTES {
            return Err(Diagnostic::error(
                "this default is longer than any board needs",
            ));
        }
        check(text)?;
        let text = text.to_owned();
        Ok(Self { text, origin })
    }
}
