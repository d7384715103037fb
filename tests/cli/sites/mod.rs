//! Downloads from course sites, and uploads to them.
