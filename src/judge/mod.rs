//! From answers and transcripts to verdicts.
