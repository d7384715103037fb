//! The page of `check`, `grade` and `test`. It is for the instructor: hidden entries are not held back.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use grading::judge::Verdict;
use grading::marks::{self, EVERYONE, Mark, Marks};
use grading::pipeline::Command;
use serde::Serialize;

use super::axis::{Axis, percentage};
use super::causes::Causes;
use super::details::Details;
use super::packing::{Packed, Pool, Room, counted, cut_name, cut_text, pack};
use super::page::{OF_A_CLASS, OF_ONE_PROGRAM, Page};
use super::spread::Spread;
use super::timings::{self, Timings};

const HARDEST_LISTED: usize = 5;
const MAX_ALERT_BYTES: usize = 1_000_000;

/// Writes the page.
pub fn write_marks(out: &mut dyn Write, marks: &Marks<'_>) -> io::Result<()> {
    let class = marks::Spread::of(marks);
    let mut room = Room::of_a_page();
    let overrides = overrides(marks, &mut room);
    let alerts = alerts(marks, &mut room);
    let students = Axis::of_students(marks, &class.totals, &mut room);
    let entries = Axis::of_entries(marks, &class.by_entry, students.kept.len(), &mut room);
    let timings = Timings::pack(marks, &entries, &mut room).unwrap_or_default();
    let mut texts = Pool::default();
    let causes = Causes::pack(marks, &mut texts, &mut room);
    let notes = students.kept.iter().map(|&index| {
        let notes = marks.students[index].notes.join("\n\n");
        room.take(&cut_text(&notes)).unwrap_or_else(|| pack(&()))
    });
    let notes = notes.collect();
    // Each row is made when it is needed: a million marks would take more memory than the page.
    let grid = (students.kept.iter()).map(|&index| {
        let kept = entries.kept.iter().copied();
        marks
            .among(&marks.students[index], kept)
            .collect::<Vec<_>>()
    });
    let waiting = waiting(marks, grid.clone(), &mut texts, &mut room);
    let details = Details::pack(
        &grid,
        marks.command == Command::Check,
        &mut texts,
        &mut room,
    );
    let rows = grid.zip(&details.of_cells).map(|(row, details)| {
        let verdicts: String = row
            .iter()
            .map(|mark| char::from(b'a' + mark.judgement.verdict as u8))
            .collect();
        pack(&(verdicts, details))
    });
    let rows = rows.collect();
    let mut size = counted(entries.total, "entry", "entries");
    if marks.command != Command::Test {
        size = format!(
            "{} × {size}",
            counted(students.total, "student", "students")
        );
    }
    Page {
        parts: if timings.packed.is_empty() {
            OF_A_CLASS
        } else {
            OF_ONE_PROGRAM
        },
        title: marks.title.unwrap_or(marks.set),
        subtitle: format!("{size} · puzzlebatch {}", marks.command),
        summary: Summary {
            counts: Verdict::ALL
                .map(|verdict| (verdict, class.overall.of(verdict), verdict.meaning())),
            marks: Spread::covering(
                class.totals.iter().filter_map(percentage).collect(),
                &[0.0, 100.0],
            ),
            hardest: Hardest::list(&class, &entries.kept),
            unexplained: causes.unexplained,
            runs: timings.summary,
            command: marks.command,
            puzzles: checksum(marks),
            left_out: left_out(&students, &entries, details.lacking()),
        },
        lists: &[
            ("students", students.labels),
            ("ids", entries.labels),
            ("alerts", alerts),
            ("causes", causes.packed),
            ("overrides", overrides),
            ("waiting", waiting),
            ("timings", timings.packed),
            ("notes", notes),
            ("rows", rows),
            ("details", details.packed),
            ("texts", texts.items),
            ("paths", details.paths),
            ("questions", details.questions),
        ],
    }
    .write(out)
}

