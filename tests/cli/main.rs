//! The binary, driven as a user drives it.

mod cache;
mod check;
mod docs;
mod generate;
mod grade;
mod handout;
mod limits;
mod play;
mod reports;
mod resume;
mod run;
mod sets;
mod shards;
mod sites;
mod solve;
mod support;
