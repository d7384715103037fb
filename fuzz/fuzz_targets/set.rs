//! Any bytes as a set, in any format.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puzzlebatch::fuzz::set(bytes));
