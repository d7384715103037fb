//! A task's `call`: the job that `call.py` is given.

use serde_json::{Value, json};
use tiles::{Board, Puzzle};

use super::definition::Task;
use super::input::{BoardLayout, Case, Invocation, Text};
use super::placeholder::{Placeholder, is_spread};
use super::shell::{Quoting, quote};
use crate::judge::transcript::template::{self, Piece};

/// In a run of several calls, this stands before and after the seconds that each took.
pub const CALL_END: char = '\x1e';
/// A student's `ast.py` must not stand in for the module that the driver imports.
const START: &str = "import sys; sys.path.pop(0); exec(sys.argv.pop())";

impl Task {
    fn job(&self, mut job: Value, example: &str, files: Vec<(String, String)>) -> Invocation {
        let module = formats::source::stem(&self.program.0[0]);
        job["program"] = self.program.0[0].as_str().into();
        Invocation {
            words: ["python3", "-B", "-c", START, include_str!("call.py")]
                .map(str::to_owned)
                .into(),
            files,
            stdin: job.to_string(),
            typed: Some(format!(
                "python3 -c {}",
                quote(&format!("from {module} import *; print({example})"))
            )),
        }
    }

    /// `start` is how the start board is written, where it is not the case's own.
    fn expression(&self, call: &Text, case: &Case<'_>, start: Option<&[String]>) -> String {
        template::fill(&call.0, |name| {
            let (placeholder, puzzle) = (Placeholder::named(name)?, case.puzzle);
            Some(match (placeholder, start) {
                (Placeholder::Start, Some(cells)) if is_spread(name) => cells.join(", "),
                (Placeholder::Start, Some(cells)) => {
                    self.input.lay_out(cells, puzzle.start().width())
                }
                (Placeholder::Start, None) if is_spread(name) => {
                    self.input.cells(puzzle.start()).join(", ")
                }
                (Placeholder::Goal, _) if is_spread(name) => {
                    self.input.cells(puzzle.goal()).join(", ")
                }
                // Python takes no list that is split by spaces.
                (Placeholder::Costs | Placeholder::TileCosts, _)
                    if is_spread(name)
                        || matches!(self.input.board, BoardLayout::Lists | BoardLayout::Commas) =>
                {
                    self.input
                        .value(placeholder, case, 1, " ")
                        .replace(' ', ", ")
                }
                _ => self.input.value(placeholder, case, 1, " "),
            })
        })
    }

    /// The files are those of the first case.
    pub(super) fn calls(&self, call: &Text, cases: &[Case<'_>]) -> Invocation {
        let given = |case| {
            self.input
                .invocation(&self.run, "".as_ref(), std::slice::from_ref(case))
        };
        let calls: Vec<_> = cases
            .iter()
            .map(|case| (self.expression(call, case, None), given(case).stdin))
            .collect();
        self.job(
            json!({ "calls": calls }),
            &calls[0].0,
            given(&cases[0]).files,
        )
    }

    /// A run that prints the value of the call for each of many boards, which share a puzzle's goal and prices.
    pub fn tabulation(&self, puzzle: &Puzzle, boards: &[Board]) -> Option<Invocation> {
        let call = self.call.as_ref()?;
        let written = |board: &Board, cells: Option<&[String]>| {
            let puzzle = &Puzzle::new(board.clone(), puzzle.goal().clone(), puzzle.costs().clone());
            self.expression(
                call,
                &Case {
                    id: "",
                    puzzle,
                    script: Vec::new(),
                },
                cells,
            )
        };
        let mut quoting = Quoting::default();
        let is_in_a_string = template::pieces(&call.0).any(|piece| match piece {
            Piece::Text(text) => {
                text.chars().for_each(|c| _ = quoting.is_bare(c));
                false
            }
            Piece::Name(name) => {
                name == "start" && !quoting.is_bare(' ') || name.starts_with("start_")
            }
        });
        // Compiling the call once, with a variable for each cell, is several times as fast.
        let job = if is_in_a_string
            || self.input.board == BoardLayout::Packed
            || puzzle.shape().cells() > 64
        {
            json!({ "each": boards.iter().map(|board| written(board, None)).collect::<Vec<_>>() })
        } else {
            let names: Vec<String> = (0..puzzle.shape().cells())
                .map(|cell| format!("_{cell}"))
                .collect();
            let cells = boards
                .iter()
                .flat_map(Board::cells)
                .map(|&tile| char::from(b'0' + tile as u8));
            json!({
                "function": format!("lambda {}: ({})", names.join(", "), written(puzzle.goal(), Some(&names))),
                "size": names.len(),
                "blank": self.input.blank.as_deref().unwrap_or("0"),
                "cells": cells.collect::<String>(),
            })
        };
        Some(self.job(job, &written(puzzle.goal(), None), Vec::new()))
    }
}
