//! Every solvable board of a small shape, by the length of its cheapest path.

use std::ops::RangeInclusive;

use tiles::{Board, Costs, Packed, Shape, lengths_to};

pub fn covers(shape: Shape) -> bool {
    shape.cells() <= 9
}

pub struct StateSpace {
    /// By length, and then by the board.
    boards: Vec<Packed>,
    /// How many boards are shorter than each length, up to one past the longest.
    shorter: Vec<usize>,
}

impl StateSpace {
    pub fn new(goal: &Board, costs: &Costs) -> Self {
        let mut found: Vec<(u32, Packed)> = lengths_to(goal, costs).collect();
        found.sort_unstable();
        let longest = found.last().map_or(0, |&(length, _)| length);
        let shorter = |length| found.partition_point(|&(other, _)| other < length);
        Self {
            shorter: (0..=longest + 1).map(shorter).collect(),
            boards: found.iter().map(|&(_, board)| board).collect(),
        }
    }

    pub fn longest(&self) -> usize {
        self.shorter.len() - 2
    }

    pub fn within(&self, length: &RangeInclusive<u32>) -> &[Packed] {
        let shorter = |length: usize| self.shorter[length.min(self.longest() + 1)];
        &self.boards[shorter(*length.start() as usize)..shorter(*length.end() as usize + 1)]
    }
}

#[cfg(test)]
mod tests {
    use tiles::NamedGoal;

    use super::*;

    #[test]
    fn the_eight_puzzle_has_its_published_counts() {
        let shape = Shape::new(3, 3).unwrap();
        let state_space = StateSpace::new(&NamedGoal::BlankLast.board(shape), &Costs::unit(shape));
        let counts =
            [0..=0, 24..=24, 30..=30, 31..=99, 0..=31].map(|l| state_space.within(&l).len());
        assert_eq!(counts, [1, 24_047, 221, 2, 181_440]);
    }
}
