//! A filled database: a byte for each value or, where all prices are equal, a bit.
//!
//! With equal prices a move changes a value by 1 or not at all, and whether the move is a detour
//! tells which way. So the lowest bits are enough to follow a value from move to move.

use std::sync::{Arc, OnceLock};

use memmap2::Mmap;

use super::fill::Fill;
use super::{Index, Levels, Pattern, Slide};
use crate::resources::{Block, Clock, Lease, Memory, Stop};
use crate::space::lowest_bits;

pub struct PatternDatabase {
    pattern: Pattern,
    index: Arc<Index>,
    values: Values,
    next_held: OnceLock<[u8; 256]>,
}

enum Values {
    Built(Block<u8>),
    Mapped { file: Mmap, _lease: Lease },
}

impl PatternDatabase {
    pub(super) fn build(
        pattern: &Pattern,
        index: Arc<Index>,
        memory: &Arc<Memory>,
        clock: &Clock,
    ) -> Result<Self, Stop> {
        let bits = pattern
            .is_bits
            .then(|| Block::<u8>::dirty(memory, index.len() / 8))
            .transpose()?;
        let mut values = Block::dirty(memory, index.len())?;
        Fill {
            pattern,
            index: &index,
            clock,
        }
        .run(&mut values)?;
        if let Some(mut bits) = bits {
            for (bits, bytes) in bits.iter_mut().zip(values.as_chunks().0) {
                *bits = lowest_bits(u64::from_le_bytes(*bytes));
            }
            values = bits;
        }
        Ok(Self {
            pattern: pattern.clone(),
            index,
            next_held: OnceLock::new(),
            values: Values::Built(values),
        })
    }

    pub(super) fn mapped(pattern: &Pattern, index: Arc<Index>, file: Mmap, lease: Lease) -> Self {
        Self {
            pattern: pattern.clone(),
            index,
            next_held: OnceLock::new(),
            values: Values::Mapped {
                file,
                _lease: lease,
            },
        }
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The target cell of each member.
    pub fn homes(&self) -> &[usize] {
        &self.pattern.homes
    }

    pub fn is_bits(&self) -> bool {
        self.pattern.is_bits
    }

    pub fn values(&self) -> &[u8] {
        match &self.values {
            Values::Built(block) => block,
            Values::Mapped { file, .. } => &file[..self.pattern.stored_bytes(self.index.len())],
        }
    }

    /// Each level is twice the least price of any detours that could lead from its value down to 0, by way of
    /// values that the database holds. Only a dear tile can cross a gap in those, so its price counts in full.
    pub fn levels(&self, prices: &[u32]) -> Levels {
        let members = || {
            self.pattern
                .weights
                .iter()
                .map(|&weight| usize::from(weight))
                .zip(prices)
        };
        let unit = members().find_map(|(weight, price)| price.checked_div(weight as u32));
        let is_exact =
            members().all(|(weight, &price)| Some(price) == unit.map(|unit| unit * weight as u32));
        let next_held = if is_exact {
            &std::array::from_fn(|value| value as u8)
        } else {
            self.next_held()
        };
        let mut levels = [0; 256];
        for value in 1..levels.len() {
            let after_detour = |(weight, price): (usize, &u32)| {
                let lowest = usize::from(next_held[value.saturating_sub(weight)]);
                (lowest < value).then(|| levels[lowest] + 2 * price)
            };
            levels[value] = members()
                .filter_map(after_detour)
                .min()
                .unwrap_or(levels[value - 1]);
        }
        levels
    }

    /// By value: the least one from there up that the database holds, or else 255.
    fn next_held(&self) -> &[u8; 256] {
        self.next_held.get_or_init(|| {
            let mut next = [u8::MAX; 256];
            for &value in self.values() {
                next[usize::from(value)] = value;
            }
            for value in (1..next.len()).rev() {
                next[value - 1] = next[value - 1].min(next[value]);
            }
            next
        })
    }

    /// The value with the members in `cells`, a placement from which they can get home.
    pub fn value(&self, cells: &[usize], blank: usize) -> u8 {
        if self.is_bits() {
            self.count_detours(cells.to_vec(), blank)
        } else {
            self.values()[self
                .index
                .offset(self.index.locate(cells.iter().copied()), blank)]
        }
    }

    /// Follows a shortest way home. A move is on one if it changes the value exactly when it is a detour.
    fn count_detours(&self, mut cells: Vec<usize>, mut blank: usize) -> u8 {
        let (Pattern { shape, homes, .. }, index, bits) =
            (&self.pattern, &*self.index, self.values());
        let bit = |offset: usize| bits[offset / 8] >> (offset % 8) & 1;
        let home = index.offset(index.locate(homes.iter().copied()), self.pattern.blank);
        let mut here = index.locate(cells.iter().copied());
        let mut detours = 0_u8;
        while index.offset(here, blank) != home {
            let row_with_blank_at = |cell| index.layouts.row(here.covered, cell);
            let is_in_reach = |to: usize| {
                here.covered >> to & 1 == 0 && row_with_blank_at(to) == row_with_blank_at(blank)
            };
            let moves = (0..cells.len())
                .flat_map(|member| shape.neighbours(cells[member]).map(move |to| (member, to)));
            let shorter = |(member, to): (usize, usize)| {
                let next = index.slide(here, &Slide::new(cells[member], to));
                let is_detour = shape.distance(to, homes[member])
                    > shape.distance(cells[member], homes[member]);
                (is_detour
                    == (bit(index.offset(next, cells[member])) != bit(index.offset(here, blank))))
                .then_some((member, to, next, is_detour))
            };
            let (member, to, next, is_detour) = moves
                .filter(|&(_, to)| is_in_reach(to))
                .find_map(shorter)
                .expect("the group can get home");
            (blank, cells[member], here) = (cells[member], to, next);
            detours = detours
                .checked_add(is_detour.into())
                .expect("a shortest way has few detours");
        }
        detours
    }
}
