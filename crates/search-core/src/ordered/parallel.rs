//! Expands a large layer on several threads, with the result that one thread would get.
//!
//! The layer goes through in rounds, each cut into parts. Only one thread ever queues states, and it
//! takes the parts in order, so the queue's order is the layer's. While it queues one round, the
//! others expand the next. Then, with the table at rest, all of them sift that round, so that little
//! but new states is left for the one thread.
//!
//! States that own memory go another way, since an allocator is slow to free on one thread what it gave
//! to another. Each thread sifts what it has just expanded, and the queueing waits for them all.
//!
//! A part stops when its batch is full, and the queueing thread expands what it left. So the buffers
//! stay small however uneven the branching.

use std::hash::Hash;
use std::ops::Range;

use rayon::prelude::*;

use super::batch::{BATCH, Batch, MOST_BYTES};
use super::ledger::{Found, Ledger};
use super::seen::Seen;
use crate::puzzle::heap_cost;
use crate::{Limit, Meter, Puzzle};

/// With several parts each, threads that are done early can take work from the others.
const PARTS_PER_THREAD: usize = 8;
/// Keeps all the parts' buffers, which are not metered, below 12 MB.
const MOST_PARTS: usize = 32;
/// Parts are this small until a round has shown how many successors a parent has.
const FIRST_PART_PARENTS: usize = 16;

/// The buffers of a parallel walk, kept from layer to layer.
pub(super) struct Rounds<S> {
    expanding: Vec<Part<S>>,
    queueing: Vec<Part<S>>,
    /// How many parents make a part, going by the last round's successors.
    part_parents: usize,
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Part<S> {
    /// Indexes in the queue.
    parents: Range<usize>,
    /// Copies of those states, for when the queue grows, and may move, while they are expanded.
    copies: Vec<S>,
    /// How many of the parents `successors` came from.
    expanded: usize,
    successors: Batch<S>,
    /// How many there were before sifting, and about how many bytes they took.
    made: usize,
    made_bytes: usize,
    /// Room for sifting to write to.
    spare: Vec<S>,
}

impl<S: Clone + Eq + Hash> Part<S> {
    fn new() -> Self {
        Self {
            parents: 0..0,
            copies: Vec::new(),
            expanded: 0,
            successors: Batch::default(),
            made: 0,
            made_bytes: 0,
            spare: Vec::new(),
        }
    }

    /// `parents` are the part's own.
    fn expand(&mut self, puzzle: &impl Puzzle<State = S>, parents: &[S]) {
        self.expanded = self.successors.fill(puzzle, parents, usize::MAX);
        let states = &self.successors.states;
        let typical_heap_bytes = states.first().map_or(0, |state| heap_cost(puzzle, state));
        self.made = states.len();
        self.made_bytes = states.len() * (size_of::<S>() + typical_heap_bytes);
    }

    fn expand_copies(&mut self, puzzle: &impl Puzzle<State = S>) {
        let copies = std::mem::take(&mut self.copies);
        self.expand(puzzle, &copies);
        self.copies = copies;
    }

