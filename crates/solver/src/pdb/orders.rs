//! Numbers the orders in which a group's tiles can be read off the board, so that a move permutes
//! a database's row one vector at a time.
//!
//! A move up or down takes one tile past others in reading order. That commutes with renaming the
//! tiles. So when each run of 16 numbers holds one order under a fixed set of renamings that is
//! closed under composition, a move maps each run onto one other run, with a shuffle of its lanes.

use std::sync::OnceLock;

use super::masks::place;
use crate::space::{Mask, Placement};

/// Bytes in the vectors that a byte shuffle works within.
pub const LANES: usize = 16;
/// The most tiles in a group.
pub const MAX_GROUP: usize = 8;

pub type Lanes = [u8; LANES];
/// The member of the group at each place in reading order.
type Order = [u8; MAX_GROUP];

const IDENTITY: Order = [0, 1, 2, 3, 4, 5, 6, 7];

/// Where one run's values are after a move, as byte offsets: of a run in a row, and of its shuffle and
/// the next run's.
#[derive(Clone, Copy)]
struct Source {
    run: u16,
    shuffles: u16,
}

/// Every two shuffles, side by side, so that one load gets those of two runs.
#[repr(align(64))]
struct ShufflePairs([[Lanes; 2]; LANES * LANES]);

/// How one move permutes a row of `RUNS` vectors. Only [`Orders::permutations`] makes one.
#[derive(Clone, Copy)]
pub struct Permutation<'a, const RUNS: usize> {
    sources: &'a [Source; RUNS],
    shuffles: &'a ShufflePairs,
}

impl<'a, const RUNS: usize> Permutation<'a, RUNS> {
    /// The run of `row` that holds this run's values after the move, and the shuffles that line up
    /// those and the next run's. The run is one of a strip of `LEN`, from `first` on.
    #[inline(always)]
    pub fn pick<const LEN: usize>(
        self,
        first: usize,
        run: usize,
        row: &'a [Lanes; RUNS],
    ) -> (&'a Lanes, &'a [Lanes; 2]) {
        let source = self.sources[first..][..LEN][run];
        // SAFETY: both offsets are multiples of their item's size. The second is within the shuffles, and
        // the first within a row of the `Orders` that made it, whose length `permutations` holds to `RUNS`.
        unsafe {
            (
                &*row.as_ptr().byte_add(source.run.into()),
                &*self.shuffles.0.as_ptr().byte_add(source.shuffles.into()),
            )
        }
    }
}

pub struct Orders {
    pub size: usize,
    runs: usize,
    /// By code: see [`encode`].
    numbers: Vec<u16>,
    /// By run and then by the two places of a move: the number of the run's first order after it.
    moved: Vec<[[u16; MAX_GROUP]; MAX_GROUP]>,
    /// The same, by the two places and then by run.
    sources: OnceLock<(Vec<Source>, Box<ShufflePairs>)>,
    /// Where each lane goes when the first lane goes to this one.
    shuffles: [Lanes; LANES],
    /// By place and then by run: which member is there.
    members: Vec<Lanes>,
}

impl Orders {
    pub fn new(size: usize) -> Self {
        let renamings = renamings(size);
        let mut numbers = vec![u16::MAX; (1..=size).product()];
        let mut firsts = Vec::new();
        let mut order = IDENTITY;
        for _ in 0..numbers.len() {
            if numbers[code_of(&order[..size])] == u16::MAX {
                for (lane, renaming) in renamings.iter().enumerate() {
                    let renamed = compose(*renaming, order);
                    numbers[code_of(&renamed[..size])] = (firsts.len() * LANES + lane) as u16;
                }
                firsts.push(order);
            }
            advance(&mut order[..size]);
        }
        let mut moved = vec![[[0; MAX_GROUP]; MAX_GROUP]; firsts.len()];
        for (moved, first) in moved.iter_mut().zip(&firsts) {
            for (from, to) in (0..size).flat_map(|from| (0..size).map(move |to| (from, to))) {
                let mut order = *first;
                if from < to {
                    order[from..=to].rotate_left(1);
                } else {
                    order[to..=from].rotate_right(1);
                }
                moved[from][to] = numbers[code_of(&order[..size])];
            }
        }
        // Lanes past the last renaming are padding, and stay where they are.
        let shuffles = std::array::from_fn(|first| {
            std::array::from_fn(|lane| {
                let product = renamings
                    .get(lane)
                    .zip(renamings.get(first))
                    .map(|(&a, &b)| compose(a, b));
                renamings
                    .iter()
                    .position(|&renaming| Some(renaming) == product)
                    .unwrap_or(lane) as u8
            })
        });
        let mut members = Vec::with_capacity(size * firsts.len());
        for place in 0..size {
            members.extend(firsts.iter().map(|first| -> Lanes {
                std::array::from_fn(|lane| {
                    renamings
                        .get(lane)
                        .map_or(0, |renaming| renaming[usize::from(first[place])])
                })
            }));
        }
        Self {
            size,
            runs: firsts.len(),
            numbers,
            moved,
            sources: OnceLock::new(),
            shuffles,
            members,
        }
    }

