//! The states that a walk has discovered: its queue, what it has seen, and its traceback, kept in step and metered.

use std::hash::Hash;
use std::ops::Range;

use super::batch::{BATCH, Batch, MOST_BYTES};
use super::seen::Seen;
use crate::puzzle::{heap_cost, try_successors};
use crate::queue::Queue;
use crate::run::Account;
use crate::traceback::Traceback;
use crate::{Limit, Meter, Puzzle};

/// The index of the first new state that the caller wanted, if there is one. Its layer ends there.
pub(super) type Found = Result<Option<usize>, Limit>;

/// A batch starts with room for this many states, so that a tiny search allocates little.
const FIRST_BATCH: usize = 64;

pub(super) struct Discovered<S> {
    pub(super) queue: Queue<S>,
    pub(super) seen: Seen,
    /// Only a walk that is asked for paths has one.
    pub(super) traceback: Option<Traceback>,
    /// With no moves back, it does not pay to look for old states first.
    pub(super) expects_mostly_new: bool,
    batch: Batch<S>,
    account: Account,
}

impl<S: Clone + Eq + Hash> Discovered<S> {
    pub(super) fn new(traceback: Option<Traceback>) -> Self {
        let mut batch = Batch::default();
        batch.states.reserve_exact(Batch::<S>::ROOM.min(FIRST_BATCH));
        Self {
            queue: Queue::new(),
            seen: Seen::default(),
            traceback,
            expects_mostly_new: false,
            batch,
            account: Account::default(),
        }
    }

    /// Queues a state of layer 0, unless it is a repeat.
    pub(super) fn record_root(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        root: S,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mut batch = std::mem::take(&mut self.batch);
        batch.states.push(root);
        self.record(puzzle, None, &mut batch, meter, |_| false)?;
        self.batch = batch;
        Ok(())
    }

    /// Queues the new successors of `parents`, on this thread.
    pub(super) fn expand(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        mut parents: Range<usize>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Found {
        let mut batch = std::mem::take(&mut self.batch);
        let mut found = None;
        while found.is_none() && !parents.is_empty() {
            let first = parents.start;
            let next = &self.queue.states[first..parents.end.min(first + BATCH)];
            let expanded = batch.fill(puzzle, next, BATCH, &mut meter.watch)?;
            meter.tick(expanded)?;
            if expanded == 0 {
                found = self.expand_wide_state(puzzle, first, &mut batch, meter, &wanted)?;
                parents.start += 1;
            } else {
                found = self.record(puzzle, Some(first), &mut batch, meter, &wanted)?;
                parents.start += expanded;
            }
        }
        self.batch = batch;
        Ok(found)
    }

    /// Queues the successors of one state as they are emitted, since no batch holds them all.
    #[cold]
    fn expand_wide_state(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        parent: usize,
        batch: &mut Batch<S>,
        meter: &mut Meter,
        wanted: &impl Fn(&S) -> bool,
    ) -> Found {
        let state = self.queue.states[parent].clone();
        let mut heap_bytes = 0usize;
        // A limit and a wanted state both end the listing early, so both are passed out as its error.
        let ended_early = try_successors(puzzle, &state, |_, next| {
            heap_bytes = heap_bytes.saturating_add(heap_cost(puzzle, &next));
            batch.states.push(next);
            if batch.states.len() < Batch::<S>::ROOM && heap_bytes < MOST_BYTES {
                return Ok(());
            }
            heap_bytes = 0;
            match self.record(puzzle, Some(parent), batch, meter, wanted) {
                Ok(None) => Ok(()),
                ending => Err(ending),
            }
        });
        if let Err(ending) = ended_early {
            return ending;
        }
        self.record(puzzle, Some(parent), batch, meter, wanted)
    }

    /// Queues the new ones among `candidates`, which came from `first_parent` and the states after it.
    #[inline]
    pub(super) fn record(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        first_parent: Option<usize>,
        candidates: &mut Batch<S>,
        meter: &mut Meter,
        wanted: impl Fn(&S) -> bool,
    ) -> Found {
        let first_new = self.queue.len();
        meter.tick(candidates.states.len())?;
        self.queue.reserve(candidates.states.len(), meter)?;
        self.seen.queue_new(
            puzzle,
            candidates,
            &mut self.queue.states,
            self.expects_mostly_new,
            meter,
        )?;
        self.queue.count_heap_bytes_from(puzzle, first_new);

        let new = &self.queue.states[first_new..];
        if let Some(parent) = first_parent
            && let Some(traceback) = &mut self.traceback
            && !new.is_empty()
        {
            traceback.mark(parent, first_new, meter)?;
        }
        let found = meter.watch.position(new, wanted)?;
        // States past the wanted one are not counted, or the count would depend on where a batch ended.
        let counted = found.map_or(new.len(), |offset| offset + 1);
        meter.count(counted as u64)?;

        let marks = self.traceback.as_ref().map_or(0, Traceback::bytes);
        meter.charge(&mut self.account, self.queue.bytes() + marks)?;
        Ok(found.map(|offset| first_new + offset))
    }
}
