//! From answers and transcripts to verdicts.

mod answer;
mod cause;
mod credit;
mod detail;
mod mistaken;
pub mod output;
mod question;
mod standard;
#[cfg(test)]
mod tests;
#[cfg(feature = "marking")]
pub mod transcript;
mod verdict;

pub use answer::{judge_answer, review};
pub use credit::Credit;
pub use detail::quote;
pub use question::{ProblemSet, Question};
pub use standard::{CheaperThanLeast, Rules};
pub use verdict::{Evidence, Judgement, Response, Suggestion, Verdict};

pub use crate::answer::{Accept, AnswerForm};
