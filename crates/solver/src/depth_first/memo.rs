//! The values that a walk on a board of more than 16 cells has looked up lately.
//!
//! Finding a value in so large a database takes a ranking and two reads from memory. But a walk keeps
//! coming back to the same places of one group while it moves the others, so most values are found here.

use std::sync::Arc;

use super::group_state::GroupState;
use super::look_up::LookUp;
use super::probe::{ByEntry, Probe, Step};
use crate::heuristic::Heuristic;
use crate::pdb::Cover;
use crate::resources::{Block, Memory, Stop, prefetch};
use crate::space::Cells;

const MOST_BYTES: usize = 4 << 20;
const LEAST_BYTES: usize = 4 << 10;

pub struct Memo<'a> {
    /// Whole states, so one never passes for another. The first stays 0, and serves the tiles in no group.
    states: Block<u64>,
    addresses: ByEntry<u32>,
    misses: ByEntry<Miss<'a>>,
}

/// A move whose value is not here.
#[derive(Clone, Copy)]
struct Miss<'a> {
    entry: u8,
    order: u16,
    cover: &'a Cover,
    look_up: LookUp<'a>,
}

impl<'a> Memo<'a> {
    /// One that is small beside the databases, and beside the memory.
    pub fn new(heuristic: &Heuristic, memory: &Arc<Memory>) -> Result<Box<Self>, Stop> {
        let bytes = (heuristic.bytes() / 4).min(memory.unused() / 64);
        let miss = Miss {
            entry: 0,
            order: 0,
            cover: &Cover::NONE,
            look_up: LookUp::NONE,
        };
        Ok(Box::new(Self {
            states: Block::zeroed(
                memory,
                1 << (bytes.clamp(LEAST_BYTES, MOST_BYTES) / 8).ilog2(),
            )?,
            addresses: [0; _],
            misses: [miss; _],
        }))
    }

    /// Starts to fetch what is known of a key, or of none.
    #[inline(always)]
    pub fn prepare(&mut self, entry: usize, key: Option<GroupState>) {
        let address = key.map_or(0, |key| 1 + key.0.slot(self.states.len() - 1));
        prefetch(self.states.as_ptr().wrapping_add(address));
        self.addresses[entry] = address as u32;
    }

    /// Adds its value to each move's prepared key.
    #[inline(always)]
    pub fn recall<C: Cells, const BITS: bool>(
        &mut self,
        heuristic: &Heuristic<'a>,
        moves: &[u8],
        steps: &ByEntry<Step>,
        probes: &mut ByEntry<Probe>,
    ) {
        let (states, mut count) = (&mut self.states[..], 0);
        for &entry in moves {
            let state = &mut probes[usize::from(entry)].state;
            let known = GroupState(states[self.addresses[usize::from(entry)] as usize]);
            self.misses[count % self.misses.len()].entry = entry;
            count += usize::from(!known.has_place_of(*state));
            *state = state.with_value(known.value());
        }
        let misses = &mut self.misses[..count];
        let member = |miss: &Miss| {
            let tile = steps[usize::from(miss.entry)].tile;
            (heuristic.member::<C>(tile.into())).expect("a tile in no group is never missed")
        };
        for miss in &mut *misses {
            let index = member(miss).index;
            let cells = probes[usize::from(miss.entry)].state.cells(index.size());
            let placement = index.locate(cells.map(|cell| heuristic.seen_at(cell)));
            (miss.cover, miss.order) = (index.cover(placement), placement.order);
            prefetch(miss.cover);
        }
        for miss in &mut *misses {
            let blank = heuristic.seen_at(steps[usize::from(miss.entry)].from.into());
            let offset = (member(miss).index).offset_in_row(miss.cover.row(blank), miss.order);
            miss.look_up = LookUp::start::<BITS>(member(miss), offset);
        }
        for miss in misses {
            let state = &mut probes[usize::from(miss.entry)].state;
            *state = state.with_value(miss.look_up.value::<BITS>());
            states[self.addresses[usize::from(miss.entry)] as usize] = state.0;
        }
    }
}
