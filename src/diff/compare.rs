//! Pairs two runs' entries by id, and says how each pair differs.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

use anyhow::ensure;

use super::snapshot::{Record, Snapshot};
use crate::run::key::difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Worse,
    Went,
    /// The id now names another puzzle, so the old one went.
    OtherPuzzle,
    Better,
    Came,
    /// Wrong before and after, in different ways.
    OtherVerdict,
    Slower,
    Faster,
    /// A counter is another, which may be better or worse.
    Counter,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Worse => "worse",
            Self::Went => "went",
            Self::OtherPuzzle => "puzzle changed",
            Self::Better => "better",
            Self::Came => "came",
            Self::OtherVerdict => "verdict changed",
            Self::Slower => "slower",
            Self::Faster => "faster",
            Self::Counter => "counter changed",
        }
    }

    pub fn is_regression(self) -> bool {
        self <= Self::OtherPuzzle
    }
}

pub struct Change {
    pub kind: Kind,
    /// The id, after the student's name in a class.
    pub entry: String,
    pub detail: String,
}

/// Two times are the same unless the longer is over both this factor and these seconds from the shorter.
#[derive(Clone, Copy)]
pub struct Margin {
    pub factor: f64,
    pub seconds: f64,
}

#[derive(Default)]
pub struct Comparison {
    /// By kind, and then in the entries' order.
    pub changes: Vec<Change>,
    pub unchanged: usize,
    /// The old and the new total, over the entries that both runs timed.
    pub seconds: Option<(f64, f64)>,
}

pub fn compare(old: &Snapshot, new: &Snapshot, margin: Margin) -> anyhow::Result<Comparison> {
    let (results, verdicts) = if old.has_verdicts {
        (new, old)
    } else {
        (old, new)
    };
    ensure!(
        old.has_verdicts == new.has_verdicts,
        "{} holds results and {} verdicts; give two of one kind",
        results.file.display(),
        verdicts.file.display()
    );
    // One solver's two runs may have its name in two ways.
    let is_class = [old, new].iter().any(|run| {
        run.entries
            .windows(2)
            .any(|pair| pair[0].student != pair[1].student)
    });
    let name = |it: &Record| {
        if is_class {
            format!("{}: {}", it.student, it.id)
        } else {
            it.id.clone()
        }
    };
    let key = |it: &Record| (is_class.then(|| it.student.clone()), it.id.clone());
    // An invalid entry may repeat an id.
    let mut unpaired: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (at, record) in new.entries.iter().enumerate() {
        unpaired.entry(key(record)).or_default().push_back(at);
    }

    let (mut changes, mut unchanged, mut seconds) = (Vec::new(), 0, None);
    let mut add = |record, (kind, detail)| {
        changes.push(Change {
            kind,
            entry: name(record),
            detail,
        });
    };
    for before in &old.entries {
        let Some(at) = unpaired.get_mut(&key(before)).and_then(VecDeque::pop_front) else {
            add(before, (Kind::Went, describe(before)));
            continue;
        };
        let after = &new.entries[at];
        if let Some(detail) = other_puzzle(before, after) {
            add(before, (Kind::OtherPuzzle, detail));
            continue;
        }
        match outcome_change(before, after) {
            Some(kind) => add(
                before,
                (kind, format!("{} -> {}", describe(before), describe(after))),
            ),
            None => unchanged += 1,
        }
        for (name, then) in &before.counters {
            if let Some(now) = after
                .counters
                .get(name)
                .filter(|now| now.total_cmp(then).is_ne())
            {
                add(before, (Kind::Counter, format!("{name} {then} -> {now}")));
            }
        }
        if let Some((then, now)) = before.seconds.zip(after.seconds) {
            let (old_total, new_total) = seconds.unwrap_or((0.0, 0.0));
            seconds = Some((old_total + then, new_total + now));
            if then.max(now) > (then.min(now) * margin.factor).max(then.min(now) + margin.seconds) {
                let kind = if now > then {
                    Kind::Slower
                } else {
                    Kind::Faster
                };
                add(before, (kind, format!("{then:.3} s -> {now:.3} s")));
            }
        }
    }
    let mut came: Vec<usize> = unpaired.into_values().flatten().collect();
    came.sort_unstable();
    for record in came.into_iter().map(|at| &new.entries[at]) {
        add(record, (Kind::Came, describe(record)));
    }
    changes.sort_by_key(|change| change.kind);
    Ok(Comparison {
        changes,
        unchanged,
        seconds,
    })
}

fn other_puzzle(old: &Record, new: &Record) -> Option<String> {
    if let (Some(old), Some(new)) = (&old.puzzle, &new.puzzle)
        && old != new
    {
        let (what, before, after) = difference(old, new);
        return Some(format!("{what}: {before} -> {after}"));
    }
    match (
        old.least_cost.zip(new.least_cost),
        old.fingerprint.zip(new.fingerprint),
    ) {
        (_, Some((old, new))) if old == new => None,
        (Some((old, new)), _) if old != new => {
            Some(format!("the least cost was {old}, and is {new}"))
        }
        (_, Some(_)) => Some("another board, goal or prices".to_owned()),
        (_, None) => None,
    }
}

/// The first of these that differs decides: how good the outcome is, the points, the cost, the lower bound.
fn outcome_change(old: &Record, new: &Record) -> Option<Kind> {
    let rank = |record: &Record| match &*record.outcome {
        "optimal" | "unsolvable" | "correct" => 3,
        "bounded" | "unproven" | "suboptimal" => 2,
        "invalid" | "skipped" => 0,
        _ => 1,
    };
    let order =
        |old, new| Option::zip(old, new).map_or(Ordering::Equal, |(old, new)| Ord::cmp(&new, &old));
    let is_same_outcome = old.outcome == new.outcome;
    // Of two wrong answers, the one that states less is no better.
    let cost = if rank(old) > 1 {
        order(new.cost, old.cost)
    } else {
        Ordering::Equal
    };
    // One puzzle cannot be both solvable and not, nor dearer for being proved.
    let is_contradiction = rank(new) == 3 && (rank(old) == 3 && !is_same_outcome || cost.is_lt());
    let gain = (rank(new).cmp(&rank(old)))
        .then(order(old.points, new.points))
        .then(cost)
        .then(order(old.lower_bound, new.lower_bound));
    match gain {
        _ if is_contradiction => Some(Kind::Worse),
        Ordering::Less => Some(Kind::Worse),
        // An entry that was not tried, and now fails, is no gain.
        Ordering::Greater if (rank(old), rank(new)) == (0, 1) => Some(Kind::OtherVerdict),
        Ordering::Greater => Some(Kind::Better),
        Ordering::Equal => (!is_same_outcome).then_some(Kind::OtherVerdict),
    }
}

fn describe(record: &Record) -> String {
    let bound = record
        .lower_bound
        .filter(|&bound| Some(bound) != record.cost);
    let figures = [
        ("cost", record.cost),
        ("lower bound", bound),
        ("points", record.points),
    ];
    let figures = figures
        .into_iter()
        .filter_map(|(name, value)| Some(format!(", {name} {}", value?)));
    [record.outcome.clone()]
        .into_iter()
        .chain(figures)
        .collect()
}
