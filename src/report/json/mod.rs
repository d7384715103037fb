//! Results and verdicts for programs.
