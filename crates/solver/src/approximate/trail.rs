//! The moves that led to each node of a beam, at two bits a move.

use tiles::Direction;

const MOVES_PER_TRAIL: usize = 32;

/// A node's latest moves, and where the ones before them are stored.
#[derive(Clone, Copy)]
pub struct Trail {
    ways: u64,
    earlier: u32,
    count: u8,
}

impl Trail {
    pub const EMPTY: Self = Self {
        ways: 0,
        earlier: u32::MAX,
        count: 0,
    };

    /// Whether the trails of the layer at this depth must be stored before they can grow.
    pub fn is_full_at(depth: usize) -> bool {
        depth.is_multiple_of(MOVES_PER_TRAIL)
    }

    /// Adds a move, given by its index in [`Direction::ALL`].
    #[inline]
    pub fn then(self, way: u8) -> Self {
        Self {
            ways: self.ways << 2 | u64::from(way),
            count: self.count + 1,
            ..self
        }
    }
}

/// Full trails.
pub struct Trails(Vec<Trail>);

impl Trails {
    /// The memory that each unit of a beam's width takes, down to `depth`.
    pub const fn bytes_per_node(depth: usize) -> usize {
        depth / MOVES_PER_TRAIL * size_of::<Trail>()
    }

    pub fn new(width: usize, depth: usize) -> Self {
        Self(Vec::with_capacity(width * (depth / MOVES_PER_TRAIL)))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Stores the trails and empties them.
    pub fn store<'a>(&mut self, trails: impl Iterator<Item = &'a mut Trail>) {
        for trail in trails {
            let earlier = self.0.len() as u32;
            self.0.push(*trail);
            *trail = Trail {
                earlier,
                ..Trail::EMPTY
            };
        }
    }

    pub fn moves(&self, last: Trail) -> Vec<Direction> {
        let earlier = |trail: &Trail| self.0.get(trail.earlier as usize).copied();
        let mut moves: Vec<Direction> = std::iter::successors(Some(last), earlier)
            .flat_map(|trail| (0..trail.count).map(move |back| trail.ways >> (2 * back) & 3))
            .map(|way| Direction::ALL[way as usize])
            .collect();
        moves.reverse();
        moves
    }
}
