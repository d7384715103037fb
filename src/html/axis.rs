//! Which students and entries a page of marks has room for. Their names and ids are kept whole,
//! since the overrides file that the page saves must repeat them.

use std::cmp::Reverse;

use grading::judge::Verdict;
use grading::marks::{Award, Marks, Student, Tally, Total, rounded};

use super::packing::{Packed, Room, grouped};

const MAX_STUDENTS: usize = 2000;
const MAX_ENTRIES: usize = 10_000;
const MAX_CELLS: usize = 200_000;
/// The most that a cell's two indexes take, with their commas.
const BYTES_A_CELL: usize = "q199999,".len();
/// The most that a student's row and notes take besides their content.
const BYTES_A_ROW: usize = "[[],[]],null,".len();

/// The students, or the entries, that the grid holds.
pub struct Axis {
    pub total: usize,
    /// Rising indexes among all.
    pub kept: Vec<usize>,
    pub labels: Vec<Packed>,
}

impl Axis {
    pub fn of_students(marks: &Marks<'_>, totals: &[Total], room: &mut Room) -> Self {
        let share = |index: usize| percentage(&totals[index]).unwrap_or(0.0);
        let mut order: Vec<usize> = (0..totals.len()).collect();
        order.sort_by(|&one, &other| share(one).total_cmp(&share(other)));
        order.sort_by_key(|&index| totals[index].pending == 0.0);
        Self::fill(&order, MAX_STUDENTS, |index| {
            let Total {
                points,
                max_points,
                pending,
            } = totals[index];
            let student = &marks.students[index];
            room.reserve(BYTES_A_ROW)?;
            let why = adjustment(marks, student);
            let parts: Vec<_> = marks
                .by_part(student)
                .into_iter()
                .map(|(part, sum)| (part, sum.points, sum.max_points))
                .collect();
            room.take(&(
                &student.identity.name,
                points,
                max_points,
                pending,
                why,
                parts,
            ))
        })
    }

    pub fn of_entries(
        marks: &Marks<'_>,
        tallies: &[Tally],
        students: usize,
        room: &mut Room,
    ) -> Self {
        let mut order: Vec<usize> = (0..tallies.len()).collect();
        order.sort_by_cached_key(|&at| {
            let tally = &tallies[at];
            (
                tally.of(Verdict::Review) == 0,
                Reverse(tally.faults()),
                tally.judged(),
            )
        });
        Self::fill(
            &order,
            MAX_ENTRIES.min(MAX_CELLS / students.max(1)),
            |index| {
                room.reserve(students * BYTES_A_CELL)?;
                room.take(&marks.questions()[index].id)
            },
        )
    }

    /// Keeps items in order of importance, up to `most`, but for those whose labels have no room.
    fn fill(order: &[usize], most: usize, mut label: impl FnMut(usize) -> Option<Packed>) -> Self {
        let labelled = order
            .iter()
            .take(most)
            .filter_map(|&index| Some((index, label(index)?)));
        let mut labelled: Vec<(usize, Packed)> = labelled.collect();
        labelled.sort_unstable_by_key(|(index, _)| *index);
        let (kept, labels) = labelled.into_iter().unzip();
        Self {
            total: order.len(),
            kept,
            labels,
        }
    }

    pub fn left_out(&self, which: &str) -> Option<String> {
        let count = self.total - self.kept.len();
        (count > 0).then(|| format!("{} of the {} {which}", grouped(count), grouped(self.total)))
    }
}

/// Why a total is not the sum of the student's entries, if it is not.
fn adjustment(marks: &Marks<'_>, student: &Student<'_>) -> String {
    let earned = || marks.earned(student).points;
    let percent = rounded(100.0 * student.late_penalty);
    match marks.award_on_total(student) {
        Award::Points(_) => format!("overridden, from {}", earned()),
        _ if marks.on_total(student).any(|it| it.adjust != 0.0) => {
            format!("adjusted, from {}", earned())
        }
        Award::Extension => "with an extension".into(),
        _ if percent > 0.0 => format!("late: {} less {percent}%", earned()),
        _ => String::new(),
    }
}

pub fn percentage(total: &Total) -> Option<f64> {
    // Rounded, so that 0.3 of 1 does not fall just under 30.
    (total.max_points > 0.0).then(|| (total.points / total.max_points * 1e8).round() / 1e6)
}
