//! Expands a large layer on several threads, with the result that one thread would get.
//!
//! A round takes the next stretch of the layer and cuts it into parts. Threads expand the parts and
//! drop the successors that were seen before the round. The rest are then queued part by part, so
//! their order is the layer's.

use std::ops::Range;

use rayon::prelude::*;

use crate::seen::{Candidate, Seen};
use crate::walk::{BATCH, Walk, fill_batch};
use crate::{Limit, Meter, Puzzle};

pub(crate) const SMALLEST_LAYER: usize = 1 << 14;

pub(crate) struct Part<S> {
    parents: Range<usize>,
    survivors: Vec<Candidate<S>>,
}

impl<S: Clone + Eq + std::hash::Hash + Send + Sync> Walk<S> {
    pub(crate) fn expand_in_parallel<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>, Limit> {
        let mut parts = std::mem::take(&mut self.parts);
        parts.resize_with(32, || Part { parents: 0..0, survivors: Vec::new() });
        let mut batch = Vec::new();
        while !parents.is_empty() {
            for part in &mut parts {
                part.parents = parents.start..parents.end.min(parents.start + 512);
                parents.start = part.parents.end;
            }
            let (seen, states) = (&self.seen, &self.queue.states[..]);
            meter.pool().unwrap().install(|| {
                parts.par_iter_mut().with_max_len(1).try_for_each(|part| {
                    part.sift(puzzle, seen, states);
                    meter.poll()
                })
            })?;
            for part in &mut parts {
                let mut it = part.survivors.drain(..);
                while it.len() > 0 {
                    batch.extend(it.by_ref().take(BATCH));
                    if let Seen::Hashed(t) = &self.seen {
                        for c in &batch {
                            t.prefetch(c.0)
                        }
                    }
                    if let Some(i) =
                        self.admit(puzzle, Some(part.parents.start), &mut batch, meter, &wanted)?
                    {
                        return Ok(Some(i));
                    }
                }
            }
        }
        self.parts = parts;
        Ok(None)
    }
}

impl<S: Eq> Part<S> {
    fn sift<P: Puzzle<State = S>>(&mut self, puzzle: &P, seen: &Seen, states: &[S]) {
        let mut parents = &states[self.parents.clone()];
        let mut batch = Vec::with_capacity(2 * BATCH);
        while !parents.is_empty() {
            parents = &parents[fill_batch(puzzle, seen, parents, &mut batch)..];
            seen.prefetch_matches(&batch, states);
            self.survivors
                .extend(batch.drain(..).filter(|(key, state)| !seen.contains(*key, state, states)));
        }
    }
}
