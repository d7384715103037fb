//! Proves the tricky set by mutation: for each mistake, a program that makes it is judged as
//! `grade` judges it.

mod game;
mod solver;

use grading::judge::output::judge_output;
use std::sync::LazyLock;

use ::solver::Options;
use Mutant::{Game, Solver};
use game::Fault as G;
use grading::judge::transcript::Transcript;
use grading::judge::{AnswerForm, Question, Rules, Verdict};
use grading::task::Task;
use solver::Fault as S;
use tiles::{Board, NamedGoal, Search, Shape, Solution};

use super::{games, solvers};
use crate::generate::random::Seed;
use crate::generate::{Generated, Kind, Pricing, Request, generate};

#[derive(Clone, Copy, Debug)]
enum Mutant {
    Solver(S),
    Game(G),
}

/// Each with the entry that is named for its mistake.
const MUTANTS: [(Mutant, &str); 27] = [
    (Solver(S::CostsByTileNumber), "costs-by-tile-number"),
    (Solver(S::FewestMoves), "fewest-moves"),
    (Solver(S::StopsWhenGoalIsGenerated), "goal-when-generated"),
    (Solver(S::DijkstraNeverLowers), "cost-never-lowered"),
    (Solver(S::AStarNeverLowers), "cost-never-lowered"),
    (Solver(S::DoubledHeuristic), "overestimating-heuristic"),
    (Solver(S::ZeroIsOne), "zero-prices"),
    (Solver(S::SixteenBitTotal), "total-past-16-bits"),
    (Solver(S::WrapsAroundRows), "row-wrap"),
    (Solver(S::OddWidthParity), "odd-width-parity"),
    (Solver(S::TrimsTheStart), "blank-first-in-argument"),
    (Solver(S::TrimsTheEnd), "blank-last-in-argument"),
    (Solver(S::MovesBeforeLooking), "already-solved"),
    (Solver(S::PanicsWithoutAPath), "missed-unsolvable"),
    (Game(G::NoWall("up")), "top-wall"),
    (Game(G::NoWall("down")), "bottom-wall"),
    (Game(G::NoWall("left")), "left-wall"),
    (Game(G::NoWall("right")), "right-wall"),
    (Game(G::CountsTheBlank), "blank-counted"),
    (Game(G::MovesTheTile), "tile-moved-for-blank"),
    (Game(G::IgnoresUnknownCommands), "unknown-command"),
    (Game(G::IgnoresCase), "unknown-command"),
    (Game(G::TakesLongerWords), "command-prefix"),
    (Game(G::TakesShorterWords), "command-prefix"),
    (Game(G::IgnoresExit), "exit"),
    (Game(G::MovesBeforeLooking), "solved-start"),
    (Game(G::GoesOnAfterTheWin), "moves-after-win"),
];

impl Mutant {
    fn fails(self, entry: &Generated) -> bool {
        let puzzle = &entry.puzzle;
        match (self, &entry.script) {
            (Solver(fault), _) => {
                let costs = puzzle.costs().in_order_of(puzzle.start());
                let (start, goal) = (compact(puzzle.start()), compact(puzzle.goal()));
                let output = solver::run(fault, &start, &goal, &costs);
                let form = AnswerForm {
                    require_cost: true,
                    ..AnswerForm::default()
                };
                let judged =
                    judge_output(&question(entry), &output, &form, &Rules::default(), true);
                judged.unwrap().verdict != Verdict::Correct
            }
            (Game(fault), Some(script)) => {
                let typed: Vec<&str> = script.iter().map(String::as_str).chain(["exit"]).collect();
                let ran = game::run(fault, puzzle.start().cells(), puzzle.goal().cells(), &typed);
                let transcript = Transcript::of(GAME.game.as_ref().unwrap(), puzzle, script);
                transcript.compare(ran.output.as_bytes(), false).is_some()
                    || (transcript.ends_the_game() && !ran.ended)
            }
            (Game(_), None) => false,
        }
    }
}

fn compact(board: &Board) -> String {
    let digit = |&tile: &u16| char::from(b" 123456789ABCDEF"[usize::from(tile)]);
    board.cells().iter().map(digit).collect()
}

fn question(entry: &Generated) -> Question {
    let puzzle = &entry.puzzle;
    let mut question = Question::new(entry.id.clone(), Ok(puzzle.clone()));
    question.solution = Some(if puzzle.is_solvable() {
        let mut board = puzzle.start().clone();
        let moves = Search::CORRECT.solve(puzzle).unwrap().moves.into_iter();
        let tiles = moves.filter_map(|way| board.move_blank(way));
        Solution::Optimal(puzzle.path(tiles.collect()).unwrap())
    } else {
        Solution::Unsolvable
    });
    question
}

/// Each entry fails the mutants that it is named for, and passes the correct programs.
fn check(set: &[Generated], seed: u64) {
    for entry in set {
        let named: Vec<_> = MUTANTS.iter().filter(|&&(_, id)| id == entry.id).collect();
        assert!(!named.is_empty(), "{} has no mutant", entry.id);
        for (mutant, id) in named {
            assert!(mutant.fails(entry), "seed {seed}: {mutant:?} passes {id}");
        }
        for correct in [Solver(S::None), Game(G::None)] {
            assert!(!correct.fails(entry), "seed {seed}: {}", entry.id);
        }
    }
}

#[test]
fn each_faulty_solver_fails_the_entry_named_for_it() {
    for seed in 0..20 {
        let set = solvers::entries(Seed::new(seed), NamedGoal::ALL[seed as usize % 3]);
        assert_eq!(set.len(), 13);
        check(&set, seed);
    }
}

#[test]
fn each_faulty_game_fails_the_entry_named_for_it() {
    for seed in 0..120 {
        let side = 3 + seed as usize % 2;
        let goal = NamedGoal::ALL[seed as usize % 3].board(Shape::new(side, side).unwrap());
        let set = games::entries(Seed::new(seed), &goal);
        assert_eq!(set.len(), 11);
        check(&set, seed);
    }
}

/// With `--nocapture`, this prints the comparison.
#[test]
fn a_random_set_of_the_same_size_catches_fewer() {
    let kind = Kind::Random(Request {
        goal: NamedGoal::BlankLast.board(Shape::new(3, 3).unwrap()),
        count: 13 + 11,
        pricing: Pricing::Between(1..=35),
        unsolvable: 0.0,
        length: None,
        walk: None,
        scripts: true,
        expect: false,
    });
    for seed in 0..3 {
        let sets = generate(&kind, seed, None, Options::default(), &());
        let set = sets.unwrap().remove(0);
        let mut missed = MUTANTS.map(|(mutant, _)| mutant).to_vec();
        missed.retain(|mutant| !set.iter().any(|entry| mutant.fails(entry)));
        let (caught, all) = (MUTANTS.len() - missed.len(), MUTANTS.len());
        println!("seed {seed}: a random set catches {caught} of {all}, and misses {missed:?}");
        assert!(caught < all);
    }
}

static GAME: LazyLock<Task> = LazyLock::new(|| {
    grading::task::load("game".as_ref())
        .unwrap()
        .parts
        .remove(0)
});
