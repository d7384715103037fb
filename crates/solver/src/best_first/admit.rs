//! Expands a batch, and admits to the open list those children that are neither repeats nor useless.

use super::lane::{Lane, Round, owner};
use super::node::Node;
use super::parents::Parents;
use super::reached::Address;
use super::search::FORWARD;
use crate::resources::{Stop, prefetch};
use crate::space::{BATCH, Cells, Instructions};

impl<C: Cells> Lane<'_, C> {
    /// A* remembers a board only once it is expanded, which half of them never are. So that the look-up
    /// can be on its way meanwhile, a repeat is expanded too, and its children are dropped.
    #[inline(always)]
    pub fn expand_batch(
        &mut self,
        side: usize,
        useless_key: u32,
        instructions: Instructions,
    ) -> Result<(), Stop> {
        let (open, reached, batch) = (&mut self.open[side], &mut self.reached, &self.batch[..]);
        let (parents, is_one_way) = (self.sorter.sort(batch), self.sides == 1);
        let (mut due, mut arrivals) =
            (Parents::union(parents[1]), [(0, Address::default()); BATCH]);
        let arrivals = &mut arrivals[..if is_one_way { due.len() } else { 0 }];
        reached.reserve(arrivals.len())?;
        for arrival in &mut *arrivals {
            let number = due.take();
            *arrival = (number, reached.address(&batch[number].cells));
        }
        let [remembered, others] = (self.expander).children(side, batch, parents, instructions);
        self.report.generated += (remembered.len() + others.len()) as u64;

        let mut doubts = 0;
        for place in 0..arrivals.len() {
            let (number, address) = arrivals[place];
            if reached.may_hold(address) {
                reached.prepare_to_find(address);
                arrivals[doubts] = (number, address);
                doubts += 1;
            } else {
                reached.add(batch[number].arrival(side), address);
            }
        }
        let lanes = self.outboxes.len();
        for node in remembered.iter().map(|child| &child.node) {
            if is_one_way && lanes == 1 && node.cells != self.goal && node.key < useless_key {
                open.push(node)?;
            } else {
                let outbox = &mut self.outboxes[owner(&node.cells, lanes)];
                prefetch(outbox.as_ptr_range().end.wrapping_byte_add(128));
                outbox.push(*node);
            }
        }
        let mut repeats = 0_u64;
        for &(number, address) in &arrivals[..doubts] {
            repeats |= u64::from(!reached.lower(batch[number].arrival(side), address)) << number;
        }
        for child in others {
            if child.node.key < useless_key && repeats >> child.parent & 1 == 0 {
                open.push(&child.node)?;
            }
        }
        Ok(())
    }

    pub fn admit_one_way(&mut self, nodes: &[Node<C>], round: Round) -> Result<(), Stop> {
        let mut cost = self.useless_key(FORWARD, round);
        for node in nodes {
            if node.key >= cost {
                continue;
            }
            if node.cells == self.goal {
                self.reached.reserve(1)?;
                (cost, self.report.meeting) = (node.key, Some((node.key, *node)));
                (self.reached).lower(node.arrival(FORWARD), self.reached.address(&node.cells));
            } else {
                self.open[FORWARD].push(node)?;
            }
        }
        Ok(())
    }

    /// BAE* remembers a board as soon as it is generated, so that the other side can meet it.
    pub fn admit_both_ways(&mut self, nodes: &[Node<C>], round: Round) -> Result<(), Stop> {
        let (side, useless_key) = (round.mail_side, self.useless_key(round.mail_side, round));
        let mut cheapest = self.report.meeting.map_or(round.cost, |(cost, _)| cost);
        let (open, reached) = (&mut self.open[side], &mut self.reached);
        reached.reserve(nodes.len())?;
        let mut addresses = [Address::default(); 4 * BATCH];
        for nodes in nodes.chunks(addresses.len()) {
            let addresses = &mut addresses[..nodes.len()];
            for (address, node) in addresses.iter_mut().zip(nodes) {
                *address = reached.address(&node.cells);
            }
            for &address in addresses.iter().filter(|&&it| reached.may_hold(it)) {
                reached.prepare_to_find(address);
            }
            // In the mail's order, so that the path does not depend on how full the table is.
            for (node, &address) in nodes.iter().zip(&*addresses) {
                let found = reached.find(&node.cells, address);
                let key_from = |side: usize| found[side].map(|number| reached.get(number).key);
                if key_from(side).is_some_and(|known| known <= node.key) {
                    continue;
                }
                let cost = key_from(1 - side).map_or(u32::MAX, |other| node.key.midpoint(other));
                if cost < cheapest {
                    (cheapest, self.report.meeting) = (cost, Some((cost, *node)));
                } else if node.key >= useless_key {
                    continue;
                }
                match found[side] {
                    Some(known) => reached.replace(known, node.arrival(side)),
                    None => reached.add(node.arrival(side), address),
                }
                open.push(node)?;
            }
        }
        Ok(())
    }
}
