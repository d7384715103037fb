//! A class's failures grouped by their likely cause, so that a shared mistake is seen once.
//! Failures with no known cause are grouped where several students have the very same detail.

use std::cmp::Reverse;

use grading::judge::Verdict;
use grading::marks::Marks;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::packing::{Packed, Pool, Room};

const MAX_CAUSES: usize = 50;

pub struct Causes {
    /// Known causes come first, and of each kind those that most students share.
    pub packed: Vec<Packed>,
    /// How many failures have none of them.
    pub unexplained: usize,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Cause {
    text: usize,
    is_detail: bool,
    students: usize,
    answers: usize,
    #[serde(skip)]
    last_student: Option<usize>,
}

impl Causes {
    /// Counts the whole class, also those whom the page leaves out.
    pub fn pack<'a>(marks: &'a Marks<'_>, texts: &mut Pool<&'a str>, room: &mut Room) -> Self {
        let mut causes: FxHashMap<(bool, &str), Cause> = FxHashMap::default();
        let mut unexplained = 0;
        for (index, student) in marks.students.iter().enumerate() {
            let judgements = student.judgements.iter();
            for failure in judgements.filter(|judgement| judgement.verdict.is_fault()) {
                unexplained += 1;
                let key = match failure.response.as_ref().map_or("", |it| &it.cause) {
                    "" if failure.verdict == Verdict::Missing => continue,
                    "" => (true, &*failure.detail),
                    known => (false, known),
                };
                let cause = causes.entry(key).or_default();
                cause.answers += 1;
                cause.students += usize::from(cause.last_student.replace(index) != Some(index));
            }
        }
        causes.retain(|&(is_detail, _), cause| !is_detail || cause.students > 1);
        let mut causes: Vec<_> = causes.into_iter().collect();
        causes.sort_unstable_by_key(|&((is_detail, text), ref cause)| {
            (is_detail, Reverse((cause.students, cause.answers)), text)
        });
        let packed = causes
            .into_iter()
            .take(MAX_CAUSES)
            .map_while(|((is_detail, text), cause)| {
                let text = texts.place_text(text, room)?;
                let packed = room.take(&Cause {
                    text,
                    is_detail,
                    ..cause
                })?;
                unexplained -= cause.answers;
                Some(packed)
            });
        Self {
            packed: packed.collect(),
            unexplained,
        }
    }
}
