//! The inner loop of filling a database: lowering one row's values by way of one move.

use super::orders::{Lanes, Permutation};

/// A row of up to so many vectors fits in registers.
pub const SHORT_ROW: usize = 10;

/// One move, as it affects a whole row of `RUNS` vectors.
pub struct Relaxation<'a, const RUNS: usize> {
    /// The row that the move leads to.
    pub other: &'a [Lanes; RUNS],
    /// Rows that will be read soon.
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "only AVX2 fetches ahead")
    )]
    pub next: [&'a [Lanes; RUNS]; 2],
    /// For a move that changes the reading order, where each run's values are in that row.
    pub permutation: Option<Permutation<'a, RUNS>>,
    /// Which member makes the move, in each order.
    pub movers: &'a [Lanes; RUNS],
    /// What the move costs each member.
    pub costs: &'a Lanes,
}

#[inline]
pub fn portable<const RUNS: usize>(row: &mut [Lanes; RUNS], step: &Relaxation<RUNS>) {
    for (run, (values, movers)) in row.iter_mut().zip(step.movers).enumerate() {
        let other = step.permutation.map_or(step.other[run], |permutation| {
            let (other, shuffle) = permutation.pick(run, step.other);
            shuffle.map(|lane| other[usize::from(lane) % other.len()])
        });
        *values = std::array::from_fn(|lane| {
            let cost = step.costs[usize::from(movers[lane]) % step.costs.len()];
            values[lane].min(other[lane].saturating_add(cost))
        });
    }
}

/// [`portable`], two runs at a time.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub fn avx2<const RUNS: usize>(row: &mut [Lanes; RUNS], step: &Relaxation<RUNS>) {
    use crate::solve::resources::prefetch_far;
    use bytemuck::cast;
    use std::arch::x86_64::{
        __m128i, _mm_adds_epu8, _mm_min_epu8, _mm_shuffle_epi8, _mm256_adds_epu8, _mm256_min_epu8,
        _mm256_set_m128i, _mm256_shuffle_epi8,
    };

    let costs = cast([*step.costs; 2]);
    let lower = |values: &mut [Lanes; 2], movers: [Lanes; 2], other| {
        let offers = _mm256_adds_epu8(other, _mm256_shuffle_epi8(costs, cast(movers)));
        *values = cast(_mm256_min_epu8(cast(*values), offers));
    };
    let gather = |permutation: Permutation<RUNS>, run| -> __m128i {
        let (other, shuffle) = permutation.pick(run, step.other);
        _mm_shuffle_epi8(cast(*other), cast(*shuffle))
    };

    // A long row comes from memory, and is read in an order that the processor cannot foresee.
    let fetch = |pair: usize| {
        if RUNS > SHORT_ROW {
            prefetch_far(step.next[pair % 2].as_ptr().wrapping_add(pair / 2 * 4));
        }
    };
    let (pairs, odd) = row.as_chunks_mut::<2>();
    let pairs = pairs.iter_mut().zip(step.movers.as_chunks::<2>().0);
    if let Some(permutation) = step.permutation {
        for (pair, (values, &movers)) in pairs.enumerate() {
            fetch(pair);
            let (low, high) = (
                gather(permutation, 2 * pair),
                gather(permutation, 2 * pair + 1),
            );
            lower(values, movers, _mm256_set_m128i(high, low));
        }
    } else {
        for (pair, ((values, &movers), &other)) in
            pairs.zip(step.other.as_chunks::<2>().0).enumerate()
        {
            fetch(pair);
            lower(values, movers, cast(other));
        }
    }
    if let [values] = odd {
        let other = step
            .permutation
            .map_or(cast(step.other[RUNS - 1]), |permutation| {
                gather(permutation, RUNS - 1)
            });
        let offers = _mm_adds_epu8(
            other,
            _mm_shuffle_epi8(cast(*step.costs), cast(step.movers[RUNS - 1])),
        );
        *values = cast(_mm_min_epu8(cast(*values), offers));
    }
}

/// `a != b`, in a form that lets a short row stay in registers.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub fn differ<const RUNS: usize>(a: &[Lanes; RUNS], b: &[Lanes; RUNS]) -> bool {
    use bytemuck::cast;
    use std::arch::x86_64::{_mm256_or_si256, _mm256_testz_si256, _mm256_xor_si256};

    let ((a, odd_a), (b, odd_b)) = (a.as_chunks::<2>(), b.as_chunks::<2>());
    let bits = a.iter().zip(b).fold(cast([0_u8; 32]), |bits, (&a, &b)| {
        _mm256_or_si256(bits, _mm256_xor_si256(cast(a), cast(b)))
    });
    _mm256_testz_si256(bits, bits) == 0 || odd_a != odd_b
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::pdb::orders::{LANES, Orders};

    #[test]
    fn a_move_takes_each_value_from_the_order_that_it_leads_to() {
        let orders = Orders::new(4);
        let other: [Lanes; 2] =
            [0, 1].map(|run| std::array::from_fn(|lane| (run * LANES + lane) as u8));
        for (places, permutation) in orders.permutations::<2>().into_iter().enumerate() {
            let mut row = [[u8::MAX; LANES]; 2];
            let step = Relaxation {
                other: &other,
                next: [&other; 2],
                permutation: Some(permutation),
                movers: &[[0; LANES]; 2],
                costs: &[0; LANES],
            };
            portable(&mut row, &step);
            let expected =
                (0..32).map(|order| orders.after_move(order, places / 4, places % 4) as u8);
            assert!(row.as_flattened().iter().copied().eq(expected));
        }
    }
}
