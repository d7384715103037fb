//! The stages of a best-first search. Its path depends on its databases, so every choice here follows
//! from the set alone, and never from the clock, the cache or other threads.

use super::databases::{SMALLEST_GROUP, Stages};
use crate::solve::Algorithm;
use crate::solve::best_first::Race;
use crate::solve::heuristic::Heuristic;
use crate::solve::resources::Stop;
use crate::solve::space::Cells;

/// A step that is A* with the class's databases. That beats a search from both ends whose databases toward
/// the start are much smaller.
const SHARED_ONLY: usize = 1;

impl<C: Cells> Stages<'_, C> {
    /// Dijkstra's algorithm is A* with an estimate of 0.
    pub(super) fn search_uninformed(&mut self) -> Result<(), Stop> {
        let problem = self.task.problem;
        self.note_databases("dijkstra", &[]);
        let nothing = Heuristic::new(
            problem.shape,
            &problem.goal,
            &vec![0; problem.prices.len()],
            &[],
        );
        self.race(&[nothing], false, u64::MAX)
    }

    pub(super) fn search_best_first(&mut self, algorithm: Algorithm) -> Result<(), Stop> {
        let from_both_ends = algorithm != Algorithm::AStar;
        let class_size = self.shared_size();
        // Databases toward the goal are the class's where those are larger than the puzzle's own would be.
        let own_sides = |size: usize| usize::from(from_both_ends) + usize::from(size > class_size);
        let mut sizes = self.sizes(1 + usize::from(from_both_ends));
        sizes.retain(|&size| size == 0 || size >= class_size);
        if from_both_ends && class_size > 0 {
            sizes.insert(1, SHARED_ONLY);
        }
        let cost =
            |stages: &Self, size: usize| own_sides(size).max(1) as u64 * stages.build_cost(size);
        // The smallest databases would only be a waste of time on a board that is far from its goal.
        if sizes.len() > 2
            && class_size == 0
            && likely_expansions(self.task.problem.distance) >= cost(self, sizes[2])
        {
            sizes.remove(1);
        }
        for (step, &size) in sizes.iter().enumerate() {
            // One stage up saves only about half the nodes, so it must be well overdue. The top stages
            // come sooner, as the search's memory then matters more.
            let budget = match sizes.get(step + 1) {
                None => u64::MAX,
                Some(_) if size == 0 => cost(self, SMALLEST_GROUP) / 4,
                Some(&next @ 6) => cost(self, next) * 3,
                Some(&next) => cost(self, next),
            };
            let algorithm = if size == SHARED_ONLY {
                Algorithm::AStar
            } else {
                algorithm
            };
            match self.search_at(size, class_size, algorithm, budget) {
                Err(Stop::Budget) => {}
                // Larger databases mean fewer nodes.
                Err(Stop::Memory) if self.task.is_alone => {}
                outcome => return outcome,
            }
        }
        Err(Stop::Memory)
    }

    fn search_at(
        &mut self,
        size: usize,
        class_size: usize,
        algorithm: Algorithm,
        budget: u64,
    ) -> Result<(), Stop> {
        let from_both_ends = algorithm != Algorithm::AStar;
        let problem = self.task.problem;
        let (start, goal) = (&problem.start, &problem.goal);
        let is_shared = (1..=class_size).contains(&size);
        let mut plans = if is_shared {
            Vec::new()
        } else {
            self.plan(size, goal, Some(start))
        };
        let own_forward = plans.len();
        if from_both_ends {
            plans.extend(self.plan(size, start, Some(goal)));
        }
        let mut forward = self.build(plans)?;
        let backward = forward.split_off(own_forward);
        if is_shared {
            forward = self.share(self.plan(class_size, goal, None))?;
        }
        self.note_databases(
            if from_both_ends {
                "bidirectional"
            } else {
                "astar"
            },
            &forward,
        );
        let mut heuristics = vec![Heuristic::new(
            problem.shape,
            goal,
            &problem.prices,
            &forward,
        )];
        heuristics.extend(
            from_both_ends
                .then(|| Heuristic::new(problem.shape, start, &problem.prices, &backward)),
        );
        self.race(&heuristics, algorithm == Algorithm::Auto, budget)
    }

    fn race(
        &mut self,
        heuristics: &[Heuristic],
        has_rivals: bool,
        budget: u64,
    ) -> Result<(), Stop> {
        let race = Race {
            problem: self.task.problem,
            heuristics,
            has_rivals,
            memory: &self.task.shared.memory,
            clock: self.task.clock,
        };
        race.run::<C>(budget, self.progress)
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
