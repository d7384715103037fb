//! Runs BAE* and A* from each end side by side.
//!
//! BAE* averages its two heuristics. Where one is far better than the other, as skewed prices often
//! make it, A* with the better one needs far fewer nodes. So one search is the main one. Each rival gets a
//! small share of the nodes, and most of them while it raises the bound much faster than the main search
//! did. All share one path and one bound.

use std::sync::Arc;

use tiles::Tile;

use super::guide::Guide;
use super::search::Search;
use crate::heuristic::Heuristic;
use crate::problem::{Problem, Progress};
use crate::resources::{Clock, Memory, Stop};
use crate::space::Cells;

/// Tests take smaller ones, so that the rivals also run on boards that a plain search can check.
const SMALLEST_SLICE: u64 = if cfg!(test) { 1 } else { 500 };
/// A rival gets at least one node for so many of the main search's.
const MOST_BEHIND: u64 = 40;
/// The same where prices are skewed. A bound can then stall for long, and jump.
const MOST_BEHIND_IF_SKEWED: u64 = 4;
/// It leads if the main search, with so many times its nodes, had a lower bound.
const LEAD: u64 = 2;
/// It then gets up to so many nodes for one of the main search's.
const MOST_AHEAD: u64 = 4;
/// Once the sides have met the end is usually near, so the budget stretches so many times.
const PATIENCE_WITH_A_PATH: u64 = 4;
const BOARDS_IN_A_SAMPLE: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// A* from the start.
    Forward,
    /// A* from the goal.
    Backward,
    /// BAE*.
    BothWays,
}

impl Course {
    pub const ALL: [Self; 3] = [Self::BothWays, Self::Forward, Self::Backward];
}

pub struct Race<'a> {
    pub problem: &'a Problem,
    /// Toward the goal, and toward the start. A* takes the higher of two, and BAE* the first.
    pub heuristics: [&'a [Heuristic<'a>]; 2],
    pub memory: &'a Arc<Memory>,
    pub clock: &'a Clock<'a>,
}

impl Race<'_> {
    /// Lowers `progress.cost` to the least cost, or stops after about `budget` expansions.
    ///
    /// Each course first gets a `heat` of nodes. One that ends the race, or else the one with the highest
    /// bound, is then moved to the front of `courses`, and is the main search.
    pub fn run<C: Cells>(
        &self,
        courses: &mut [Course],
        heat: u64,
        budget: u64,
        progress: &mut Progress,
    ) -> Result<(), Stop> {
        let (reversed, first, cost_before) =
            (self.problem.reversed(), progress.expanded, progress.cost);
        let mut runners: Vec<_> = (courses.iter())
            .map(|&course| Runner::<C>::new(self, course, &reversed))
            .collect();
        for (number, runner) in runners.iter_mut().enumerate() {
            while runner.expanded() < heat {
                match runner.run(runner.slice().min(heat - runner.expanded()), progress) {
                    Err(Stop::Budget) => {}
                    Ok(()) => {
                        courses.swap(0, number);
                        return Ok(());
                    }
                    outcome => return outcome,
                }
            }
        }
        let winner = (0..runners.len())
            .rev()
            .max_by_key(|&number| runners[number].bound());
        courses.swap(0, winner.unwrap_or(0));
        runners.swap(0, winner.unwrap_or(0));
        let (main, rivals) = runners.split_first_mut().expect("a race has a course");
        let most_behind = self.most_behind();
        loop {
            let patience = if progress.cost < cost_before {
                PATIENCE_WITH_A_PATH
            } else {
                1
            };
            if progress.expanded - first >= budget.saturating_mul(patience) {
                return Err(Stop::Budget);
            }
            let rival = (rivals.iter_mut()).find(|rival| rival.is_due(main, most_behind));
            let runner = rival.unwrap_or(main);
            match runner.run(runner.slice(), progress) {
                Err(Stop::Budget) => {}
                outcome => return outcome,
            }
        }
    }

    /// Like [`Self::run`] for one course, and collects some of the boards from the second half of the budget.
    pub fn sample<C: Cells>(
        &self,
        course: Course,
        budget: u64,
        boards: &mut Vec<Vec<Tile>>,
        progress: &mut Progress,
    ) -> Result<(), Stop> {
        let reversed = self.problem.reversed();
        let (mut runner, mut nodes) = (Runner::<C>::new(self, course, &reversed), budget / 2);
        while runner.expanded() < budget {
            match runner.run(nodes.max(1), progress) {
                Err(Stop::Budget) => boards.extend(runner.search.as_ref().and_then(Search::latest)),
                outcome => return outcome,
            }
            nodes = budget / 2 / BOARDS_IN_A_SAMPLE;
        }
        Err(Stop::Budget)
    }

    fn most_behind(&self) -> u64 {
        if self.problem.has_skewed_prices() {
            MOST_BEHIND_IF_SKEWED
        } else {
            MOST_BEHIND
        }
    }
}

struct Runner<'a, C: Cells> {
    race: &'a Race<'a>,
    course: Course,
    problem: &'a Problem,
    /// It takes no memory until it is first run.
    search: Option<Search<'a, C>>,
    /// Its nodes, and its bound after them.
    history: Vec<(u64, u32)>,
}

impl<'a, C: Cells> Runner<'a, C> {
    fn new(race: &'a Race<'a>, course: Course, reversed: &'a Problem) -> Self {
        Self {
            race,
            course,
            problem: if course == Course::Backward {
                reversed
            } else {
                race.problem
            },
            search: None,
            history: Vec::new(),
        }
    }

    fn expanded(&self) -> u64 {
        self.history.last().map_or(0, |&(nodes, _)| nodes)
    }

    fn bound(&self) -> u32 {
        self.history.last().map_or(0, |&(_, bound)| bound)
    }

    fn slice(&self) -> u64 {
        (self.expanded() / 8).max(SMALLEST_SLICE)
    }

    fn run(&mut self, nodes: u64, progress: &mut Progress) -> Result<(), Stop> {
        let [to_goal, to_start] = self.race.heuristics;
        let guide = match self.course {
            Course::Forward => Guide::OneWay(to_goal),
            Course::Backward => Guide::OneWay(to_start),
            Course::BothWays => Guide::BothWays([&to_goal[0], &to_start[0]]),
        };
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(Search::new(self.problem, guide, self.race.memory)?),
        };
        progress.reverse_if(self.course == Course::Backward);
        let outcome = search.run(nodes, self.race.clock, progress);
        progress.reverse_if(self.course == Course::Backward);
        self.history.push((search.expanded, search.bound()));
        outcome
    }

    fn is_due(&self, main: &Self, most_behind: u64) -> bool {
        if self.search.is_none() {
            return SMALLEST_SLICE * MOST_BEHIND < main.expanded();
        }
        let bound_to_beat = (main.history.iter())
            .find(|&&(nodes, _)| nodes >= LEAD * self.expanded())
            .map_or(main.bound(), |&(_, bound)| bound);
        self.expanded() * most_behind < main.expanded()
            || self.bound() > bound_to_beat && self.expanded() < MOST_AHEAD * main.expanded()
    }
}
