//! The inner loop of filling a table: lowering one row's values by way of one move.

use super::orders::{LANES, Lanes};

/// One move, as it affects a whole row.
pub struct Relaxation<'a> {
    /// The row that the move leads to.
    pub other: &'a [Lanes],
    /// For a move that changes the reading order, where each run's first order goes.
    pub reordered: Option<&'a [u16]>,
    pub shuffles: &'a [Lanes; LANES],
    /// Which member makes the move, in each order.
    pub movers: &'a [Lanes],
    /// What the move costs each member.
    pub costs: &'a Lanes,
}

/// Returns whether any value fell.
#[inline]
pub fn portable(row: &mut [Lanes], step: &Relaxation) -> bool {
    let mut lowered = false;
    for (run, (values, movers)) in row.iter_mut().zip(step.movers).enumerate() {
        let first = step
            .reordered
            .map_or(run * LANES, |firsts| firsts[run].into());
        let (other, shuffle) = (&step.other[first / LANES], &step.shuffles[first % LANES]);
        let least: Lanes = std::array::from_fn(|lane| {
            let cost = step.costs[usize::from(movers[lane]) % LANES];
            values[lane].min(other[usize::from(shuffle[lane]) % LANES].saturating_add(cost))
        });
        lowered |= least != *values;
        *values = least;
    }
    lowered
}

/// [`portable`], two runs at a time.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
pub fn avx2(row: &mut [Lanes], step: &Relaxation) -> bool {
    use bytemuck::cast;
    use std::arch::x86_64::{
        __m256i, _mm256_adds_epu8, _mm256_min_epu8, _mm256_or_si256, _mm256_set_m128i,
        _mm256_setzero_si256, _mm256_shuffle_epi8, _mm256_testz_si256, _mm256_xor_si256,
    };

    let join = |low: Lanes, high: Lanes| _mm256_set_m128i(cast(high), cast(low));
    let costs = join(*step.costs, *step.costs);
    let mut changes = _mm256_setzero_si256();
    let mut lower = |values: __m256i, movers: __m256i, other: __m256i| {
        let least = _mm256_min_epu8(
            values,
            _mm256_adds_epu8(other, _mm256_shuffle_epi8(costs, movers)),
        );
        changes = _mm256_or_si256(changes, _mm256_xor_si256(least, values));
        least
    };
    let gather = |[low, high]: [u16; 2]| {
        let (low, high) = (usize::from(low), usize::from(high));
        let runs = join(step.other[low / LANES], step.other[high / LANES]);
        _mm256_shuffle_epi8(
            runs,
            join(step.shuffles[low % LANES], step.shuffles[high % LANES]),
        )
    };

    let last = row.len() - 1;
    let (pairs, odd) = row.as_chunks_mut::<2>();
    let pairs = pairs.iter_mut().zip(step.movers.as_chunks::<2>().0);
    if let Some(firsts) = step.reordered {
        for ((values, &movers), &firsts) in pairs.zip(firsts.as_chunks().0) {
            *values = cast(lower(cast(*values), cast(movers), gather(firsts)));
        }
    } else {
        for ((values, &movers), &other) in pairs.zip(step.other.as_chunks::<2>().0) {
            *values = cast(lower(cast(*values), cast(movers), cast(other)));
        }
    }
    if let [values] = odd {
        let first = step
            .reordered
            .map_or((last * LANES) as u16, |firsts| firsts[last]);
        let movers = join(step.movers[last], step.movers[last]);
        [*values, _] =
            cast::<_, [Lanes; 2]>(lower(join(*values, *values), movers, gather([first; 2])));
    }
    _mm256_testz_si256(changes, changes) == 0
}
