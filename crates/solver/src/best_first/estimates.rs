//! The heuristics that a search's keys are made of.

use crate::heuristic::Heuristic;

#[derive(Clone, Copy)]
pub enum Estimates<'a> {
    /// A* with one heuristic toward the goal, or the higher of two.
    OneWay(&'a [Heuristic<'a>]),
    /// BAE* with one toward the goal and one toward the start.
    BothWays([&'a Heuristic<'a>; 2]),
}

impl<'a> Estimates<'a> {
    pub fn sides(self) -> usize {
        match self {
            Self::OneWay(_) => 1,
            Self::BothWays(_) => 2,
        }
    }

    /// The heuristics that a side's nodes follow. For BAE* they are the one ahead, and the one behind.
    pub fn views(self, side: usize) -> [Option<&'a Heuristic<'a>>; 2] {
        match self {
            Self::OneWay(heuristics) => [heuristics.first(), heuristics.get(1)],
            Self::BothWays(heuristics) => [Some(heuristics[side]), Some(heuristics[1 - side])],
        }
    }

    pub fn takes_the_higher(self) -> bool {
        matches!(self, Self::OneWay([_, _]))
    }
}
