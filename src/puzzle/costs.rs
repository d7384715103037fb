//! What each tile's move costs.

use std::fmt;

use super::{Board, Shape, Tile};

/// Why some numbers are not the prices of a board's tiles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CostsError {
    #[error("a {shape} board needs {} costs, one for each tile, but there are {found}", shape.tiles())]
    Count { shape: Shape, found: usize },
    #[error("the cost {0} is above the limit of {max}", max = Costs::MAX_PRICE)]
    TooDear(u32),
}

/// The price of each tile. Displays as the prices by tile number, split by spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Costs(Box<[u32]>);

impl Costs {
    pub(crate) const MAX_PRICE: u32 = 1_000_000;

    /// Every move costs 1.
    pub(crate) fn unit(shape: Shape) -> Self {
        Self(vec![1; shape.tiles()].into())
    }

    /// A tile costs its number.
    pub(crate) fn heavy(shape: Shape) -> Self {
        Self((1..=shape.tiles() as u32).collect())
    }

    /// The first price is tile 1's.
    pub(crate) fn by_tile_number(shape: Shape, prices: &[u32]) -> Result<Self, CostsError> {
        if prices.len() != shape.tiles() {
            return Err(CostsError::Count {
                shape,
                found: prices.len(),
            });
        }
        match prices.iter().find(|&&price| price > Self::MAX_PRICE) {
            Some(&price) => Err(CostsError::TooDear(price)),
            None => Ok(Self(prices.into())),
        }
    }

    /// The prices follow the order in which the tiles appear in `start`.
    pub(crate) fn by_appearance(start: &Board, prices: &[u32]) -> Result<Self, CostsError> {
        let mut costs = Self::by_tile_number(start.shape(), prices)?;
        for (tile, &price) in start.tiles().zip(prices) {
            costs.0[usize::from(tile) - 1] = price;
        }
        Ok(costs)
    }

    /// The prices by tile number: the first is tile 1's.
    pub fn by_tile(&self) -> &[u32] {
        &self.0
    }

    /// The price of a tile that is on the board.
    #[inline]
    pub(crate) fn of(&self, tile: Tile) -> u32 {
        self.0[usize::from(tile) - 1]
    }

    /// The prices in the order in which the tiles appear in `start`.
    pub(crate) fn in_order_of(&self, start: &Board) -> Vec<u32> {
        start.tiles().map(|tile| self.of(tile)).collect()
    }

    /// What moving these tiles, which are all on the board, costs in all.
    pub(crate) fn total(&self, tiles: &[Tile]) -> u64 {
        tiles.iter().map(|&tile| u64::from(self.of(tile))).sum()
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::path::write_spaced(f, &self.0)
    }
}
