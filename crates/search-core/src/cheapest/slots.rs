//! A hash table for a search that fits the cache. It is quicker to make and to ask than the large one.
//!
//! A slot holds the index of a state, and a state is in the first free slot from that of its hash on.
//! Most slots are free, so most look-ups compare one state or none.

use std::hash::Hash;

use crate::table;

/// No state has this index, so `get` finds none there.
const FREE: u16 = u16::MAX;
const SLOTS_PER_STATE: usize = 8;
pub(super) const BYTES_PER_STATE: usize = SLOTS_PER_STATE * size_of::<u16>();

#[derive(Clone, Default)]
pub(super) struct Slots(Vec<u16>);

impl Slots {
    /// A table of `states`, which must be distinct. Its `capacity` must be a power of two.
    pub(super) fn of<S: Hash>(states: &[S], capacity: usize) -> Self {
        debug_assert!(capacity.is_power_of_two() && capacity < usize::from(FREE));
        let mut slots = Self(vec![FREE; capacity * SLOTS_PER_STATE]);
        for (state, index) in states.iter().zip(0..) {
            let mut at = slots.home(table::hash(state));
            while slots.0[at] != FREE {
                at = slots.after(at);
            }
            slots.0[at] = index;
        }
        slots
    }

    /// The index of `state` in `states`, or else the free slot that it would get.
    #[inline(always)]
    pub(super) fn find<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Result<usize, usize> {
        let mut at = self.home(hash);
        loop {
            let index = usize::from(self.0[at]);
            let Some(other) = states.get(index) else { return Err(at) };
            if other == state {
                return Ok(index);
            }
            at = self.after(at);
        }
    }

    /// As [`Table::insert`](crate::table::Table::insert).
    #[inline(always)]
    pub(super) fn insert<S: Eq>(
        &mut self,
        hash: u64,
        state: S,
        states: &mut Vec<S>,
    ) -> Option<(usize, S)> {
        let free = match self.find(hash, &state, states) {
            Ok(index) => return Some((index, state)),
            Err(free) => free,
        };
        self.0[free] = states.len() as u16;
        states.push(state);
        None
    }

    /// The high bits of a hash are its best. These are enough for the most slots.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 48) as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        (at + 1) & (self.0.len() - 1)
    }
}
