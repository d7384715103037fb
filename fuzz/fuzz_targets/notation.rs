//! Any bytes as a board, a goal, prices and a command line.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/formats/src/sets/tests/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| promises::notation(bytes));
