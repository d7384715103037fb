//! What a caller chooses about a search, and how it follows one.

use std::time::Duration;

use tiles::Amount;

/// The search to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// Dijkstra up to 9 cells, and above that the informed search that suits the prices
    #[default]
    Auto,
    /// Uninformed search in order of cost
    Dijkstra,
    /// A* from the start, with pattern databases
    AStar,
    /// BAE* from both ends, with pattern databases
    Bidirectional,
    /// Iterative deepening with pattern databases, in little memory
    DepthFirst,
}

impl Algorithm {
    /// As `--algorithm` takes it, and as shards store it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dijkstra => "dijkstra",
            Self::AStar => "astar",
            Self::Bidirectional => "bidirectional",
            Self::DepthFirst => "depth-first",
        }
    }
}

/// How to search, and within what limits. Start from [`Options::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The search to use.
    pub algorithm: Algorithm,
    /// For each puzzle, not counting pattern databases that puzzles share.
    pub time_limit: Duration,
    /// In bytes, for the solver's searches and tables. By default, half of what is available.
    pub memory_limit: Option<u64>,
    /// Threads. By default, one a core.
    pub jobs: Option<usize>,
    /// Whether large pattern databases are read from the cache folder, and kept there.
    pub use_cache: bool,
    /// How many nodes the search for each puzzle may expand. Where this limit ends a search, the
    /// solution is the same on every machine.
    pub node_limit: Option<u64>,
    /// Ends a search as soon as its path is proved to cost at most so many times the least.
    pub within: Option<f64>,
    /// Set by the command, whose memory limit is for the whole process. Where that limit is tight, the
    /// solver calls this to make the allocator keep less back.
    #[doc(hidden)]
    pub whole_process: Option<fn()>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            time_limit: Duration::from_mins(5),
            memory_limit: None,
            jobs: None,
            use_cache: true,
            node_limit: None,
            within: None,
            whole_process: None,
        }
    }
}

/// Follows the work from outside, and can stop it. Any thread may call it.
pub trait Watcher: Sync {
    /// Polled many times a second. Once it is true, searches end, and no more start.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Whether a search that is interrupted still gives its best path and bound, with the limit `Interrupted`.
    fn wants_unfinished(&self) -> bool {
        false
    }

    /// Tells, some ten times a second, what a long search knows: the cost of its best path, and a lower bound.
    fn bounds(&self, _entry: usize, _cost: Option<Amount>, _lower_bound: Amount) {}

    /// Whether puzzles that need a long search must start in the set's order, and not in the quickest one.
    fn wants_order(&self) -> bool {
        false
    }

    /// Names slow work that belongs to no one puzzle, such as a large database; `None` when it ends.
    fn activity(&self, _what: Option<&str>) {}

    /// Something that costs time but changes no result, such as a cache that cannot be written.
    fn warning(&self, _message: &str) {}
}

/// Follows nothing, and never interrupts.
impl Watcher for () {}
