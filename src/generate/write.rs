//! A generated set as TOML or CSV. No value needs escaping: all are the generator's own words.

use std::io::{self, Write};
use std::path::Path;

use formats::sets::Expect;
use tiles::{Costs, NamedGoal, PriceModel, Puzzle, UNSOLVABLE};

use super::Generated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    Csv,
}

impl Format {
    /// The format that a file's ending names.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        let mut formats = [Self::Toml, Self::Csv].into_iter();
        formats.find(|format| ending.eq_ignore_ascii_case(format.ending()))
    }

    pub fn ending(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::Csv => "csv",
        }
    }

    /// `command` is what makes the set again. CSV has no place for it.
    pub fn write(self, out: &mut dyn Write, set: &[Generated], command: &str) -> io::Result<()> {
        match self {
            Self::Toml => write_toml(out, set, command),
            Self::Csv => write_csv(out, set),
        }
    }
}

fn write_toml(out: &mut dyn Write, set: &[Generated], command: &str) -> io::Result<()> {
    writeln!(out, "# {command}")?;
    for entry in set {
        let puzzle = &entry.puzzle;
        writeln!(out)?;
        if let Some(purpose) = entry.purpose {
            writeln!(out, "# {purpose}")?;
        }
        writeln!(out, "[[puzzle]]\nid = \"{}\"", entry.id)?;
        writeln!(out, "start = \"{}\"", puzzle.start())?;
        writeln!(out, "goal = \"{}\"", NamedGoal::describe(puzzle.goal()))?;
        match price_name(entry) {
            Some(name) => writeln!(out, "tile_costs = \"{name}\"")?,
            None => writeln!(out, "costs = [{}]", prices(puzzle, ", "))?,
        }
        if let Some(script) = &entry.script {
            writeln!(out, "script = \"{}\"", script.join(" "))?;
        }
        match entry.expect {
            Some(Expect::Cost(cost)) => writeln!(out, "expect = {}", puzzle.costs().amount(cost))?,
            Some(Expect::Unsolvable) => writeln!(out, "expect = \"{UNSOLVABLE}\"")?,
            None => {}
        }
        if let Some(points) = entry.points {
            writeln!(out, "points = {points}")?;
        }
    }
    Ok(())
}

fn write_csv(out: &mut dyn Write, set: &[Generated]) -> io::Result<()> {
    let names: Option<Vec<&str>> = set.iter().map(price_name).collect();
    let has_scripts = set.iter().any(|entry| entry.script.is_some());
    let has_expect = set.iter().any(|entry| entry.expect.is_some());
    let has_points = set.iter().any(|entry| entry.points.is_some());
    let mut row = |[id, start, goal, costs, script, expect, points]: [&str; 7]| {
        let mut cells = vec![id, start, goal, costs];
        cells.extend(has_scripts.then_some(script));
        cells.extend(has_expect.then_some(expect));
        cells.extend(has_points.then_some(points));
        writeln!(out, "{}", cells.join(","))
    };
    let costs = names.as_ref().map_or("costs", |_| "tile_costs");
    row(["id", "start", "goal", costs, "script", "expect", "points"])?;
    for (index, entry) in set.iter().enumerate() {
        let puzzle = &entry.puzzle;
        let name = names.as_ref().map(|names| names[index].to_owned());
        row([
            &entry.id,
            &puzzle.start().to_string(),
            &NamedGoal::describe(puzzle.goal()),
            &name.unwrap_or_else(|| prices(puzzle, " ")),
            &entry.script.as_deref().unwrap_or_default().join(" "),
            &(entry.expect).map_or(String::new(), |expect| expect.written(Some(puzzle))),
            &(entry.points).map_or(String::new(), |points| points.to_string()),
        ])?;
    }
    Ok(())
}

fn price_name(entry: &Generated) -> Option<&'static str> {
    let (costs, shape) = (entry.puzzle.costs(), entry.puzzle.shape());
    let is_drawn = |model: &PriceModel| Costs::from_model(shape, *model).as_ref() == Ok(costs);
    let drawn = || {
        [PriceModel::Unit, PriceModel::Heavy]
            .into_iter()
            .find(is_drawn)
    };
    entry.model.or_else(drawn).map(PriceModel::name)
}

fn prices(puzzle: &Puzzle, separator: &str) -> String {
    let prices = puzzle.costs().in_order_of(puzzle.start());
    let words: Vec<String> = prices.iter().map(u32::to_string).collect();
    words.join(separator)
}
