//! The interactive game, and scripts for it.

mod rules;
mod scan;
mod script;
mod words;

pub use rules::{GREETING, Game, PROMPT, State, Step};
pub use scan::scan_board;
pub use script::{Outcome, Replayed, piped_output, replay_script, write_transcript};
pub use words::Words;
