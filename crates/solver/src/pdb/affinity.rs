//! Guesses what a database gains from having two tiles in it together.
//!
//! Only arithmetic that every platform rounds alike is used, since groups decide which path is found.

use tiles::Shape;

/// A tile that may join a group.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub home: usize,
    /// Where it comes from, unless the database is for many starts.
    pub origin: Option<usize>,
    pub price: u32,
}

/// A tile whose origin is known.
#[derive(Clone, Copy)]
struct Displacement {
    origin: usize,
    home: usize,
    length: usize,
    /// The square root of the price: the dearer a tile is, the more the others go round it.
    weight: f64,
}

pub struct Affinity {
    shape: Shape,
    /// The blank's cell in the target.
    blank: usize,
    usual_price: f64,
}

impl Affinity {
    pub fn new(shape: Shape, blank: usize, tiles: &[Candidate]) -> Self {
        let mut prices: Vec<_> = tiles.iter().map(|tile| f64::from(tile.price)).collect();
        prices.sort_by(f64::total_cmp);
        let mean = prices.iter().sum::<f64>() / tiles.len() as f64;
        Self {
            shape,
            blank,
            // The mean, unless a few dear tiles pull it far above most.
            usual_price: mean.min(2.0 * prices[tiles.len() / 2]),
        }
    }

    pub fn of(&self, a: Candidate, b: Candidate) -> f64 {
        match (self.displacement(a), self.displacement(b)) {
            _ if a.home == b.home => 0.0,
            (Some(a), Some(b)) => self.meeting(a, b) + (self.blocking(a, b) + self.blocking(b, a)),
            _ => self.for_any_start(a, b),
        }
    }

    fn displacement(&self, tile: Candidate) -> Option<Displacement> {
        tile.origin.map(|origin| Displacement {
            origin,
            home: tile.home,
            length: self.shape.distance(origin, tile.home),
            weight: f64::from(tile.price).sqrt(),
        })
    }

    /// Where either tile can make way, so the cheaper one does.
    ///
    /// The numbers here and in [`Self::blocking`] affect only the speed. Judge a change by the nodes
    /// that `cargo bench --bench solving -- alone:random-4-120` prints, which are the same on every run.
    fn meeting(&self, a: Displacement, b: Displacement) -> f64 {
        let (shape, apart) = (self.shape, self.shape.distance(a.home, b.home));
        let place = |cell| [shape.row(cell) as isize, shape.column(cell) as isize];
        let [a_from, b_from, a_to, b_to] = [a.origin, b.origin, a.home, b.home].map(place);
        let keeps_order = |axis: usize| (a_from[axis] - b_from[axis]) * (a_to[axis] - b_to[axis]);
        let line = (0..2).find(|&axis| a_to[axis] == b_to[axis]);
        let swap_in_line = line.filter(|&axis| keeps_order(1 - axis) < 0);
        let walls = (self.walls(a.home) + self.walls(b.home)) as f64;

        // Tiles that are nearly home are in each other's way all through the search.
        let closeness = 1.6 / apart as f64
            + when(apart == 2 && line.is_none(), 1.8)
            + when(swap_in_line.is_some(), 1.5);
        let is_linear_conflict = swap_in_line
            .is_some_and(|axis| [a_from, b_from].iter().all(|from| from[axis] == a_to[axis]));
        let by_blank = if self.steps_from_blank(a.home, b.home) == 2 {
            // The last move is made by a neighbour of the blank's cell. Only a database that has them all
            // sees that this is a detour, unless one of them comes that way in any case.
            let comes_past =
                |tile: Displacement| shape.distance(tile.origin, self.blank) < tile.length;
            let is_last = self.walls(self.blank) == 2 && !comes_past(a) && !comes_past(b);
            0.24 * walls + when(is_last, 3.2)
        } else {
            0.0
        };
        let leaves_corner_past = |tile: Displacement, other: Displacement| {
            let leaves_corner = self.walls(tile.origin) == 2 && tile.length > 0;
            when(
                leaves_corner && shape.distance(tile.origin, other.home) == 1,
                0.27 * self.walls(tile.home) as f64,
            )
        };
        let meeting = 0.14
            + closeness / (1 + a.length + b.length) as f64
            + when(is_linear_conflict, 0.48 * walls)
            + by_blank
            + (leaves_corner_past(a, b) + leaves_corner_past(b, a));
        meeting * a.weight.min(b.weight)
    }

    /// Where `blocker` is home first and must make way for `other`, however cheap that is. Above all, a
    /// tile cannot get into a corner unless both of the corner's neighbours move.
    fn blocking(&self, blocker: Displacement, other: Displacement) -> f64 {
        let apart = self.shape.distance(blocker.home, other.home);
        let goes_to_corner = self.walls(other.home) == 2 && other.length > 0;
        let is_on_the_way = self.shape.distance(other.origin, blocker.home) + apart == other.length;
        let at_home = when(goes_to_corner && apart == 1, 1.3)
            + when(is_on_the_way, 0.46 / apart.pow(2) as f64);
        let near_corner = when(
            goes_to_corner && apart == 2 && other.length > blocker.length,
            0.38,
        );
        (at_home / (1 + blocker.length) as f64 + near_corner) * blocker.weight
    }

    fn for_any_start(&self, a: Candidate, b: Candidate) -> f64 {
        let (shape, apart) = (self.shape, self.shape.distance(a.home, b.home));
        let is_off_line = apart > 2
            && shape.row(a.home) != shape.row(b.home)
            && shape.column(a.home) != shape.column(b.home);
        let mut meeting = if is_off_line { 1.6 } else { 1.0 } / apart.pow(2) as f64;
        // There is less room to make way beside a wall.
        meeting *= 1.0 + 0.5 * (self.walls(a.home) + self.walls(b.home)) as f64;
        meeting += match self.steps_from_blank(a.home, b.home) {
            2 => [0.0, 0.6, 9.0][self.walls(self.blank)],
            3 => 0.4,
            _ => 0.0,
        };
        // The cheaper tile is the one that makes way, but even a free one can be in the way.
        let price = f64::from(a.price.min(b.price)) + 0.4 * self.usual_price;
        meeting * (price * price.sqrt()).sqrt()
    }

    fn walls(&self, cell: usize) -> usize {
        4 - self.shape.neighbours(cell).count()
    }

    fn steps_from_blank(&self, a: usize, b: usize) -> usize {
        self.shape.distance(a, self.blank) + self.shape.distance(b, self.blank)
    }
}

fn when(holds: bool, amount: f64) -> f64 {
    if holds { amount } else { 0.0 }
}
