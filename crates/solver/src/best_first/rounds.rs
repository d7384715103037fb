//! Runs a search's lanes a round at a time, on as many cores as are idle.

use std::mem;
use std::sync::Mutex;

use super::lane::{Lane, ROUND_BYTES, Round, owner};
use super::node::Node;
use super::search::{BACKWARD, FORWARD, Search};
use crate::problem::Progress;
use crate::resources::{Clock, Stop, lock, unlocked};
use crate::space::Cells;

/// As many threads as a search can use. It has so many lanes on any machine, so that its path is the same.
const LANES: usize = 16;
/// A path gains only two moves in a round, so a round must be a small part of the search so far.
const ROUNDS_SO_FAR: u64 = 256;
/// A round of fewer nodes is over before another thread has started.
const WORTH_THREADS: u64 = 1500;

impl<C: Cells> Search<'_, C> {
    /// Returns the most batches that the round can have taken.
    pub(super) fn play_round(
        &mut self,
        clock: &Clock,
        progress: &mut Progress,
    ) -> Result<usize, Stop> {
        // A trial is too short to gain. Dealing out many nodes takes time, which only a very long search makes up.
        let after = self.shared.split_after;
        let is_ripe =
            (after / 8..=after / 4).contains(&self.expanded) || self.expanded / 4 >= after;
        // Beyond 25 cells nodes are so large that dealing them out costs more than threads gain.
        if C::CELLS <= 25
            && self.lanes.len() == 1
            && is_ripe
            && progress.expanded >= self.split_from
        {
            self.split()?;
        }
        let (lanes, is_split) = (self.lanes.len(), self.lanes.len() > 1);
        let share = (self.expanded / ROUNDS_SO_FAR) as usize / LANES;
        let nodes = if is_split {
            share.min(ROUND_BYTES / size_of::<Node<C>>())
        } else {
            0
        };
        let round = Round {
            side: self.sides[1],
            mail_side: self.sides[0],
            batches: nodes.div_ceil(Node::<C>::BATCH).max(1),
            least: self.least,
            cost: progress.cost,
        };
        let work = |lane: usize| lock(&self.lanes[lane]).work(round);
        if is_split && self.last_round >= WORTH_THREADS {
            self.shared.cores.for_each(lanes, work);
        } else {
            (0..lanes).for_each(work);
        }
        self.end_round(clock, progress)?;
        Ok(lanes * round.batches)
    }

    /// Takes the lanes' reports in their fixed order, and delivers the mail.
    fn end_round(&mut self, clock: &Clock, progress: &mut Progress) -> Result<(), Stop> {
        let (mut least, mut sizes, mut nodes, mut outcome) = ([u32::MAX; 2], [0; 2], 0, Ok(()));
        for lane in &mut self.lanes {
            let report = &unlocked(lane).report;
            if let Some((cost, node)) = report.meeting.filter(|&(cost, _)| cost < progress.cost) {
                (progress.cost, self.meeting) = (cost, Some(node));
            }
            for side in [FORWARD, BACKWARD] {
                least[side] = least[side].min(report.least[side]);
                sizes[side] += report.sizes[side];
            }
            nodes += report.expanded;
            progress.generated += report.generated;
            outcome = outcome.and(report.outcome);
        }
        (self.last_round, self.expanded) = (nodes, self.expanded + nodes);
        progress.expanded += nodes;
        clock.count(nodes);
        outcome?;
        self.least = least;
        progress.raise_lower_bound(self.bound());
        let turns_back = self.estimates.sides() == 2 && sizes[BACKWARD] < sizes[FORWARD];
        self.sides = [self.sides[1], usize::from(turns_back)];
        for from in 0..self.lanes.len() {
            for to in 0..self.lanes.len() {
                let mail = mem::take(&mut unlocked(&mut self.lanes[from]).outboxes[to]);
                let empty = mem::replace(&mut unlocked(&mut self.lanes[to]).inboxes[from], mail);
                unlocked(&mut self.lanes[from]).outboxes[to] = empty;
            }
        }
        Ok(())
    }

    /// Deals the boards of the one lane out to many. Each has its own part of the memory, so that
    /// where it runs out does not depend on which thread came first.
    fn split(&mut self) -> Result<(), Stop> {
        let (memory, whole) = (&self.shared.memory, unlocked(&mut self.lanes[0]));
        let bytes = self.unused_at_first / LANES;
        let mut lanes = (0..LANES)
            .map(|_| Lane::new(&self.problem, self.estimates, LANES, &memory.part(bytes)))
            .collect::<Result<Vec<_>, _>>()?;
        for arrival in whole.reached.arrivals() {
            let reached = &mut lanes[owner(&{ arrival.cells }, LANES)].reached;
            reached.reserve(1)?;
            reached.add(arrival, reached.address(&{ arrival.cells }));
        }
        for node in whole.inboxes[0].drain(..) {
            lanes[owner(&node.cells, LANES)].inboxes[0].push(node);
        }
        for (side, open) in whole.open.iter_mut().enumerate() {
            while open.least_key()?.is_some() {
                open.take_least(Node::<C>::BATCH, &mut whole.batch);
                for node in &whole.batch {
                    lanes[owner(&node.cells, LANES)].open[side].push(node)?;
                }
            }
        }
        self.lanes = lanes.into_iter().map(Mutex::new).collect();
        Ok(())
    }
}
