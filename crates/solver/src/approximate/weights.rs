//! The guide's learned weights, and which of them each feature of a board takes.
//!
//! `cargo run --release -p puzzlebatch-solver --example fit_guide` fits them again from a seed.

/// The columns and the rows from a cell to the home of its tile.
pub type Offset = [i8; 2];
pub const BLANK: Offset = [i8::MAX; 2];
pub const WALL: Offset = [i8::MIN; 2];

/// Each phase but the last ends at this mean distance from home, in tenths of a step.
const PHASE_ENDS: [usize; 3] = [8, 16, 28];
pub const PHASES: usize = PHASE_ENDS.len() + 1;

/// The length of one set of weights, and where each table starts in it.
pub const LEN: usize = BLOCKS + (1 << 14);
pub const BLOCKS: usize = 51 * PAIRS_A_CLASS;
pub const PAIRS_A_CLASS: usize = 9 * 64;
pub const DISTANCES: usize = BLOCKS + 11_usize.pow(4);
pub const DISTANCE_TABLE: usize = 67;
pub const CONFLICTS: usize = DISTANCES + 3 * DISTANCE_TABLE;
pub const COST: usize = CONFLICTS + 4;
/// What a feature with large values is multiplied by, so that its weight has enough digits.
pub const FINE: f32 = 1.0 / 8.0;

/// A set for each phase, for equal prices and then for others.
pub type Weights = [[[i8; LEN]; PHASES]; 2];

pub fn fitted() -> &'static Weights {
    static BYTES: &[u8; size_of::<Weights>()] = include_bytes!("weights.bin");
    let bytes: &[i8] = bytemuck::cast_slice(BYTES);
    bytes
        .as_chunks()
        .0
        .as_chunks()
        .0
        .try_into()
        .expect("the lengths are equal")
}

pub fn phase(distance: usize, cells: usize) -> usize {
    PHASE_ENDS.partition_point(|&end| end * cells <= 10 * distance)
}

/// By an offset's two bytes: its class once it is cut to three steps each way, and once it is cut to its signs.
static CLASSES: [[u8; 1 << 16]; 2] = [classes(3), classes(1)];

#[expect(clippy::large_stack_arrays, reason = "the compiler runs this")]
const fn classes(most: i8) -> [u8; 1 << 16] {
    const fn cut(steps: i8, most: i8) -> i8 {
        most + if steps.abs() > most {
            steps.signum() * most
        } else {
            steps
        }
    }
    let (mut classes, mut bits, side) = ([0; 1 << 16], 0, 2 * most + 1);
    while bits < classes.len() {
        let [x, y] = (bits as u16).to_ne_bytes();
        classes[bits] = match [x as i8, y as i8] {
            BLANK => side * side,
            [i8::MIN, _] | [_, i8::MIN] => side * side + 1,
            [x, y] => cut(x, most) * side + cut(y, most),
        } as u8;
        bits += 1;
    }
    classes
}

#[inline(always)]
pub fn near(offset: Offset) -> usize {
    CLASSES[0][usize::from(bytemuck::cast::<_, u16>(offset))].into()
}

#[inline(always)]
pub fn signs(offset: Offset) -> usize {
    CLASSES[1][usize::from(bytemuck::cast::<_, u16>(offset))].into()
}

/// The weight of two neighbours, by their [`near`] and the step from one to the other. It is
/// stored for each of the two, so that a move finds the weights of its tile together.
#[inline(always)]
pub fn of_pair(first: usize, [x, y]: [isize; 2], second: usize) -> usize {
    PAIRS_A_CLASS * first + 64 * (3 * y + x + 4) as usize + second
}

/// The weight of a 2x2 block, by its [`signs`] in reading order.
#[inline(always)]
pub fn of_block([a, b, c, d]: [usize; 4]) -> usize {
    BLOCKS + (1331 * a + 121 * b + 11 * c + d) % (LEN - BLOCKS)
}

/// The weights of so many columns and rows from home, each with its factor. The tables are for any tile,
/// for a tile's price, and for the blank.
#[inline]
pub fn of_distance(table: usize, [x, y]: [usize; 2]) -> [(usize, f32); 4] {
    let first = DISTANCES + table * DISTANCE_TABLE;
    [
        (first + 8 * x.min(7) + y.min(7), 1.0),
        (first + 64, FINE * (x + y) as f32),
        (first + 65, FINE * (x * x + y * y) as f32),
        (first + 66, FINE * (x * y) as f32),
    ]
}

/// The weights of a linear conflict, for which there is less room along an edge.
#[inline(always)]
pub fn of_conflict(is_on_edge: bool, lower_dearness: f32) -> [(usize, f32); 2] {
    let first = CONFLICTS + 2 * usize::from(is_on_edge);
    [(first, 1.0), (first + 1, lower_dearness)]
}
