//! Any bytes as a set, in any format.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/formats/src/sets/tests/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| promises::set(bytes));
