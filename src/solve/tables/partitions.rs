//! Groups for equal prices on the common square boards with the blank in a corner. These tables are
//! looked up twice, for a board and its mirror image, and the groups are chosen so that the two differ.
//! The 8-7 and 6-6-6-6 groups are Korf and Felner's.

use crate::puzzle::Shape;

/// By the side of the board and the size of the largest group: each cell's group, with the blank at
/// the top left.
const PARTITIONS: [(usize, usize, &str); 5] = [
    (4, 5, "_aaa/bbaa/bbcc/bccc"),
    (4, 6, "_abb/aabb/aabb/accc"),
    (4, 7, "_aaa/aaaa/bbb./bbbb"),
    (4, 8, "_bbb/bbbb/aaaa/aaaa"),
    (5, 6, "_aabb/aaabb/ccabb/ccddd/ccddd"),
];

/// The home cells of each group, if this case has a partition.
pub fn for_equal_prices(shape: Shape, blank: usize, size: usize) -> Option<Vec<Vec<usize>>> {
    let width = shape.width();
    let is_corner = shape.neighbours(blank).count() == 2;
    let &(.., groups) = PARTITIONS
        .iter()
        .find(|case| is_corner && (case.0, case.0, case.1) == (width, shape.height(), size))?;
    let group_of = |cell| {
        let (row, column) = (
            shape.row(cell).abs_diff(shape.row(blank)),
            shape.column(cell).abs_diff(shape.column(blank)),
        );
        groups.as_bytes()[row * (width + 1) + column]
    };
    let cells_of = |group| {
        (0..shape.cells())
            .filter(|&cell| group_of(cell) == group)
            .collect::<Vec<_>>()
    };
    Some(
        (b'a'..=b'd')
            .map(cells_of)
            .filter(|cells| !cells.is_empty())
            .collect(),
    )
}
