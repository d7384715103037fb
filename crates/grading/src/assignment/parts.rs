//! Makes an item of each part of a task and each entry that it takes.

use super::sets::Assignment;
use crate::judge::Question;
use crate::task::Task;

impl Assignment {
    pub fn divide(&mut self, parts: &[Task]) {
        if parts[0].name.is_empty() && !parts[0].is_one_item() {
            return;
        }
        // Every student's set must get the same items, so a part takes what it takes of any set.
        let entries = 0..self.sets[0].questions.len();
        let taken = |part: &Task| -> Vec<usize> {
            let is_taken = |&at: &usize| {
                self.sets
                    .iter()
                    .any(|set| part.skipped(&set.questions[at]).is_none())
            };
            entries
                .clone()
                .filter(|at| parts.len() == 1 || is_taken(at))
                .collect()
        };
        let taken: Vec<Vec<usize>> = parts.iter().map(taken).collect();
        let untaken = entries.filter(|at| taken.iter().all(|own| own.binary_search(at).is_err()));
        self.untaken = untaken
            .map(|at| self.sets[0].questions[at].id.clone())
            .collect();
        for set in self
            .sets
            .iter_mut()
            .chain(self.owners.as_mut().map(|it| &mut it.blank))
        {
            let of_part = |(at, part): (usize, &Task)| {
                let entries = taken[at].iter().map(|&entry| Question {
                    part: at,
                    ..set.questions[entry].clone()
                });
                items(part, entries.collect(), parts.len() > 1)
            };
            set.questions = parts.iter().enumerate().flat_map(of_part).collect();
        }
    }
}

fn items(part: &Task, mut entries: Vec<Question>, has_others: bool) -> Vec<Question> {
    let counts = |entry: &&Question| part.skipped(entry).is_none();
    let sum = |extra: bool| {
        entries
            .iter()
            .filter(counts)
            .filter(|it| extra || !it.extra_credit)
            .map(|it| it.points)
            .sum::<f64>()
    };
    let (count, sum) = (
        entries.iter().filter(counts).count(),
        Some(sum(false)).filter(|&it| it > 0.0).unwrap_or(sum(true)),
    );
    if part.is_one_item() && !entries.is_empty() {
        let covers: Vec<Question> = entries.iter().filter(counts).cloned().collect();
        let first = covers
            .iter()
            .min_by_key(|it| it.hidden)
            .unwrap_or(&entries[0]);
        let id = match &*part.name {
            "" => "heuristic",
            name => name,
        };
        return vec![Question {
            points: part.points.unwrap_or(sum),
            extra_credit: part.extra_credit,
            hidden: first.hidden && !part.by_hand,
            part: first.part,
            script: first.script.clone(),
            covers: covers.clone(),
            ..Question::new(id.to_owned(), first.puzzle.clone())
        }];
    }
    for entry in &mut entries {
        entry.extra_credit |= part.extra_credit;
        entry.points = match part.points {
            Some(points) if sum > 0.0 => points * entry.points / sum,
            Some(points) => points / count.max(1) as f64,
            None => entry.points,
        };
        if has_others {
            entry.id = format!("{}/{}", part.name, entry.entry);
        }
    }
    entries
}
