//! The layer loop that keeps states in order. Every breadth-first search for a path runs on it, and
//! so do a hashed census and a hashed distance table.

use std::hash::Hash;
use std::ops::Range;

use super::batch::{BATCH, Batch};
use super::discovered::{Discovered, Found};
use super::pace::{Crew, Pace};
#[cfg(feature = "threads")]
use super::{relay::Relay, rounds::Rounds};
use crate::queue::Queue;
use crate::run::Threads;
use crate::support::bits;
use crate::support::clock::Stopwatch;
use crate::traceback::{Traceback, Trail};
use crate::{Limit, Meter, Puzzle, Structure};

/// Smaller layers are done before threads would pay for waking.
const SMALLEST_SHARED: usize = 1 << 15;
/// The next layer is expected to grow as the last one did, but by no more than this factor.
const MOST_GROWTH: f64 = 2.0;
/// It gets this many times the room that it is expected to need.
const MARGIN: f64 = 1.125;

/// What the caller will ask of a walk, which decides what the walk keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Paths and whole layers.
    Paths,
    /// The size of each layer and the states of the last.
    Census,
    /// The depth of any state.
    Distances,
}

/// How an attempt to add a layer ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Advance {
    Grown,
    /// No new state can be reached.
    Exhausted,
    /// The state at this index is the first that the caller wanted. Its layer is cut short there.
    Found(usize),
}

pub(crate) struct Walk<S> {
    discovered: Discovered<S>,
    #[cfg(feature = "threads")]
    rounds: Rounds<S>,
    #[cfg(feature = "threads")]
    relay: Relay<S>,
    pace: Pace,
    purpose: Purpose,
    structure: Structure,
}

impl<S: Clone + Eq + Hash + Send + Sync> Walk<S> {
    /// A walk whose layer 0 is `roots`, less repeats.
    pub(crate) fn new(
        puzzle: &impl Puzzle<State = S>,
        roots: impl IntoIterator<Item = S>,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let traceback = if purpose == Purpose::Paths { Some(Traceback::default()) } else { None };
        let mut discovered = Discovered::new(traceback);
        if purpose == Purpose::Paths {
            discovered.seen.consider_ranks(puzzle, &[], meter)?;
        }
        for root in roots {
            discovered.record_root(puzzle, root, meter)?;
        }
        discovered.queue.finish_layer(meter)?;
        let structure = usable_structure(puzzle.structure(), purpose, discovered.queue.len());
        discovered.expects_mostly_new = structure == Structure::Graded;
        let pace = Pace::new(std::mem::needs_drop::<S>());
        Ok(Self {
            discovered,
            #[cfg(feature = "threads")]
            rounds: Rounds::new(),
            #[cfg(feature = "threads")]
            relay: Relay::new(),
            pace,
            purpose,
            structure,
        })
    }

    pub(crate) fn queue(&self) -> &Queue<S> {
        &self.discovered.queue
    }

    pub(crate) fn into_queue(self) -> Queue<S> {
        self.discovered.queue
    }

    /// Adds the next layer, or as much of it as leads up to the first `wanted` state.
    pub(crate) fn advance(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        meter: &mut Meter,
        threads: &Threads,
        wanted: impl Fn(&S) -> bool + Sync,
    ) -> Result<Advance, Limit> {
        if self.purpose == Purpose::Paths {
            self.discovered.seen.consider_ranks(puzzle, &self.discovered.queue.states, meter)?;
        }
        self.slide_window(puzzle, meter)?;
        let parents = self.queue().last_range();
        // At the depth limit, one new state is enough to tell "stopped" from "exhausted".
        let at_max_depth = meter.at_max_depth();
        let wanted = |state: &S| at_max_depth || wanted(state);
        let found = if parents.len() >= SMALLEST_SHARED {
            self.expand_at_best_pace(puzzle, parents.clone(), meter, threads, wanted)?
        } else {
            self.discovered.expand(puzzle, parents.clone(), meter, wanted)?
        };
        let discovered = &mut self.discovered;
        if discovered.queue.len() == parents.end {
            return Ok(Advance::Exhausted);
        }
        if at_max_depth {
            // That one state lies past the limit, and does not count.
            meter.tally.states -= 1;
            return Err(Limit::Depth(meter.options.max_depth));
        }
        discovered.queue.finish_layer(meter)?;
        meter.tally.depth += 1;
        Ok(found.map_or(Advance::Grown, Advance::Found))
    }

