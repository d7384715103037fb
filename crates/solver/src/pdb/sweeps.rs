//! The order in which a fill takes the rows, and the moves by which it lowers each.
//!
//! A move to the right or down leads to a higher row. A sweep up reads each row's lower neighbours, after
//! their own turns, and a sweep down its higher ones.

use tiles::Shape;

use super::masks::{cells_in, link_count, masks, place, regions};
use super::orders::row_bytes;
use crate::space::{Mask, Moves};

/// Turns are reordered only among rows that fit in the processor's cache together.
const CACHED_BYTES: usize = 256 << 10;

/// One tile's move, from one row to another.
#[derive(Clone, Copy)]
pub struct Link {
    pub row: u32,
    /// The tile's place in reading order before and after.
    pub from: u8,
    pub to: u8,
    /// See [`crate::space::Move::crossing`].
    pub crossing: u8,
}

/// A row, and how many of the sweep's next links are its own.
#[derive(Clone, Copy)]
pub struct Turn {
    pub row: u32,
    pub links: u8,
    /// So many of them, which come first, leave the reading order as it is.
    pub in_order: u8,
}

pub struct Sweep {
    turns: Vec<Turn>,
    links: Vec<Link>,
}

impl Sweep {
    #[inline(always)]
    pub fn turns(&self) -> impl Iterator<Item = (Turn, &[Link])> + Clone {
        let mut rest = &self.links[..];
        self.turns.iter().map(move |&turn| {
            let links;
            (links, rest) = rest.split_at(turn.links.into());
            (turn, links)
        })
    }
}

/// The sweep up, and the sweep down.
pub fn sweeps(shape: Shape, size: usize, row_of: impl Fn(Mask, usize) -> usize) -> [Sweep; 2] {
    let moves = Moves::new(shape);
    let rows: Vec<_> = masks(shape, size)
        .flat_map(|covered| regions(shape, covered).map(move |region| (covered, region)))
        .collect();
    [true, false].map(|ascending| {
        let mut sweep = Sweep {
            turns: Vec::with_capacity(rows.len()),
            links: Vec::with_capacity(link_count(shape, size) / 2),
        };
        let mut links = Vec::new();
        let mut numbers: Vec<_> = (0..rows.len()).collect();
        if !ascending {
            numbers.reverse();
        }
        for numbers in numbers.chunks(CACHED_BYTES / row_bytes(size)) {
            links.clear();
            let turn = |&row: &usize| {
                let ((covered, region), first) = (rows[row], links.len());
                for blank in cells_in(region) {
                    for step in moves.all(blank) {
                        let from = usize::from(step.from);
                        if covered >> from & 1 == 1 && (blank < from) == ascending {
                            let next = covered ^ 1 << from ^ 1 << blank;
                            links.push(Link {
                                row: row_of(next, from) as u32,
                                from: place(covered, from) as u8,
                                to: place(next, blank) as u8,
                                crossing: step.crossing,
                            });
                        }
                    }
                }
                let own = &mut links[first..];
                own.sort_by_key(|link| link.from != link.to);
                let turn = Turn {
                    row: row as u32,
                    links: own.len() as u8,
                    in_order: own.partition_point(|link| link.from == link.to) as u8,
                };
                let level: usize = cells_in(covered).map(|cell| shape.distance(0, cell)).sum();
                (if ascending { level } else { !level }, turn, first)
            };
            let mut turns: Vec<_> = numbers.iter().map(turn).collect();
            // Every move changes the level by one, so the rows of a level can go in any order. With like
            // rows together, the processor predicts how long each loop is.
            turns.sort_by_key(|&(level, turn, _)| (level, turn.links, turn.in_order));
            for (_, turn, first) in turns {
                sweep.turns.push(turn);
                sweep.links.extend(&links[first..][..turn.links.into()]);
            }
        }
        sweep
    })
}
