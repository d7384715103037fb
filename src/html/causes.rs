//! A class's failures grouped by their likely cause, so that a shared mistake is seen once.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::packing::{Packed, Pool, Room};
use crate::marking::marks::Marks;

const MAX_CAUSES: usize = 50;

pub struct Causes {
    /// Those that most students share come first.
    pub packed: Vec<Packed>,
    /// How many failures have none of them.
    pub unexplained: usize,
}

#[derive(Default, Serialize)]
struct Cause {
    text: usize,
    students: usize,
    answers: usize,
    #[serde(skip)]
    last_student: Option<usize>,
}

impl Causes {
    /// Counts the whole class, also those whom the page leaves out.
    pub fn pack<'a>(marks: &'a Marks<'_>, texts: &mut Pool<&'a str>, room: &mut Room) -> Self {
        let mut causes: FxHashMap<&str, Cause> = FxHashMap::default();
        let mut unexplained = 0;
        for (index, student) in marks.students.iter().enumerate() {
            let judgements = student.judgements.iter();
            for failure in judgements.filter(|judgement| judgement.verdict.is_fault()) {
                unexplained += 1;
                let response = failure.response.as_ref();
                if let Some(response) = response.filter(|response| !response.cause.is_empty()) {
                    let cause = causes.entry(&response.cause).or_default();
                    cause.answers += 1;
                    cause.students += usize::from(cause.last_student.replace(index) != Some(index));
                }
            }
        }
        let mut causes: Vec<_> = causes.into_iter().collect();
        causes.sort_by_key(|(text, cause)| (Reverse((cause.students, cause.answers)), *text));
        let packed = causes
            .into_iter()
            .take(MAX_CAUSES)
            .map_while(|(text, cause)| {
                let text = texts.place_text(text, room)?;
                let packed = room.take(&Cause { text, ..cause })?;
                unexplained -= cause.answers;
                Some(packed)
            });
        Self {
            packed: packed.collect(),
            unexplained,
        }
    }
}
