//! Which boards can reach each other.

use super::Board;

impl Board {
    /// A move swaps two cells and takes the blank one step, so the permutation between two boards
    /// and the distance between their blanks have the same parity. On a rectangle of at least 2×2
    /// cells, that is also enough for a path to exist.
    pub fn can_reach(&self, goal: &Self) -> bool {
        let homes = goal.places();
        let mut target: Vec<usize> = self
            .cells()
            .iter()
            .map(|&tile| homes[usize::from(tile)])
            .collect();
        let mut swaps = 0;
        for cell in 0..target.len() {
            while target[cell] != cell {
                let home = target[cell];
                target.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.shape().distance(self.blank(), goal.blank()) % 2
    }
}
