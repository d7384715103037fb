//! What can be said of a set as a whole.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use tiles::diagnostic::{counted, escape_controls};
use tiles::{NamedGoal, PriceModel, Puzzle};

use super::{Entry, Set};

/// How many different values a line lists.
const LISTED: usize = 8;

impl Set {
    /// How the set was understood: its format, columns, shapes, goals and prices, one a line.
    pub fn describe(&self) -> String {
        let puzzles = || self.puzzles();
        let count =
            |test: fn(&Entry) -> bool| self.entries.iter().filter(|entry| test(entry)).count();
        let mut entries = self.entries.len().to_string();
        for (count, kind) in [
            (count(|entry| entry.puzzle.is_err()), "invalid"),
            (
                puzzles().filter(|puzzle| !puzzle.is_solvable()).count(),
                "unsolvable",
            ),
            (count(|entry| entry.script.is_some()), "with a script"),
            (
                count(|entry| entry.expect.is_some()),
                "with an expected result",
            ),
            (count(|entry| entry.hidden), "hidden"),
            (count(|entry| entry.extra_credit), "for extra credit"),
        ] {
            if count > 0 {
                _ = write!(entries, ", {count} {kind}");
            }
        }
        let first = self.entries.iter().find_map(|entry| {
            let puzzle = entry
                .puzzle
                .as_ref()
                .ok()
                .filter(|puzzle| puzzle.shape().cells() <= 25)?;
            Some(format!(
                "{} is {}, with tile_costs {}",
                entry.id,
                puzzle.start(),
                puzzle.costs()
            ))
        });
        let mut lines = vec![
            ("set", self.name.clone()),
            ("title", self.title.clone().unwrap_or_default()),
        ];
        lines.extend(self.reading.iter().cloned());
        lines.extend([
            ("entries", entries),
            (
                "shapes",
                tally(puzzles().map(Puzzle::shape), |shape| shape.to_string()),
            ),
            ("goals", tally(puzzles().map(goal_kind), str::to_owned)),
            ("costs", tally(puzzles().map(costs_kind), str::to_owned)),
            ("example", first.unwrap_or_default()),
        ]);
        let mut text = String::new();
        for (label, value) in lines.iter().filter(|(_, value)| !value.is_empty()) {
            let value: String = escape_controls(value).collect();
            _ = writeln!(text, "{:9}{value}", format!("{label}:"));
        }
        text
    }
}

fn goal_kind(puzzle: &Puzzle) -> &'static str {
    NamedGoal::of(puzzle.goal()).map_or("another board", NamedGoal::name)
}

fn costs_kind(puzzle: &Puzzle) -> &'static str {
    let (costs, cells) = (puzzle.costs(), puzzle.shape().cells());
    let has_its_prices = |model: &PriceModel| {
        let mut prices = (1..).zip(costs.by_tile());
        costs.decimals() == 0
            && prices.all(|(tile, &price)| model.price(tile, cells) as u32 == price)
    };
    let mut exact = PriceModel::ALL
        .into_iter()
        .filter(|model| !model.is_rounded());
    let model = costs.rounded_from().or_else(|| exact.find(has_its_prices));
    model.map_or("listed", PriceModel::name)
}

/// `3x3 (5), 4x4 (2)`, the commonest first.
fn tally<T: Copy + Ord + std::hash::Hash>(
    values: impl Iterator<Item = T>,
    show: fn(T) -> String,
) -> String {
    let mut counts = FxHashMap::default();
    for value in values {
        *counts.entry(value).or_insert(0_usize) += 1;
    }
    let mut counts: Vec<(T, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(value, count)| (std::cmp::Reverse(count), value));
    let listed = counts.iter().take(LISTED);
    let mut parts: Vec<String> = listed
        .map(|&(value, count)| format!("{} ({count})", show(value)))
        .collect();
    if counts.len() > LISTED {
        parts.push(counted(counts.len() - LISTED, "other", "others"));
    }
    parts.join(", ")
}
