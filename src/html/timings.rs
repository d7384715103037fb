//! What each run used, on a page that is about one program.

use grading::marks::{Marks, rounded};
use serde::Serialize;

use super::axis::Axis;
use super::packing::{Packed, Room};

#[derive(Default)]
pub struct Timings {
    /// For each entry that the page holds. Empty unless the marks are those of one program.
    pub packed: Vec<Packed>,
    pub summary: Summary,
}

/// Of all the runs, also those that the page leaves out.
#[derive(Default, Serialize)]
pub struct Summary {
    /// The total and the worst.
    cpu: Option<[f64; 2]>,
    /// The mean and the worst.
    ratio: Option<[f64; 2]>,
}

impl Timings {
    pub fn pack(marks: &Marks<'_>, entries: &Axis, room: &mut Room) -> Option<Self> {
        let [student] = &marks.students[..] else {
            return None;
        };
        let times = || {
            student
                .timings
                .iter()
                .flatten()
                .filter_map(|it| it.cpu_seconds)
        };
        let ratios = || marks.of(student).filter_map(|mark| mark.ratio());
        let runs = Some(student.timings.iter().flatten().count()).filter(|&runs| runs > 0)?;
        let summary = Summary {
            cpu: times()
                .reduce(f64::max)
                .filter(|_| times().count() == runs)
                .map(|worst| [times().sum(), worst]),
            ratio: (ratios().reduce(f64::max))
                .map(|worst| [ratios().sum::<f64>() / ratios().count() as f64, worst].map(finite)),
        };
        let kept = entries.kept.iter().copied();
        let packed = (kept.clone().zip(marks.among(student, kept))).map(|(at, mark)| {
            let timing = student.timings.get(at).and_then(Option::as_ref);
            room.take(&timing.map(|it| {
                let [cpu, wall] = [it.cpu_seconds, it.wall_seconds].map(|time| time.map(rounded));
                (cpu, wall, it.peak_bytes, mark.ratio().map(finite))
            }))
        });
        let packed = packed.collect::<Option<_>>()?;
        Some(Self { packed, summary })
    }
}

/// JSON has no infinity, so the page takes the greatest number for it.
fn finite(ratio: f64) -> f64 {
    ratio.min(f64::MAX)
}
