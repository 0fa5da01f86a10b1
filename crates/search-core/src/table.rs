//! The hash table. It holds no states, only their places in the queue.
//!
//! A bucket is one cache line: twelve one-byte tags, a count, and twelve 32-bit indexes. A lookup
//! compares all tags at once and then compares the states behind the matches, so a collision costs
//! time and never correctness. A full bucket spills into the next. Nothing is ever removed: the
//! table grows, or drops old layers, by being filled afresh from the queue.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::support::{bits, machine};
use crate::{Limit, Meter};

const SLOTS: usize = 12;
/// Entries per bucket, on average, in a full table. About one bucket in nine then spills.
const LOAD: usize = 8;
/// Where a bucket's count lies among its tags.
const COUNT_AT: usize = 15;
/// A table is filled in batches of this many states, whose buckets load together.
const REBUILT_AT_ONCE: usize = 128;
const BATCHES_PER_POLL: usize = 1024;
/// 2⁶⁴ divided by the golden ratio. A product with it spreads the low bits of a number over the high ones.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
pub(crate) const BYTES_PER_ENTRY: usize = size_of::<Bucket>() / LOAD;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    /// No tag is 0, so free slots match nothing.
    tags: [u8; 16],
    indexes: [u32; SLOTS],
}

impl Bucket {
    /// A bit for each slot whose tag is that of `hash`.
    #[inline(always)]
    fn matches(&self, hash: u64) -> u32 {
        machine::matching_bytes(&self.tags, tag(hash)) & ((1 << SLOTS) - 1)
    }

    #[inline(always)]
    fn find<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Option<usize> {
        for slot in bits::ones(self.matches(hash).into()) {
            let index = self.indexes[slot as usize] as usize;
            if states[index] == *state {
                return Some(index);
            }
        }
        None
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        usize::from(self.tags[COUNT_AT]) >= SLOTS
    }

    #[inline(always)]
    fn push(&mut self, hash: u64, index: usize) {
        let slot = usize::from(self.tags[COUNT_AT]);
        debug_assert!(slot < SLOTS && index <= u32::MAX as usize);
        self.indexes[slot] = index as u32;
        self.tags[slot] = tag(hash);
        self.tags[COUNT_AT] = slot as u8 + 1;
    }
}

/// Fx leaves its best bits lowest; one more product carries them up to where buckets are chosen.
#[inline(always)]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    FxBuildHasher.hash_one(state).wrapping_mul(GOLDEN)
}

/// The byte just below the half of the hash that chooses the bucket. It is never 0.
#[inline(always)]
fn tag(hash: u64) -> u8 {
    ((hash >> 24) as u8).max(1)
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
}

impl Table {
    /// An empty table that can be rebuilt up to `bytes` in the same place.
    pub(crate) fn with_room(bytes: usize, meter: &Meter) -> Result<Self, Limit> {
        let mut buckets = Vec::new();
        meter.reserve(&mut buckets, bytes / size_of::<Bucket>())?;
        Ok(Self { buckets })
    }

    /// Whether a table of `entries`, which the caller counts, can take `candidates`. Those may
    /// overfill it for a moment, as long as a slot stays free to end every lookup.
    #[inline]
    pub(crate) fn has_room(&self, entries: usize, candidates: usize) -> bool {
        entries <= self.buckets.len() * LOAD
            && entries + candidates < self.buckets.len() * (SLOTS - 1)
    }

    /// The least capacity that [has room](Self::has_room) for them.
    pub(crate) fn least_capacity(entries: usize, candidates: usize) -> usize {
        entries.max((entries + candidates) / (SLOTS - 1) * LOAD + LOAD)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.buckets.capacity() * size_of::<Bucket>()
    }

    /// Makes this a table of `states[first..]`, which must be distinct, with room for `capacity`.
    /// If a limit stops it, the table is left partly filled.
    pub(crate) fn rebuild<S: Hash>(
        &mut self,
        capacity: usize,
        states: &[S],
        first: usize,
        meter: &Meter,
    ) -> Result<(), Limit> {
        debug_assert!(states.len() - first <= capacity && states.len() <= u32::MAX as usize);
        meter.refill(&mut self.buckets, capacity.div_ceil(LOAD), Bucket::default())?;
        let mut hashes = [0; REBUILT_AT_ONCE];
        for (number, batch) in states[first..].chunks(REBUILT_AT_ONCE).enumerate() {
            for (state, slot) in batch.iter().zip(&mut hashes) {
                *slot = hash(state);
                self.prefetch(*slot);
            }
            let first_of_batch = first + number * REBUILT_AT_ONCE;
            for (&hash, index) in hashes[..batch.len()].iter().zip(first_of_batch..) {
                self.enter_distinct(hash, index);
            }
            if (number + 1).is_multiple_of(BATCHES_PER_POLL) {
                meter.poll()?;
            }
        }
        Ok(())
    }

    /// Enters the `index` of a state that is known not to be in the table.
    #[inline(always)]
    fn enter_distinct(&mut self, hash: u64, index: usize) {
        let mut at = self.home(hash);
        while self.buckets[at].is_full() {
            at = self.after(at);
        }
        self.buckets[at].push(hash, index);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        machine::prefetch(&self.buckets, self.home(hash));
    }

    /// The index of the state that a lookup of `hash` compares first. With no match it is still
    /// some state's index, or 0, which spares a branch.
    #[inline(always)]
    pub(crate) fn likeliest(&self, hash: u64) -> usize {
        let bucket = &self.buckets[self.home(hash)];
        let last_slot = 1 << (SLOTS - 1);
        let slot = (bucket.matches(hash) | last_slot).trailing_zeros();
        bucket.indexes[slot as usize] as usize
    }

    /// The index of `state` in `states`.
    #[inline(always)]
    pub(crate) fn find<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Option<usize> {
        let mut at = self.home(hash);
        loop {
            let bucket = &self.buckets[at];
            let found = bucket.find(hash, state, states);
            if found.is_some() || !bucket.is_full() {
                return found;
            }
            at = self.after(at);
        }
    }

    /// Moves `state` to the end of `states`, and enters it. If an equal one is there already, it comes back,
    /// after the index of that one.
    #[inline(always)]
    pub(crate) fn insert<S: Eq>(
        &mut self,
        hash: u64,
        state: S,
        states: &mut Vec<S>,
    ) -> Option<(usize, S)> {
        let mut at = self.home(hash);
        loop {
            let bucket = &mut self.buckets[at];
            if let Some(index) = bucket.find(hash, &state, states) {
                return Some((index, state));
            }
            if !bucket.is_full() {
                bucket.push(hash, states.len());
                states.push(state);
                return None;
            }
            at = self.after(at);
        }
    }

    /// The first bucket to look in. The high half of the hash is taken as a fraction of the table, which
    /// needs no division, and serves a table of any size.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() { 0 } else { at + 1 }
    }
}
