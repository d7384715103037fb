//! Any bytes as a file of answers.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| grading::answers::fuzz::answers(bytes));
