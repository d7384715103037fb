//! Groups for boards on which a few tiles are so dear that the others go round them, as round walls.
//!
//! In a partition only one group sees the walls, and the other groups' tiles pass through them. So here
//! every group has the walls, each at a share of their prices.

use std::cmp::Reverse;

use tiles::Shape;

use super::{Candidate, Interactions, Pattern, Spec, group_sizes, partitions};

/// A tile can be a wall if it costs so many times the median.
pub const WALL_PRICE: u32 = 16;
/// Three groups with so many other tiles cover nearly all of a 15-puzzle.
const LEAST_OTHERS: usize = 4;

/// At most `most` groups of up to `size`. Of `dear` tiles the dearest are the walls, and
/// the shares of a wall add up to no more than its price.
pub fn groups_with_walls(
    shape: Shape,
    blank: usize,
    mut tiles: Vec<Candidate>,
    dear: usize,
    (size, most): (usize, usize),
) -> Vec<Spec> {
    tiles.sort_by_key(|tile| Reverse(tile.price));
    let (walls, others) = tiles.split_at(dear.min(size - LEAST_OTHERS));
    let sizes = group_sizes(others.len(), size - walls.len(), most);
    let interactions = Interactions::estimated(shape, blank, others);
    let groups = (partitions(others, interactions, &sizes).next()).unwrap_or_default();
    // The dearer a group's own tiles are, the more it takes to keep them from pushing a wall aside.
    let weight =
        |group: &Vec<Candidate>| 1 + group.iter().map(|tile| u64::from(tile.price)).sum::<u64>();
    let whole: u64 = groups.iter().map(weight).sum();
    let plan = |group: &Vec<Candidate>| {
        let share_of = |wall: &Candidate| (u64::from(wall.price) * weight(group) / whole) as u32;
        let own = group.iter().map(|tile| tile.price);
        let prices: Vec<_> = walls.iter().map(share_of).chain(own).collect();
        let homes = walls.iter().chain(group).map(|tile| tile.home).collect();
        let pattern = Pattern::with_walls(shape, homes, blank, &prices[walls.len()..]);
        Spec { pattern, prices }
    };
    groups.iter().map(plan).collect()
}
