//! Exact decimal numbers, for prices and costs as people read and write them.

use std::fmt;
use std::str::FromStr;

/// Decimals that an [`Amount`] keeps: more than a program prints of a double.
const DIGITS: u32 = 18;
const ONE: u64 = 10_u64.pow(DIGITS);

/// A price or a cost as an exact decimal, 0 or more. Displays with no trailing zeros.
///
/// ```
/// # use puzzlebatch_tiles as puzzlebatch;
/// use puzzlebatch::Amount;
///
/// assert_eq!("1.250".parse::<Amount>()?.to_string(), "1.25");
/// assert_eq!("7.0".parse(), Ok(Amount::from(7)));
/// # Ok::<(), puzzlebatch::ParseAmountError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount {
    whole: u64,
    /// In parts of `ONE`.
    fraction: u64,
}

/// The text is not digits with at most one decimal point, or the number is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an amount is plain digits, with at most one decimal point")]
#[non_exhaustive]
pub struct ParseAmountError;

impl Amount {
    /// `units` with a point before its last `decimals` digits.
    #[inline]
    pub fn from_units(units: u64, decimals: u32) -> Self {
        if decimals == 0 {
            return units.into();
        }
        let scale = 10_u64.pow(decimals);
        Self {
            whole: units / scale,
            fraction: units % scale * (ONE / scale),
        }
    }

    /// The amount in units of the last of these decimals, if it is a whole number of them.
    pub fn to_units(self, decimals: u32) -> Option<u64> {
        let (scale, unit) = (10_u64.pow(decimals), 10_u64.pow(DIGITS - decimals));
        let whole = self.whole.checked_mul(scale)?;
        (self.fraction.is_multiple_of(unit)).then(|| whole.checked_add(self.fraction / unit))?
    }

    /// The nearest amount with this many decimals. A half goes up.
    pub fn rounded(self, decimals: u32) -> Self {
        let unit = 10_u64.pow(DIGITS - decimals);
        let fraction = (self.fraction + unit / 2) / unit * unit;
        Self {
            whole: self.whole.saturating_add(fraction / ONE),
            fraction: fraction % ONE,
        }
    }

    /// The fewest decimals that hold it.
    pub fn decimals(self) -> u32 {
        let holds = |&decimals: &u32| self.fraction.is_multiple_of(10_u64.pow(DIGITS - decimals));
        (0..DIGITS).find(holds).unwrap_or(DIGITS)
    }

    /// The amount as an integer, if it has no decimals.
    #[inline]
    pub fn to_whole(self) -> Option<u64> {
        (self.fraction == 0).then_some(self.whole)
    }

    /// The amount as a double, for ratios and charts.
    pub fn to_f64(self) -> f64 {
        // One division rounds once, so the double prints as the amount does.
        let decimals = self.decimals();
        match self.to_units(decimals) {
            Some(units) => units as f64 / 10_u64.pow(decimals) as f64,
            None => self.whole as f64 + self.fraction as f64 / ONE as f64,
        }
    }
}

impl From<u64> for Amount {
    #[inline]
    fn from(whole: u64) -> Self {
        Self { whole, fraction: 0 }
    }
}

impl PartialEq<u64> for Amount {
    fn eq(&self, whole: &u64) -> bool {
        *self == Self::from(*whole)
    }
}

impl PartialOrd<u64> for Amount {
    fn partial_cmp(&self, whole: &u64) -> Option<std::cmp::Ordering> {
        Some(self.cmp(&Self::from(*whole)))
    }
}

impl std::ops::Add for Amount {
    type Output = Self;

    /// Saturates, far above any total of costs.
    fn add(self, other: Self) -> Self {
        let fraction = self.fraction + other.fraction;
        Self {
            whole: (self.whole.saturating_add(other.whole)).saturating_add(fraction / ONE),
            fraction: fraction % ONE,
        }
    }
}

impl std::iter::Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::default(), |sum, amount| sum + amount)
    }
}

impl FromStr for Amount {
    type Err = ParseAmountError;

    /// Reads `5`, `1.25` or `.5`. Decimals after the eighteenth are dropped.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        if text.is_empty() || decimals.is_empty() || !is_digits(whole) || !is_digits(decimals) {
            return Err(ParseAmountError);
        }
        let decimals = &decimals[..decimals.len().min(DIGITS as usize)];
        let number = |digits: &str| match digits {
            "" => Ok(0),
            _ => digits.parse::<u64>().map_err(|_| ParseAmountError),
        };
        Ok(Self {
            whole: number(whole)?,
            fraction: number(decimals)? * 10_u64.pow(DIGITS - decimals.len() as u32),
        })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.fraction == 0 {
            return self.whole.fmt(f);
        }
        let decimals = self.decimals();
        let (digits, width) = (
            self.fraction / 10_u64.pow(DIGITS - decimals),
            decimals as usize,
        );
        f.pad_integral(true, "", &format!("{}.{digits:0width$}", self.whole))
    }
}

/// A number: an integer if it is whole, and otherwise exact up to 15 digits.
impl serde::Serialize for Amount {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_whole() {
            Some(whole) => serializer.serialize_u64(whole),
            None => serializer.serialize_f64(self.to_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_plain_decimals_are_read() {
        for (text, shown) in [("0.50", "0.5"), (".5", "0.5"), ("007", "7"), ("3.000", "3")] {
            assert_eq!(text.parse::<Amount>().unwrap().to_string(), shown);
        }
        for text in [
            "",
            ".",
            "5.",
            "-1",
            "+1",
            "1e3",
            "1.2.3",
            "1,5",
            "18446744073709551616",
        ] {
            assert_eq!(text.parse::<Amount>(), Err(ParseAmountError), "{text}");
        }
        let noisy: Amount = "2.9999999999999996000001".parse().unwrap();
        assert_eq!((noisy.to_units(4), noisy.rounded(4)), (None, 3.into()));
    }

    proptest! {
        #[test]
        fn units_survive_text_json_and_sums(units in 0..1_u64 << 48, decimals in 0..=4_u32) {
            let amount = Amount::from_units(units, decimals);
            let text = amount.to_string();
            prop_assert_eq!(text.parse::<Amount>().unwrap().to_units(decimals), Some(units));
            prop_assert_eq!(serde_json::to_string(&amount).unwrap(), text);
            prop_assert_eq!(amount + amount, Amount::from_units(2 * units, decimals));
        }
    }
}
