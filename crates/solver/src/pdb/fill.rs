//! Fills a database by Bellman-Ford: sweeps up and down its rows until no value falls.

use super::orders::{LANES, Lanes, Permutation};
use super::relax::{Relaxation, differ, relax};
use super::sweeps::{Link, Sweep, Turn};
use super::{Index, Pattern};
use crate::resources::{Clock, Stop, prefetch_far};
use crate::space::{Instructions, crossings, is_detour, with_best_instructions};

/// Of a long row, so many vectors as fit in registers are lowered at a time.
const STRIP: usize = 12;
const LONG: &str = "a long row holds a strip";
const RUNS_IN_A_LINE: usize = 64 / LANES;
/// How far to look for the next turn that has work to do.
const TURNS_AHEAD: usize = 4;

pub struct Fill<'a> {
    pub pattern: &'a Pattern,
    pub index: &'a Index,
    pub clock: &'a Clock<'a>,
}

impl Fill<'_> {
    pub fn run(&self, values: &mut [u8]) -> Result<(), Stop> {
        with_best_instructions(
            #[inline(always)]
            |instructions| self.run_with(values, instructions),
        )
    }

    #[inline(always)]
    pub fn run_with(&self, values: &mut [u8], instructions: Instructions) -> Result<(), Stop> {
        // A row's length is a constant in each of these, so that the compiler can unroll its loops.
        match self.pattern.homes.len() {
            ..=3 => self.sweep::<1>(values, instructions),
            4 => self.sweep::<2>(values, instructions),
            5 => self.sweep::<10>(values, instructions),
            6 => self.sweep::<45>(values, instructions),
            7 => self.sweep::<315>(values, instructions),
            _ => self.sweep::<2520>(values, instructions),
        }
    }

    #[inline(always)]
    fn sweep<const RUNS: usize>(
        &self,
        values: &mut [u8],
        instructions: Instructions,
    ) -> Result<(), Stop> {
        let (index, pattern) = (self.index, self.pattern);
        let root = index.offset(index.locate(pattern.homes.iter().copied()), pattern.blank);
        values.fill(u8::MAX);
        values[root] = 0;
        let rows = values.as_chunks_mut::<LANES>().0.as_chunks_mut::<RUNS>().0;
        let mut news = vec![0; rows.len()];
        news[root / LANES / RUNS] = 0b11;
        let mut pass = Pass {
            rows,
            news: &mut news,
            size: pattern.homes.len(),
            permutations: &index.orders.permutations(),
            members: index.orders.members().as_chunks().0,
            costs: &self.detour_costs(),
        };
        for sweep in index.layouts.sweeps().iter().cycle() {
            if pass.news.iter().all(|&bits| bits == 0) {
                break;
            }
            pass.run(sweep, self.clock, instructions)?;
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

struct Pass<'a, const RUNS: usize> {
    rows: &'a mut [[Lanes; RUNS]],
    /// A pass reads only the rows that it has been through, so a row has news for its neighbours
    /// if it was lowered in this pass, the high bit, or in the one before, the low bit.
    news: &'a mut [u8],
    size: usize,
    permutations: &'a [Permutation<'a, RUNS>],
    members: &'a [[Lanes; RUNS]],
    costs: &'a [Lanes],
}

impl<'a, const RUNS: usize> Pass<'a, RUNS> {
    #[inline(always)]
    fn run(
        &mut self,
        sweep: &Sweep,
        clock: &Clock,
        instructions: Instructions,
    ) -> Result<(), Stop> {
        let (mut steps, mut next_rows) = (Vec::new(), Vec::new());
        let mut turns = sweep.turns().enumerate();
        while let Some((number, (turn, links))) = turns.next() {
            if number % ((1 << 16) / RUNS.next_power_of_two()) == 0 {
                clock.check()?;
            }
            if !self.any_news(links) {
                continue;
            }
            let has_fallen = if RUNS < STRIP {
                self.lower_short_row(turn, links, instructions)
            } else {
                // Only for a long row is it quicker to ask for news than to do the work.
                let has_news = |link: &&Link| self.news[link.row as usize] != 0;
                steps.clear();
                steps.extend(
                    (links.iter().filter(has_news))
                        .map(|link| self.step(*link, link.from == link.to)),
                );
                next_rows.clear();
                let mut later = turns.clone().take(TURNS_AHEAD);
                if let Some((_, (next, links))) = later.find(|(_, (_, links))| self.any_news(links))
                {
                    let rows = links.iter().filter(has_news).map(|link| link.row);
                    next_rows.extend(rows.filter(|&row| row != turn.row).chain([next.row]));
                }
                self.lower_long_row(turn.row as usize, &steps, &next_rows, instructions)
            };
            self.news[turn.row as usize] |= u8::from(has_fallen) << 1;
        }
        for bits in &mut *self.news {
            *bits >>= 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn any_news(&self, links: &[Link]) -> bool {
        (links.iter()).fold(0, |any, link| any | self.news[link.row as usize]) != 0
    }

    #[inline(always)]
    fn step(&self, link: Link, is_in_order: bool) -> Relaxation<'a, RUNS> {
        let (from, to) = (usize::from(link.from), usize::from(link.to));
        Relaxation {
            row: link.row as usize,
            permutation: (!is_in_order).then(|| self.permutations[from * self.size + to]),
            movers: &self.members[from],
            costs: &self.costs[usize::from(link.crossing)],
        }
    }

    /// Returns whether any value fell.
    #[inline(always)]
    fn lower_short_row(&mut self, turn: Turn, links: &[Link], instructions: Instructions) -> bool {
        let mut strip = self.rows[turn.row as usize];
        let (in_order, others) = links.split_at(turn.in_order.into());
        // A loop for each case, so that neither asks whether there is a permutation.
        for link in in_order {
            relax(
                &mut strip,
                0,
                self.rows,
                &self.step(*link, true),
                instructions,
            );
        }
        for link in others {
            relax(
                &mut strip,
                0,
                self.rows,
                &self.step(*link, false),
                instructions,
            );
        }
        let row = &mut self.rows[turn.row as usize];
        let has_fallen = differ(&strip, row, instructions);
        *row = strip;
        has_fallen
    }

    /// Meanwhile fetches the rows of the next turn, which the processor cannot foresee.
    #[inline(always)]
    fn lower_long_row(
        &mut self,
        row: usize,
        steps: &[Relaxation<RUNS>],
        next_rows: &[u32],
        instructions: Instructions,
    ) -> bool {
        let mut has_fallen = false;
        for first in (0..RUNS).step_by(STRIP) {
            for &next in next_rows {
                let runs = self.rows[next as usize].as_ptr().wrapping_add(first);
                for line in 0..STRIP / RUNS_IN_A_LINE {
                    prefetch_far(runs.wrapping_add(line * RUNS_IN_A_LINE));
                }
            }
            // The last strip overlaps the one before, which does no harm.
            let first = first.min(RUNS.saturating_sub(STRIP));
            let mut strip: [_; STRIP] = *self.rows[row][first..].first_chunk().expect(LONG);
            for step in steps {
                relax(&mut strip, first, self.rows, step, instructions);
            }
            let known = self.rows[row][first..].first_chunk_mut().expect(LONG);
            if differ(&strip, known, instructions) {
                *known = strip;
                has_fallen = true;
            }
        }
        has_fallen
    }
}
