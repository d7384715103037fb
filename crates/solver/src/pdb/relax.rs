//! The inner loop of filling a database: lowering one strip of a row by way of one move.

use super::orders::{Lanes, Permutation};
use crate::space::Instructions;

/// One move, as it affects a whole row of `RUNS` vectors.
pub struct Relaxation<'a, const RUNS: usize> {
    /// The row that the move leads to.
    pub row: usize,
    /// For a move that changes the reading order, where each run's values are in that row.
    pub permutation: Option<Permutation<'a, RUNS>>,
    /// Which member makes the move, in each order.
    pub movers: &'a [Lanes; RUNS],
    /// What the move costs each member.
    pub costs: &'a Lanes,
}

/// Lowers a strip, which holds a row's runs from `first` on.
#[inline(always)]
#[cfg_attr(
    not(target_arch = "x86_64"),
    expect(unused_variables, reason = "there is only the portable loop")
)]
pub fn relax<const RUNS: usize, const LEN: usize>(
    strip: &mut [Lanes; LEN],
    first: usize,
    rows: &[[Lanes; RUNS]],
    step: &Relaxation<RUNS>,
    instructions: Instructions,
) {
    let row = &rows[step.row];
    #[cfg(target_arch = "x86_64")]
    if let ([values], true) = (&mut strip[..], instructions.has_avx2()) {
        let (other, costs) = (row[first], (*step.costs, [step.movers[first]; 2]));
        // SAFETY: the processor has AVX2.
        [*values, _] = unsafe {
            let others = match step.permutation {
                Some(permutation) => {
                    avx2::shuffle(other, other, *permutation.pick::<LEN>(first, 0, row).1)
                }
                None => [other; 2],
            };
            avx2::lower([*values; 2], others, costs)
        };
        return;
    }
    #[cfg(target_arch = "x86_64")]
    if instructions.has_avx2() && LEN.is_multiple_of(2) {
        let pairs = strip.as_chunks_mut().0.iter_mut();
        let pairs = pairs.zip(in_pairs::<_, LEN>(step.movers, first));
        if let Some(permutation) = step.permutation {
            for (pair, (values, &movers)) in pairs.enumerate() {
                let (&low, &shuffles) = permutation.pick::<LEN>(first, 2 * pair, row);
                let (&high, _) = permutation.pick::<LEN>(first, 2 * pair + 1, row);
                // SAFETY: the processor has AVX2.
                *values = unsafe {
                    avx2::lower(
                        *values,
                        avx2::shuffle(low, high, shuffles),
                        (*step.costs, movers),
                    )
                };
            }
        } else {
            for ((values, &movers), &others) in pairs.zip(in_pairs::<_, LEN>(row, first)) {
                // SAFETY: as above.
                *values = unsafe { avx2::lower(*values, others, (*step.costs, movers)) };
            }
        }
        return;
    }
    for (place, values) in strip.iter_mut().enumerate() {
        let run = first + place;
        let other = step.permutation.map_or(row[run], |permutation| {
            let (other, [shuffle, _]) = permutation.pick::<LEN>(first, place, row);
            shuffle.map(|lane| other[usize::from(lane) % other.len()])
        });
        *values = std::array::from_fn(|lane| {
            let cost = step.costs[usize::from(step.movers[run][lane]) % step.costs.len()];
            values[lane].min(other[lane].saturating_add(cost))
        });
    }
}

/// `LEN` runs from `first` on. Taken so, each two are read with one load.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn in_pairs<const RUNS: usize, const LEN: usize>(
    runs: &[Lanes; RUNS],
    first: usize,
) -> &[[Lanes; 2]] {
    runs[first..][..LEN].as_chunks().0
}

/// `a != b`, in a form that lets a strip stay in registers.
#[inline(always)]
#[cfg_attr(
    not(target_arch = "x86_64"),
    expect(unused_variables, reason = "there is only the portable loop")
)]
pub fn differ<const LEN: usize>(
    a: &[Lanes; LEN],
    b: &[Lanes; LEN],
    instructions: Instructions,
) -> bool {
    #[cfg(target_arch = "x86_64")]
    if instructions.has_avx2() && LEN.is_multiple_of(2) {
        let mut bits = [[0; _]; 2];
        for (&a, &b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
            // SAFETY: the processor has AVX2.
            bits = unsafe { avx2::add_difference(bits, a, b) };
        }
        // SAFETY: as above.
        return unsafe { avx2::any(bits) };
    }
    a != b
}

/// Two runs at a time. The functions are small so that the compiler inlines them.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        _mm256_adds_epu8, _mm256_min_epu8, _mm256_or_si256, _mm256_set_m128i, _mm256_shuffle_epi8,
        _mm256_testz_si256, _mm256_xor_si256,
    };

    use bytemuck::cast;

    use super::Lanes;

    type Pair = [Lanes; 2];

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn shuffle(low: Lanes, high: Lanes, shuffles: Pair) -> Pair {
        cast(_mm256_shuffle_epi8(
            _mm256_set_m128i(cast(high), cast(low)),
            cast(shuffles),
        ))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn lower(values: Pair, others: Pair, (costs, movers): (Lanes, Pair)) -> Pair {
        let offers = _mm256_adds_epu8(cast(others), cast(shuffle(costs, costs, movers)));
        cast(_mm256_min_epu8(cast(values), offers))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn add_difference(bits: Pair, a: Pair, b: Pair) -> Pair {
        cast(_mm256_or_si256(
            cast(bits),
            _mm256_xor_si256(cast(a), cast(b)),
        ))
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn any(bits: Pair) -> bool {
        _mm256_testz_si256(cast(bits), cast(bits)) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pdb::orders::{LANES, Orders};

    #[test]
    fn a_move_takes_each_value_from_the_order_that_it_leads_to() {
        let orders = Orders::new(4);
        let other: [Lanes; 2] =
            [0, 1].map(|run| std::array::from_fn(|lane| (run * LANES + lane) as u8));
        for (places, permutation) in orders.permutations::<2>().into_iter().enumerate() {
            let mut strip = [[u8::MAX; LANES]; 2];
            let step = Relaxation {
                row: 0,
                permutation: Some(permutation),
                movers: &[[0; LANES]; 2],
                costs: &[0; LANES],
            };
            relax(&mut strip, 0, &[other], &step, Instructions::PORTABLE);
            let expected =
                (0..32).map(|order| orders.after_move(order, places / 4, places % 4) as u8);
            assert!(strip.as_flattened().iter().copied().eq(expected));
        }
    }
}
