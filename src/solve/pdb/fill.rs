//! Fills a database by Bellman-Ford: sweeps up and down its rows until no value falls.

use super::orders::{LANES, Lanes};
use super::relax::{self, Relaxation, SHORT_ROW};
use super::sweeps::{Link, Sweep};
use super::{Index, Pattern};
use crate::solve::resources::{Clock, Stop};
use crate::solve::space::{Instructions, crossings, is_detour};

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
        if self.instructions.has_avx2() {
            #[target_feature(enable = "avx2")]
            fn vectorised<const RUNS: usize>(fill: &Fill, values: &mut [u8]) -> Result<(), Stop> {
                fill.sweep::<RUNS>(
                    values,
                    #[inline(always)]
                    |row, step| relax::avx2(row, step),
                    |a, b| relax::differ(a, b),
                )
            }
            // SAFETY: the processor has AVX2.
            return unsafe { vectorised::<RUNS>(self, values) };
        }
        self.sweep::<RUNS>(values, relax::portable, |a, b| a != b)
    }

    #[inline(always)]
    fn sweep<const RUNS: usize>(
        &self,
        values: &mut [u8],
        relax: impl Fn(&mut [Lanes; RUNS], &Relaxation<RUNS>),
        differ: impl Fn(&[Lanes; RUNS], &[Lanes; RUNS]) -> bool,
    ) -> Result<(), Stop> {
        let (orders, size) = (&self.index.orders, self.pattern.homes.len());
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
        let mut sweeps = self.index.layouts.sweeps().iter().cycle();
        while news.iter().any(|&bits| bits != 0)
            && let Some(Sweep { turns, links }) = sweeps.next()
        {
            let mut end = 0;
            for (number, turn) in turns.iter().enumerate() {
                if number % ((1 << 16) / RUNS.next_power_of_two()) == 0 {
                    self.clock.check()?;
                }
                let first = end;
                end += usize::from(turn.links);
                let has_news = |link: &Link| news[link.row as usize] != 0;
                if !(links[first..end].iter()).fold(false, |any, link| any | has_news(link)) {
                    continue;
                }
                let step = |place: usize, is_in_order: bool| {
                    let link = links[place];
                    let (other, from) = (&rows[link.row as usize], usize::from(link.from));
                    let mut next = [other; 2];
                    if RUNS > SHORT_ROW {
                        // Only for a long row is it quicker to ask than to do the work.
                        has_news(&link).then_some(())?;
                        let later = links[place + 1..]
                            .iter()
                            .take(8)
                            .find(|link| has_news(link));
                        next[0] = later.map_or(other, |link| &rows[link.row as usize]);
                        next[1] =
                            (turns.get(number + 1)).map_or(other, |turn| &rows[turn.row as usize]);
                    }
                    Some(Relaxation {
                        other,
                        next,
                        permutation: (!is_in_order)
                            .then(|| permutations[from * size + usize::from(link.to)]),
                        movers: &members[from],
                        costs: &costs[usize::from(link.crossing)],
                    })
                };
                let (mut row, middle) =
                    (rows[turn.row as usize], first + usize::from(turn.in_order));
                for step in (first..middle).filter_map(|place| step(place, true)) {
                    relax(&mut row, &step);
                }
                for step in (middle..end).filter_map(|place| step(place, false)) {
                    relax(&mut row, &step);
                }
                let has_fallen = differ(&row, &rows[turn.row as usize]);
                if RUNS <= SHORT_ROW || has_fallen {
                    rows[turn.row as usize] = row;
                }
                news[turn.row as usize] |= u8::from(has_fallen) << 1;
            }
            for bits in &mut news {
                *bits >>= 1;
            }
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
