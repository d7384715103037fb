//! The cost and the number of moves that an answer states.

use std::fmt;

use tiles::notation::read_amount;
use tiles::{Amount, Costs};

use super::languages;
use super::text::pattern;

/// Takes the place of a figure that was lifted out of a line.
pub const GAP: char = '§';

const NUMBER: &str = r"(?:[0-9]{1,3}(?: [0-9]{3})+$|[0-9]+(?:[.,'][0-9]+)*(?:e\+[0-9]+)?\b)";
/// A time taken, as in `(took 3 ms)`.
pub const TIME: &str = r"\b(?:(?:took|in|time|taken|elapsed)[ :=]+)*[0-9][0-9.,]* ?(?:[mnµ]?s|secs?|(?:milli)?seconds?)\b";

pattern!(
    COST,
    r"(?i)(?:(?:{}|cost(?:s|ing)?|\bprice|\btotal)(?: +(?:of|to|for)(?: +the| +this)? +(?:path|solution))?(?: +(?:is|was|of|would be|therefore|thus))*[ :=]*(?<labelled>-?\$? ?-?{NUMBER})(?: ?(?:\$|dollars|usd))?)|(?:=>? *)?(?<marked>-?\$ ?-?{NUMBER}|-?\b{NUMBER} ?(?:\$\)?$|dollars|usd))|=>? *(?<equal>-?{NUMBER})",
    languages::COST
);
pattern!(
    LENGTH,
    r"(?i)\b([0-9]{{1,4}})[ -](?:moves?|steps?)\b|\b(?:length|depth|number of (?:moves|steps))(?: +(?:is|of))?[ :=]*([0-9]{{1,4}})\b"
);
pattern!(WHOLE_NUMBER, r"(?i)^{NUMBER}$");

/// A cost as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stated {
    amount: Amount,
    /// `1.250` is a decimal in some countries, and a whole number in others.
    otherwise: Option<Amount>,
    is_negative: bool,
}

impl From<u64> for Stated {
    fn from(whole: u64) -> Self {
        Self {
            amount: whole.into(),
            otherwise: None,
            is_negative: false,
        }
    }
}

impl Stated {
    /// Reads a number, with any sign and currency.
    pub fn read(text: &str) -> Option<Self> {
        let digits = text.trim_matches(|c: char| !c.is_ascii_digit());
        let amount = if digits.contains(['e', 'E']) {
            // A spreadsheet shows six digits this way, so anything larger has lost some.
            let number = digits.parse::<f64>().ok().filter(|&number| number < 1e6)?;
            number.to_string().parse().ok()?
        } else {
            read_amount(digits, "cost").ok()?
        };
        let otherwise = match digits.split_once(['.', ',']) {
            Some((whole, rest)) if whole.len() <= 3 && rest.len() == 3 => {
                let point = if digits.contains(',') { "." } else { "" };
                [whole, point, rest].concat().parse().ok()
            }
            _ => None,
        };
        let is_negative = text.contains('-') && amount != Amount::default();
        Some(Self {
            amount,
            otherwise,
            is_negative,
        })
    }

    /// The same, for a text that is a number and nothing else.
    pub(super) fn read_bare(text: &str) -> Option<Self> {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.parse::<u64>().ok().map(Self::from);
        }
        WHOLE_NUMBER.is_match(text).then(|| Self::read(text))?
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

/// A line, taken apart.
pub struct Figures {
    pub cost: Option<Stated>,
    pub length: Option<Stated>,
    /// The line with a [`GAP`] for each figure.
    pub rest: String,
}

impl Figures {
    /// `None` if the line states two costs. `is_path` tells whether a word may end a path, since
    /// an `=` marks a cost after a path, but not after a name.
    pub fn of(line: &str, is_path: impl Fn(&str) -> bool) -> Option<Self> {
        let mut length = None;
        let line = LENGTH.replace_all(line, |found: &regex::Captures<'_>| {
            length = (found.get(1).or(found.get(2))).and_then(|count| Stated::read(count.as_str()));
            format!(" moves{GAP}")
        });
        let mut costs = Vec::new();
        let rest = COST.replace_all(&line, |found: &regex::Captures<'_>| {
            let before = &line[..found.get_match().start()];
            let word = before.trim_end().rsplit(|c: char| !c.is_alphanumeric());
            let is_name = |word: &str| !word.is_empty() && !is_path(word);
            // In `=> 4 5 2` the sign only points at the path.
            let after = line[found.get_match().end()..].trim_start_matches([' ', ',']);
            let starts_list = before.is_empty() && after.starts_with(char::is_numeric);
            let equal =
                (found.name("equal")).filter(|_| !starts_list && !word.take(1).any(is_name));
            let number = found.name("labelled").or(found.name("marked")).or(equal);
            let cost = number.and_then(|number| {
                // In `563-$9` the dash only joins.
                let is_joined = line[..number.start()].ends_with(char::is_alphanumeric);
                let unsigned = number.as_str().strip_prefix('-').filter(|_| is_joined);
                Stated::read(unsigned.unwrap_or(number.as_str()))
            });
            costs.extend(cost);
            cost.map_or_else(|| found[0].to_owned(), |_| GAP.to_string())
        });
        costs.dedup();
        (costs.len() <= 1).then(|| Self {
            cost: costs.pop(),
            length,
            rest: rest.into_owned(),
        })
    }
}
