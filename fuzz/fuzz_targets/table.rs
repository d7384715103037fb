//! Any bytes as a table.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/formats/src/sets/tests/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| promises::table(bytes));
