//! What the page shows when a cell of the grid is chosen. Students who did the same share one copy.

use std::borrow::Cow;

use grading::judge::{Evidence, Question, Verdict};
use grading::marks::Mark;
use serde::Serialize;
use tiles::{Amount, Solution, Tile};

use super::packing::{Packed, Pool, Room, cut_name, cut_text};
use super::views::{BestView, PuzzleView, playable};

pub struct Details {
    /// For each cell of each row, its place in `packed`, unless there was no room.
    pub of_cells: Vec<Vec<Option<u32>>>,
    pub packed: Vec<Packed>,
    pub paths: Vec<Packed>,
    pub questions: Vec<Packed>,
}

impl Details {
    /// Packs as many details as there is room for: first those that wait for review, and those of
    /// correct answers last. `are_written` says that the work is answers, and no program's output.
    pub fn pack<'a>(
        grid: &(impl Iterator<Item = Vec<Mark<'a>>> + Clone),
        are_written: bool,
        texts: &mut Pool<&'a str>,
        room: &mut Room,
    ) -> Self {
        let turn_of = |verdict| match verdict {
            Verdict::Review => 0,
            Verdict::Correct => 2,
            _ => 1,
        };
        let mut of_cells: Vec<_> = grid.clone().map(|row| vec![None; row.len()]).collect();
        let mut details = Pool::default();
        let mut parts = Parts {
            are_written,
            texts,
            paths: Pool::default(),
            questions: Pool::default(),
            room,
        };
        for turn in 0..3 {
            for (mark, place) in grid.clone().flatten().zip(of_cells.iter_mut().flatten()) {
                let judgement = mark.judgement;
                if turn_of(judgement.verdict) != turn {
                    continue;
                }
                let key = (
                    std::ptr::from_ref(mark.question),
                    mark.points.to_bits(),
                    (!judgement.is_bare()).then_some((
                        &judgement.detail,
                        &judgement.evidence,
                        &judgement.response,
                    )),
                );
                *place =
                    (details.place(key, || parts.pack_detail(&mark))).map(|place| place as u32);
            }
        }
        Self {
            of_cells,
            packed: details.items,
            paths: parts.paths.items,
            questions: parts.questions.items,
        }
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

/// What details refer to by its place.
struct Parts<'a, 'page> {
    are_written: bool,
    texts: &'page mut Pool<&'a str>,
    paths: Pool<&'a [Tile]>,
    questions: Pool<*const Question>,
    room: &'page mut Room,
}

impl<'a> Parts<'a, '_> {
    /// A detail is left out unless all its parts fit.
    fn pack_detail(&mut self, mark: &Mark<'a>) -> Option<Packed> {
        let question = self
            .questions
            .place(std::ptr::from_ref(mark.question), || {
                self.room.take(&QuestionView::new(mark.question))
            })?;
        let mut places = [None; 4];
        if let Some(response) = &mark.judgement.response {
            let texts: [&str; 4] = [
                &response.text,
                &response.read_as,
                &response.cause,
                &response.repeat,
            ];
            for (place, text) in places.iter_mut().zip(texts) {
                if !text.is_empty() {
                    *place = Some(self.texts.place_text(text, self.room)?);
                }
            }
        }
        // The solver's own line, given to the letter, is the one answer that is not kept.
        let is_solvers = self.are_written
            && mark.judgement.response.is_none()
            && mark.judgement.verdict == Verdict::Correct;
        if let Some(line) = is_solvers.then(|| mark.question.right_answer()).flatten() {
            places[0] = Some(self.texts.place_text(line, self.room)?);
        }
        let [own, read_as, cause, repeat] = places;
        // The place of the legal moves, and then any tile that could not move next.
        let mut path = Vec::new();
        let evidence = match &mark.judgement.evidence {
            Evidence::None => None,
            Evidence::Path { tiles, legal_moves } => {
                let (legal, rest) = tiles.split_at(*legal_moves);
                let place = self
                    .paths
                    .place(legal, || self.room.take(&playable(legal)))?;
                path.push(place);
                path.extend(rest.first().map(|&tile| usize::from(tile)));
                None
            }
            Evidence::Difference(difference) => Some(EvidenceView::Difference {
                step: difference.step,
                command: difference.command.as_deref().map(cut_name),
                before: cut_text(&difference.before),
                expected: cut_text(&difference.expected),
                printed: cut_text(&difference.printed),
                wrong_expected: &difference.wrong_expected,
                wrong_printed: &difference.wrong_printed,
            }),
            Evidence::Message(message) => Some(EvidenceView::Message(cut_text(message))),
        };
        // Most of a class's page is details, so what nearly all of them have goes without its name.
        let text = cut_text(&mark.judgement.detail);
        let extras = Extras {
            cause,
            repeat,
            evidence,
        };
        self.room
            .take(&(question, mark.points, text, own, read_as, path, extras))
    }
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
    /// The least cost, where it is taken on trust.
    #[serde(skip_serializing_if = "Option::is_none")]
    trusted: Option<Amount>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unsolvable: bool,
}

impl<'a> QuestionView<'a> {
    fn new(question: &'a Question) -> Self {
        // An item that stands for a whole part is about no one board.
        let puzzle = question
            .puzzle
            .as_ref()
            .ok()
            .filter(|_| question.covers.is_empty());
        Self {
            worth: grading::marks::rounded(question.points),
            extra_credit: question.extra_credit,
            hidden: question.hidden,
            puzzle: puzzle.map(PuzzleView::new),
            best: question.solution.as_ref().and_then(BestView::new),
            trusted: (puzzle.zip(question.trusted_cost))
                .map(|(puzzle, units)| puzzle.costs().amount(units)),
            unsolvable: matches!(question.solution, Some(Solution::Unsolvable)),
        }
    }
}

#[derive(Serialize)]
struct Extras<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<usize>,
    #[serde(flatten)]
    evidence: Option<EvidenceView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum EvidenceView<'a> {
    Difference {
        step: usize,
        command: Option<Cow<'a, str>>,
        before: Cow<'a, str>,
        expected: Cow<'a, str>,
        printed: Cow<'a, str>,
        wrong_expected: &'a [usize],
        wrong_printed: &'a [usize],
    },
    Message(Cow<'a, str>),
}
