//! The ways to cycle three free tiles for nothing, leaving all else in place: bring them and the
//! blank into a square of free cells, go round it once, and undo the moves that brought them.

use rustc_hash::FxHashSet;
use tiles::{Direction, Shape};

use crate::problem::undone;

/// Enough for every arrangement on a 5×5 board. On larger ones the nearest are found.
const MOST_ARRANGEMENTS: usize = 120_000;

/// Where the blank and three tiles are.
#[derive(Clone, Copy)]
struct Arrangement {
    blank: u16,
    /// The first tile is to go to the second's cell, the second to the third's, the third to the first's.
    cells: [u16; 3],
    way_on: WayOn,
}

#[derive(Clone, Copy)]
enum WayOn {
    /// Round the square, starting with these two moves.
    Round(Direction, Direction),
    /// One move, to an earlier arrangement.
    Step(Direction, u32),
}

pub struct Cycles {
    arrangements: Vec<Arrangement>,
    /// Those that have the blank where it really is, the nearest to a square first.
    usable: Vec<u32>,
}

impl Cycles {
    /// `region` lists the free cells that the blank can reach, its own first.
    pub fn within(shape: Shape, region: &[usize]) -> Self {
        let mut is_free = vec![false; shape.cells()];
        for &cell in region {
            is_free[cell] = true;
        }
        let step = |cell, way| shape.step(cell, way).filter(|&next| is_free[next]);
        let square = |blank, first: Direction, second: Direction| {
            let corner = step(step(blank, first)?, second)
                .filter(|&corner| shape.row(corner).abs_diff(shape.row(blank)) == 1)?;
            let cells = [step(blank, first)?, step(blank, second)?, corner].map(|cell| cell as u16);
            let blank = blank as u16;
            Some(Arrangement {
                blank,
                cells,
                way_on: WayOn::Round(first, second),
            })
        };
        let turns = Direction::ALL
            .into_iter()
            .flat_map(|first| Direction::ALL.map(|second| (first, second)));
        let squares = region.iter().flat_map(|&blank| {
            turns
                .clone()
                .filter_map(move |(first, second)| square(blank, first, second))
        });
        let mut arrangements: Vec<_> = squares.collect();
        let mut seen: FxHashSet<_> = arrangements.iter().map(Arrangement::key).collect();
        let mut next = 0;
        while let Some(&Arrangement { blank, cells, .. }) = arrangements
            .get(next)
            .filter(|_| arrangements.len() < MOST_ARRANGEMENTS)
        {
            for way in Direction::ALL {
                let Some(from) = step(blank.into(), way).map(|cell| cell as u16) else {
                    continue;
                };
                let cells = cells.map(|cell| if cell == from { blank } else { cell });
                let further = Arrangement {
                    blank: from,
                    cells,
                    way_on: WayOn::Step(way.opposite(), next as u32),
                };
                arrangements.extend(seen.insert(further.key()).then_some(further));
            }
            next += 1;
        }
        arrangements.shrink_to_fit();
        let usable = (0..arrangements.len() as u32)
            .filter(|&number| usize::from(arrangements[number as usize].blank) == region[0])
            .collect();
        Self {
            arrangements,
            usable,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.arrangements[..]) + size_of_val(&self.usable[..])
    }

    /// Each cycle's number and cells.
    pub fn all(&self) -> impl Iterator<Item = (usize, [usize; 3])> {
        self.usable.iter().map(|&number| {
            (
                number as usize,
                self.arrangements[number as usize].cells.map(usize::from),
            )
        })
    }

    pub fn moves(&self, mut number: usize) -> Vec<Direction> {
        let mut there = Vec::new();
        loop {
            match self.arrangements[number].way_on {
                WayOn::Step(way, nearer) => {
                    there.push(way);
                    number = nearer as usize;
                }
                WayOn::Round(first, second) => {
                    let back: Vec<_> = undone(&there).collect();
                    return [
                        there,
                        vec![first, second, first.opposite(), second.opposite()],
                        back,
                    ]
                    .concat();
                }
            }
        }
    }
}

impl Arrangement {
    /// The same for all three ways to write one cycle.
    fn key(&self) -> u64 {
        let [a, b, c] = self.cells;
        let cells = [[a, b, c], [b, c, a], [c, a, b]]
            .into_iter()
            .min()
            .unwrap_or(self.cells);
        cells.iter().fold(u64::from(self.blank), |key, &cell| {
            key << 16 | u64::from(cell)
        })
    }
}
