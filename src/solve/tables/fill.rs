//! Fills a table by Bellman-Ford: sweeps up and down its rows until no value falls.

use super::orders::{LANES, Lanes};
use super::relax::{self, Relaxation};
use super::{Index, Pattern};
use crate::solve::resources::{Clock, Stop};
use crate::solve::space::{crossings, has_avx2, is_detour};

/// Sweeps with the processor's vector instructions, where it has them.
pub fn fill(
    values: &mut [u8],
    pattern: &Pattern,
    index: &Index,
    clock: &Clock,
) -> Result<(), Stop> {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2")]
        fn vectorised(
            values: &mut [u8],
            pattern: &Pattern,
            index: &Index,
            clock: &Clock,
        ) -> Result<(), Stop> {
            sweep(values, pattern, index, clock, |row, step| {
                relax::avx2(row, step)
            })
        }
        // SAFETY: the processor has AVX2.
        return unsafe { vectorised(values, pattern, index, clock) };
    }
    sweep(values, pattern, index, clock, relax::portable)
}

#[expect(
    clippy::inline_always,
    reason = "it must be compiled with its caller's instruction set"
)]
#[inline(always)]
pub(super) fn sweep(
    values: &mut [u8],
    pattern: &Pattern,
    index: &Index,
    clock: &Clock,
    relax: impl Fn(&mut [Lanes], &Relaxation) -> bool,
) -> Result<(), Stop> {
    let (links, orders) = (index.layouts.links(), &index.orders);
    let (rows, runs) = (index.layouts.rows(), orders.runs());
    let costs = detour_costs(pattern);
    let root = index.locate(&pattern.homes, pattern.blank).offset;
    values.fill(u8::MAX);
    values[root] = 0;
    let values = values.as_chunks_mut::<LANES>().0;

    // The last pass that lowered each row. A pass reads only the rows that it has been through, so
    // a row has news for its neighbours if it was lowered in this pass or the one before.
    let mut lowered_in = vec![0_u32; rows];
    lowered_in[root / LANES / runs] = 2;
    let rows_between_checks = (1 << 16) / runs;
    let mut pass = 2;
    while lowered_in.iter().any(|&last| last + 1 >= pass) {
        let ascending = pass % 2 == 0;
        for turn in 0..rows {
            if turn % rows_between_checks == 0 {
                clock.check()?;
            }
            let row = if ascending { turn } else { rows - 1 - turn };
            let (before, rest) = values.split_at_mut(row * runs);
            let (current, after) = rest.split_at_mut(runs);
            let (passed, first_passed) = if ascending {
                (before, 0)
            } else {
                (after, row + 1)
            };
            let mut lowered = false;
            for link in links.of(row) {
                let other = link.row as usize;
                if (other < row) != ascending || lowered_in[other] + 1 < pass {
                    continue;
                }
                let (from, to) = (usize::from(link.from), usize::from(link.to));
                lowered |= relax(
                    current,
                    &Relaxation {
                        other: &passed[(other - first_passed) * runs..][..runs],
                        reordered: (from != to).then(|| orders.runs_after_move(from, to)),
                        shuffles: &orders.shuffles,
                        movers: orders.members_at(from),
                        costs: &costs[usize::from(link.crossing)],
                    },
                );
            }
            if lowered {
                lowered_in[row] = pass;
            }
        }
        pass += 1;
    }
    Ok(())
}

/// By crossing and then by member: the member's weight if that step takes it further from home.
fn detour_costs(pattern: &Pattern) -> Vec<Lanes> {
    let cost = |crossing, member: usize| match pattern.homes.get(member) {
        Some(&home) if is_detour(pattern.shape, crossing, home) => pattern.weights[member],
        _ => 0,
    };
    (0..crossings(pattern.shape))
        .map(|crossing| std::array::from_fn(|member| cost(crossing, member)))
        .collect()
}
