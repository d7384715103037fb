//! Chooses which tiles share a database. A database sees only how its own tiles get in each other's way,
//! so it should hold those that will do so at the highest price.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Candidate, Interactions};

/// More tiles have more local optima, and their databases take longer beside this.
const PAIRS_A_RESTART: usize = 24;

/// Splits `tiles` tiles into at most `most` groups of up to `size`. A lone tile needs no database.
pub fn group_sizes(tiles: usize, size: usize, most: usize) -> Vec<usize> {
    (0..most)
        .map(|group| tiles.saturating_sub(group * size).min(size))
        .filter(|&size| size > 1)
        .collect()
}

/// Partitions into groups of these sizes with strong interactions. Each makes up for those before it.
pub fn partitions(
    tiles: &[Candidate],
    mut interactions: Interactions,
    sizes: &[usize],
) -> impl Iterator<Item = Vec<Vec<Candidate>>> {
    std::iter::repeat_with(move || {
        let group_of = strongest(tiles.len(), &interactions, sizes);
        for (a, &group) in group_of.iter().enumerate() {
            for b in (0..a).filter(|&b| group_of[b] == group && group < sizes.len()) {
                interactions.weaken(a, b);
            }
        }
        let members = |group| {
            (tiles.iter().zip(&group_of))
                .filter(|&(_, &of)| of == group)
                .map(|(&tile, _)| tile)
                .collect()
        };
        (0..sizes.len()).map(members).collect()
    })
}

/// Each tile's group, by hill climbing from seeded random starts.
fn strongest(tiles: usize, interactions: &Interactions, sizes: &[usize]) -> Vec<usize> {
    // The group after the last stands for none.
    let mut group_of: Vec<_> = (0..sizes.len())
        .flat_map(|group| vec![group; sizes[group]])
        .collect();
    group_of.resize(tiles, sizes.len());

    let mut random = Pcg32::new(1, 1);
    let (mut best_score, mut best) = (0.0, Vec::new());
    for _ in 0..tiles.pow(2).div_ceil(PAIRS_A_RESTART) {
        for tile in 1..tiles {
            group_of.swap(tile, random.next_u32() as usize % (tile + 1));
        }
        let score = hill_climb(&mut group_of, sizes.len(), interactions);
        if best.is_empty() || score > best_score * (1.0 + 1e-9) {
            (best_score, best) = (score, group_of.clone());
        }
    }
    best
}

/// Makes the best swap until none helps, and returns twice the sum of the interactions within groups.
fn hill_climb(group_of: &mut [usize], groups: usize, interactions: &Interactions) -> f64 {
    let mut pulls = vec![vec![0.0; groups + 1]; group_of.len()];
    loop {
        let mut score = 0.0;
        for (a, pull) in pulls.iter_mut().enumerate() {
            pull.fill(0.0);
            for (b, &group) in (group_of.iter().enumerate()).filter(|&(_, &group)| group < groups) {
                let thirds = interactions.with_thirds(a, b, group, group_of);
                pull[group] += interactions.pair(a, b) + thirds / 2.0;
                if group == group_of[a] {
                    score += interactions.pair(a, b) + thirds / 3.0;
                }
            }
        }
        let (mut best_gain, mut best_swap) = (score.abs() * 1e-9, None);
        for a in 0..group_of.len() {
            for b in (0..a).filter(|&b| group_of[a] != group_of[b]) {
                let (from, to) = (group_of[a], group_of[b]);
                // Each tile's pull toward the other's group counts on the other, which leaves.
                let parted: f64 = ([from, to].into_iter().filter(|&group| group < groups))
                    .map(|group| {
                        interactions.pair(a, b) + interactions.with_thirds(a, b, group, group_of)
                    })
                    .sum();
                let gain = pulls[a][to] - pulls[a][from] + pulls[b][from] - pulls[b][to] - parted;
                if gain > best_gain {
                    (best_gain, best_swap) = (gain, Some((a, b)));
                }
            }
        }
        let Some((a, b)) = best_swap else {
            return score;
        };
        group_of.swap(a, b);
    }
}

#[cfg(test)]
mod tests {
    use tiles::Shape;

    use super::*;
    use crate::pdb::Store;
    use crate::resources::{Clock, Cores, Memory};

    #[test]
    fn measuring_puts_together_the_tiles_that_are_in_each_others_way() {
        let (shape, goal) = (Shape::new(4, 4).unwrap(), (0..16).collect::<Vec<_>>());
        let tile = |home| Candidate {
            home,
            origin: None,
            price: 3,
        };
        let tiles: Vec<_> = (1..16).map(tile).collect();
        // Each pair is swapped within its row or column.
        let mut board = goal.clone();
        board.swap(13, 14);
        board.swap(6, 10);
        let store = Store::new(&Memory::new(1 << 26), None);
        let clock = Clock::unlimited(&());
        let interactions = Interactions::measured(
            shape,
            &goal,
            &tiles,
            &[board],
            &store,
            &Cores::new(2),
            &clock,
        )
        .unwrap();
        // Making way is a step aside and a step back.
        assert_eq!(
            [(12, 13), (3, 7)].map(|(a, b)| interactions.pair(a, b) as i32),
            [6, 0]
        );
        let groups = partitions(&tiles, interactions, &[5, 5, 5]).next().unwrap();
        for pair in [[13, 14], [6, 10]] {
            let has_both = |group: &Vec<Candidate>| {
                pair.iter()
                    .all(|&home| group.iter().any(|tile| tile.home == home))
            };
            assert!(groups.iter().any(has_both), "{pair:?}");
        }
    }

    #[test]
    fn a_second_partition_parts_tiles_that_the_first_keeps_together() {
        let tile = |home| Candidate {
            home,
            origin: None,
            price: 5 + home as u32,
        };
        let tiles: Vec<_> = (0..15).map(tile).collect();
        let interactions = Interactions::estimated(Shape::new(4, 4).unwrap(), 15, &tiles);
        let mut groups: Vec<Vec<_>> = (partitions(&tiles, interactions, &[5, 5, 5])
            .take(2)
            .flatten())
        .map(|group| group.iter().map(|tile| tile.home).collect())
        .collect();
        for partition in groups.chunks(3) {
            let mut homes = partition.concat();
            homes.sort_unstable();
            assert!(homes.into_iter().eq(0..15));
        }
        groups.sort();
        groups.dedup();
        assert!(groups.len() >= 5, "{groups:?}");
    }

    #[test]
    fn a_dear_tile_beside_a_corner_shares_a_database_with_the_cheap_one_that_is_bound_there() {
        let shape = Shape::new(4, 4).unwrap();
        let origins = [13, 1, 4, 8, 9, 14, 3, 5, 10, 7, 2, 11, 12, 6, 0];
        let tile = |(home, origin)| Candidate {
            home,
            origin: Some(origin),
            price: if home == 1 || home >= 9 { 34 } else { 2 },
        };
        let tiles: Vec<_> = origins.into_iter().enumerate().map(tile).collect();
        let groups = partitions(
            &tiles,
            Interactions::estimated(shape, 15, &tiles),
            &[5, 5, 5],
        )
        .next()
        .unwrap();
        let group_of = |home| {
            groups
                .iter()
                .position(|group| group.iter().any(|tile| tile.home == home))
        };
        assert!(group_of(0).is_some() && group_of(0) == group_of(1));
    }
}
