//! The climb of a best-first search. Its path depends on its tables, so every choice here follows
//! from the set alone, and never from the clock, the cache or other threads.

use super::{Climb, Ladder, SMALLEST_GROUP};
use crate::solve::best_first;
use crate::solve::resources::Stop;
use crate::solve::space::{Cells, Estimator};

/// A step that is A* with the family's tables. That beats a search from both ends whose tables toward
/// the start are much smaller.
const SHARED_ONLY: usize = 1;

impl<C: Cells> Ladder<'_, C> {
    /// Dijkstra's algorithm is A* with an estimate of 0.
    pub(super) fn search_uninformed(&mut self) -> Result<(), Stop> {
        let &Climb {
            solver,
            problem,
            clock,
            ..
        } = self.climb;
        self.note_tables("dijkstra", &[]);
        let nothing = Estimator::new(
            problem.shape,
            &problem.goal,
            &vec![0; problem.prices.len()],
            &[],
        );
        best_first::search::<C>(
            problem,
            &[nothing],
            u64::MAX,
            &solver.memory,
            clock,
            self.findings,
        )
    }

    pub(super) fn search_best_first(&mut self, from_both_ends: bool) -> Result<(), Stop> {
        let shared = self.shared_rung();
        // Tables toward the goal are the family's where those are larger than the puzzle's own would be.
        let own_sides = |rung: usize| usize::from(from_both_ends) + usize::from(rung > shared);
        let mut rungs = self.rungs(1 + usize::from(from_both_ends));
        rungs.retain(|&rung| rung == 0 || rung >= shared);
        if from_both_ends && shared > 0 {
            rungs.insert(1, SHARED_ONLY);
        }
        let cost =
            |ladder: &Self, rung: usize| own_sides(rung).max(1) as u64 * ladder.build_cost(rung);
        // The smallest tables would only be a waste of time on a well scrambled board.
        if rungs.len() > 2
            && shared == 0
            && likely_expansions(self.climb.problem.scramble) >= cost(self, rungs[2])
        {
            rungs.remove(1);
        }
        for (step, &rung) in rungs.iter().enumerate() {
            // One rung up saves only about half the nodes, so it must be well overdue. The top rungs
            // come sooner, as the search's memory then matters more.
            let budget = match rungs.get(step + 1) {
                None => u64::MAX,
                Some(_) if rung == 0 => cost(self, SMALLEST_GROUP) / 4,
                Some(&next @ ..=6) => cost(self, next) * 5 / 2,
                Some(&next) => cost(self, next),
            };
            match self.search_at(rung, shared, from_both_ends && rung != SHARED_ONLY, budget) {
                Err(Stop::Budget) => {}
                // Larger tables mean fewer nodes.
                Err(Stop::Memory) if self.climb.is_alone => {}
                outcome => return outcome,
            }
        }
        Err(Stop::Memory)
    }

    fn search_at(
        &mut self,
        rung: usize,
        shared: usize,
        from_both_ends: bool,
        budget: u64,
    ) -> Result<(), Stop> {
        let &Climb {
            solver,
            problem,
            clock,
            ..
        } = self.climb;
        let (start, goal) = (&problem.start, &problem.goal);
        let is_shared = (1..=shared).contains(&rung);
        let mut plans = if is_shared {
            Vec::new()
        } else {
            self.plan(rung, goal, Some(start))
        };
        let own_forward = plans.len();
        if from_both_ends {
            plans.extend(self.plan(rung, start, Some(goal)));
        }
        let mut forward = self.build(plans)?;
        let backward = forward.split_off(own_forward);
        if is_shared {
            forward = self.share(self.plan(shared, goal, None))?;
        }
        self.note_tables(
            if from_both_ends {
                "bidirectional"
            } else {
                "astar"
            },
            &forward,
        );
        let mut estimators = vec![Estimator::new(
            problem.shape,
            goal,
            &problem.prices,
            &forward,
        )];
        estimators.extend(
            from_both_ends
                .then(|| Estimator::new(problem.shape, start, &problem.prices, &backward)),
        );
        best_first::search::<C>(
            problem,
            &estimators,
            budget,
            &solver.memory,
            clock,
            self.findings,
        )
    }

    /// The largest tables that cost a small part of what the family's searches would without them.
    pub(super) fn shared_rung(&self) -> usize {
        let scrambles = self.climb.family.scrambles();
        if scrambles.len() < 2 {
            return 0;
        }
        let sample = scrambles.iter().step_by(scrambles.len() / 256 + 1);
        let work = scrambles.len() as u64
            * sample
                .clone()
                .map(|&scramble| likely_expansions(scramble))
                .sum::<u64>()
            / sample.len() as u64;
        self.rungs(2)
            .into_iter()
            .rfind(|&rung| 4 * self.build_cost(rung) <= work)
            .unwrap_or(0)
    }
}

/// Fitted to priced 15-puzzles, where a random board's scramble is about 37.
fn likely_expansions(scramble: usize) -> u64 {
    (0..scramble.min(46)).fold(100, |expansions, _| expansions * 5 / 4)
}
