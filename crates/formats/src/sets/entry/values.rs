//! The values of an entry that can be read without its board.

use tiles::Diagnostic;
use tiles::notation::{self, Order};

use super::{Draft, Field, Key, scalars};
use crate::Source;

#[derive(Clone, Debug, Default)]
pub struct Values {
    pub width: Option<usize>,
    /// The commands, split by spaces.
    pub script: Option<String>,
    pub expect: Option<scalars::Expected>,
    pub points: Option<f64>,
    pub extra_credit: Option<bool>,
    pub hidden: Option<bool>,
}

impl Values {
    /// Reads those that can be read, and records the first that cannot as the draft's fault.
    pub fn of(draft: &mut Draft, source: &Source) -> Self {
        let is_array = draft.get(Key::Script).is_some_and(|script| script.is_array);
        let flag = |key: Key| move |text: &str| scalars::read_flag(text, key.name());
        Self {
            width: read(draft, Key::Width, source, notation::read_width),
            script: read(draft, Key::Script, source, |text| {
                notation::read_script(text, is_array)
            }),
            expect: read(draft, Key::Expect, source, scalars::read_expect),
            points: read(draft, Key::Points, source, scalars::read_points),
            extra_credit: read(draft, Key::ExtraCredit, source, flag(Key::ExtraCredit)),
            // What may be meant to be hidden stays so.
            hidden: read(draft, Key::Hidden, source, flag(Key::Hidden))
                .or(draft.get(Key::Hidden).map(|_| true)),
        }
    }
}

fn read<T>(
    draft: &mut Draft,
    key: Key,
    source: &Source,
    parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
) -> Option<T> {
    let value = draft.get(key)?.parse(source, parse);
    value.map_err(|error| draft.refuse(error)).ok()
}

/// The list of prices that a draft gives, and its order.
pub fn prices_of<'d>(
    draft: &'d Draft,
    source: &Source,
) -> Result<Option<(&'d Field<'d>, Order)>, Diagnostic> {
    match (draft.get(Key::Costs), draft.get(Key::TileCosts)) {
        (Some(_), Some(second)) => {
            let error = Diagnostic::error("both costs and tile_costs are given").with_fix(
                "keep costs for prices in order of appearance, or tile_costs for prices by tile number",
            );
            Err(source.locate(second.span.clone(), error))
        }
        (Some(costs), None) => Ok(Some((costs, Order::Appearance))),
        (None, tile_costs) => Ok(tile_costs.map(|costs| (costs, Order::TileNumber))),
    }
}
