//! What a caller chooses about a search, and how it follows one.

use std::time::Duration;

/// The search to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Dijkstra up to 9 cells, and above that the informed search that suits the prices
    #[default]
    Auto,
    /// Uninformed search in order of cost
    Dijkstra,
    /// A* from the start, with pattern tables
    AStar,
    /// BAE* from both ends, with pattern tables
    Bidirectional,
    /// Iterative deepening with pattern tables, in little memory
    DepthFirst,
}

impl Algorithm {
    /// As `--algorithm` takes it, and as shards store it.
    pub(crate) fn name(self) -> &'static str {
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
    /// For each puzzle, not counting tables that puzzles share.
    pub time_limit: Duration,
    /// In bytes, for the whole process. By default, half of what is available.
    pub memory_limit: Option<u64>,
    /// Threads. By default, one a core.
    pub jobs: Option<usize>,
    /// Whether large tables are read from the cache folder, and kept there.
    pub use_cache: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            time_limit: Duration::from_mins(5),
            memory_limit: None,
            jobs: None,
            use_cache: true,
        }
    }
}

/// Follows the work from outside, and can stop it. Any thread may call it.
pub trait Watcher: Sync {
    /// Polled many times a second. Once it is true, unfinished searches are dropped.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Names slow work that belongs to no one puzzle, such as a large table; `None` when it ends.
    fn activity(&self, _what: Option<&str>) {}

    /// Something that costs time but changes no result, such as a cache that cannot be written.
    fn warning(&self, _message: &str) {}
}

/// Follows nothing, and never interrupts.
impl Watcher for () {}