    fn sift(&mut self, puzzle: &impl Puzzle<State = S>, seen: &Seen, queued: &[S]) {
        seen.sift(puzzle, &mut self.successors, queued, &mut self.spare);
        std::mem::swap(&mut self.successors.states, &mut self.spare);
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> Rounds<S> {
    pub(super) fn new() -> Self {
        Self { expanding: Vec::new(), queueing: Vec::new(), part_parents: FIRST_PART_PARENTS }
    }

    /// As [`Ledger::expand`]. It must run inside the run's pool.
    pub(super) fn expand(
        &mut self,
        ledger: &mut Ledger<S>,
        puzzle: &impl Puzzle<State = S>,
        parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool + Sync,
    ) -> Found {
        if std::mem::needs_drop::<S>() {
            self.expand_then_queue(ledger, puzzle, parents, meter, wanted)
        } else {
            self.expand_while_queueing(ledger, puzzle, parents, meter, wanted)
        }
    }

    fn expand_then_queue(
        &mut self,
        ledger: &mut Ledger<S>,
        puzzle: &impl Puzzle<State = S>,
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Found {
        while !parents.is_empty() {
            self.deal(&mut parents);
            let queued = &ledger.queue.states;
            each_part(&mut self.expanding, |part| {
                part.expand(puzzle, &queued[part.parents.clone()]);
                if !ledger.expects_mostly_new {
                    part.sift(puzzle, &ledger.seen, queued);
                }
                meter.poll()
            })?;
            self.retune();
            let found = record_parts(ledger, puzzle, &mut self.expanding, meter, &wanted)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn expand_while_queueing(
        &mut self,
        ledger: &mut Ledger<S>,
        puzzle: &impl Puzzle<State = S>,
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool + Sync,
    ) -> Found {
        debug_assert!(self.queueing.iter().all(|part| part.parents.is_empty()));
        // The last round has nothing to expand, and only queues the one before.
        let mut is_last = false;
        while !is_last {
            is_last = parents.is_empty();
            self.deal(&mut parents);
            for part in &mut self.expanding {
                ledger.queue.states[part.parents.clone()].clone_into(&mut part.copies);
            }
            let polled_meter = meter.copy_to_poll();
            let (found, expanded) = rayon::join(
                || record_parts(ledger, puzzle, &mut self.queueing, meter, &wanted),
                || {
                    each_part(&mut self.expanding, |part| {
                        part.expand_copies(puzzle);
                        polled_meter.poll()
                    })
                },
            );
            if let Some(index) = found? {
                return Ok(Some(index));
            }
            expanded?;
            self.retune();
            if !ledger.expects_mostly_new && !is_last {
                each_part(&mut self.expanding, |part| {
                    part.sift(puzzle, &ledger.seen, &ledger.queue.states);
                    Ok(())
                })?;
            }
            std::mem::swap(&mut self.expanding, &mut self.queueing);
        }
        Ok(None)
    }

    /// Gives each part its share from the front of `parents`.
    fn deal(&mut self, parents: &mut Range<usize>) {
        let parts = MOST_PARTS.min(PARTS_PER_THREAD * rayon::current_num_threads());
        self.expanding.resize_with(parts, Part::new);
        let share = self.part_parents.min(Batch::<S>::ROOM);
        for part in &mut self.expanding {
            part.parents = parents.start..parents.end.min(parents.start + share);
            parents.start = part.parents.end;
        }
    }

    /// Sizes the next round's parts by this round's. It aims at batches that are half full at most, so that
    /// few overflow.
    fn retune(&mut self) {
        if self.expanding.iter().all(|part| part.parents.is_empty()) {
            return;
        }
        let parents: usize = self.expanding.iter().map(|part| part.expanded).sum();
        let successors: usize = self.expanding.iter().map(|part| part.made).sum();
        let bytes: usize = self.expanding.iter().map(|part| part.made_bytes).sum();
        let by_count = BATCH * parents / successors.max(parents).max(1);
        let by_bytes = MOST_BYTES / 2 * parents / bytes.max(1);
        self.part_parents = by_count.min(by_bytes).max(1);
    }
}

/// Runs `work` on the pool's threads, each of which takes one part at a time.
fn each_part<S: Send>(
    parts: &mut [Part<S>],
    work: impl Fn(&mut Part<S>) -> Result<(), Limit> + Send + Sync,
) -> Result<(), Limit> {
    parts.par_iter_mut().with_max_len(1).try_for_each(work)
}

/// Queues the successors of each part in order, and expands any parents that its batch had no room for.
fn record_parts<S: Clone + Eq + Hash>(
    ledger: &mut Ledger<S>,
    puzzle: &impl Puzzle<State = S>,
    parts: &mut [Part<S>],
    meter: &mut Meter,
    wanted: impl Fn(&S) -> bool,
) -> Found {
    for part in parts {
        let first = part.parents.start;
        let left = first + part.expanded..part.parents.end;
        let mut found = ledger.record(puzzle, Some(first), &mut part.successors, meter, &wanted)?;
        if found.is_none() && !left.is_empty() {
            found = ledger.expand(puzzle, left, meter, &wanted)?;
        }
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}
