//! Fills a database by Bellman-Ford: sweeps up and down its rows until no value falls.

use super::orders::{LANES, Lanes};
use super::relax::{self, Relaxation};
use super::{Index, Pattern};
use crate::solve::resources::{Clock, Stop, prefetch};
use crate::solve::space::{crossings, is_detour};

/// Which inner loop to use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instructions {
    Best,
    #[cfg(test)]
    Portable,
}

pub struct Fill<'a> {
    pub pattern: &'a Pattern,
    pub index: &'a Index,
    pub clock: &'a Clock<'a>,
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "there is only the portable loop")
    )]
    pub instructions: Instructions,
}

impl Fill<'_> {
    pub fn run(&self, values: &mut [u8]) -> Result<(), Stop> {
        // A row's length is a constant in each of these, so that the compiler can unroll its loops.
        let run = match self.pattern.homes.len() {
            ..=3 => Self::run_rows::<1>,
            4 => Self::run_rows::<2>,
            5 => Self::run_rows::<10>,
            6 => Self::run_rows::<45>,
            7 => Self::run_rows::<315>,
            _ => Self::run_rows::<2520>,
        };
        run(self, values)
    }

    fn run_rows<const RUNS: usize>(&self, values: &mut [u8]) -> Result<(), Stop> {
        #[cfg(target_arch = "x86_64")]
        if self.instructions == Instructions::Best && crate::solve::space::has_avx2() {
            #[target_feature(enable = "avx2")]
            fn vectorised<const RUNS: usize>(fill: &Fill, values: &mut [u8]) -> Result<(), Stop> {
                fill.sweep::<RUNS>(values, |row, step| relax::avx2(row, step))
            }
            // SAFETY: the processor has AVX2.
            return unsafe { vectorised::<RUNS>(self, values) };
        }
        self.sweep::<RUNS>(values, relax::portable)
    }

    #[inline(always)]
    fn sweep<const RUNS: usize>(
        &self,
        values: &mut [u8],
        relax: impl Fn(&mut [Lanes; RUNS], &Relaxation<RUNS>),
    ) -> Result<(), Stop> {
        let (links, orders) = (self.index.layouts.links(), &self.index.orders);
        let (permutations, members) = (
            orders.permutations::<RUNS>(),
            orders.members().as_chunks::<RUNS>().0,
        );
        let costs = self.detour_costs();
        let root = self
            .index
            .offset(self.index.locate(&self.pattern.homes), self.pattern.blank);
        values.fill(u8::MAX);
        values[root] = 0;
        let rows = values.as_chunks_mut::<LANES>().0.as_chunks_mut::<RUNS>().0;

        // A pass reads only the rows that it has been through, so a row has news for its neighbours
        // if it was lowered in this pass, the high bit, or in the one before, the low bit.
        let mut news = vec![0_u8; rows.len()];
        news[root / LANES / RUNS] = 0b11;
        // Values only fall, so a row has changed exactly when its sum has.
        let mut sums = vec![(RUNS * LANES * 255) as u32; rows.len()];
        let mut pending = [0; 32];
        let mut ascending = true;
        while news.iter().any(|&bits| bits != 0) {
            for turn in 0..rows.len() {
                if turn % ((1 << 16) / RUNS) == 0 {
                    self.clock.check()?;
                }
                let row = if ascending {
                    turn
                } else {
                    rows.len() - 1 - turn
                };
                let (links, mut count) = (links.passed(row, ascending), 0);
                for (number, link) in links.iter().enumerate() {
                    pending[count % 32] = number;
                    count += usize::from(news[link.row as usize] != 0);
                }
                if count == 0 {
                    continue;
                }
                let (before, rest) = rows.split_at_mut(row);
                let (current, after) = rest.split_at_mut(1);
                let (passed, first_passed) = if ascending {
                    (before, 0)
                } else {
                    (after, row + 1)
                };
                for link in pending[..count].iter().map(|&number| links[number]) {
                    let (from, to) = (usize::from(link.from), usize::from(link.to));
                    let other = &passed[link.row as usize - first_passed];
                    // A long row comes from memory, and is read in an order that the processor cannot foresee.
                    if RUNS > 10 {
                        other.iter().step_by(4).for_each(|line| prefetch(line));
                    }
                    relax(
                        &mut current[0],
                        &Relaxation {
                            other,
                            permutation: (from != to)
                                .then(|| permutations[from * self.pattern.homes.len() + to]),
                            movers: &members[from],
                            costs: &costs[usize::from(link.crossing)],
                        },
                    );
                }
                let sum = relax::sum(&current[0]);
                news[row] |= u8::from(sum != std::mem::replace(&mut sums[row], sum)) << 1;
            }
            for bits in &mut news {
                *bits >>= 1;
            }
            ascending = !ascending;
        }
        Ok(())
    }

    /// By crossing and then by member: the member's weight if that step takes it further from home.
    fn detour_costs(&self) -> Vec<Lanes> {
        let Pattern {
            shape,
            homes,
            weights,
            ..
        } = self.pattern;
        let cost = |crossing, member: usize| match homes.get(member) {
            Some(&home) if is_detour(*shape, crossing, home) => weights[member],
            _ => 0,
        };
        (0..crossings(*shape))
            .map(|crossing| std::array::from_fn(|member| cost(crossing, member)))
            .collect()
    }
}
