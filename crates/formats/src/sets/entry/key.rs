//! What an entry can state, and the names for it.

/// A key of a TOML set, and a column of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Id,
    Start,
    Width,
    Goal,
    Costs,
    TileCosts,
    Script,
    Expect,
    Points,
    ExtraCredit,
    Hidden,
}

impl Key {
    pub const ALL: [Self; 11] = [
        Self::Id,
        Self::Start,
        Self::Width,
        Self::Goal,
        Self::Costs,
        Self::TileCosts,
        Self::Script,
        Self::Expect,
        Self::Points,
        Self::ExtraCredit,
        Self::Hidden,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Start => "start",
            Self::Width => "width",
            Self::Goal => "goal",
            Self::Costs => "costs",
            Self::TileCosts => "tile_costs",
            Self::Script => "script",
            Self::Expect => "expect",
            Self::Points => "points",
            Self::ExtraCredit => "extra_credit",
            Self::Hidden => "hidden",
        }
    }

    /// The headers that mean this key, as `header_name` gives them, the plainest first.
    pub fn headers(self) -> impl Iterator<Item = &'static str> {
        let headers = match self {
            Self::Id => {
                "id name puzzleid puzzlename boardid label case testcase test problem instance \
                 index number no nr"
            }
            Self::Start => {
                "start board startboard startingboard initialboard startstate initialstate \
                 startposition initial state puzzle scramble position tiles grid"
            }
            Self::Width => "width columns cols",
            Self::Goal => "goal goalboard goalstate target targetboard targetstate finalstate",
            Self::Costs => "costs",
            Self::TileCosts => {
                "tilecosts costsbytile costsbytilenumber tileweights tileprices tilecost"
            }
            Self::Script => "script commands moves",
            Self::Expect => {
                "expect expected expectedcost expectedresult expectedanswer expectedoutput \
                 leastcost optimalcost mincost minimumcost optimal"
            }
            Self::Points => "points pts marks",
            Self::ExtraCredit => "extracredit bonus",
            Self::Hidden => "hidden hide secret",
        };
        headers.split(' ')
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name() == name)
    }

    pub fn from_header(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|key| key.headers().any(|header| header == name))
    }

    /// Whether its value is a list of cells or prices.
    pub fn is_list(self) -> bool {
        matches!(
            self,
            Self::Start | Self::Goal | Self::Costs | Self::TileCosts
        )
    }

    pub fn is_prices(self) -> bool {
        matches!(self, Self::Costs | Self::TileCosts)
    }

    /// Whether `--column skip=` with its name passes it over in every format, so that a flag can take its place.
    pub fn may_be_skipped(self) -> bool {
        self == Self::Goal || self.is_prices()
    }

    /// Whether `[defaults]` can hold it.
    pub fn has_default(self) -> bool {
        !matches!(self, Self::Id | Self::Start)
    }
}

/// Whether a header speaks of prices, and does not say which tile each belongs to.
pub fn names_no_order(name: &str) -> bool {
    let word = name.trim_start_matches("move").trim_end_matches('s');
    ["cost", "weight", "price"].contains(&word)
}

/// The flag that gives a column a key, or with `skip` none, ready to paste.
pub fn column_flag(key: &str, header: &str) -> String {
    let value = crate::table::shell_word(&format!("{key}={header}"));
    format!("--column {value}")
}
