//! What the page shows when a cell of the grid is chosen. Students who did the same share one copy.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::packing::{Packed, Room, cut_name, cut_text};
use super::views::{BestView, PuzzleView, playable};
use crate::judge::{Evidence, Question, Verdict};
use crate::marking::marks::Mark;
use crate::puzzle::Tile;

#[derive(Default)]
pub struct Details {
    /// For each cell of each row, its place in `packed`, unless there was no room.
    pub of_cells: Vec<Vec<Option<usize>>>,
    pub packed: Vec<Packed>,
    pub questions: Vec<Packed>,
}

impl Details {
    /// Packs as many details as there is room for, those of correct answers last.
    pub fn pack(grid: &[Vec<Mark<'_>>], room: &mut Room) -> Self {
        let mut details = Self {
            of_cells: grid.iter().map(|row| vec![None; row.len()]).collect(),
            ..Self::default()
        };
        let (mut known, mut known_questions) = (FxHashMap::default(), FxHashMap::default());
        for correct in [false, true] {
            for (row, marks) in grid.iter().enumerate() {
                for (column, mark) in marks.iter().enumerate() {
                    let judgement = mark.judgement;
                    if (judgement.verdict == Verdict::Correct) != correct {
                        continue;
                    }
                    let question = std::ptr::from_ref(mark.question);
                    let key = (
                        question,
                        judgement.verdict,
                        &judgement.detail,
                        &judgement.evidence,
                    );
                    details.of_cells[row][column] = *known.entry(key).or_insert_with(|| {
                        let question = known_questions.entry(question).or_insert_with(|| {
                            add(
                                &mut details.questions,
                                &QuestionView::new(mark.question),
                                room,
                            )
                        });
                        add(
                            &mut details.packed,
                            &DetailView::new(mark, (*question)?),
                            room,
                        )
                    });
                }
            }
        }
        details
    }

    /// How many cells have no detail.
    pub fn lacking(&self) -> usize {
        self.of_cells
            .iter()
            .flatten()
            .filter(|detail| detail.is_none())
            .count()
    }
}

/// Adds an item if it fits, and returns its place.
fn add(list: &mut Vec<Packed>, item: &impl Serialize, room: &mut Room) -> Option<usize> {
    list.push(room.take(item)?);
    Some(list.len() - 1)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct QuestionView<'a> {
    worth: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    extra_credit: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleView<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<BestView<'a>>,
}

impl<'a> QuestionView<'a> {
    fn new(question: &'a Question) -> Self {
        Self {
            worth: question.points,
            extra_credit: question.extra_credit,
            hidden: question.hidden,
            puzzle: question.puzzle.as_ref().ok().map(PuzzleView::new),
            best: question.solution.as_ref().and_then(BestView::new),
        }
    }
}

#[derive(Serialize)]
struct DetailView<'a> {
    question: usize,
    points: f64,
    text: Cow<'a, str>,
    #[serde(flatten)]
    evidence: Option<EvidenceView<'a>>,
}

impl<'a> DetailView<'a> {
    fn new(mark: &Mark<'a>, question: usize) -> Self {
        Self {
            question,
            points: mark.points,
            text: cut_text(&mark.judgement.detail),
            evidence: EvidenceView::new(&mark.judgement.evidence),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum EvidenceView<'a> {
    Path {
        /// The legal moves, unless they are too many to play.
        tiles: Option<&'a [Tile]>,
        /// The tile that could not move next.
        #[serde(skip_serializing_if = "Option::is_none")]
        stuck: Option<Tile>,
    },
    Difference {
        step: usize,
        command: Option<Cow<'a, str>>,
        expected: Cow<'a, str>,
        printed: Cow<'a, str>,
    },
    Message(Cow<'a, str>),
}

impl<'a> EvidenceView<'a> {
    fn new(evidence: &'a Evidence) -> Option<Self> {
        Some(match evidence {
            Evidence::None => return None,
            Evidence::Path { tiles, legal_moves } => Self::Path {
                tiles: playable(&tiles[..*legal_moves]),
                stuck: tiles.get(*legal_moves).copied(),
            },
            Evidence::Difference(difference) => Self::Difference {
                step: difference.step,
                command: difference.command.as_deref().map(cut_name),
                expected: cut_text(&difference.expected),
                printed: cut_text(&difference.printed),
            },
            Evidence::Message(message) => Self::Message(cut_text(message)),
        })
    }
}
