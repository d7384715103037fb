//! What each tile's move costs.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::amount::Amount;
use super::board::{Board, Tile};
use super::price_model::PriceModel;
use super::shape::Shape;

/// Why some numbers are not the prices of a board's tiles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CostsError {
    #[error("a {shape} board needs {} costs, one for each tile, but there are {found}", shape.tiles())]
    Count { shape: Shape, found: usize },
    #[error("the cost {0} is above the limit of {max}", max = Costs::MAX_PRICE)]
    TooDear(Amount),
    #[error("the cost {0} is above the limit of {limit} for costs with as many decimals as these", limit = Amount::from_units(Costs::MAX_PRICE.into(), *.1))]
    TooDearForDecimals(Amount, u32),
}

/// The price of each tile. Displays as the prices by tile number, split by spaces.
///
/// Prices and costs are counted in whole *units*, so that sums are exact. Where every price is whole,
/// a unit is 1. Otherwise it is the last decimal that any price needs: the prices 1.5 and 0.25 are 150
/// and 25 units. [`Costs::amount`] turns units into a decimal.
#[derive(Clone, Debug)]
pub struct Costs {
    units: Box<[u32]>,
    decimals: u8,
    rounded_from: Option<PriceModel>,
    /// The prices as they were listed, if any had more than four decimals.
    unrounded: Option<Arc<[Amount]>>,
}

impl Costs {
    /// In units.
    pub const MAX_PRICE: u32 = 1_000_000;
    pub const MAX_DECIMALS: u32 = 4;

    fn whole(units: Box<[u32]>) -> Self {
        Self {
            units,
            decimals: 0,
            rounded_from: None,
            unrounded: None,
        }
    }

    /// Every move costs 1.
    pub fn unit(shape: Shape) -> Self {
        Self::whole(vec![1; shape.tiles()].into())
    }

    pub fn from_model(shape: Shape, model: PriceModel) -> Result<Self, CostsError> {
        let decimals = if model.is_rounded() {
            Self::MAX_DECIMALS
        } else {
            0
        };
        let scale = f64::from(10_u32.pow(decimals));
        let units = |tile| (model.price(tile, shape.cells()) * scale).round() as u32;
        let units: Vec<u32> = (1..=shape.tiles()).map(units).collect();
        Ok(Self {
            decimals: decimals as u8,
            rounded_from: model.is_rounded().then_some(model),
            ..Self::by_tile_number(shape, &units)?
        })
    }

    /// Whole prices. The first is tile 1's.
    pub fn by_tile_number(shape: Shape, prices: &[u32]) -> Result<Self, CostsError> {
        if prices.len() != shape.tiles() {
            return Err(CostsError::Count {
                shape,
                found: prices.len(),
            });
        }
        match prices.iter().find(|&&price| price > Self::MAX_PRICE) {
            Some(&price) => Err(CostsError::TooDear(u64::from(price).into())),
            None => Ok(Self::whole(prices.into())),
        }
    }

