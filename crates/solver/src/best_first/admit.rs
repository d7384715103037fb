//! Expands a batch, and admits to the open list those of its children that are neither repeats nor useless.

use super::parents::Parents;
use super::reached::Address;
use super::search::{FORWARD, Search};
use crate::problem::Progress;
use crate::resources::Stop;
use crate::space::{BATCH, Cells, Instructions};

impl<C: Cells> Search<'_, C> {
    /// A* remembers a board only once it is expanded, which half of them never are. So that the look-up
    /// can be on its way meanwhile, a repeat is expanded too, and its children are dropped.
    #[inline(always)]
    pub(super) fn expand_one_way(
        &mut self,
        progress: &mut Progress,
        instructions: Instructions,
    ) -> Result<(), Stop> {
        let (open, reached, batch) = (&mut self.open[FORWARD], &mut self.reached, &self.batch[..]);
        let parents = self.sorter.sort(batch);
        let (mut due, mut arrivals) =
            (Parents::union(parents[1]), [(0, Address::default()); BATCH]);
        let arrivals = &mut arrivals[..due.len()];
        for arrival in &mut *arrivals {
            let number = due.take();
            *arrival = (number, reached.address(&batch[number].cells));
        }
        let [remembered, others] =
            (self.expander).children(FORWARD, batch, parents, None, instructions);
        progress.generated += (remembered.len() + others.len()) as u64;

        let mut doubts = 0;
        for place in 0..arrivals.len() {
            let (number, address) = arrivals[place];
            if reached.may_hold(address) {
                reached.prepare_to_find(address);
                arrivals[doubts] = (number, address);
                doubts += 1;
            } else {
                reached.add(batch[number].arrival(FORWARD), address);
            }
        }
        for node in remembered.iter().map(|child| &child.node) {
            if node.key >= progress.cost {
                continue;
            }
            if node.cells == self.goal {
                (progress.cost, self.meeting) = (node.key, Some(*node));
                reached.lower(node.arrival(FORWARD), reached.address(&node.cells));
            } else {
                open.push(node)?;
            }
        }
        let mut repeats = 0_u64;
        for &(number, address) in &arrivals[..doubts] {
            repeats |= u64::from(!reached.lower(batch[number].arrival(FORWARD), address)) << number;
        }
        for child in others {
            if child.node.key < progress.cost && repeats >> child.parent & 1 == 0 {
                open.push(&child.node)?;
            }
        }
        Ok(())
    }

    /// BAE* remembers a board as soon as it is generated, so that the other side can meet it.
    #[inline(always)]
    pub(super) fn expand_both_ways(
        &mut self,
        side: usize,
        progress: &mut Progress,
        instructions: Instructions,
    ) -> Result<(), Stop> {
        let (open, reached, batch) = (&mut self.open[side], &mut self.reached, &self.batch[..]);
        let parents = self.sorter.sort(batch);
        let [remembered, others] =
            (self.expander).children(side, batch, parents, Some(reached), instructions);
        progress.generated += (remembered.len() + others.len()) as u64;

        let useless_key = (2 * progress.cost).saturating_sub(self.least[1 - side]);
        let (mut doubtful, mut doubts) = ([0; 4 * BATCH], 0);
        for (number, child) in remembered.iter().enumerate() {
            if reached.may_hold(child.address) {
                reached.prepare_to_find(child.address);
                doubtful[doubts] = number as u8;
                doubts += 1;
            } else if child.node.key < useless_key {
                reached.add(child.node.arrival(side), child.address);
                open.push(&child.node)?;
            }
        }
        for child in others {
            if child.node.key < useless_key {
                open.push(&child.node)?;
            }
        }
        for &number in &doubtful[..doubts] {
            let child = &remembered[usize::from(number)];
            let key = child.node.key;
            let found = reached.find(&child.node.cells, child.address);
            let key_from = |side: usize| found[side].map(|number| reached.get(number).key);
            if key_from(side).is_some_and(|known| known <= key) {
                continue;
            }
            let cost = key_from(1 - side).map_or(u32::MAX, |other| key.midpoint(other));
            if cost < progress.cost {
                (progress.cost, self.meeting) = (cost, Some(child.node));
            } else if key >= useless_key {
                continue;
            }
            match found[side] {
                Some(known) => reached.replace(known, child.node.arrival(side)),
                None => reached.add(child.node.arrival(side), child.address),
            }
            open.push(&child.node)?;
        }
        Ok(())
    }
}
