//! Chooses which tiles share a table. A table sees only how its own tiles get in each other's way,
//! so it should hold those that will do so at the highest price.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::puzzle::Shape;

const RESTARTS: usize = 24;

/// A tile that may join a group.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub home: usize,
    /// Where it comes from, unless the table is for many starts.
    pub origin: Option<usize>,
    pub price: u32,
}

/// Splits `tiles` tiles into at most `most` groups of up to `size`. A lone tile needs no table.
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
    let mut prices: Vec<_> = tiles.iter().map(|tile| f64::from(tile.price)).collect();
    prices.sort_by(f64::total_cmp);
    // The mean, unless a few dear tiles pull it far above most.
    let usual_price =
        (prices.iter().sum::<f64>() / tiles.len() as f64).min(2.0 * prices[tiles.len() / 2]);
    let row = |&a: &Candidate| {
        tiles
            .iter()
            .map(|&b| affinity(shape, blank, a, b, usual_price))
            .collect()
    };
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
        let score = climb(&mut group_of, sizes.len(), &affinities);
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
fn climb(group_of: &mut [usize], groups: usize, affinities: &[Vec<f64>]) -> f64 {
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

/// A guess at what two tiles cost each other. The weights were fitted to random priced 15-puzzles.
/// It uses only arithmetic that every platform rounds alike, since groups decide which path is found.
fn affinity(shape: Shape, blank: usize, a: Candidate, b: Candidate, usual_price: f64) -> f64 {
    if a.home == b.home {
        return 0.0;
    }
    let place = |cell| [shape.row(cell) as isize, shape.column(cell) as isize];
    let walls = |cell| 4 - shape.neighbours(cell).count();
    let [a_to, b_to] = [a.home, b.home].map(place);
    let apart = shape.distance(a.home, b.home);
    let is_off_line = apart > 2 && a_to[0] != b_to[0] && a_to[1] != b_to[1];
    let mut meeting = if is_off_line { 1.6 } else { 1.0 } / apart.pow(2) as f64;
    // There is less room to make way beside a wall.
    meeting *= 1.0 + 0.5 * (walls(a.home) + walls(b.home)) as f64;
    if let Some((a_origin, b_origin)) = a.origin.zip(b.origin) {
        let [a_from, b_from] = [a_origin, b_origin].map(place);
        let keeps_order = |axis: usize| (a_from[axis] - b_from[axis]) * (a_to[axis] - b_to[axis]);
        let share_a_line = |axis: usize| {
            [b_from, a_to, b_to]
                .iter()
                .all(|place| place[axis] == a_from[axis])
        };
        if keeps_order(0) + keeps_order(1) < 0 {
            meeting = 1.8 * meeting
                + if share_a_line(0) || share_a_line(1) {
                    3.6
                } else {
                    0.0
                };
        }
    }
    // The last move is made from the blank's cell by one of its neighbours. Only a table that has them
    // all sees that this is a detour, unless one of them comes that way in any case.
    let comes_past_blank = |tile: Candidate| {
        tile.origin
            .is_some_and(|origin| shape.distance(origin, blank) < shape.distance(origin, tile.home))
    };
    meeting += match shape.distance(a.home, blank) + shape.distance(b.home, blank) {
        2 if !comes_past_blank(a) && !comes_past_blank(b) => [0.0, 0.6, 9.0][walls(blank)],
        3 => 0.4,
        _ => 0.0,
    };
    // The cheaper tile is the one that makes way, but even a free one can be in the way.
    let price = f64::from(a.price.min(b.price)) + 0.4 * usual_price;
    meeting * (price * price.sqrt()).sqrt()
}
