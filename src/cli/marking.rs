//! What `check` and `grade` share.
