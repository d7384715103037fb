//! The stages of a best-first search. Its path depends on its databases, so every choice here follows
//! from the set alone, and never from the clock, the cache or other threads.

use super::databases::{SMALLEST_GROUP, Stages};
use super::ends::{Ends, GOAL, START};
use crate::solve::Algorithm;
use crate::solve::best_first::Course;
use crate::solve::heuristic::Heuristic;
use crate::solve::resources::Stop;
use crate::solve::space::Cells;

/// The groups with which the second partitions can come. Smaller ones cost far less than measuring which
/// tiles belong together, and larger ones take too much memory to have two toward each end.
const PAIRED: [usize; 2] = [5, 6];
/// Tests get to pairs so much sooner, on boards that other searches can check.
const HASTE: u64 = if cfg!(test) { 2000 } else { 1 };

#[derive(Clone, Copy)]
enum Stage {
    /// Databases for the main search, in groups of this size.
    Size(usize),
    /// A* with the class's databases. That beats a search from both ends whose databases toward the start
    /// are much smaller.
    SharedOnly,
    /// A second partition toward each end, and a new choice of the main search.
    Pair(usize),
}

impl<C: Cells> Stages<'_, C> {
    /// Dijkstra's algorithm is A* with an estimate of 0.
    pub(super) fn search_uninformed(&mut self) -> Result<(), Stop> {
        let problem = self.task.problem;
        self.note_databases("dijkstra", &[], 0);
        let prices = vec![0; problem.prices.len()];
        let nothing = [Heuristic::new(problem.shape, &problem.goal, &prices, &[])];
        (self.race([&nothing, &[]])).run::<C>(&mut [Course::Forward], 0, u64::MAX, self.progress)
    }

    pub(super) fn search_best_first(&mut self, algorithm: Algorithm) -> Result<(), Stop> {
        let mut courses = match algorithm {
            Algorithm::AStar => vec![Course::Forward],
            Algorithm::Auto => Course::ALL.into(),
            _ => vec![Course::BothWays],
        };
        let (mut ends, class_size) = (Ends::default(), self.shared_size());
        let stages = self.best_first_stages(algorithm, class_size);
        for (number, &stage) in stages.iter().enumerate() {
            let budget = stages.get(number + 1).map_or(u64::MAX, |&next| {
                self.expansions_before(next, stage, algorithm, class_size)
            });
            match self.search_at(stage, &mut ends, &mut courses, class_size, budget) {
                Err(Stop::Budget) => {}
                // Larger databases mean fewer nodes.
                Err(Stop::Memory) if self.task.is_alone => {}
                outcome => return outcome,
            }
        }
        Err(Stop::Memory)
    }

    fn best_first_stages(&self, algorithm: Algorithm, class_size: usize) -> Vec<Stage> {
        let mut sizes = self.sizes(1 + usize::from(algorithm != Algorithm::AStar));
        sizes.retain(|&size| size == 0 || size >= class_size);
        // The smallest databases would only be a waste of time on a board that is far from its goal.
        if sizes.len() > 2
            && class_size == 0
            && likely_expansions(self.task.problem.distance)
                >= self.own_cost(sizes[2], algorithm, 0)
        {
            sizes.remove(1);
        }
        let mut stages: Vec<_> = sizes.iter().copied().map(Stage::Size).collect();
        if algorithm == Algorithm::Auto
            && let Some(place) = sizes.iter().position(|size| PAIRED.contains(size))
            && self.sizes(4).contains(&sizes[place])
        {
            stages.insert(place + 1, Stage::Pair(sizes[place]));
        }
        if algorithm != Algorithm::AStar && class_size > 0 {
            stages.insert(1, Stage::SharedOnly);
        }
        stages
    }

    /// Of one partition toward each end. The one toward the goal may be the class's.
    fn own_cost(&self, size: usize, algorithm: Algorithm, class_size: usize) -> u64 {
        (1 + u64::from(algorithm != Algorithm::AStar && size > class_size)) * self.build_cost(size)
    }

    fn expansions_before(
        &self,
        next: Stage,
        stage: Stage,
        algorithm: Algorithm,
        class_size: usize,
    ) -> u64 {
        let cost = |size| self.own_cost(size, algorithm, class_size);
        // On a larger board, a search that has gone on for long is likelier to go on much longer.
        let hurry = if C::IS_COMPACT { 1 } else { 4 };
        // One stage up saves only about half the nodes, so it must be well overdue. The top stages
        // come sooner, as the search's memory then matters more.
        match (stage, next) {
            (Stage::Size(0), _) | (_, Stage::SharedOnly) => cost(SMALLEST_GROUP) / 4,
            // Measuring takes about three times as long as the databases for groups of 5.
            (_, Stage::Pair(size)) => {
                4 * (self.build_cost(size) + 3 * self.build_cost(PAIRED[0])) / hurry / HASTE
            }
            (_, Stage::Size(6)) => 3 * cost(6) / hurry,
            (_, Stage::Size(size)) => cost(size),
        }
    }

    fn search_at(
        &mut self,
        stage: Stage,
        ends: &mut Ends,
        courses: &mut [Course],
        class_size: usize,
        budget: u64,
    ) -> Result<(), Stop> {
        let wanted = match courses[0] {
            Course::Forward => &[GOAL][..],
            Course::Backward => &[START],
            Course::BothWays => &[GOAL, START],
        };
        let trial = self.build_cost(PAIRED[0]) / 2 / HASTE + 1;
        let (to_pair, heat) = match stage {
            Stage::SharedOnly => {
                self.partition_by_estimate(ends, &[GOAL], class_size, class_size)?;
                return self.run_race(ends, &mut [Course::Forward], 0, budget);
            }
            Stage::Size(size) => {
                self.partition_by_estimate(ends, wanted, size, class_size)?;
                // An A* that has come to lead a race gets two partitions, where BAE* gets one for each end.
                let leads_one_way = courses.len() > 1 && wanted.len() == 1;
                (if leads_one_way { wanted } else { &[] }, 0)
            }
            Stage::Pair(size) => {
                // The stage before has built these, unless it ran out of memory.
                self.partition_by_estimate(ends, wanted, size, class_size)?;
                (wanted, trial)
            }
        };
        for &end in to_pair {
            self.partition_by_trial(ends, end, trial)?;
            if self.progress.worth_finding().is_none() {
                return Ok(());
            }
        }
        self.run_race(ends, courses, heat, budget)
    }

    /// The largest databases that cost a small part of what the class's searches would without them.
    pub(super) fn shared_size(&self) -> usize {
        let distances = self.task.class.distances();
        if distances.len() < 2 {
            return 0;
        }
        let sample = distances.iter().step_by(distances.len() / 256 + 1);
        let work = distances.len() as u64
            * sample
                .clone()
                .map(|&distance| likely_expansions(distance))
                .sum::<u64>()
            / sample.len() as u64;
        self.sizes(2)
            .into_iter()
            .rfind(|&size| 4 * self.build_cost(size) <= work)
            .unwrap_or(0)
    }
}

/// Fitted to priced 15-puzzles, where a random board's distance is about 37.
fn likely_expansions(distance: usize) -> u64 {
    (0..distance.min(46)).fold(100, |expansions, _| expansions * 5 / 4)
}
