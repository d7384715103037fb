//! Groups for equal prices on the common square boards with the blank in a corner. These databases are
//! looked up twice, for a board and its mirror image, and the groups are chosen so that the two differ.
//! The 8-7 and the first 6-6-6-6 groups are Korf and Felner's.

use tiles::Shape;

/// The most partitions that one case has.
pub const MOST_PARTITIONS: usize = 2;

/// By the side of the board and the size of the largest group: each cell's group, with the blank at
/// the top left. A second partition sees conflicts that the first one splits.
const PARTITIONS: [(usize, usize, &str); 6] = [
    (4, 5, "_aaa/bbaa/bbcc/bccc"),
    (4, 6, "_abb/aabb/aabb/accc"),
    (4, 7, "_aaa/aaaa/bbb./bbbb"),
    (4, 8, "_bbb/bbbb/aaaa/aaaa"),
    (5, 6, "_aabb/aaabb/ccabb/ccddd/ccddd"),
    (5, 6, "_aabb/aaabb/acccb/dcccb/ddddd"),
];

/// The partitions for this case, if it has any: in each, the home cells of each group.
pub fn for_equal_prices(shape: Shape, blank: usize, size: usize) -> Vec<Vec<Vec<usize>>> {
    let is_corner = shape.neighbours(blank).count() == 2;
    PARTITIONS
        .iter()
        .filter(|case| {
            is_corner && (case.0, case.0, case.1) == (shape.width(), shape.height(), size)
        })
        .map(|&(.., letters)| groups_of(letters, shape, blank))
        .collect()
}

fn groups_of(letters: &str, shape: Shape, blank: usize) -> Vec<Vec<usize>> {
    let width = shape.width();
    let group_of = |cell| {
        let row = shape.row(cell).abs_diff(shape.row(blank));
        let column = shape.column(cell).abs_diff(shape.column(blank));
        letters.as_bytes()[row * (width + 1) + column]
    };
    let cells_of = |group| {
        (0..shape.cells())
            .filter(|&cell| group_of(cell) == group)
            .collect::<Vec<_>>()
    };
    (b'a'..=b'd')
        .map(cells_of)
        .filter(|cells| !cells.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pdb::group_sizes;

    #[test]
    fn in_every_corner_the_groups_have_the_sizes_of_their_stage_and_share_no_cell() {
        for (side, size, _) in PARTITIONS {
            let shape = Shape::new(side, side).unwrap();
            for blank in [0, side - 1, side * (side - 1), side * side - 1] {
                let partitions = for_equal_prices(shape, blank, size);
                assert!((1..=MOST_PARTITIONS).contains(&partitions.len()));
                for groups in partitions {
                    let sizes: Vec<_> = groups.iter().map(Vec::len).collect();
                    assert_eq!(sizes, group_sizes(shape.tiles(), size, 4));
                    let cells = [groups.concat(), vec![blank]].concat();
                    let distinct: std::collections::HashSet<_> = cells.iter().collect();
                    assert_eq!(distinct.len(), cells.len());
                }
            }
        }
    }
}
