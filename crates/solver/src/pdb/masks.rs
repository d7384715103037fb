//! Sets of a board's cells, as masks.

use tiles::Shape;

use crate::space::Mask;

pub fn cells_in(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        cell
    })
}

/// How many covered cells come before `cell` in reading order.
#[inline(always)]
pub fn place(covered: Mask, cell: usize) -> usize {
    (covered & !(Mask::MAX << cell)).count_ones() as usize
}

pub fn cover_count(shape: Shape, size: usize) -> usize {
    choose(shape.cells(), size)
}

/// Each pair of neighbouring cells, with one of the two covered and the other tiles anywhere else.
pub fn link_count(shape: Shape, size: usize) -> usize {
    let pairs = 2 * shape.cells() - shape.width() - shape.height();
    2 * pairs * choose(shape.cells() - 2, size - 1)
}

fn choose(from: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| ways * (from - taken) / (taken + 1))
}

/// Every set of `size` cells, in ascending order of mask.
pub fn masks(shape: Shape, size: usize) -> impl Iterator<Item = Mask> {
    let next = |&mask: &Mask| {
        let carried = mask + (mask & mask.wrapping_neg());
        Some(carried | (mask ^ carried) >> (mask.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(cover_count(shape, size))
}

/// The connected regions of the cells that are not covered.
pub fn regions(shape: Shape, covered: Mask) -> impl Iterator<Item = Mask> {
    let width = shape.width();
    let left_edge: Mask = (0..shape.height()).map(|row| 1 << (row * width)).sum();
    let mut free = !covered & ((1 << shape.cells()) - 1);
    std::iter::from_fn(move || {
        let (mut region, mut last) = (free & free.wrapping_neg(), 0);
        while region != last {
            last = region;
            let sideways = (region << 1 & !left_edge) | (region & !left_edge) >> 1;
            region = (region | sideways | region << width | region >> width) & free;
        }
        free &= !region;
        (region != 0).then_some(region)
    })
}
