//! Chooses which tiles share a database. A database sees only how its own tiles get in each other's way,
//! so it should hold those that will do so at the highest price.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::affinity::{Affinity, Candidate};
use crate::puzzle::Shape;

const RESTARTS: usize = 24;

/// Splits `tiles` tiles into at most `most` groups of up to `size`. A lone tile needs no database.
pub fn group_sizes(tiles: usize, size: usize, most: usize) -> Vec<usize> {
    (0..most)
        .map(|group| tiles.saturating_sub(group * size).min(size))
        .filter(|&size| size > 1)
        .collect()
}

/// Groups of these sizes with a high total affinity, by hill climbing from seeded random starts.
pub fn choose_groups(
    shape: Shape,
    blank: usize,
    tiles: &[Candidate],
    sizes: &[usize],
) -> Vec<Vec<Candidate>> {
    let affinity = Affinity::new(shape, blank, tiles);
    let row = |&a: &Candidate| tiles.iter().map(|&b| affinity.of(a, b)).collect();
    let affinities: Vec<Vec<f64>> = tiles.iter().map(row).collect();
    // The group after the last stands for none.
    let mut group_of: Vec<_> = (0..sizes.len())
        .flat_map(|group| vec![group; sizes[group]])
        .collect();
    group_of.resize(tiles.len(), sizes.len());

    let mut random = Pcg32::new(1, 1);
    let (mut best_score, mut best) = (-1.0, Vec::new());
    for _ in 0..RESTARTS {
        for tile in 1..tiles.len() {
            group_of.swap(tile, random.next_u32() as usize % (tile + 1));
        }
        let score = hill_climb(&mut group_of, sizes.len(), &affinities);
        if score > best_score * (1.0 + 1e-9) {
            (best_score, best) = (score, group_of.clone());
        }
    }
    let members = |group| {
        tiles
            .iter()
            .zip(&best)
            .filter(|&(_, &of)| of == group)
            .map(|(&tile, _)| tile)
            .collect()
    };
    (0..sizes.len()).map(members).collect()
}

/// Makes the best swap until none helps, and returns the total affinity within groups.
fn hill_climb(group_of: &mut [usize], groups: usize, affinities: &[Vec<f64>]) -> f64 {
    let mut pulls = vec![vec![0.0; groups + 1]; group_of.len()];
    loop {
        for (pull, affinities) in pulls.iter_mut().zip(affinities) {
            pull.fill(0.0);
            for (&group, affinity) in group_of
                .iter()
                .zip(affinities)
                .filter(|&(&group, _)| group < groups)
            {
                pull[group] += affinity;
            }
        }
        let score: f64 = pulls
            .iter()
            .zip(&*group_of)
            .map(|(pull, &group)| pull[group])
            .sum();
        let (mut best_gain, mut best_swap) = (score * 1e-9, None);
        for a in 0..group_of.len() {
            for b in (0..a).filter(|&b| group_of[a] != group_of[b]) {
                let (from, to) = (group_of[a], group_of[b]);
                let parted = affinities[a][b] * if from.max(to) < groups { 2.0 } else { 1.0 };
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
    use super::*;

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
        let groups = choose_groups(shape, 15, &tiles, &[5, 5, 5]);
        let group_of = |home| {
            groups
                .iter()
                .position(|group| group.iter().any(|tile| tile.home == home))
        };
        assert!(group_of(0).is_some() && group_of(0) == group_of(1));
    }
}