    /// The placement with the members in these cells.
    #[inline(always)]
    pub fn locate(&self, cells: impl IntoIterator<Item = usize>) -> Placement {
        let (covered, code) = encode(cells);
        let order = self.numbers[code];
        Placement { covered, order }
    }

    /// The number of an order after the tile at place `from` has gone to place `to`.
    #[inline(always)]
    pub fn after_move(&self, number: u16, from: usize, to: usize) -> u16 {
        let number = usize::from(number);
        let first = self.moved[number / LANES][from % MAX_GROUP][to % MAX_GROUP];
        first & !(LANES as u16 - 1)
            | u16::from(self.shuffles[usize::from(first) % LANES][number % LANES])
    }

    /// By the two places of a move.
    pub fn permutations<const RUNS: usize>(&self) -> Vec<Permutation<'_, RUNS>> {
        assert_eq!(self.runs, RUNS, "a source must lie within the row");
        let (sources, shuffles) = self.sources.get_or_init(|| self.sources());
        let by_move = sources.as_chunks().0.iter();
        by_move
            .map(|sources| Permutation { sources, shuffles })
            .collect()
    }

    fn sources(&self) -> (Vec<Source>, Box<ShufflePairs>) {
        let source = |from: usize, to: usize, run: usize| {
            let [first, next] =
                [run, (run + 1) % self.runs].map(|run| usize::from(self.moved[run][from][to]));
            Source {
                run: (first / LANES * LANES) as u16,
                shuffles: ((first % LANES * LANES + next % LANES) * size_of::<[Lanes; 2]>()) as u16,
            }
        };
        let places = (0..self.size).flat_map(|from| (0..self.size).map(move |to| (from, to)));
        let sources =
            places.flat_map(|(from, to)| (0..self.runs).map(move |run| source(from, to, run)));
        let pair = |pair: usize| [self.shuffles[pair / LANES], self.shuffles[pair % LANES]];
        (
            sources.collect(),
            Box::new(ShufflePairs(std::array::from_fn(pair))),
        )
    }

    /// By place and then by run: which member is there.
    pub fn members(&self) -> &[Lanes] {
        &self.members
    }
}

/// The bytes in a row of a database for `size` tiles.
pub fn row_bytes(size: usize) -> usize {
    const BYTES: [usize; MAX_GROUP + 1] = [16, 16, 16, 16, 32, 160, 720, 5040, 40320];
    BYTES[size]
}

/// The largest permutation group on `size` members that fits in the lanes, the identity first.
fn renamings(size: usize) -> Vec<Order> {
    let cycles: &[&[u8]] = match size {
        0 | 1 => &[],
        2 => &[&[0, 1]],
        3 => &[&[0, 1], &[0, 1, 2]],
        4 => &[&[0, 1, 2], &[1, 2, 3]],
        5 => &[&[0, 1], &[0, 1, 2], &[3, 4]],
        _ => &[&[0, 1, 2, 3], &[0, 2], &[4, 5]],
    };
    let mut group = vec![IDENTITY];
    let mut next = 0;
    while let Some(&known) = group.get(next) {
        for cycle in cycles {
            let mut generator = IDENTITY;
            for (index, &member) in cycle.iter().enumerate() {
                generator[usize::from(member)] = cycle[(index + 1) % cycle.len()];
            }
            let product = compose(generator, known);
            if !group.contains(&product) {
                group.push(product);
            }
        }
        next += 1;
    }
    group
}

fn compose(renaming: Order, order: Order) -> Order {
    order.map(|member| renaming[usize::from(member)])
}

/// The cells as a mask, and a code for the order in which they read: its digits say how many earlier
/// members come before each.
#[inline(always)]
fn encode(cells: impl IntoIterator<Item = usize>) -> (Mask, usize) {
    let (mut covered, mut code) = (0, 0);
    for (earlier, cell) in cells.into_iter().enumerate() {
        code = code * (earlier + 1) + place(covered, cell);
        covered |= 1 << cell;
    }
    (covered, code)
}

fn code_of(order: &[u8]) -> usize {
    let mut places = [0; MAX_GROUP];
    for (place, &member) in order.iter().enumerate() {
        places[usize::from(member)] = place;
    }
    encode(places.into_iter().take(order.len())).1
}

/// Steps to the next order in lexicographic rank, if there is one.
fn advance(order: &mut [u8]) {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return;
    };
    let larger = order
        .iter()
        .rposition(|&member| member > order[pivot])
        .unwrap_or(pivot);
    order.swap(pivot, larger);
    order[pivot + 1..].reverse();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_has_a_number_of_its_own_within_the_row() {
        for size in 1..=MAX_GROUP {
            let orders = Orders::new(size);
            assert_eq!(orders.runs * LANES, row_bytes(size));
            let distinct: std::collections::BTreeSet<_> = orders.numbers.iter().collect();
            assert_eq!(distinct.len(), (1..=size).product::<usize>());
            assert!(
                distinct
                    .iter()
                    .all(|&&number| usize::from(number) < row_bytes(size))
            );
        }
    }
}
