//! The flags that say how to read a set.

use std::path::Path;

use crate::input::{self, Format, ReadOptions, Set};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct SetArgs {
    /// Goal of the entries that name none: blank-last, blank-first, snail or a board
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Prices of the entries that give none: unit, heavy, or a list by tile number
    #[arg(long, value_name = "COSTS")]
    tile_costs: Option<String>,
    /// Read the set this way, whatever it looks like
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Sheet of a workbook, by name or number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl SetArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            goal: self.goal.clone(),
            tile_costs: self.tile_costs.clone(),
            format: self.format,
            sheet: self.sheet.clone(),
        }
    }

    /// Reads a set, and reports its warnings and invalid entries on standard error.
    pub fn read(&self, path: &Path) -> anyhow::Result<Set> {
        Ok(input::read_set(path, &self.options())?)
    }
}
