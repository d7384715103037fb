//! Numbers the orders in which a group's tiles can be read off the board, so that a move permutes
//! a table's row one vector at a time.
//!
//! A move up or down takes one tile past others in reading order. That commutes with renaming the
//! tiles. So when each run of 16 numbers holds one order under a fixed set of renamings that is
//! closed under composition, a move maps each run onto one other run, with a shuffle of its lanes.

/// Bytes in the vectors that a byte shuffle works within.
pub const LANES: usize = 16;
/// The most tiles in a group.
pub const MAX_GROUP: usize = 8;

pub type Lanes = [u8; LANES];
/// The member of the group at each place in reading order.
type Order = [u8; MAX_GROUP];

const IDENTITY: Order = [0, 1, 2, 3, 4, 5, 6, 7];

pub struct Orders {
    size: usize,
    runs: usize,
    /// By lexicographic rank.
    numbers: Vec<u16>,
    /// By the two places of a move and then by run: the number of the run's first order after it.
    moved: Vec<u16>,
    /// Where each lane goes when the first lane goes to this one.
    pub shuffles: [Lanes; LANES],
    /// By place and then by run: which member is there.
    members: Vec<Lanes>,
}

impl Orders {
    pub fn new(size: usize) -> Self {
        let renamings = renamings(size);
        let mut numbers = vec![u16::MAX; (1..=size).product()];
        let mut firsts = Vec::new();
        let mut order = IDENTITY;
        for rank in 0..numbers.len() {
            if numbers[rank] == u16::MAX {
                for (lane, renaming) in renamings.iter().enumerate() {
                    let renamed = compose(*renaming, order);
                    numbers[rank_of(&renamed[..size])] = (firsts.len() * LANES + lane) as u16;
                }
                firsts.push(order);
            }
            advance(&mut order[..size]);
        }
        let mut moved = Vec::with_capacity(size * size * firsts.len());
        for (from, to) in (0..size).flat_map(|from| (0..size).map(move |to| (from, to))) {
            moved.extend(firsts.iter().map(|&(mut order)| {
                if from < to {
                    order[from..=to].rotate_left(1);
                } else {
                    order[to..=from].rotate_right(1);
                }
                numbers[rank_of(&order[..size])]
            }));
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
            shuffles,
            members,
        }
    }

    /// The vectors in a table's row.
    #[inline(always)]
    pub fn runs(&self) -> usize {
        self.runs
    }

    /// The number of the order of members that lie in these cells.
    pub fn number(&self, cells: &[usize]) -> u16 {
        let mut order: Vec<u8> = (0..cells.len() as u8).collect();
        order.sort_by_key(|&member| cells[usize::from(member)]);
        self.numbers[rank_of(&order)]
    }

    /// The number of an order after the tile at place `from` has gone to place `to`.
    #[inline(always)]
    pub fn after_move(&self, number: u16, from: usize, to: usize) -> u16 {
        let number = usize::from(number);
        let first = usize::from(self.moved[(from * self.size + to) * self.runs + number / LANES]);
        (first / LANES * LANES) as u16 | u16::from(self.shuffles[first % LANES][number % LANES])
    }

    /// [`Self::after_move`] of each run's first order.
    #[inline(always)]
    pub fn runs_after_move(&self, from: usize, to: usize) -> &[u16] {
        &self.moved[(from * self.size + to) * self.runs..][..self.runs]
    }

    #[inline(always)]
    pub fn members_at(&self, place: usize) -> &[Lanes] {
        &self.members[place * self.runs..][..self.runs]
    }
}

/// The bytes in a row of a table for `size` tiles.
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

fn rank_of(order: &[u8]) -> usize {
    (0..order.len()).fold(0, |rank, place| {
        rank * (order.len() - place)
            + order[place..]
                .iter()
                .filter(|&&later| later < order[place])
                .count()
    })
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
            assert_eq!(orders.runs() * LANES, row_bytes(size));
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
