//! The binary, driven as a user drives it.

mod cache;
mod check;
mod diff;
mod docs;
mod generate;
mod grade;
mod handout;
mod limits;
mod pipes;
mod play;
mod released;
mod reports;
mod resume;
mod run;
mod sets;
mod shards;
mod sites;
mod solve;
mod support;
mod term;
mod test;
