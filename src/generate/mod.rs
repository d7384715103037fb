//! Seeded sets of puzzles.
