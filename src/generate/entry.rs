//! An entry of a generated set.

use formats::sets::Expect;
use tiles::{PriceModel, Puzzle};

pub struct Generated {
    pub id: String,
    /// What the entry is for, in a sentence.
    pub(super) purpose: Option<&'static str>,
    pub(super) puzzle: Puzzle,
    /// The model that was asked for, by whose name the prices are written.
    pub(super) model: Option<PriceModel>,
    pub script: Option<Vec<String>>,
    pub(super) expect: Option<Expect>,
    pub points: Option<f64>,
    pub extra_credit: bool,
}

impl Generated {
    pub fn new(id: String, puzzle: Puzzle) -> Self {
        Self {
            id,
            purpose: None,
            model: puzzle.costs().rounded_from(),
            puzzle,
            script: None,
            expect: None,
            points: None,
            extra_credit: false,
        }
    }
}
