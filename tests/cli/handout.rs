//! `handout`.