    /// Any prices, which are rounded to four decimals. The first is tile 1's.
    pub fn from_amounts(shape: Shape, prices: &[Amount]) -> Result<Self, CostsError> {
        let rounded = || prices.iter().map(|price| price.rounded(Self::MAX_DECIMALS));
        let decimals = rounded().map(Amount::decimals).max().unwrap_or_default();
        let units = |price: Amount| match price.to_units(decimals) {
            Some(units) if units <= Self::MAX_PRICE.into() => Ok(units as u32),
            _ if decimals == 0 => Err(CostsError::TooDear(price)),
            _ => Err(CostsError::TooDearForDecimals(price, decimals)),
        };
        let units = rounded().map(units).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            decimals: decimals as u8,
            unrounded: rounded().ne(prices.iter().copied()).then(|| prices.into()),
            ..Self::by_tile_number(shape, &units)?
        })
    }

    /// Whole prices, in the order in which the tiles appear in `start`.
    pub fn by_appearance(start: &Board, prices: &[u32]) -> Result<Self, CostsError> {
        Ok(Self::by_tile_number(start.shape(), prices)?.taken_by_appearance(start))
    }

    /// The list by tile number, taken as a list in order of appearance in `start`.
    pub fn taken_by_appearance(&self, start: &Board) -> Self {
        let mut positions = vec![0; self.units.len()];
        for (position, tile) in start.tiles().enumerate() {
            positions[usize::from(tile) - 1] = position;
        }
        self.reordered(&positions)
    }

    /// The list in order of appearance in `start`, taken as a list by tile number.
    pub fn taken_by_tile_number(&self, start: &Board) -> Self {
        let positions = start.tiles().map(|tile| usize::from(tile) - 1);
        self.reordered(&positions.collect::<Vec<_>>())
    }

    /// The prices at these positions of the list.
    fn reordered(&self, positions: &[usize]) -> Self {
        let unrounded = |prices: &[Amount]| positions.iter().map(|&at| prices[at]).collect();
        Self {
            decimals: self.decimals,
            unrounded: self.unrounded.as_deref().map(unrounded),
            ..Self::whole(positions.iter().map(|&at| self.units[at]).collect())
        }
    }

    /// The prices by tile number, in units: the first is tile 1's.
    pub fn by_tile(&self) -> &[u32] {
        &self.units
    }

    /// The fewest decimals that hold every price, from 0 to 4. A unit is the last of them.
    pub fn decimals(&self) -> u32 {
        self.decimals.into()
    }

    /// A price or a cost in these units, as a decimal.
    #[inline]
    pub fn amount(&self, units: u64) -> Amount {
        Amount::from_units(units, self.decimals())
    }

    /// A stated cost in these units, unless no sum of them comes to it. Decimals after the fourth are
    /// rounded off, since a program that adds doubles prints `0.30000000000000004`.
    pub fn units(&self, cost: Amount) -> Option<u64> {
        cost.rounded(Self::MAX_DECIMALS).to_units(self.decimals())
    }

    /// The model that these prices were rounded from. Equal prices are equal with or without one.
    pub fn rounded_from(&self) -> Option<PriceModel> {
        self.rounded_from
    }

    /// Whether these prices were rounded, from a model or from a list.
    pub fn is_rounded(&self) -> bool {
        self.rounded_from.is_some() || self.unrounded.is_some()
    }

    /// The text that gives these prices again with their rounding: a model, or a list by tile number.
    pub fn before_rounding(&self) -> String {
        match (self.rounded_from, &self.unrounded) {
            (Some(model), _) => model.name().to_owned(),
            (None, Some(prices)) => {
                let prices: Vec<String> = prices.iter().map(Amount::to_string).collect();
                prices.join(" ")
            }
            (None, None) => self.to_string(),
        }
    }

    /// The costs that differ only by the prices' rounding from that of a path with this many moves:
    /// by half a unit a move. With exact prices, that is the cost alone.
    pub fn within_rounding(&self, cost: u64, moves: usize) -> RangeInclusive<u64> {
        let has_slack = self.is_rounded() && self.decimals() == Self::MAX_DECIMALS;
        let slack = if has_slack {
            moves.div_ceil(2) as u64
        } else {
            0
        };
        cost.saturating_sub(slack)..=cost.saturating_add(slack)
    }

    /// Whether `stated` is right for a path of this cost, in units, and this many moves.
    pub fn is_stated_by(&self, stated: Amount, cost: u64, moves: usize) -> bool {
        (self.units(stated)).is_some_and(|units| self.within_rounding(cost, moves).contains(&units))
    }

    /// Whether moving `tiles` costs no more than moving `best`, at these prices or at the
    /// unrounded ones. Every path that is optimal under either passes against an optimal `best`.
    pub fn is_as_cheap(&self, tiles: &[Tile], best: &[Tile]) -> bool {
        let cells = self.units.len() + 1;
        let price = |&tile: &Tile| match (self.rounded_from, &self.unrounded) {
            (Some(model), _) => model.price(tile.into(), cells),
            (None, Some(prices)) => prices[usize::from(tile) - 1].to_f64(),
            (None, None) => self.of(tile).into(),
        };
        let unrounded = |tiles: &[Tile]| -> f64 { tiles.iter().map(price).sum() };
        self.total(tiles) <= self.total(best)
            || self.is_rounded() && unrounded(tiles) <= unrounded(best) * (1.0 + 1e-12)
    }

    /// The price of a tile that is on the board, in units.
    #[inline]
    pub fn of(&self, tile: Tile) -> u32 {
        self.units[usize::from(tile) - 1]
    }

    /// The prices in units, in the order in which the tiles appear in `start`.
    pub fn in_order_of(&self, start: &Board) -> Vec<u32> {
        start.tiles().map(|tile| self.of(tile)).collect()
    }

    /// The prices by tile number, as decimals.
    pub fn amounts(&self) -> impl ExactSizeIterator<Item = Amount> {
        self.units.iter().map(|&price| self.amount(price.into()))
    }

    /// What moving these tiles, which are all on the board, costs in all, in units.
    pub fn total(&self, tiles: &[Tile]) -> u64 {
        tiles.iter().map(|&tile| u64::from(self.of(tile))).sum()
    }
}

impl PartialEq for Costs {
    fn eq(&self, other: &Self) -> bool {
        self.decimals == other.decimals && self.units == other.units
    }
}

impl Eq for Costs {}

impl Hash for Costs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.units.hash(state);
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(f, self.amounts())
    }
}

pub(super) fn write_spaced(
    f: &mut fmt::Formatter<'_>,
    items: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    for (index, item) in items.enumerate() {
        if index > 0 {
            f.write_str(" ")?;
        }
        item.fmt(f)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model(side: usize, model: PriceModel) -> Costs {
        Costs::from_model(Shape::new(side, side).unwrap(), model).unwrap()
    }

    #[test]
    fn the_models_have_the_literatures_prices() {
        let shown = PriceModel::ALL.map(|each| model(2, each).to_string());
        let expected = [
            "1 1 1",
            "1 2 3",
            "1 1.4142 1.7321",
            "1 0.5 0.3333",
            "1 4 9",
            "3 2 1",
            "0.3333 0.5 1",
        ];
        assert_eq!(shown, expected);
    }

    #[test]
    fn only_a_rounded_model_forgives_rounding() {
        let rounded = model(2, PriceModel::Inverse);
        let amounts: Vec<Amount> = rounded.amounts().collect();
        let listed = Costs::from_amounts(Shape::new(2, 2).unwrap(), &amounts).unwrap();
        assert_eq!(rounded, listed);
        // Tile 3 moves three times.
        let is_right =
            |costs: &Costs, text: &str| costs.is_stated_by(text.parse().unwrap(), 9999, 3);
        assert!(
            is_right(&rounded, "1") && is_right(&rounded, "0.9999") && !is_right(&rounded, "1.001")
        );
        assert!(is_right(&listed, "0.99989999999") && !is_right(&listed, "1"));
        assert!(rounded.is_as_cheap(&[1], &[3, 3, 3]) && !listed.is_as_cheap(&[1], &[3, 3, 3]));
        assert!(!rounded.is_as_cheap(&[2], &[3]));
    }
}
