//! Looks a batch of states up in the hash table without waiting on memory or on branches.
//!
//! A lookup misses the cache twice: on its bucket, then on the queued state that the bucket points
//! to. So a batch goes through in groups. While one group is compared, the next one's queued states
//! are fetched, and the buckets of the one after. Whether a state is new is a coin toss to the branch
//! predictor, so the comparisons only fill a mask, and the full lookup is kept for what they leave.

use std::hash::Hash;
use std::vec::Drain;

use crate::Puzzle;
use crate::puzzle::heap_cost;
use crate::support::{bits, machine};
use crate::table::{self, Table};

/// The states that a batch aims at: few enough to stay in the L1 cache.
pub(super) const BATCH: usize = 1024;
/// Batches are not metered, so none ever holds more than these, or than one state.
const MOST_STATES: usize = 4 * BATCH;
pub(super) const MOST_BYTES: usize = 64 << 10;
const GROUP: usize = 32;

/// States that may be new, and scratch room for their hashes or ranks.
pub(super) struct Batch<S> {
    pub(super) states: Vec<S>,
    pub(super) keys: Vec<u64>,
}

impl<S> Default for Batch<S> {
    fn default() -> Self {
        Self { states: Vec::new(), keys: Vec::new() }
    }
}

impl<S: Clone + Eq + Hash> Batch<S> {
    /// How many states a batch may hold, if they own nothing.
    pub(super) const ROOM: usize = match MOST_BYTES.checked_div(size_of::<S>()) {
        Some(0) => 1,
        Some(states) if states < MOST_STATES => states,
        _ => MOST_STATES,
    };

    /// Fills the empty batch with the successors of `parents`, until there are `enough` or the next
    /// parent's do not fit. Says how many it expanded, which may be none.
    #[inline(never)]
    pub(super) fn fill(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        parents: &[S],
        enough: usize,
    ) -> usize {
        debug_assert!(self.states.is_empty());
        let mut states = std::mem::take(&mut self.states);
        let (mut expanded, mut heap_bytes) = (0, 0usize);
        for parent in parents {
            let (before, mut overflows) = (states.len(), false);
            puzzle.successors(parent, |_, state| {
                heap_bytes = heap_bytes.saturating_add(heap_cost(puzzle, &state));
                if states.len() < Self::ROOM && heap_bytes <= MOST_BYTES {
                    states.push(state);
                } else {
                    overflows = true;
                }
            });
            if overflows {
                states.truncate(before);
                break;
            }
            expanded += 1;
            if states.len() >= enough {
                break;
            }
        }
        self.states = states;
        expanded
    }

    /// Empties the batch, and moves its new states to the end of `queued`, in order.
    #[inline(never)]
    pub(super) fn queue_new(&mut self, table: &mut Table, queued: &mut Vec<S>, mostly_new: bool) {
        if self.states.len() <= 2 * GROUP {
            return self
                .states
                .drain(..)
                .for_each(|state| _ = table.insert(table::hash(&state), state, queued));
        }
        self.hash(table);
        // As locals, their lengths and addresses stay in registers.
        let (mut own_table, mut own_queued) = (std::mem::take(table), std::mem::take(queued));
        if mostly_new {
            for (state, keys) in self.states.drain(..).zip(self.keys.windows(2 * GROUP + 1)) {
                own_table.prefetch(keys[2 * GROUP]);
                own_table.insert(keys[0], state, &mut own_queued);
            }
        } else {
            let mut groups = Groups::new(self, &own_table, &own_queued);
            while let Some(unsure) = groups.compare(&own_table, &own_queued) {
                groups
                    .take(unsure, |hash, state| _ = own_table.insert(hash, state, &mut own_queued));
            }
        }
        (*table, *queued) = (own_table, own_queued);
    }

    /// Empties the batch into `unsure`, dropping nearly all states that are queued already.
    #[inline(never)]
    pub(super) fn sift(&mut self, table: &Table, queued: &[S], unsure: &mut Vec<S>) {
        self.hash(table);
        let mut groups = Groups::new(self, table, queued);
        while let Some(mask) = groups.compare(table, queued) {
            groups.take(mask, |_, state| unsure.push(state));
        }
    }

    /// Empties the batch, and says whether any of its states is queued. It expects that none is.
    #[inline(never)]
    pub(super) fn has_any_of(&mut self, table: &Table, queued: &[S]) -> bool {
        self.hash(table);
        for (state, keys) in self.states.drain(..).zip(self.keys.windows(2 * GROUP + 1)) {
            table.prefetch(keys[2 * GROUP]);
            if table.find(keys[0], &state, queued).is_some() {
                return true;
            }
        }
        false
    }

    /// Fills `keys`, with padding for the last states to look ahead to, and starts the first fetches.
    #[inline(always)]
    fn hash(&mut self, table: &Table) {
        self.keys.clear();
        self.keys.extend(self.states.iter().map(table::hash));
        self.keys.extend([0; 2 * GROUP]);
        self.keys[..2 * GROUP].iter().for_each(|&hash| table.prefetch(hash));
    }
}

/// What is left of a hashed batch. `queued` must not be empty.
struct Groups<'a, S> {
    states: Drain<'a, S>,
    hashes: &'a [u64],
    /// For each state of the next group, the index of the queued state that it is likeliest to be.
    likeliest: [usize; GROUP],
}

impl<'a, S: Clone + Eq> Groups<'a, S> {
    #[inline(always)]
    fn new(batch: &'a mut Batch<S>, table: &Table, queued: &[S]) -> Self {
        debug_assert!(!queued.is_empty() && batch.keys.len() == batch.states.len() + 2 * GROUP);
        let likeliest = std::array::from_fn(|i| table.likeliest(batch.keys[i]));
        likeliest.iter().for_each(|&index| machine::prefetch(queued, index));
        Self { states: batch.states.drain(..), hashes: &batch.keys, likeliest }
    }

    /// A mask of the states of the next group that may be new; `None` after the last group.
    #[inline(always)]
    fn compare(&mut self, table: &Table, queued: &[S]) -> Option<u64> {
        let group = self.states.as_slice().chunks(GROUP).next()?;
        let hashes = &self.hashes[..2 * GROUP + group.len()];
        let mut unsure = 0;
        for (i, (state, likeliest)) in group.iter().zip(&mut self.likeliest).enumerate() {
            unsure |= u64::from(queued[*likeliest] != *state) << i;
            table.prefetch(hashes[i + 2 * GROUP]);
            *likeliest = table.likeliest(hashes[i + GROUP]);
            machine::prefetch(queued, *likeliest);
        }
        Some(unsure)
    }

    /// Passes the group's states in `mask` to `keep`, with their hashes, and drops the others.
    #[inline(always)]
    fn take(&mut self, mask: u64, mut keep: impl FnMut(u64, S)) {
        if std::mem::needs_drop::<S>() {
            let kept =
                self.states.by_ref().take(GROUP).enumerate().filter(|(i, _)| mask >> i & 1 == 1);
            kept.for_each(|(i, state)| keep(self.hashes[i], state));
        } else {
            // Copying only the chosen ones needs no branch for each state.
            let group = self.states.as_slice();
            bits::ones(mask).for_each(|i| keep(self.hashes[i as usize], group[i as usize].clone()));
            self.states.nth(GROUP - 1);
        }
        self.hashes = &self.hashes[GROUP..];
    }
}
