//! Legal paths for boards that are too hard to solve optimally.
