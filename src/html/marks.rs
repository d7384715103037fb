//! The page of `check` and `grade`. It is for the instructor: hidden entries are not held back.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde::Serialize;

use super::details::Details;
use super::packing::{Packed, Room, counted, cut_name, cut_text, grouped, pack};
use super::page::Page;
use super::spread::Spread;
use crate::judge::Verdict;
use crate::marking::marks::{self, Mark, Marks, Tally, Total};

const MAX_STUDENTS: usize = 2000;
const MAX_ENTRIES: usize = 10_000;
const MAX_CELLS: usize = 200_000;
const HARDEST_LISTED: usize = 5;
/// The most that a cell's two indexes take, with their commas.
const BYTES_A_CELL: usize = "16,199999,".len();
/// The most that a student's row and notes take besides their content.
const BYTES_A_ROW: usize = "[[],[]],\nnull,\n".len();

/// Writes the page.
pub fn write_marks(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let class = marks::Spread::of(marks);
    let mut room = Room::of_a_page();
    let students = Axis::of_students(marks, &class.totals, &mut room);
    let entries = Axis::of_entries(marks, &class.by_entry, students.kept.len(), &mut room);
    let notes = students.kept.iter().map(|&index| {
        let notes = marks.students[index].notes.join("\n\n");
        room.take(&cut_text(&notes)).unwrap_or_else(|| pack(&()))
    });
    let notes = notes.collect();
    let grid: Vec<Vec<Mark<'_>>> = students
        .kept
        .iter()
        .map(|&index| entries.pick(marks.of(&marks.students[index])))
        .collect();
    let details = Details::pack(&grid, &mut room);
    let rows = grid.iter().zip(&details.of_cells).map(|(row, details)| {
        let verdicts: Vec<u8> = row
            .iter()
            .map(|mark| mark.judgement.verdict as u8)
            .collect();
        pack(&(verdicts, details))
    });
    let rows = rows.collect();
    Page {
        title: marks.title.unwrap_or(marks.set),
        subtitle: format!(
            "{} × {} · puzzlebatch {}",
            counted(students.total, "student", "students"),
            counted(entries.total, "entry", "entries"),
            marks.command,
        ),
        summary: Summary {
            counts: Verdict::ALL
                .map(|verdict| (verdict, class.overall.of(verdict), verdict.meaning())),
            marks: Spread::covering(
                class.totals.iter().filter_map(percentage).collect(),
                &[0.0, 100.0],
            ),
            hardest: Hardest::list(&class, &entries.kept),
            left_out: left_out(&students, &entries, details.lacking()),
        },
        lists: &[
            ("students", students.labels),
            ("ids", entries.labels),
            ("notes", notes),
            ("rows", rows),
            ("details", details.packed),
            ("questions", details.questions),
        ],
    }
    .write(out)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    /// With each verdict's meaning. A cell names its verdict by its place here.
    counts: [(Verdict, usize, &'static str); Verdict::ALL.len()],
    marks: Option<Spread>,
    hardest: Vec<Hardest>,
    left_out: Option<String>,
}

#[derive(Serialize)]
struct Hardest {
    column: usize,
    failed: usize,
    judged: usize,
}

impl Hardest {
    /// `columns` are the entries that the grid holds.
    fn list(class: &marks::Spread, columns: &[usize]) -> Vec<Self> {
        let listed = class.most_failed().into_iter().filter_map(|entry| {
            Some(Self {
                column: columns.binary_search(&entry).ok()?,
                failed: class.by_entry[entry].faults(),
                judged: class.by_entry[entry].judged(),
            })
        });
        listed.take(HARDEST_LISTED).collect()
    }
}

/// The students, or the entries, that the grid holds.
struct Axis {
    total: usize,
    /// Rising indexes among all.
    kept: Vec<usize>,
    labels: Vec<Packed>,
}

impl Axis {
    fn of_students(marks: &Marks<'_>, totals: &[Total], room: &mut Room) -> Self {
        let share = |index: usize| percentage(&totals[index]).unwrap_or(0.0);
        let mut order: Vec<usize> = (0..totals.len()).collect();
        order.sort_by(|&one, &other| share(one).total_cmp(&share(other)));
        Self::fill(&order, MAX_STUDENTS, |index| {
            let Total {
                points,
                max_points,
                pending,
            } = totals[index];
            let name = cut_name(&marks.students[index].identity.name);
            room.reserve(BYTES_A_ROW)?;
            room.take(&(name, points, max_points, pending))
        })
    }

    fn of_entries(marks: &Marks<'_>, tallies: &[Tally], students: usize, room: &mut Room) -> Self {
        let mut order: Vec<usize> = (0..tallies.len()).collect();
        order.sort_by_cached_key(|&at| (Reverse(tallies[at].faults()), tallies[at].judged()));
        Self::fill(
            &order,
            MAX_ENTRIES.min(MAX_CELLS / students.max(1)),
            |index| {
                room.reserve(students * BYTES_A_CELL)?;
                room.take(&cut_name(&marks.questions()[index].id))
            },
        )
    }

    /// Keeps items in order of importance, until there are `most` or one has no room for its label.
    fn fill(order: &[usize], most: usize, mut label: impl FnMut(usize) -> Option<Packed>) -> Self {
        let labelled = order
            .iter()
            .take(most)
            .map_while(|&index| Some((index, label(index)?)));
        let mut labelled: Vec<(usize, Packed)> = labelled.collect();
        labelled.sort_unstable_by_key(|(index, _)| *index);
        let (kept, labels) = labelled.into_iter().unzip();
        Self {
            total: order.len(),
            kept,
            labels,
        }
    }

    fn pick<Item>(&self, all: impl Iterator<Item = Item>) -> Vec<Item> {
        let mut kept = self.kept.iter().peekable();
        let picked = all
            .enumerate()
            .filter(|(index, _)| kept.next_if_eq(&index).is_some());
        picked.map(|(_, item)| item).collect()
    }

    fn left_out(&self, which: &str) -> Option<String> {
        let count = self.total - self.kept.len();
        (count > 0).then(|| format!("{} of the {} {which}", grouped(count), grouped(self.total)))
    }
}

fn percentage(total: &Total) -> Option<f64> {
    // Rounded, so that 0.3 of 1 does not fall just under 30.
    (total.max_points > 0.0).then(|| (total.points / total.max_points * 1e8).round() / 1e6)
}

fn left_out(students: &Axis, entries: &Axis, lacking_details: usize) -> Option<String> {
    let parts = [
        students.left_out("students (those with the highest marks)"),
        entries.left_out("entries (those least often failed)"),
        (lacking_details > 0).then(|| {
            let cells = counted(lacking_details, "cell", "cells");
            format!("the details of {cells} (correct ones first)")
        }),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| {
        format!(
            "To stay small, this page leaves out {}. The summary counts every verdict, and \
             verdicts.csv lists them all.",
            parts.join(", and ")
        )
    })
}
