//! Any bytes as a board, a goal, prices and a command line.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puzzlebatch::fuzz::notation(bytes));