    /// Expands `parents` a stretch at a time, each on one thread or on all, as the pace says.
    fn expand_at_best_pace(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        mut parents: Range<usize>,
        meter: &mut Meter,
        threads: &Threads,
        wanted: impl Fn(&S) -> bool + Sync,
    ) -> Found {
        while !parents.is_empty() {
            let (crew, count) = self.pace.next_stretch(parents.len());
            let stretch = parents.start..parents.start + count;
            parents.start = stretch.end;
            let pool = if crew == Crew::Alone { None } else { threads.pool() };
            let stopwatch = Stopwatch::start();
            let found = match pool {
                #[cfg(feature = "threads")]
                Some(pool) if crew == Crew::Relay => self.relay.expand(
                    &mut self.discovered,
                    puzzle,
                    stretch,
                    meter,
                    pool,
                    &wanted,
                )?,
                #[cfg(feature = "threads")]
                Some(pool) => pool.install(|| {
                    self.rounds.expand(&mut self.discovered, puzzle, stretch, meter, &wanted)
                })?,
                _ => self.discovered.expand(puzzle, stretch, meter, &wanted)?,
            };
            if found.is_some() {
                return Ok(found);
            }
            self.pace.record(count, stopwatch.elapsed());
        }
        Ok(None)
    }

    /// Ends the walk with a part of the next layer: the successors of those states of the last one
    /// whose bit is set in `parents`. They keep the order that they have in the whole layer, as long as
    /// no state that is left out leads to them.
    pub(super) fn advance_only_from(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        parents: &[u64],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let first = self.queue().last_range().start;
        for offset in bits::ranks(parents, 0) {
            let parent = first + offset as usize;
            self.discovered.expand(puzzle, parent..parent + 1, meter, |_| false)?;
        }
        self.discovered.queue.finish_layer(meter)?;
        meter.tally.depth += 1;
        Ok(())
    }

    /// As [`has_seen`](Self::has_seen), for any state of `batch`, which it empties.
    pub(super) fn has_seen_any(
        &self,
        puzzle: &impl Puzzle<State = S>,
        batch: &mut Batch<S>,
    ) -> bool {
        self.discovered.seen.contains_any(puzzle, batch, &self.queue().states)
    }

    /// Whether `state` is in the last layer. It may also say yes to a state of an earlier one.
    pub(crate) fn has_seen(&self, puzzle: &impl Puzzle<State = S>, state: &S) -> bool {
        self.discovered.seen.contains(puzzle, state, &self.queue().states)
    }

    /// The index of `state` in the queue, in a walk for [`Purpose::Distances`].
    pub(crate) fn index_of(&self, state: &S) -> Option<usize> {
        self.discovered.seen.index_of(state, &self.queue().states)
    }

    /// The depth of `state`, in a walk for [`Purpose::Distances`].
    pub(crate) fn depth_of(&self, state: &S) -> Option<usize> {
        let index = self.index_of(state)?;
        Some(self.queue().depth_of(index))
    }

    /// The least shortest path to the state at `index`, in a walk for [`Purpose::Paths`].
    pub(crate) fn path_to<P: Puzzle<State = S>>(
        &self,
        puzzle: &P,
        index: usize,
        meter: &mut Meter,
    ) -> Result<Trail<S, P::Move>, Limit> {
        let traceback = self.discovered.traceback.as_ref().expect("a walk for paths");
        traceback.path(puzzle, &self.queue().states, index, meter)
    }

    /// Drops from the table, and for a census from the queue, the layers that no move leads to.
    #[inline]
    fn slide_window(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Discovered { queue, seen, .. } = &mut self.discovered;
        let last = queue.last_range();
        let depth_before = queue.depth().saturating_sub(1);
        seen.window = match self.structure {
            Structure::General => return Ok(()),
            Structure::Reversible => queue.range(depth_before).start,
            Structure::Graded => last.end,
        };
        let growth = (last.len() as f64 / queue.layer_size(depth_before) as f64).min(MOST_GROWTH);
        let expected = (last.len() as f64 * growth * MARGIN) as usize;

        // Forgetting states moves the rest of the queue, so it waits until the rest is the smaller part.
        let needless = seen.window.min(last.start);
        let rest = last.end - needless;
        if self.purpose == Purpose::Census && needless > BATCH.max(rest) {
            queue.forget(puzzle, needless);
            seen.window -= needless;
            return seen.reenter_window(expected, &queue.states, meter);
        }
        seen.make_room(expected, &queue.states, meter)
    }
}

/// As much of the structure that a puzzle `claims` as a walk from so many `roots` can rely on.
fn usable_structure(claims: Structure, purpose: Purpose, roots: usize) -> Structure {
    // Any state may be looked up later, so none may leave the table.
    if purpose == Purpose::Distances {
        return Structure::General;
    }
    // Two roots may lie at different distances from one state.
    if claims == Structure::Graded && roots > 1 {
        return Structure::General;
    }
    claims
}
