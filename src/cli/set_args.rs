//! The flags that say how to read a set.

use std::path::Path;

use super::console;
use crate::files::Diagnostic;
use crate::sets;
use crate::sets::{Format, ReadOptions, Set};

const WITH_CARETS: usize = 5;
const ON_ONE_LINE: usize = 15;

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
        let set = sets::read_set(path, &self.options())?;
        show(set.warnings.iter(), console::remark, "warning", "warnings");
        let invalid = set
            .entries
            .iter()
            .filter_map(|entry| entry.puzzle.as_ref().err());
        let faults = invalid.map(|invalid| &invalid.diagnostic);
        show(faults, console::alert, "invalid entry", "invalid entries");
        Ok(set)
    }
}

/// Shows the first diagnostics with their carets and the next on a line each, and counts the rest.
fn show<'a>(
    mut diagnostics: impl Iterator<Item = &'a Diagnostic>,
    print: fn(String),
    one: &str,
    many: &str,
) {
    for diagnostic in diagnostics.by_ref().take(WITH_CARETS) {
        print(diagnostic.render() + "\n");
    }
    for diagnostic in diagnostics.by_ref().take(ON_ONE_LINE) {
        print(diagnostic.to_string());
    }
    match diagnostics.count() {
        0 => {}
        more => print(format!(
            "... and {more} more {}",
            if more == 1 { one } else { many }
        )),
    }
}
