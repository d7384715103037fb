//! Answers as students write them.
