//! A cost or a count, as a student wrote it.

use std::fmt;

use tiles::notation::read_amount;
use tiles::{Amount, Costs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stated {
    amount: Amount,
    /// `1.250` is a decimal in some countries, and a whole number in others.
    otherwise: Option<Amount>,
    is_negative: bool,
}

impl Stated {
    /// Reads a text that is a number and nothing else.
    pub fn read(text: &str) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_number = text.starts_with(is_digit)
            && text.ends_with(is_digit)
            && text.chars().all(|c| is_digit(c) || c == '.' || c == ',');
        if !is_number {
            return None;
        }
        let otherwise = match text.split_once(['.', ',']) {
            Some((whole, rest)) if whole.len() <= 3 && rest.len() == 3 => {
                let point = if text.contains(',') { "." } else { "" };
                [whole, point, rest].concat().parse().ok()
            }
            _ => None,
        };
        let whole = text.parse::<u64>().map(Amount::from);
        Some(Self {
            amount: whole.or_else(|_| read_amount(text, "cost")).ok()?,
            otherwise,
            is_negative: false,
        })
    }

    /// Reads what a task's pattern found, with any sign and currency.
    pub fn read_signed(text: &str) -> Option<Self> {
        let stated = Self::read(text.trim_matches(|c: char| !c.is_ascii_digit()))?;
        Some(Self {
            is_negative: text.contains('-') && !stated.counts(0),
            ..stated
        })
    }

    fn amounts(self) -> impl Iterator<Item = Amount> {
        let amounts = [self.amount].into_iter().chain(self.otherwise);
        amounts.filter(move |_| !self.is_negative)
    }

    /// Whether this is right for a path of `cost` units and this many moves.
    pub fn is(self, costs: &Costs, cost: u64, moves: usize) -> bool {
        self.amounts()
            .any(|amount| costs.is_stated_by(amount, cost, moves))
    }

    /// Whether this is a count, such as the number of moves.
    pub fn counts(self, count: usize) -> bool {
        !self.is_negative && self.amount == (count as u64)
    }

    /// In the units of these prices, unless no sum of them comes to it.
    pub fn units(self, costs: &Costs) -> Option<u64> {
        self.amounts().find_map(|amount| costs.units(amount))
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_negative { "-" } else { "" })?;
        self.amount.fmt(f)
    }
}
