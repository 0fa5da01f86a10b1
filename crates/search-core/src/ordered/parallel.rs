//! Expands a large layer on several threads, with the result that one thread would get.
//!
//! The layer goes through in rounds, each cut into parts. Only one thread ever queues states, and it
//! takes the parts in order, so the queue's order is the layer's. While it queues one round, the
//! others expand the next. Then, with the table at rest, all of them sift that round, so that little
//! but new states is left for the one thread.

use std::hash::Hash;
use std::ops::Range;

use rayon::prelude::*;

use crate::ordered::batch::Batch;
use crate::ordered::walk::Walk;
use crate::{Limit, Meter, Puzzle};

/// Smaller layers are done before threads would pay for waking.
pub(crate) const SMALLEST_LAYER: usize = 1 << 15;
const PARTS_PER_THREAD: usize = 8;
/// A part aims at this many successors, or this many bytes of them.
const PART_STATES: usize = 1024;
const PART_BYTES: usize = 64 << 10;

/// The buffers of a parallel walk, kept from layer to layer.
pub(crate) struct Rounds<S> {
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
    successors: Batch<S>,
    spare: Vec<S>,
}

impl<S> Default for Rounds<S> {
    fn default() -> Self {
        Self { expanding: Vec::new(), queueing: Vec::new(), part_parents: 16 }
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> Walk<S> {
    /// As [`Walk::expand`]. It must run inside the meter's pool.
    pub(crate) fn expand_in_parallel<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool + Sync,
    ) -> Result<Option<usize>, Limit> {
        let mut rounds = std::mem::take(&mut self.rounds);
        let part_states = (PART_BYTES / self.queue.bytes_per_state().max(1)).clamp(1, PART_STATES);
        let mut is_last = false;
        while !is_last {
            is_last = parents.is_empty();
            rounds.deal(&self.queue.states, &mut parents);
            let watch = meter.watch();
            let (found, expanded) = rayon::join(
                || self.admit_parts(puzzle, &mut rounds.queueing, meter, &wanted),
                || {
                    rounds.expanding.par_iter_mut().with_max_len(1).try_for_each(|part| {
                        part.successors.fill(puzzle, &part.parents, usize::MAX);
                        watch.poll()
                    })
                },
            );
            if let Some(index) = found? {
                return Ok(Some(index));
            }
            expanded?;
            rounds.retune(part_states);
            if !self.expects_mostly_new() && !is_last {
                rounds.expanding.par_iter_mut().with_max_len(1).for_each(|part| {
                    self.seen.sift(
                        puzzle,
                        &mut part.successors,
                        &self.queue.states,
                        &mut part.spare,
                    );
                    std::mem::swap(&mut part.successors.states, &mut part.spare);
                });
            }
            std::mem::swap(&mut rounds.expanding, &mut rounds.queueing);
        }
        self.rounds = rounds;
        Ok(None)
    }

    fn admit_parts<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        parts: &mut [Part<S>],
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>, Limit> {
        for part in parts {
            let found =
                self.admit(puzzle, Some(part.first_parent), &mut part.successors, meter, &wanted)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

impl<S: Clone> Rounds<S> {
    /// Gives each part its share from the front of `parents`.
    fn deal(&mut self, queued: &[S], parents: &mut Range<usize>) {
        let empty = || Part {
            first_parent: 0,
            parents: Vec::new(),
            successors: Batch::default(),
            spare: Vec::new(),
        };
        self.expanding.resize_with(PARTS_PER_THREAD * rayon::current_num_threads(), empty);
        for part in &mut self.expanding {
            part.first_parent = parents.start;
            parents.start = parents.end.min(parents.start + self.part_parents);
            queued[part.first_parent..parents.start].clone_into(&mut part.parents);
        }
    }

    fn retune(&mut self, part_states: usize) {
        let parents: usize = self.expanding.iter().map(|part| part.parents.len()).sum();
        let successors: usize =
            self.expanding.iter().map(|part| part.successors.states.len()).sum();
        if parents > 0 {
            self.part_parents = (part_states * parents / successors.max(parents)).max(1);
        }
    }
}
