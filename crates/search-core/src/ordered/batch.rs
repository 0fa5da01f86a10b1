//! Looks a batch of states up in the hash table without waiting on memory or on branches.
//!
//! A lookup misses the cache twice: on its bucket, then on the queued state that the bucket points
//! to. So a batch goes through in groups. While one group is compared, the next one's queued states
//! are fetched, and the buckets of the one after:
//!
//! ```text
//!            first step       second step      third step
//! group 0    compare
//! group 1    fetch states     compare
//! group 2    fetch buckets    fetch states     compare
//! ```
//!
//! Whether a state is new is a coin toss to the branch predictor. So each is compared only with the one
//! queued state that it is likeliest to be, and the results fill a mask. That drops nearly every old
//! state, and the full lookup is kept for the few that are left.

use std::hash::Hash;
use std::vec::Drain;

use crate::puzzle::heap_cost;
use crate::run::Watch;
use crate::support::{bits, machine};
use crate::table::{self, Table};
use crate::{Limit, Puzzle};

/// The states that a batch aims at: few enough to stay in the L1 cache.
pub(super) const BATCH: usize = 1024;
/// Batches are not metered, so none ever holds more than these, or than one state.
const MOST_STATES: usize = 4 * BATCH;
pub(super) const MOST_BYTES: usize = 64 << 10;
/// Enough states to hide a cache miss behind, and few enough for a mask in one word.
const GROUP: usize = 32;
/// A state's bucket is fetched this many states before it is looked up.
const LOOKAHEAD: usize = 2 * GROUP;

/// States that may be new, and scratch room for their hashes or ranks.
pub(super) struct Batch<S> {
    pub(super) states: Vec<S>,
    pub(super) keys: Vec<u64>,
    /// Whether `keys` has the hashes of `states` already.
    is_hashed: bool,
}

impl<S> Default for Batch<S> {
    fn default() -> Self {
        Self { states: Vec::new(), keys: Vec::new(), is_hashed: false }
    }
}

impl<S: Clone + Eq + Hash> Batch<S> {
    /// How many states a batch may hold, if they own nothing: as many as fit `MOST_BYTES`, but from 1 to
    /// `MOST_STATES`.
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
        watch: &mut Watch,
    ) -> Result<usize, Limit> {
        debug_assert!(self.states.is_empty());
        let mut states = std::mem::take(&mut self.states);
        self.is_hashed = false;
        let mut expanded = 0;
        let mut heap_bytes = 0usize;
        for parent in parents {
            let before = states.len();
            let mut overflows = false;
            puzzle.successors(parent, |_, state| {
                heap_bytes = heap_bytes.saturating_add(heap_cost(puzzle, &state));
                if states.len() < Self::ROOM && heap_bytes <= MOST_BYTES {
                    states.push(state);
                } else {
                    overflows = true;
                }
            });
            watch.count_state()?;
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
        Ok(expanded)
    }

    /// Empties the batch, and moves its new states to the end of `queued`, in order.
    #[inline(never)]
    pub(super) fn queue_new(&mut self, table: &mut Table, queued: &mut Vec<S>, mostly_new: bool) {
        // So few states would be done before looking ahead began to pay.
        if self.states.len() <= LOOKAHEAD {
            for state in self.states.drain(..) {
                table.insert(table::hash(&state), state, queued);
            }
            return;
        }
        self.hash(table);
        // As locals, their lengths and addresses stay in registers.
        let mut own_table = std::mem::take(table);
        let mut own_queued = std::mem::take(queued);
        if mostly_new {
            self.insert_each(&mut own_table, &mut own_queued);
        } else {
            self.insert_unsure(&mut own_table, &mut own_queued);
        }
        *table = own_table;
        *queued = own_queued;
    }

    /// Gives every state the full lookup.
    #[inline(always)]
    fn insert_each(&mut self, table: &mut Table, queued: &mut Vec<S>) {
        for (state, hashes) in self.states.drain(..).zip(self.keys.windows(LOOKAHEAD + 1)) {
            table.prefetch(hashes[LOOKAHEAD]);
            table.insert(hashes[0], state, queued);
        }
    }

    /// Gives the full lookup only to the states that one comparison does not show to be old.
    #[inline(always)]
    fn insert_unsure(&mut self, table: &mut Table, queued: &mut Vec<S>) {
        let mut groups = Groups::new(self, table, queued);
        while let Some(unsure) = groups.compare(table, queued) {
            groups.take(unsure, |hash, state| {
                table.insert(hash, state, queued);
            });
        }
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
        for (state, hashes) in self.states.drain(..).zip(self.keys.windows(LOOKAHEAD + 1)) {
            table.prefetch(hashes[LOOKAHEAD]);
            if table.find(hashes[0], &state, queued).is_some() {
                return true;
            }
        }
        false
    }

    /// Fills `keys` for the next lookup, with padding for the last states to look ahead to.
    #[inline(always)]
    pub(super) fn hash_ahead(&mut self) {
        self.keys.clear();
        self.keys.extend(self.states.iter().map(table::hash));
        self.keys.extend([0; LOOKAHEAD]);
        self.is_hashed = true;
    }

    /// Fills `keys` unless another thread has, and starts the first fetches.
    #[inline(always)]
    fn hash(&mut self, table: &Table) {
        if !self.is_hashed {
            self.hash_ahead();
        }
        self.is_hashed = false;
        for &hash in &self.keys[..LOOKAHEAD] {
            table.prefetch(hash);
        }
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
        debug_assert!(!queued.is_empty() && batch.keys.len() == batch.states.len() + LOOKAHEAD);
        let likeliest = std::array::from_fn(|place| table.likeliest(batch.keys[place]));
        for &index in &likeliest {
            machine::prefetch(queued, index);
        }
        Self { states: batch.states.drain(..), hashes: &batch.keys, likeliest }
    }

    /// A mask of the states of the next group that may be new; `None` after the last group.
    #[inline(always)]
    fn compare(&mut self, table: &Table, queued: &[S]) -> Option<u64> {
        let group = self.states.as_slice().chunks(GROUP).next()?;
        let hashes = &self.hashes[..LOOKAHEAD + group.len()];
        let mut unsure = 0;
        for (place, (state, likeliest)) in group.iter().zip(&mut self.likeliest).enumerate() {
            let may_be_new = queued[*likeliest] != *state;
            unsure |= u64::from(may_be_new) << place;
            // The same place of the next two groups each take their next step.
            table.prefetch(hashes[place + LOOKAHEAD]);
            *likeliest = table.likeliest(hashes[place + GROUP]);
            machine::prefetch(queued, *likeliest);
        }
        Some(unsure)
    }

    /// Passes the group's states in `mask` to `keep`, with their hashes, and drops the others.
    #[inline(always)]
    fn take(&mut self, mask: u64, mut keep: impl FnMut(u64, S)) {
        if std::mem::needs_drop::<S>() {
            for (place, state) in self.states.by_ref().take(GROUP).enumerate() {
                if mask & (1 << place) != 0 {
                    keep(self.hashes[place], state);
                }
            }
        } else {
            // Copying only the chosen ones needs no branch for each state.
            let group = self.states.as_slice();
            for place in bits::ones(mask) {
                keep(self.hashes[place as usize], group[place as usize].clone());
            }
            // This skips the whole group.
            self.states.nth(GROUP - 1);
        }
        self.hashes = &self.hashes[GROUP..];
    }
}
