//! Guesses at what was meant, after a reader has stopped. Advice can only suggest, so no reader, judge
//! or writer of marks imports it.

mod answers;
mod missed;
mod sets;

pub use answers::suggest_readings;
pub use missed::explain_missed;
pub use sets::{suggest_flags, suggest_goal};
