//! From results to files, one format a file.

pub mod file;
pub mod html;
pub mod json;
pub mod marks;
pub mod results;
pub mod upload;
