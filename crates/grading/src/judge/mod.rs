//! From answers and transcripts to verdicts.

mod all_shortest;
mod answer;
mod cause;
mod credit;
mod detail;
pub(crate) mod expansions;
#[cfg(feature = "marking")]
pub mod heuristic;
mod mistaken;
pub mod output;
mod question;
mod standard;
#[cfg(test)]
mod tests;
#[cfg(feature = "marking")]
pub mod transcript;
mod value;
mod verdict;

pub use answer::{judge_answer, review, showing};
pub use credit::Credit;
pub use detail::quote;
pub use question::{ProblemSet, Question};
pub use standard::{CheaperThanLeast, Rules};
pub use verdict::{Evidence, Judgement, Response, Suggestion, Verdict};

pub use crate::answer::{Accept, AnswerForm};
