//! How much tiles gain from sharing a database: estimated from their places, or measured on the boards
//! that a search expands.

use std::cmp::Reverse;

use tiles::{BLANK, Shape, Tile};

use super::affinity::Affinity;
use super::{Candidate, Pattern, Store};
use crate::problem::{blank_of, cell_of, is_steep};
use crate::resources::{Clock, Cores, Stop};

/// Three tiles are measured if so many steps link their homes. The others would more than double the work,
/// and hardly change the groups.
const MOST_APART: usize = 4;
/// What is left of a gain that one partition already has. It affects only the speed.
const WORTH_AGAIN: f64 = 0.45;

/// What two tiles gain from sharing a database, and what three gain beyond their pairs.
pub struct Interactions {
    tiles: usize,
    pairs: Vec<f64>,
    /// Empty if none is set.
    triples: Vec<f64>,
}

impl Interactions {
    fn new(tiles: usize) -> Self {
        Self {
            tiles,
            pairs: vec![0.0; tiles.pow(2)],
            triples: Vec::new(),
        }
    }

    /// From the tiles' places and prices alone.
    pub fn estimated(shape: Shape, blank: usize, tiles: &[Candidate]) -> Self {
        let affinity = Affinity::new(shape, blank, tiles);
        let pairs = (tiles.iter()).flat_map(|&a| tiles.iter().map(move |&b| (a, b)));
        Self {
            pairs: pairs.map(|(a, b)| affinity.of(a, b)).collect(),
            ..Self::new(tiles.len())
        }
    }

    /// From a small database for every two tiles and every three that belong near each other, looked up for each of `boards`.
    pub fn measured(
        shape: Shape,
        target: &[Tile],
        tiles: &[Candidate],
        boards: &[Vec<Tile>],
        store: &Store,
        cores: &Cores,
        clock: &Clock,
    ) -> Result<Self, Stop> {
        let cells_of =
            |tile| -> Vec<_> { boards.iter().map(|board| cell_of(board, tile)).collect() };
        let cells: Vec<_> = tiles
            .iter()
            .map(|tile| cells_of(target[tile.home]))
            .collect();
        let blanks = cells_of(BLANK);
        let detours = |members: &[usize]| {
            let homes = members.iter().map(|&member| tiles[member].home).collect();
            let prices: Vec<_> = members.iter().map(|&member| tiles[member].price).collect();
            let database = store.build(
                &Pattern::new(shape, homes, blank_of(target), &prices),
                clock,
            )?;
            let (levels, mut placed) = (database.levels(&prices), Vec::new());
            let on_board = |(board, &blank): (usize, &usize)| {
                placed.clear();
                placed.extend(members.iter().map(|&member| cells[member][board]));
                f64::from(levels[usize::from(database.value(&placed, blank))])
            };
            Ok::<f64, Stop>(blanks.iter().enumerate().map(on_board).sum())
        };
        let detours_of = |groups: &[Vec<usize>]| -> Result<Vec<f64>, Stop> {
            let all = cores.map(groups.len(), |number| detours(&groups[number]));
            // What lacked memory beside the others may fit alone, as it would have on one thread.
            (all.into_iter().zip(groups))
                .map(|(gain, group)| gain.or_else(|_| detours(group)))
                .collect()
        };
        let apart = |a: usize, b: usize| shape.distance(tiles[a].home, tiles[b].home);
        let (mut interactions, mut groups) = (Self::new(tiles.len()), Vec::new());
        for a in 0..tiles.len() {
            for b in 0..a {
                groups.push(vec![a, b]);
                for c in 0..b {
                    let sides = [apart(a, b), apart(a, c), apart(b, c)];
                    if sides.iter().sum::<usize>() - sides.iter().max().unwrap_or(&0) <= MOST_APART
                    {
                        groups.push(vec![a, b, c]);
                    }
                }
            }
        }
        for (group, gain) in groups.iter().zip(detours_of(&groups)?) {
            let (a, b) = (group[0], group[1]);
            let Some(&c) = group.get(2) else {
                interactions.set_pair([a, b], gain);
                continue;
            };
            let pairs = interactions.pair(a, b) + interactions.pair(a, c) + interactions.pair(b, c);
            interactions.set_triple([a, b, c], gain - pairs);
        }
        // A dear tile may have to make way only because of several others together, which no triple shows.
        if shape.is_compact() && is_steep(tiles.iter().map(|tile| tile.price)) {
            let mut by_price: Vec<_> = (0..tiles.len()).collect();
            by_price.sort_by_key(|&tile| Reverse(tiles[tile].price));
            let (&[a, b, c], others) = by_price.split_first_chunk().expect("three tiles are dear");
            groups.clear();
            for (place, &d) in others.iter().enumerate() {
                groups.extend(others[..place].iter().map(|&e| vec![a, b, c, d, e]));
            }
            let mut best = (0.0, &[][..]);
            for (group, gain) in groups.iter().zip(detours_of(&groups)?) {
                if gain > best.0 {
                    best = (gain, group);
                }
            }
            for (place, &a) in best.1.iter().enumerate() {
                for &b in &best.1[..place] {
                    interactions.set_pair([a, b], interactions.pair(a, b) + best.0);
                }
            }
        }
        Ok(interactions)
    }

    /// A search takes the higher of two estimates, so the second gains less from two tiles that the first has together.
    pub(super) fn weaken(&mut self, a: usize, b: usize) {
        self.set_pair([a, b], self.pair(a, b) * WORTH_AGAIN);
    }

    pub(super) fn pair(&self, a: usize, b: usize) -> f64 {
        self.pairs[a * self.tiles + b]
    }

    fn set_pair(&mut self, [a, b]: [usize; 2], gain: f64) {
        self.pairs[a * self.tiles + b] = gain;
        self.pairs[b * self.tiles + a] = gain;
    }

    fn set_triple(&mut self, [a, b, c]: [usize; 3], gain: f64) {
        self.triples.resize(self.tiles.pow(3), 0.0);
        for [a, b, c] in [[a, b, c], [b, c, a], [c, a, b]] {
            self.triples[(a * self.tiles + b) * self.tiles + c] = gain;
            self.triples[(b * self.tiles + a) * self.tiles + c] = gain;
        }
    }

    /// The sum of the triples that two tiles make with each tile of a group.
    pub(super) fn with_thirds(&self, a: usize, b: usize, group: usize, group_of: &[usize]) -> f64 {
        let thirds = self.triples.iter().skip((a * self.tiles + b) * self.tiles);
        (thirds.zip(group_of))
            .map(|(gain, &of)| if of == group { *gain } else { 0.0 })
            .sum()
    }
}
