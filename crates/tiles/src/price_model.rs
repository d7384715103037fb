//! The prices that have names in the literature on search.

/// A rule for the price of tile *t* on a board of *n* cells. Prices are rounded to four decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PriceModel {
    /// 1
    Unit,
    /// *t*
    Heavy,
    /// √*t*
    Sqrt,
    /// 1/*t*
    Inverse,
    /// *t*²
    Squared,
    /// *n*−*t*
    Reverse,
    /// 1/(*n*−*t*)
    ReverseInverse,
}

impl PriceModel {
    pub const ALL: [Self; 7] = [
        Self::Unit,
        Self::Heavy,
        Self::Sqrt,
        Self::Inverse,
        Self::Squared,
        Self::Reverse,
        Self::ReverseInverse,
    ];

    /// The word for it in a set, such as `reverse-inverse`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unit => "unit",
            Self::Heavy => "heavy",
            Self::Sqrt => "sqrt",
            Self::Inverse => "inverse",
            Self::Squared => "squared",
            Self::Reverse => "reverse",
            Self::ReverseInverse => "reverse-inverse",
        }
    }

    /// The price before it is rounded.
    pub fn price(self, tile: usize, cells: usize) -> f64 {
        let (tile, cells) = (tile as f64, cells as f64);
        match self {
            Self::Unit => 1.0,
            Self::Heavy => tile,
            Self::Sqrt => tile.sqrt(),
            Self::Inverse => tile.recip(),
            Self::Squared => tile * tile,
            Self::Reverse => cells - tile,
            Self::ReverseInverse => (cells - tile).recip(),
        }
    }

    pub fn is_rounded(self) -> bool {
        matches!(self, Self::Sqrt | Self::Inverse | Self::ReverseInverse)
    }
}
