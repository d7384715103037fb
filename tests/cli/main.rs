//! The binary, driven as a user drives it.

mod cache;
mod check;
mod docs;
mod generate;
mod grade;
mod limits;
mod play;
mod reports;
mod resume;
mod run;
mod sets;
mod shards;
mod solve;
mod support;
