//! How a class did as a whole.

use std::cmp::Reverse;

use super::{Marks, Total, rounded};
use crate::judge::Verdict;

/// How often each verdict was given.
#[derive(Clone, Debug, Default)]
pub struct Tally([usize; Verdict::ALL.len()]);

impl Tally {
    pub fn of(&self, verdict: Verdict) -> usize {
        self.0[verdict as usize]
    }

    /// The verdicts that were given, the commonest first.
    pub fn given(&self) -> Vec<(Verdict, usize)> {
        let mut given: Vec<_> = Verdict::ALL
            .into_iter()
            .zip(self.0)
            .filter(|&(_, count)| count > 0)
            .collect();
        given.sort_by_key(|&(_, count)| Reverse(count));
        given
    }

    /// How many verdicts count, for or against.
    pub fn judged(&self) -> usize {
        self.0.iter().sum::<usize>() - self.of(Verdict::Skipped)
    }

    pub fn faults(&self) -> usize {
        let faults = Verdict::ALL
            .into_iter()
            .filter(|verdict| verdict.is_fault());
        faults.map(|verdict| self.of(verdict)).sum()
    }
}

#[derive(Debug)]
pub struct Spread {
    pub overall: Tally,
    /// In the set's order.
    pub by_entry: Vec<Tally>,
    /// In the students' order.
    pub totals: Vec<Total>,
    /// The points of each student who could earn any, the lowest first.
    pub points: Vec<f64>,
    pub max_points: f64,
    pub pending: f64,
    /// How many of those students fall in each fifth of their maximum, the lowest first.
    pub fifths: [usize; 5],
}

impl Spread {
    pub fn of(marks: &Marks<'_>) -> Self {
        let mut spread = Self {
            overall: Tally::default(),
            by_entry: vec![Tally::default(); marks.questions().len()],
            totals: Vec::new(),
            points: Vec::new(),
            max_points: 0.0,
            pending: 0.0,
            fifths: [0; 5],
        };
        for student in &marks.students {
            for (judgement, tally) in student.judgements.iter().zip(&mut spread.by_entry) {
                tally.0[judgement.verdict as usize] += 1;
                spread.overall.0[judgement.verdict as usize] += 1;
            }
            let total = marks.total(student);
            spread.totals.push(total);
            spread.max_points = spread.max_points.max(total.max_points);
            spread.pending = rounded(spread.pending + total.pending);
            if total.max_points > 0.0 {
                spread.points.push(total.points);
                spread.fifths[(rounded(5.0 * total.points / total.max_points) as usize).min(4)] +=
                    1;
            }
        }
        spread.points.sort_by(f64::total_cmp);
        spread
    }

    /// The lowest, median, mean and highest points, unless nobody could earn any.
    pub fn figures(&self) -> Option<[f64; 4]> {
        let (points, count) = (&self.points, self.points.len());
        let lowest = *points.first()?;
        let median = f64::midpoint(points[(count - 1) / 2], points[count / 2]);
        Some([
            lowest,
            median,
            points.iter().sum::<f64>() / count as f64,
            points[count - 1],
        ])
    }

    /// The positions of the entries that anyone failed, the most failed first.
    pub fn most_failed(&self) -> Vec<usize> {
        let mut failed: Vec<usize> = (0..self.by_entry.len())
            .filter(|&at| self.by_entry[at].faults() > 0)
            .collect();
        failed.sort_by_cached_key(|&at| Reverse(self.by_entry[at].faults()));
        failed
    }
}
