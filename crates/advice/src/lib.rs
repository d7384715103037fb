//! Guesses at what was meant, after a reader has stopped. Advice can only suggest, so no reader, judge
//! or writer of marks imports it.

mod missed;

pub use missed::explain_missed;
