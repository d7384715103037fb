//! The inner loop of filling a table: lowering one row's values by way of one move.

use super::orders::{Lanes, Source};

/// One move, as it affects a whole row of `RUNS` vectors.
pub struct Relaxation<'a, const RUNS: usize> {
    /// The row that the move leads to.
    pub other: &'a [Lanes; RUNS],
    /// For a move that changes the reading order, where each run's values are in that row.
    pub sources: Option<&'a [Source; RUNS]>,
    pub shuffles: &'a [Lanes; 16],
    /// Which member makes the move, in each order.
    pub movers: &'a [Lanes; RUNS],
    /// What the move costs each member.
    pub costs: &'a Lanes,
}

#[inline]
pub fn portable<const RUNS: usize>(row: &mut [Lanes; RUNS], step: &Relaxation<RUNS>) {
    for (run, (values, movers)) in row.iter_mut().zip(step.movers).enumerate() {
        let other = step.sources.map_or(step.other[run], |sources| {
            let (other, shuffle) = sources[run].pick(step.other, step.shuffles);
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
    let gather = |source: &Source| -> __m128i {
        let (other, shuffle) = source.pick(step.other, step.shuffles);
        _mm_shuffle_epi8(cast(*other), cast(*shuffle))
    };

    let (pairs, odd) = row.as_chunks_mut::<2>();
    let pairs = pairs.iter_mut().zip(step.movers.as_chunks::<2>().0);
    if let Some(sources) = step.sources {
        for ((values, &movers), [low, high]) in pairs.zip(sources.as_chunks().0) {
            lower(values, movers, _mm256_set_m128i(gather(high), gather(low)));
        }
    } else {
        for ((values, &movers), &other) in pairs.zip(step.other.as_chunks::<2>().0) {
            lower(values, movers, cast(other));
        }
    }
    if let [values] = odd {
        let other = step.sources.map_or(cast(step.other[RUNS - 1]), |sources| {
            gather(&sources[RUNS - 1])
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
