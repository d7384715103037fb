//! What to generate, and the requests that can be refused without a search.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use tiles::{Board, Costs, PriceModel, Shape};

use super::random::Random;

/// Random boards of more cells take hours each, or far longer, to solve exactly.
const MOST_CELLS_TO_SOLVE: usize = 20;
/// On such boards, so do paths of more moves.
const MOST_MOVES_TO_SOLVE: u32 = 100;
/// Keeps a file well within what the readers take.
const MOST_CELLS_IN_A_SET: usize = 16_000_000;

/// The most moves that a board of each shape needs, with the blank's home in a corner.
const DIAMETERS: [(usize, usize, u32); 11] = [
    (2, 2, 6),
    (2, 3, 21),
    (2, 4, 36),
    (2, 5, 55),
    (2, 6, 80),
    (2, 7, 108),
    (2, 8, 140),
    (3, 3, 31),
    (3, 4, 53),
    (3, 5, 84),
    (4, 4, 80),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pricing {
    Model(PriceModel),
    /// Each tile of each entry gets a random price.
    Between(RangeInclusive<u32>),
}

pub struct Request {
    pub goal: Board,
    pub count: usize,
    pub pricing: Pricing,
    /// The share of the entries that cannot be solved.
    pub unsolvable: f64,
    /// The moves of the cheapest path; of the shortest one, where several are cheapest.
    pub length: Option<RangeInclusive<u32>>,
    /// The random moves from the goal that make each solvable board.
    pub walk: Option<RangeInclusive<u32>>,
    pub scripts: bool,
    /// Whether to find the least costs.
    pub expect: bool,
}

impl Pricing {
    pub fn model(&self) -> Option<PriceModel> {
        match self {
            Self::Model(model) => Some(*model),
            Self::Between(_) => None,
        }
    }

    /// The prices, if all entries have the same.
    pub fn fixed(&self, shape: Shape) -> Option<Costs> {
        match self {
            Self::Model(model) => Costs::from_model(shape, *model).ok(),
            Self::Between(range) if range.start() == range.end() => {
                Costs::by_tile_number(shape, &vec![*range.start(); shape.tiles()]).ok()
            }
            Self::Between(_) => None,
        }
    }

    pub fn draw(&self, shape: Shape, random: &mut Random) -> Costs {
        match self {
            Self::Model(_) => self
                .fixed(shape)
                .expect("a model that is too dear was refused"),
            Self::Between(range) => random.prices(shape, range),
        }
    }

    /// In units.
    fn range(&self, shape: Shape) -> RangeInclusive<u32> {
        match self {
            Self::Model(_) => {
                let mut prices = self
                    .fixed(shape)
                    .map_or(vec![0], |costs| costs.by_tile().to_vec());
                prices.sort_unstable();
                prices[0]..=prices[prices.len() - 1]
            }
            Self::Between(range) => range.clone(),
        }
    }
}

impl fmt::Display for Pricing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Model(model) => f.write_str(model.name()),
            Self::Between(range) => write!(f, "{}..{}", range.start(), range.end()),
        }
    }
}

impl Request {
    pub fn shape(&self) -> Shape {
        self.goal.shape()
    }

    pub fn unsolvable_count(&self) -> usize {
        (self.unsolvable * self.count as f64).round() as usize
    }

    pub fn solvable_count(&self) -> usize {
        self.count - self.unsolvable_count()
    }

    pub fn refuse_the_impossible(&self) -> Result<()> {
        let (shape, most) = (self.shape(), MOST_CELLS_IN_A_SET / self.shape().cells());
        ensure!(
            self.count <= most,
            "a set holds at most {most} boards of {shape}; lower --count"
        );
        if let Some(Err(error)) =
            (self.pricing.model()).map(|model| Costs::from_model(shape, model))
        {
            bail!(
                "with --costs {} on a {shape} board, {error}; lower --size",
                self.pricing
            );
        }
        let boards = (3..=shape.cells()).fold(1, usize::saturating_mul);
        for (kind, wanted) in [
            ("solvable", self.solvable_count()),
            ("unsolvable", self.unsolvable_count()),
        ] {
            ensure!(
                wanted <= boards || self.pricing.fixed(shape).is_none(),
                "there are only {boards} {kind} {shape} boards, and a set repeats no puzzle; lower --count, or vary the prices with --costs 1..9"
            );
        }
        match &self.length {
            _ if self.solvable_count() == 0 => Ok(()),
            Some(length) => self.refuse_length(length),
            None if self.expect && shape.cells() > MOST_CELLS_TO_SOLVE => bail!(
                "the least cost of a random {shape} board takes too long to find; ask for easier boards with --length 20..40, or leave the costs out with --no-expect"
            ),
            None => Ok(()),
        }
    }

    fn refuse_length(&self, length: &RangeInclusive<u32>) -> Result<()> {
        let (shape, least) = (self.shape(), *length.start());
        let prices = self.pricing.range(shape);
        let is_level = prices.start() == prices.end();
        let sides = (shape.width(), shape.height());
        let known = DIAMETERS
            .iter()
            .find(|&&(short, long, _)| sides == (short, long) || sides == (long, short));
        match known {
            Some(&(.., most)) if is_level => ensure!(
                least <= most,
                "no {shape} board needs more than {most} moves; lower --length"
            ),
            Some(&(.., most)) => {
                // A cheapest path can be longer than that, but it is so rare that it is looked for
                // only where each try is quick, or where free tiles make detours common.
                let is_worth_a_try = super::state_space::covers(shape) || *prices.start() == 0;
                ensure!(
                    least <= if is_worth_a_try { 2 * most } else { most },
                    "every {shape} board can be solved in {most} moves, so a cheapest path of {least} is out of reach; lower --length"
                );
            }
            None => ensure!(
                least <= MOST_MOVES_TO_SOLVE,
                "on a {shape} board, it takes too long to prove that a path of more than {MOST_MOVES_TO_SOLVE} moves is the cheapest; lower --length, or leave it out and add --no-expect"
            ),
        }
        let dearest = super::measure::dearest_price(*length.end());
        let shown = (self.pricing.fixed(shape)).map_or(u64::from(dearest).into(), |costs| {
            costs.amount(dearest.into())
        });
        ensure!(
            is_level || super::state_space::covers(shape) || *prices.end() <= dearest,
            "on a {shape} board, this --length works with prices up to {shown}; lower --costs or the end of --length"
        );
        Ok(())
    }
}
