//! Pairs lines with entries, in order, so that a missing or an extra line shifts nothing after it.
//!
//! A path solves hardly any board but its own, which anchors it. This is sequence alignment, with a
//! price on each line or entry that is passed over.

use crate::judge::{Question, Rules, Verdict, judge_answer};
use crate::notation::answer::Answer;

/// How many blank lines besides one for each entry may still be keeping places.
pub const SPARE_BLANKS: usize = 20;
/// How far lines may drift, beyond what their number forces.
const SLACK: usize = 2;
/// Bounds the time and memory that one file takes.
const MAX_PAIRS: usize = 2_000_000;
/// Two gaps outweigh one path that solves its neighbour's board, but not two.
const GAP: i64 = 8;

/// How well an answer suits an entry, and what that counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None = 0,
    /// Several legal moves.
    Starts = 1,
    /// A true "unsolvable", which suits half of all boards.
    Unsolvable = 3,
    /// The right cost, which could be luck.
    Right = 4,
    ReachesGoal = 8,
    Optimal = 9,
}

impl Fit {
    pub fn of(question: &Question, answer: Answer<'_>, rules: &Rules) -> Self {
        let Ok(judgement) = judge_answer(question, answer, rules) else {
            return Self::Optimal;
        };
        let is_solvable = question
            .puzzle
            .as_ref()
            .is_ok_and(|puzzle| puzzle.is_solvable());
        match (
            judgement.verdict,
            judgement.response.map(|response| response.length),
        ) {
            (Verdict::Correct, _) if !is_solvable => Self::Unsolvable,
            (Verdict::Correct, None | Some(Some(1..))) => Self::Optimal,
            (_, Some(Some(1..))) => Self::ReachesGoal,
            (Verdict::Correct | Verdict::Unproven, _) => Self::Right,
            (Verdict::NotAtGoal, _) => Self::Starts,
            _ => Self::None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Blank,
    /// A title, or debugging output.
    Other,
    Answer,
}

pub struct Alignment {
    /// For each line, its entry.
    pub entries: Vec<Option<usize>>,
    /// Lines that kept their place although they suit a neighbour better, each with that neighbour.
    pub strays: Vec<(usize, usize)>,
}

pub fn align(
    lines: usize,
    entries: usize,
    kind: &dyn Fn(usize) -> Line,
    fit: &dyn Fn(usize, usize) -> Fit,
) -> Alignment {
    let mut strays = Vec::new();
    if lines == entries {
        for line in (0..lines).filter(|&line| fit(line, line) < Fit::Unsolvable) {
            let near = line.saturating_sub(SLACK)..entries.min(line + SLACK + 1);
            let best = near.map(|entry| (fit(line, entry), entry)).max();
            strays.extend(
                best.filter(|&(fit, _)| fit >= Fit::Unsolvable)
                    .map(|(_, entry)| (line, entry)),
            );
        }
        if strays.is_empty() {
            return Alignment {
                entries: (0..lines).map(Some).collect(),
                strays,
            };
        }
    }
    let kinds: Vec<Line> = (0..lines).map(kind).collect();
    // With many lines or entries to spare, some pairs fit by luck. Picking those would reward guessing.
    let guesses = kinds.iter().filter(|&&kind| kind == Line::Answer).count();
    let leeway = (entries / 4).max(3);
    let (is_crowded, is_sparse) = (guesses > entries + leeway, lines + leeway < entries);
    let score = |line, entry| match fit(line, entry) {
        Fit::Right if is_crowded => 0,
        Fit::Unsolvable if is_crowded || is_sparse => 0,
        fit => fit as i64,
    };
    let paired = best_pairs(&kinds, entries, &score);
    // One line with its neighbour's cost, or a wrong "unsolvable", is an ordinary mistake.
    let is_run = |line: usize| strays.iter().any(|&(other, _)| other.abs_diff(line) == 1);
    let is_stray = |&&(line, entry): &&(usize, usize)| {
        let fit = fit(line, entry);
        paired[line] == Some(line) && (fit > Fit::Right || fit == Fit::Right && is_run(line))
    };
    Alignment {
        strays: strays.iter().take(100).filter(is_stray).copied().collect(),
        entries: paired,
    }
}

#[derive(Clone, Copy)]
enum Step {
    Pair,
    PassLine,
    PassEntry,
}

/// Among equally good pairings, the one whose gaps come last.
fn best_pairs(
    kinds: &[Line],
    entries: usize,
    score: &dyn Fn(usize, usize) -> i64,
) -> Vec<Option<usize>> {
    let lines = kinds.len();
    let reach = |surplus: usize| {
        (surplus + SLACK).min((MAX_PAIRS / lines.min(entries).max(1)).max(4 * SLACK))
    };
    let (behind, ahead) = (
        reach(lines.saturating_sub(entries)),
        reach(entries.saturating_sub(lines)),
    );
    let band =
        |line: usize| line.saturating_sub(behind).min(entries)..entries.min(line + ahead + 1);
    let price = |line: usize| match kinds[line] {
        Line::Blank => 0,
        Line::Other => 1,
        Line::Answer => GAP,
    };
    // `rest[line]` is the price of passing over that line and all after it.
    let mut rest = vec![0; lines + 1];
    let mut best: Vec<Vec<(i64, Step)>> = vec![Vec::new(); lines];
    for line in (0..lines).rev() {
        rest[line] = rest[line + 1] + price(line);
        let mut row = vec![(0, Step::Pair); band(line).len()];
        for entry in band(line).rev() {
            let from = |row: &[(i64, Step)], line: usize, entry: usize| {
                let within = entry
                    .checked_sub(band(line).start)
                    .and_then(|at| row.get(at));
                within.map_or(
                    -rest[line] - GAP * (entries - entry) as i64,
                    |&(total, _)| total,
                )
            };
            let below = best.get(line + 1).map_or(&[][..], Vec::as_slice);
            let paired = if kinds[line] == Line::Blank {
                0
            } else {
                score(line, entry)
            };
            let steps = [
                (from(&row, line, entry + 1) - GAP, Step::PassEntry),
                (from(below, line + 1, entry) - price(line), Step::PassLine),
                (from(below, line + 1, entry + 1) + paired, Step::Pair),
            ];
            let pick =
                |best: (i64, Step), next: (i64, Step)| if next.0 >= best.0 { next } else { best };
            row[entry - band(line).start] = steps.into_iter().fold(steps[0], pick);
        }
        best[line] = row;
    }
    let mut paired = vec![None; lines];
    let (mut line, mut entry) = (0, 0);
    while line < lines && band(line).contains(&entry) {
        match best[line][entry - band(line).start].1 {
            Step::Pair => {
                paired[line] = Some(entry);
                (line, entry) = (line + 1, entry + 1);
            }
            Step::PassLine => line += 1,
            Step::PassEntry => entry += 1,
        }
    }
    paired
}
