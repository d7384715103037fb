//! Finds the cheapest path with the fewest moves, and of those the first in a fixed order of moves.

use std::sync::Arc;

use tiles::{Board, Costs, Direction};

use super::graph::{Graph, State};
use super::side::Side;
use crate::resources::Memory;
use crate::space::{NO_DIRECTION, with_best_instructions};

/// The most memory that a search takes.
pub const BYTES: usize = 5 << 20;
/// One run from the goal costs about as much as this many from both ends.
const STARTS_WORTH_SHARING: usize = 32;

pub struct Dijkstra {
    graph: Graph,
    goal: State,
    memory: Arc<Memory>,
    starts: usize,
    /// The run from the goal, if the starts share one.
    shared: Option<Side>,
}

/// The blank's moves, and the nodes that finding them took.
pub struct Found {
    pub moves: Vec<Direction>,
    pub expanded: u64,
    pub generated: u64,
}

impl Dijkstra {
    /// `memory` must have no limit: the caller sets [`BYTES`] aside.
    pub fn new(goal: &Board, costs: &Costs, memory: &Arc<Memory>) -> Self {
        Self {
            graph: Graph::new(goal.shape(), costs),
            goal: State::of(goal),
            memory: Arc::clone(memory),
            starts: 0,
            shared: None,
        }
    }

    /// Notes that so many more starts are coming.
    pub fn expect(&mut self, starts: usize) {
        self.starts = self.starts.saturating_add(starts);
        if self.starts >= STARTS_WORTH_SHARING && self.shared.is_none() {
            self.shared = Some(Side::new(&self.graph, self.goal, &self.memory));
        }
    }

    /// `start` must be solvable.
    pub fn path_from(&mut self, start: &Board) -> Found {
        let (graph, start) = (&self.graph, State::of(start));
        with_best_instructions(
            #[inline(always)]
            |_| {
                if let Some(backward) = &mut self.shared {
                    settle(graph, backward, start);
                    return follow_labels(graph, backward, start);
                }
                let [mut forward, mut backward] =
                    [start, self.goal].map(|end| Side::new(graph, end, &self.memory));
                let meetings = meet(graph, &mut forward, &mut backward, start);
                extend_to_start(graph, &forward, &mut backward, meetings);
                backward.expanded += forward.expanded;
                backward.generated += forward.generated;
                follow_labels(graph, &mut backward, start)
            },
        )
    }
}

/// Expands every state from which one more move could reach `start` at no greater cost.
#[inline(always)]
fn settle(graph: &Graph, backward: &mut Side, start: State) {
    while let Some(cost) = backward.least_cost()
        && cost + graph.lowest_price <= backward.labels.get(graph.rank(start)).cost()
    {
        backward.expand(graph, cost, |_, _| {});
    }
}

/// The states at which the best paths known join the two sides.
struct Meetings {
    /// See [`super::side::Label::joined`].
    best: u64,
    states: Vec<State>,
}

/// Searches until each move of each best path has been made by one side or the other.
#[inline(always)]
fn meet(graph: &Graph, forward: &mut Side, backward: &mut Side, start: State) -> Meetings {
    let mut meetings = Meetings {
        best: forward
            .labels
            .get(graph.rank(start))
            .joined(backward.labels.get(graph.rank(start))),
        states: Vec::new(),
    };
    while let (Some(ahead), Some(behind)) = (forward.least_cost(), backward.least_cost())
        && u64::from(ahead + graph.lowest_price + behind) <= meetings.best >> 32
    {
        let (side, cost, other) = if forward.expanded <= backward.expanded {
            (&mut *forward, ahead, &*backward)
        } else {
            (&mut *backward, behind, &*forward)
        };
        side.expand(graph, cost, |state, label| {
            let total = label.joined(other.labels.get(graph.rank(state)));
            if total < meetings.best {
                meetings.best = total;
                meetings.states.clear();
            }
            if total == meetings.best && total != u64::MAX {
                meetings.states.push(state);
            }
        });
    }
    meetings
}

/// Gives the rest of each best path the labels that a search from the goal alone would.
fn extend_to_start(graph: &Graph, forward: &Side, backward: &mut Side, mut meetings: Meetings) {
    while let Some(state) = meetings.states.pop() {
        let label = backward.labels.get(graph.rank(state));
        let ways = graph.onward(state, NO_DIRECTION.into());
        for direction in (0..4).filter(|direction| ways >> direction & 1 == 1) {
            let (next, price) = graph.step(state, direction);
            let (offer, rank) = (label.then(price, direction), graph.rank(next));
            if offer.joined(forward.labels.get(rank)) == meetings.best
                && offer < backward.labels.get(rank)
            {
                backward.labels.set(rank, offer);
                meetings.states.push(next);
            }
        }
    }
}

fn follow_labels(graph: &Graph, backward: &mut Side, mut state: State) -> Found {
    let mut moves = Vec::with_capacity(32);
    while let Some(last) = Direction::ALL.get(backward.labels.get(graph.rank(state)).last()) {
        state = graph.step(state, last.opposite() as usize).0;
        moves.push(last.opposite());
    }
    Found {
        moves,
        expanded: std::mem::take(&mut backward.expanded),
        generated: std::mem::take(&mut backward.generated),
    }
}
