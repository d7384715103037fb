//! Sorts a batch into two lists without a branch, which the processor could not predict.

use crate::solve::space::BATCH;

pub struct Split {
    /// Positions in the batch: of those that failed the test, and of those that passed.
    lists: [[u8; BATCH]; 2],
    lengths: [usize; 2],
}

impl Split {
    #[inline(always)]
    pub fn of<T>(items: &[T], mut test: impl FnMut(&T) -> bool) -> Self {
        let (mut lists, mut passed) = ([[0; BATCH]; 2], 0);
        assert!(items.len() <= BATCH);
        for (number, item) in items.iter().enumerate() {
            lists[0][(number - passed) % BATCH] = number as u8;
            lists[1][passed % BATCH] = number as u8;
            passed += usize::from(test(item));
        }
        Self {
            lists,
            lengths: [items.len() - passed, passed],
        }
    }

    /// The positions of the items for which the test gave `outcome`, in order.
    #[inline(always)]
    pub fn with(&self, outcome: bool) -> impl ExactSizeIterator<Item = usize> {
        let list = usize::from(outcome);
        self.lists[list][..self.lengths[list]]
            .iter()
            .map(|&number| number.into())
    }
}
