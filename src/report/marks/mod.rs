//! The files that `check` and `grade` write.
