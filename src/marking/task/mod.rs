//! The two assignments: which entries each can put to a program, and how.

use crate::judge::{Judgement, Question, Verdict};
use crate::puzzle::{BLANK, NamedGoal, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// A program that plays the game, by default puzzle.c
    Game,
    /// A program that prints a cheapest path, by default Puzzle.java
    Solver,
}

impl Task {
    pub fn main_file(self) -> &'static str {
        match self {
            Self::Game => "puzzle.c",
            Self::Solver => "Puzzle.java",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Game => "c",
            Self::Solver => "java",
        }
    }

    /// Why a puzzle cannot be put to a program, which is told neither a shape nor a goal.
    pub fn cannot_take(self, puzzle: &Puzzle) -> Option<&'static str> {
        match (self, puzzle.shape().width(), puzzle.shape().height()) {
            (_, 4, 4) | (Self::Solver, 3, 3) => (NamedGoal::of(puzzle.goal())
                != Some(NamedGoal::BlankLast))
            .then_some("the task's goal is blank-last"),
            (Self::Game, ..) => Some("the game is played on 4x4 boards"),
            (Self::Solver, ..) => Some("the solver takes 3x3 and 4x4 boards"),
        }
    }

    /// Why a valid entry cannot be put to a program.
    pub fn cannot_express(self, question: &Question) -> Option<&'static str> {
        let puzzle = question.puzzle.as_ref().ok()?;
        let is_word = |word: &String| !word.is_empty() && !word.contains(char::is_whitespace);
        match (self, &question.script) {
            (Self::Game, None) => Some("the game needs a script"),
            (Self::Game, Some(script)) if !script.iter().all(is_word) => {
                Some("the game reads commands of one word")
            }
            _ => self.cannot_take(puzzle),
        }
    }

    /// What every student gets for an entry that is not run.
    pub fn skipped(self, question: &Question) -> Option<Judgement> {
        let inexpressible = || {
            Some(Judgement::new(
                Verdict::Skipped,
                self.cannot_express(question)?,
            ))
        };
        question.skipped().or_else(inexpressible)
    }
}

/// What a player would type. The last `exit` is there because few games notice the end of input.
pub fn game_input(puzzle: &Puzzle, script: &[String]) -> String {
    let board = (puzzle.start().to_string().replace('_', "-1")).replace('/', "\n");
    let commands = script.iter().map(String::as_str).chain(["exit"]);
    commands.fold(board + "\n", |input, command| input + command + "\n")
}

/// The compact board, with a space for the blank, and then the prices in order of appearance.
pub fn solver_arguments(puzzle: &Puzzle) -> Vec<String> {
    let cells = puzzle.start().cells().iter().map(|&tile| match tile {
        BLANK => " ".to_owned(),
        _ => format!("{tile:X}"),
    });
    let prices = puzzle.costs().in_order_of(puzzle.start());
    std::iter::once(cells.collect())
        .chain(prices.iter().map(u32::to_string))
        .collect()
}
