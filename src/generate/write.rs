//! A set as TOML or CSV.

use std::io::{self, Write};
use std::path::Path;

use formats::CsvWriter;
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

    /// The file's content. CSV has no place for the `preface`, which is TOML.
    pub fn render(self, set: &[Generated], preface: &str) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        match self {
            Self::Toml => write_toml(&mut out, set, preface)?,
            Self::Csv => write_csv(&mut out, set)?,
        }
        Ok(out)
    }
}

/// A TOML string, whose escapes are JSON's.
pub fn in_quotes(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\u{7f}', "\\u007f")
}

fn write_toml(out: &mut dyn Write, set: &[Generated], preface: &str) -> io::Result<()> {
    writeln!(out, "{preface}")?;
    for entry in set {
        let puzzle = &entry.puzzle;
        writeln!(out)?;
        if let Some(purpose) = entry.purpose {
            writeln!(out, "# {purpose}")?;
        }
        writeln!(out, "[[puzzle]]\nid = {}", in_quotes(&entry.id))?;
        writeln!(out, "start = \"{}\"", puzzle.start())?;
        writeln!(out, "goal = \"{}\"", NamedGoal::describe(puzzle.goal()))?;
        match price_name(entry) {
            Some(name) => writeln!(out, "tile_costs = \"{name}\"")?,
            None => writeln!(out, "costs = [{}]", prices(puzzle).replace(' ', ", "))?,
        }
        if let Some(script) = &entry.script {
            writeln!(out, "script = {}", in_quotes(&script.join(" ")))?;
        }
        match entry.expect {
            Some(Expect::Cost(cost)) => writeln!(out, "expect = {}", puzzle.costs().amount(cost))?,
            Some(Expect::Unsolvable) => writeln!(out, "expect = \"{UNSOLVABLE}\"")?,
            None => {}
        }
        if let Some(points) = entry.points {
            writeln!(out, "points = {points}")?;
        }
        if entry.extra_credit {
            writeln!(out, "extra_credit = true")?;
        }
    }
    Ok(())
}

fn write_csv(out: &mut dyn Write, set: &[Generated]) -> io::Result<()> {
    // A model's rounding is kept only by its name, which `tile_costs` takes beside lists.
    let is_by_tile = set.iter().all(|entry| price_name(entry).is_some())
        || set.iter().any(|entry| entry.model.is_some());
    let cells = |entry: &Generated| {
        let puzzle = &entry.puzzle;
        let by_tile =
            || price_name(entry).map_or_else(|| puzzle.costs().before_rounding(), str::to_owned);
        [
            ("id", Some(entry.id.clone())),
            ("start", Some(puzzle.start().to_string())),
            ("goal", Some(NamedGoal::describe(puzzle.goal()))),
            if is_by_tile {
                ("tile_costs", Some(by_tile()))
            } else {
                ("costs", Some(prices(puzzle)))
            },
            (
                "script",
                entry.script.as_ref().map(|words| {
                    if words.is_empty() {
                        "[]".to_owned()
                    } else {
                        words.join(" ")
                    }
                }),
            ),
            (
                "expect",
                entry.expect.map(|expect| expect.written(Some(puzzle))),
            ),
            ("points", entry.points.map(|points| points.to_string())),
            (
                "extra_credit",
                entry.extra_credit.then(|| "true".to_owned()),
            ),
        ]
    };
    let rows: Vec<_> = set.iter().map(cells).collect();
    let columns: Vec<usize> = (0..8)
        .filter(|&column| rows.iter().any(|row| row[column].1.is_some()))
        .collect();
    let mut csv = CsvWriter::new(out);
    csv.row(columns.iter().map(|&column| rows[0][column].0))?;
    for row in &rows {
        csv.row(
            columns
                .iter()
                .map(|&column| row[column].1.as_deref().unwrap_or_default()),
        )?;
    }
    csv.finish()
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

/// In order of appearance.
fn prices(puzzle: &Puzzle) -> String {
    puzzle
        .costs()
        .taken_by_tile_number(puzzle.start())
        .before_rounding()
}
