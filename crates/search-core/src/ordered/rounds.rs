//! Expands a large layer on several threads, where most successors are old states.
//!
//! The layer goes through in rounds, each cut into parts. With the table at rest, each thread expands a part
//! and *sifts* it, so that little but new states is left. Then one thread queues those. It takes the parts in
//! order, so the queue's order is the one that a single thread would get.

use std::hash::Hash;
use std::ops::Range;

use rayon::prelude::*;

use super::discovered::{Discovered, Found};
use super::part::{FIRST_PARENTS, Harvest, Part, parts_for};
use crate::{Meter, Puzzle};

/// Its buffers are kept from layer to layer.
pub(super) struct Rounds<S> {
    /// Each has room beside it for sifting to write to.
    parts: Vec<(Part<S>, Vec<S>)>,
    /// How many parents make a part.
    share: usize,
}

impl<S: Clone + Eq + Hash + Send + Sync> Rounds<S> {
    pub(super) fn new() -> Self {
        Self { parts: Vec::new(), share: FIRST_PARENTS }
    }

    /// As [`Discovered::expand`]. It must run inside the run's pool.
    pub(super) fn expand(
        &mut self,
        discovered: &mut Discovered<S>,
        puzzle: &impl Puzzle<State = S>,
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Found {
        self.parts
            .resize_with(parts_for(rayon::current_num_threads()), || (Part::new(), Vec::new()));
        while !parents.is_empty() {
            for (part, _) in &mut self.parts {
                part.take_share(self.share, &mut parents);
            }
            let queued = &discovered.queue.states;
            self.parts.par_iter_mut().with_max_len(1).try_for_each(|(part, unsure)| {
                part.expand(puzzle, &queued[part.parents.clone()], meter.watch)?;
                if !discovered.expects_mostly_new {
                    discovered.seen.sift(puzzle, &mut part.successors, queued, unsure);
                    std::mem::swap(&mut part.successors.states, unsure);
                }
                meter.poll()
            })?;

            let mut harvest = Harvest::default();
            for (part, _) in &mut self.parts {
                harvest = harvest.plus(part.harvest);
                if let Some(found) = part.record(discovered, puzzle, meter, &wanted)? {
                    return Ok(Some(found));
                }
            }
            self.share = harvest.share();
        }
        Ok(None)
    }
}
