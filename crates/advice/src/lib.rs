//! Guesses at what was meant, after a reader has stopped. Advice can only suggest, so no reader, judge
//! or writer of marks imports it.

mod answers;
mod missed;

pub use answers::suggest_readings;
pub use missed::explain_missed;