/// As rows of an overrides file, whole, so that the page can save them again.
fn overrides(marks: &Marks<'_>, room: &mut Room) -> Vec<Packed> {
    let owners = marks
        .students
        .iter()
        .map(|student| (student.identity.name.as_str(), &student.overrides));
    let rows = owners
        .chain([(EVERYONE, &marks.everyone)])
        .flat_map(|(name, overrides)| {
            overrides
                .iter()
                .filter(|(_, given)| given.says_something())
                .map(move |(id, given)| {
                    let [points, adjust] = given.cells();
                    (name, id, points, &given.note, adjust)
                })
        });
    rows.filter_map(|row| room.take(&row)).collect()
}

/// The largest group comes first, and within a group one entry after another.
fn waiting<'a>(
    marks: &Marks<'_>,
    grid: impl Iterator<Item = Vec<Mark<'a>>>,
    texts: &mut Pool<&'a str>,
    room: &mut Room,
) -> Vec<Packed> {
    #[derive(Serialize)]
    struct Doubt {
        student: usize,
        entry: usize,
        group: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        suggestion: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<f64>,
    }
    // An unproven answer waits for a proof, not for a reading.
    let waits = |mark: &Mark<'_>| {
        mark.is_waiting && (mark.judgement.verdict != Verdict::Unproven || mark.own.is_some())
    };
    let (mut cells, mut sizes) = (Vec::new(), HashMap::<&str, usize>::new());
    for (student, row) in grid.enumerate() {
        for (entry, mark) in row.into_iter().enumerate().filter(|(_, mark)| waits(mark)) {
            *sizes.entry(mark.group()).or_default() += 1;
            cells.push((student, entry, mark));
        }
    }
    cells.sort_by_key(|(_, entry, mark)| (Reverse(sizes[mark.group()]), mark.group(), *entry));
    let pack = |(student, entry, mark): (usize, usize, Mark<'a>)| {
        let group = texts.place_text(mark.group(), room)?;
        let suggestion = mark
            .judgement
            .suggestion()
            .and_then(|it| texts.place_text(&it.text, room));
        room.take(&Doubt {
            student,
            entry,
            group,
            suggestion,
            points: marks.suggested_points(&mark),
        })
    };
    cells.into_iter().map_while(pack).collect()
}

/// Tells the set from another with the same title and ids.
fn checksum(marks: &Marks<'_>) -> String {
    let puzzles = marks
        .questions()
        .iter()
        .flat_map(|question| &question.puzzle);
    let texts: Vec<String> = puzzles
        .map(|it| format!("{};{};{}", it.start(), it.goal(), it.costs()))
        .collect();
    format!(
        "{:x}",
        xxhash_rust::xxh3::xxh3_64(texts.concat().as_bytes())
    )
}

fn alerts(marks: &Marks<'_>, room: &mut Room) -> Vec<Packed> {
    let general = marks.alerts.iter().map(|alert| (None, alert));
    let personal = marks.students.iter().flat_map(|student| {
        let name = student.identity.name.as_str();
        student.alerts.iter().map(move |alert| (Some(name), alert))
    });
    let all: Vec<_> = general.chain(personal).collect();
    // Alerts may take only a part of the page, which would be useless without its marks.
    let mut packed: Vec<Packed> = room.within(MAX_ALERT_BYTES, |room| {
        let kept = all
            .iter()
            .map_while(|(name, alert)| room.take(&(name.map(cut_name), cut_text(alert))));
        kept.collect()
    });
    if packed.len() < all.len() {
        let rest = counted(all.len() - packed.len(), "more alert is", "more alerts are");
        packed.extend(room.take(&((), format!("{rest} left out of this page."))));
    }
    packed
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    /// With each verdict's meaning. A cell names its verdict by its place here.
    counts: [(Verdict, usize, &'static str); Verdict::ALL.len()],
    marks: Option<Spread>,
    hardest: Vec<Hardest>,
    unexplained: usize,
    runs: timings::Summary,
    command: Command,
    puzzles: String,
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
