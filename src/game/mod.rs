//! The interactive game, and scripts for it.

mod rules;
mod script;

pub use rules::{GREETING, Game, PROMPT, State, Step};
pub use script::{Outcome, Replayed, piped_output, replay_script, write_transcript};
