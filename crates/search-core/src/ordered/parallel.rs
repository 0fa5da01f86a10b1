//! Expands a large layer on several threads, with the result that one thread would get.
//!
//! The layer goes through in rounds, each cut into parts. Only one thread ever queues states, and it
//! takes the parts in order, so the queue's order is the layer's. While it queues one round, the
//! others expand the next. Then, with the table at rest, all of them sift that round, so that little
//! but new states is left for the one thread.
//!
//! A part stops when its batch is full, and the queueing thread expands what it left. So the buffers
//! stay small however uneven the branching.

use std::hash::Hash;
use std::ops::Range;

use rayon::prelude::*;

use super::batch::{BATCH, Batch, MOST_BYTES};
use super::ledger::{Found, Ledger};
use crate::puzzle::heap_cost;
use crate::{Meter, Puzzle};

/// Smaller layers are done before threads would pay for waking.
pub(super) const SMALLEST_LAYER: usize = 1 << 15;
const PARTS_PER_THREAD: usize = 8;
/// Keeps all the parts' buffers, which are not metered, below 12 MB.
const MOST_PARTS: usize = 32;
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
    first_parent: usize,
    /// Copies, since the queue grows while they are expanded.
    parents: Vec<S>,
    /// How many of them `successors` came from.
    expanded: usize,
    successors: Batch<S>,
    spare: Vec<S>,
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
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool + Sync,
    ) -> Found {
        debug_assert!(self.queueing.iter().all(|part| part.parents.is_empty()));
        let mut is_last = false;
        while !is_last {
            is_last = parents.is_empty();
            self.deal(puzzle, &ledger.queue.states, &mut parents);
            let watch = meter.watch();
            let (found, expanded) = rayon::join(
                || record_parts(ledger, puzzle, &mut self.queueing, meter, &wanted),
                || {
                    self.expanding.par_iter_mut().with_max_len(1).try_for_each(|part| {
                        part.expanded = part.successors.fill(puzzle, &part.parents, usize::MAX);
                        watch.poll()
                    })
                },
            );
            if let Some(index) = found? {
                return Ok(Some(index));
            }
            expanded?;
            self.retune(puzzle);
            if !ledger.expects_mostly_new && !is_last {
                let (seen, queued) = (&ledger.seen, &ledger.queue.states);
                self.expanding.par_iter_mut().with_max_len(1).for_each(|part| {
                    seen.sift(puzzle, &mut part.successors, queued, &mut part.spare);
                    std::mem::swap(&mut part.successors.states, &mut part.spare);
                });
            }
            std::mem::swap(&mut self.expanding, &mut self.queueing);
        }
        Ok(None)
    }

    /// Gives each part its share from the front of `parents`.
    fn deal(&mut self, puzzle: &impl Puzzle<State = S>, queued: &[S], parents: &mut Range<usize>) {
        let empty = || Part {
            first_parent: 0,
            parents: Vec::new(),
            expanded: 0,
            successors: Batch::default(),
            spare: Vec::new(),
        };
        self.expanding
            .resize_with(MOST_PARTS.min(PARTS_PER_THREAD * rayon::current_num_threads()), empty);
        for part in &mut self.expanding {
            let share = &queued[parents.start
                ..parents.end.min(parents.start + self.part_parents.min(Batch::<S>::ROOM))];
            let mut heap_bytes = 0usize;
            let fills_part = |parent| {
                heap_bytes = heap_bytes.saturating_add(heap_cost(puzzle, parent));
                heap_bytes > MOST_BYTES / 2
            };
            let count = share.iter().position(fills_part).map_or(share.len(), |last| last + 1);
            // Not `clone_into`: a state that is cloned onto a larger one would keep its room.
            part.parents.clear();
            part.parents.extend_from_slice(&share[..count]);
            part.first_parent = parents.start;
            parents.start += count;
        }
    }

    /// Aims at batches that are half full at most, so that few overflow.
    fn retune(&mut self, puzzle: &impl Puzzle<State = S>) {
        let (mut parents, mut successors, mut bytes) = (0, 0, 0);
        for part in &self.expanding {
            let states = &part.successors.states;
            parents += part.expanded;
            successors += states.len();
            bytes += states
                .first()
                .map_or(0, |state| states.len() * (size_of::<S>() + heap_cost(puzzle, state)));
        }
        if self.expanding.iter().any(|part| !part.parents.is_empty()) {
            let by_count = BATCH * parents / successors.max(parents).max(1);
            self.part_parents = by_count.min(MOST_BYTES / 2 * parents / bytes.max(1)).max(1);
        }
    }
}

fn record_parts<S: Clone + Eq + Hash>(
    ledger: &mut Ledger<S>,
    puzzle: &impl Puzzle<State = S>,
    parts: &mut [Part<S>],
    meter: &mut Meter,
    wanted: impl Fn(&S) -> bool,
) -> Found {
    for part in parts {
        let first = part.first_parent;
        let left = first + part.expanded..first + part.parents.len();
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
