//! The stages of a best-first search. Its path depends on its databases, so every choice here follows
//! from the set alone, and never from the clock, the cache or other threads.

use super::databases::{SMALLEST_GROUP, Stages};
use super::ends::{Ends, GOAL, PAIR, START};
use crate::Algorithm;
use crate::best_first::Method;
use crate::heuristic::Heuristic;
use crate::pdb::{Spec, WALL_PRICE};
use crate::problem::{COST_CEILING, count_dear, is_steep};
use crate::resources::Stop;
use crate::space::Cells;

/// From these groups on, a second partition can be measured. Smaller ones cost far less than measuring does.
const MEASURED: usize = 5;
/// In mean prices. A search about doubles with each one that its bound rises.
const FAR_GAP: u64 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Databases for the method in use, in groups of this size.
    Size(usize),
    /// A* with the class's databases. That beats any search whose databases are much smaller.
    SharedOnly,
    /// Two partitions toward each end, in groups of this size, and a trial of each method.
    Trial(usize),
    /// A trial whose second partitions are measured.
    Measured,
    /// As [`Self::Size`], where groups with walls may take the place of a partition.
    Walled(usize),
}

impl<C: Cells> Stages<'_, C> {
    /// Dijkstra's algorithm is A* with an estimate of 0.
    pub(super) fn search_uninformed(&mut self) -> Result<(), Stop> {
        let problem = self.task.problem;
        self.note_databases("dijkstra", &[], 0);
        let prices = vec![0; problem.prices.len()];
        let nothing = [Heuristic::new(problem.shape, &problem.goal, &prices, &[])];
        self.portfolio([&nothing, &[]])
            .run::<C>(&[Method::Forward], 0, u64::MAX, self.progress)
            .1
    }

    pub(super) fn search_best_first(&mut self, algorithm: Algorithm) -> Result<(), Stop> {
        let method = if algorithm == Algorithm::AStar {
            Method::Forward
        } else {
            Method::Bidirectional
        };
        let mut ends = Ends::new(self.shared_size(), method);
        let stages = self.best_first_stages(algorithm, ends.class_size);
        for (number, &stage) in stages.iter().enumerate() {
            let budget = stages.get(number + 1).map_or(u64::MAX, |&next| {
                self.expansions_before(next, stage, ends.class_size)
            });
            match self.search_at(stage, &mut ends, budget) {
                Err(Stop::Budget) => {}
                // Larger databases mean fewer nodes.
                Err(Stop::Memory) if self.task.is_alone => self.task.shared.store.release_all(),
                outcome => return outcome,
            }
        }
        Err(Stop::Memory)
    }

    /// The databases that the class shares.
    pub(super) fn best_first_plan(&self) -> Vec<Spec> {
        self.plan_partitions(PAIR, self.shared_size(), &self.task.problem.goal, None)
    }

    fn best_first_stages(&self, algorithm: Algorithm, class_size: usize) -> Vec<Stage> {
        let (mut stages, roomy) = (vec![Stage::Size(0)], self.sizes(2 * PAIR));
        if algorithm != Algorithm::AStar && class_size > 0 {
            stages.push(Stage::SharedOnly);
        }
        for size in self.sizes(PAIR).into_iter().filter(|&size| size > 0) {
            let has_room = algorithm == Algorithm::Auto && roomy.contains(&size);
            // With skewed prices, a bound from the smallest groups says little of which method will win.
            let is_open =
                size == SMALLEST_GROUP || size == MEASURED && self.task.problem.has_skewed_prices();
            if is_open && size >= class_size && has_room {
                stages.push(Stage::Trial(size));
            } else if size > class_size.max(MEASURED) && has_room && self.dear_tiles() > 0 {
                stages.push(Stage::Walled(size));
            } else if size > class_size || size == class_size && algorithm != Algorithm::Auto {
                stages.push(Stage::Size(size));
            }
            if size == MEASURED && has_room {
                stages.push(Stage::Measured);
            }
        }
        stages
    }

    fn expansions_before(&self, next: Stage, stage: Stage, class_size: usize) -> u64 {
        let cost = |size| self.build_cost(size);
        let speedup = self.task.shared.measuring_speedup;
        // On a larger board, a search that has gone on for long is likelier to go on much longer.
        let sooner = match () {
            () if C::IS_COMPACT => 1,
            () if self.is_far_from_proof() => 32,
            () => 4,
        };
        match (stage, next) {
            (Stage::Size(0), _) | (_, Stage::SharedOnly) => cost(SMALLEST_GROUP) / 2,
            // The search that starts again is most often this one, so it must be well overdue.
            (Stage::SharedOnly, Stage::Trial(_) | Stage::Measured) => 5 * cost(class_size.min(6)),
            (_, Stage::Measured) if C::IS_COMPACT && self.is_steep() => {
                12 * cost(MEASURED) / speedup
            }
            // The estimated interactions were fitted to 15-puzzles, where measuring seldom beats them.
            (_, Stage::Measured) if C::IS_COMPACT => 50 * cost(MEASURED) / speedup,
            (_, Stage::Measured) => 16 * cost(MEASURED) / speedup / sooner,
            // One size up saves only about half the nodes. The top ones come sooner, as the search's
            // memory then matters more.
            (_, Stage::Size(size) | Stage::Trial(size) | Stage::Walled(size)) => match size {
                ..=5 => cost(size) / sooner,
                6 => 6 * cost(size) / sooner,
                _ => 2 * cost(size),
            },
        }
    }

    /// Whether the bound is so far below the path in hand that these databases will not close the gap.
    fn is_far_from_proof(&self) -> bool {
        let (prices, cost) = (&self.task.problem.prices[1..], self.progress.cost);
        let gap = u64::from(cost.saturating_sub(self.progress.lower_bound));
        let total: u64 = prices.iter().copied().map(u64::from).sum();
        cost < COST_CEILING && gap * prices.len() as u64 >= FAR_GAP * total
    }

    fn search_at(&mut self, stage: Stage, ends: &mut Ends, budget: u64) -> Result<(), Stop> {
        let sample = self.build_cost(MEASURED) / 2 / self.task.shared.measuring_speedup + 1;
        let (wanted, count, size, trial) = match (stage, ends.method) {
            (Stage::SharedOnly, _) => {
                self.partition_by_estimate(ends, GOAL, PAIR, ends.class_size)?;
                return self.run_portfolio(ends, &[Method::Forward], 0, budget);
            }
            (Stage::Trial(size), _) => (&[GOAL, START][..], PAIR, size, self.build_cost(size) / 2),
            (Stage::Measured, _) => (&[GOAL, START][..], PAIR, MEASURED, sample),
            (Stage::Size(size) | Stage::Walled(size), method) => match method {
                Method::Forward => (&[GOAL][..], PAIR, size, 0),
                Method::Backward => (&[START][..], PAIR, size, 0),
                Method::Bidirectional => (&[GOAL, START][..], 1, size, 0),
            },
        };
        let measures = stage == Stage::Measured || count == PAIR && size > MEASURED;
        for &end in wanted {
            let measures = measures && !ends.is_shared(end, size);
            self.partition_by_estimate(ends, end, if measures { 1 } else { count }, size)?;
            if measures {
                self.partition_by_measuring(ends, end, sample)?;
            }
            if stage == Stage::Walled(size) && self.progress.worth_finding().is_some() {
                self.try_walls(ends, end, size, 8 * sample)?;
            }
            if self.progress.worth_finding().is_none() {
                return Ok(());
            }
        }
        // With steep prices every bound stalls, and only finishing shows which method is the one.
        let trial = if trial > 0 && self.is_steep() && budget < u64::MAX {
            trial.max(budget / 8)
        } else {
            trial
        };
        let chosen = [ends.method];
        let methods = if trial > 0 { &Method::ALL[..] } else { &chosen };
        self.run_portfolio(ends, methods, trial, budget)
    }

    /// Only on a small board is a group large enough to spare places for walls.
    pub(super) fn dear_tiles(&self) -> usize {
        let prices = self.task.problem.prices[1..].iter().copied();
        usize::from(C::IS_COMPACT) * count_dear(prices, WALL_PRICE)
    }

    fn is_steep(&self) -> bool {
        is_steep(self.task.problem.prices[1..].iter().copied())
    }

    /// The largest databases that cost a small part of what the class's searches would without them.
    fn shared_size(&self) -> usize {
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
        // The smaller ones have saved most of that work by the time that the largest come into question.
        let times = |size| if size <= 6 { 8 } else { 20 };
        self.sizes(PAIR)
            .into_iter()
            .rfind(|&size| times(size) * self.build_cost(size) <= work)
            .unwrap_or(0)
    }
}

/// Fitted to priced 15-puzzles, where a random board's distance is about 37.
fn likely_expansions(distance: usize) -> u64 {
    (0..distance.min(46)).fold(100, |expansions, _| expansions * 5 / 4)
}
