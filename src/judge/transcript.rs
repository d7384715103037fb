//! Compares what a game printed with what it should print.
