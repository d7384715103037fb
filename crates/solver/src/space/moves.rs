//! The moves from each cell, looked up in place of being worked out at every node. A direction is
//! an index into [`Direction::ALL`], and a set of them has a bit for each.

use tiles::{Direction, Shape};

/// Stands for the last direction of a path that has none.
pub const NO_DIRECTION: u8 = 4;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub struct Move {
    /// The cell of the tile that slides, where the blank goes.
    pub from: u16,
    /// Which line between two rows or columns the tile crosses, and which way. That alone decides
    /// whether the move takes a tile nearer to its home.
    pub crossing: u8,
    /// The directions that the blank can go on in, without turning back.
    pub onward: u8,
}

/// By the blank's cell and then by direction. Moves into a wall are never used.
pub struct Moves(Vec<[Move; 4]>);

impl Moves {
    pub fn new(shape: Shape) -> Self {
        let make = |blank: usize, way: Direction| {
            let from = shape.step(blank, way)?;
            let line = match way {
                Direction::Up | Direction::Down => shape.row(from.min(blank)),
                Direction::Left | Direction::Right => {
                    shape.height() - 1 + shape.column(from.min(blank))
                }
            };
            let onward = onward_directions(shape, from, way as usize);
            Some(Move {
                from: from as u16,
                crossing: (2 * line + usize::from(from < blank)) as u8,
                onward,
            })
        };
        Self(
            (0..shape.cells())
                .map(|blank| Direction::ALL.map(|way| make(blank, way).unwrap_or_default()))
                .collect(),
        )
    }

    pub fn by_cell(&self) -> &[[Move; 4]] {
        &self.0
    }

    pub fn all(&self, blank: usize) -> impl Iterator<Item = Move> {
        self.0[blank].into_iter().filter(|step| step.onward != 0)
    }
}

/// The directions in which the blank can leave a cell without undoing its last move, if it made one.
pub fn onward_directions(shape: Shape, cell: usize, last: usize) -> u8 {
    let back = Direction::ALL.get(last).map(|last| last.opposite());
    let is_open = |way| Some(way) != back && shape.step(cell, way).is_some();
    Direction::ALL
        .iter()
        .map(|&way| u8::from(is_open(way)) << way as u8)
        .sum()
}

/// Enough for what a search keeps beside its nodes: mostly what each tile's each crossing changes.
pub fn working_bytes(shape: Shape) -> usize {
    (400 << 10) + 24 * shape.cells() * crossings(shape)
}

pub fn crossings(shape: Shape) -> usize {
    2 * (shape.width() + shape.height() - 2)
}

/// Whether a crossing takes a tile further from `home`.
pub fn is_detour(shape: Shape, crossing: usize, home: usize) -> bool {
    let (line, is_onward) = (crossing / 2, crossing % 2 == 1);
    let home_is_beyond = match line.checked_sub(shape.height() - 1) {
        None => shape.row(home) > line,
        Some(column) => shape.column(home) > column,
    };
    home_is_beyond != is_onward
}

/// The most nodes whose moves a [`MoveList`] holds.
pub const BATCH: usize = 64;

/// The moves that a batch of nodes will make. Listing them first turns a loop of unpredictable
/// length for each node into one long loop for the batch.
pub struct MoveList {
    /// A node's place in the batch, above two bits for the direction.
    entries: [u8; 4 * BATCH + 4],
    len: usize,
}

impl MoveList {
    /// For each set of directions: a byte for each one in it.
    const SPREAD: [u32; 16] = {
        let (mut spread, mut set) = ([0; 16], 1_usize);
        while set < 16 {
            spread[set] = spread[set & (set - 1)] << 8 | set.trailing_zeros();
            set += 1;
        }
        spread
    };

    #[inline]
    pub fn new() -> Self {
        Self {
            entries: [0; 4 * BATCH + 4],
            len: 0,
        }
    }

    #[inline]
    pub fn push(&mut self, node: usize, directions: u8) {
        let entries =
            Self::SPREAD[usize::from(directions & 15)] + (node % BATCH) as u32 * 0x0404_0404;
        self.entries[self.len % (4 * BATCH)..][..4].copy_from_slice(&entries.to_le_bytes());
        // The number of directions in each set, four bits a set.
        self.len += (0x4332_3221_3221_2110_u64 >> (4 * (directions & 15)) & 7) as usize;
    }

    #[inline]
    pub fn entries(&mut self) -> &mut [u8] {
        &mut self.entries[..self.len]
    }

    /// An entry's node and direction.
    #[inline]
    pub fn split(entry: u8) -> (usize, usize) {
        (usize::from(entry >> 2), usize::from(entry & 3))
    }
}
