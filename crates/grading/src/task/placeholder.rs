//! The names in braces that stand for the parts of an entry.

use tiles::diagnostic::did_you_mean;

use crate::judge::transcript::template::{self, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Start,
    Goal,
    StartPlaces,
    GoalPlaces,
    Side,
    Width,
    Height,
    Costs,
    TileCosts,
    Script,
    Count,
    Id,
}

const NAMES: [(&str, Placeholder); 18] = [
    ("start", Placeholder::Start),
    ("start...", Placeholder::Start),
    ("goal", Placeholder::Goal),
    ("goal...", Placeholder::Goal),
    ("start_places", Placeholder::StartPlaces),
    ("start_places...", Placeholder::StartPlaces),
    ("goal_places", Placeholder::GoalPlaces),
    ("goal_places...", Placeholder::GoalPlaces),
    ("side", Placeholder::Side),
    ("width", Placeholder::Width),
    ("height", Placeholder::Height),
    ("costs", Placeholder::Costs),
    ("costs...", Placeholder::Costs),
    ("tile_costs", Placeholder::TileCosts),
    ("tile_costs...", Placeholder::TileCosts),
    ("script", Placeholder::Script),
    ("count", Placeholder::Count),
    ("id", Placeholder::Id),
];

impl Placeholder {
    pub fn named(name: &str) -> Option<Self> {
        let found = NAMES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, placeholder)| placeholder)
    }

    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        template::names(text).filter_map(Self::named)
    }
}

/// Whether the name makes an argument of each cell or price.
pub fn is_spread(name: &str) -> bool {
    name.ends_with("...")
}

/// The name, if the word is one placeholder and nothing else.
pub fn alone_in(word: &str) -> Option<&str> {
    let mut pieces = template::pieces(word);
    match (pieces.next(), pieces.next()) {
        (Some(Piece::Name(name)), None) => Some(name),
        _ => None,
    }
}

/// Whether a placeholder that ends one text would run into one that starts the next.
pub fn run_together(text: &str, next: &str) -> bool {
    let ends = [template::pieces(text).last(), template::pieces(next).next()];
    matches!(ends, [Some(Piece::Name(_)), Some(Piece::Name(_))])
}

/// Fails on a name in braces that is no placeholder.
pub fn check(text: &str) -> Result<(), String> {
    template::check(text, &NAMES.map(|(name, _)| name))
}

/// Fails only on a slip for a placeholder. Other braces may be the business of `awk`, say.
pub fn check_slips(text: &str) -> Result<(), String> {
    let is_slip = |name: &&str| did_you_mean(name, NAMES.map(|(name, _)| name)).is_some();
    (template::names(text).filter(is_slip)).try_for_each(|name| check(&format!("{{{name}}}")))
}
