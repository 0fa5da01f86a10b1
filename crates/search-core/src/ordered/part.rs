//! A share of a layer's parents, which one thread expands.
//!
//! A part stops when its batch is full, and the queueing thread expands what it left. So the buffers stay small
//! however uneven the branching.

use std::hash::Hash;
use std::ops::Range;

use super::batch::{BATCH, Batch, MOST_BYTES};
use super::discovered::{Discovered, Found};
use crate::puzzle::heap_cost;
use crate::run::Watch;
use crate::{Limit, Meter, Puzzle};

/// With several parts each, threads that are done early can take work from the others.
const PARTS_PER_THREAD: usize = 8;
/// Keeps all the parts' buffers, which are not metered, below 12 MB.
const MOST_PARTS: usize = 32;
/// Parts are this small until some have shown how many successors a parent has.
pub(super) const FIRST_PARENTS: usize = 16;

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Part<S> {
    /// Indexes in the queue.
    pub(super) parents: Range<usize>,
    pub(super) successors: Batch<S>,
    pub(super) harvest: Harvest,
}

/// What some parents gave.
#[derive(Clone, Copy, Default)]
pub(super) struct Harvest {
    parents: usize,
    successors: usize,
    /// About how much those take.
    bytes: usize,
}

/// How many parts are in hand at a time.
pub(super) fn parts_for(threads: usize) -> usize {
    MOST_PARTS.min(PARTS_PER_THREAD * threads)
}

impl<S: Clone + Eq + Hash> Part<S> {
    pub(super) fn new() -> Self {
        Self { parents: 0..0, successors: Batch::default(), harvest: Harvest::default() }
    }

    /// Takes so many of the first `parents`, or as many as there are.
    pub(super) fn take_share(&mut self, share: usize, parents: &mut Range<usize>) {
        let end = parents.end.min(parents.start + share.min(Batch::<S>::ROOM));
        self.parents = parents.start..end;
        parents.start = end;
    }

    /// `parents` are the states of the part's own.
    pub(super) fn expand(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        parents: &[S],
        mut watch: Watch,
    ) -> Result<(), Limit> {
        let parents = self.successors.fill(puzzle, parents, usize::MAX, &mut watch)?;
        let states = &self.successors.states;
        let typical_heap_bytes = states.first().map_or(0, |state| heap_cost(puzzle, state));
        let bytes = states.len() * (size_of::<S>() + typical_heap_bytes);
        self.harvest = Harvest { parents, successors: states.len(), bytes };
        Ok(())
    }

    /// Queues the new successors, and expands any parents that the batch had no room for.
    pub(super) fn record(
        &mut self,
        discovered: &mut Discovered<S>,
        puzzle: &impl Puzzle<State = S>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Found {
        let first = self.parents.start;
        let left = first + self.harvest.parents..self.parents.end;
        meter.tick(self.harvest.parents)?;
        match discovered.record(puzzle, Some(first), &mut self.successors, meter, &wanted)? {
            None if !left.is_empty() => discovered.expand(puzzle, left, meter, &wanted),
            found => Ok(found),
        }
    }
}

impl Harvest {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            parents: self.parents + other.parents,
            successors: self.successors + other.successors,
            bytes: self.bytes + other.bytes,
        }
    }

    /// How many such parents should make a part. It aims at batches that are half full at most, so that few
    /// overflow.
    pub(super) fn share(self) -> usize {
        let by_count = BATCH * self.parents / self.successors.max(self.parents).max(1);
        let by_bytes = MOST_BYTES / 2 * self.parents / self.bytes.max(1);
        by_count.min(by_bytes).max(1)
    }
}
