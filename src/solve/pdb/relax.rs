//! The inner loop of filling a database: lowering one row's values by way of one move.

use super::orders::{Lanes, Permutation};

/// One move, as it affects a whole row of `RUNS` vectors.
pub struct Relaxation<'a, const RUNS: usize> {
    /// The row that the move leads to.
    pub other: &'a [Lanes; RUNS],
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

    let (pairs, odd) = row.as_chunks_mut::<2>();
    let pairs = pairs.iter_mut().zip(step.movers.as_chunks::<2>().0);
    if let Some(permutation) = step.permutation {
        for (pair, (values, &movers)) in pairs.enumerate() {
            let (low, high) = (
                gather(permutation, 2 * pair),
                gather(permutation, 2 * pair + 1),
            );
            lower(values, movers, _mm256_set_m128i(high, low));
        }
    } else {
        for ((values, &movers), &other) in pairs.zip(step.other.as_chunks::<2>().0) {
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

/// The sum of a row's values.
#[inline(always)]
pub fn sum<const RUNS: usize>(row: &[Lanes; RUNS]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    unsafe {
        use std::arch::x86_64::{_mm_add_epi64, _mm_sad_epu8, _mm_setzero_si128};
        let zero = _mm_setzero_si128();
        let halves = row.iter().fold(zero, |sums, &run| {
            _mm_add_epi64(sums, _mm_sad_epu8(bytemuck::cast(run), zero))
        });
        bytemuck::cast::<_, [u64; 2]>(halves).iter().sum::<u64>() as u32
    }
    #[cfg(not(target_arch = "x86_64"))]
    row.as_flattened()
        .iter()
        .map(|&value| u32::from(value))
        .sum()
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
                permutation: Some(permutation),
                movers: &[[0; LANES]; 2],
                costs: &[0; LANES],
            };
            portable(&mut row, &step);
            let expected =
                (0..32).map(|order| orders.after_move(order, places / 4, places % 4) as u8);
            assert!(row.as_flattened().iter().copied().eq(expected.clone()));
            assert_eq!(sum(&row), expected.map(u32::from).sum::<u32>());
        }
    }
}
