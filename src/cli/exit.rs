//! Exit codes.

/// How work that ran came out. Work that could not run is an error, and exits with 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    AllWell = 0,
    FoundSomething = 1,
    /// What shells report for Ctrl-C.
    Interrupted = 130,
}
