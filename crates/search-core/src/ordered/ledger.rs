//! The record of a walk: its queue, what it has seen, and its traceback, kept in step and metered.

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

pub(super) struct Ledger<S> {
    pub(super) queue: Queue<S>,
    pub(super) seen: Seen,
    /// Only a walk that is asked for paths has one.
    pub(super) traceback: Option<Traceback>,
    /// With no moves back, it does not pay to look for old states first.
    pub(super) expects_mostly_new: bool,
    batch: Batch<S>,
    account: Account,
}

impl<S: Clone + Eq + Hash> Ledger<S> {
    pub(super) fn new(traceback: Option<Traceback>) -> Self {
        let batch =
            Batch { states: Vec::with_capacity(Batch::<S>::ROOM.min(64)), keys: Vec::new() };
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
        let (mut batch, mut found) = (std::mem::take(&mut self.batch), None);
        while found.is_none() && !parents.is_empty() {
            let first = parents.start;
            let next = &self.queue.states[first..parents.end.min(first + BATCH)];
            let expanded = batch.fill(puzzle, next, BATCH);
            parents.start += expanded.max(1);
            meter.tick(expanded)?;
            found = match expanded {
                0 => self.expand_wide_state(puzzle, first, &mut batch, meter, &wanted)?,
                _ => self.record(puzzle, Some(first), &mut batch, meter, &wanted)?,
            };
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
        let (state, mut heap_bytes) = (self.queue.states[parent].clone(), 0usize);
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
        ended_early.err().unwrap_or_else(|| self.record(puzzle, Some(parent), batch, meter, wanted))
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
        self.queue.weigh_from(puzzle, first_new);
        let new = &self.queue.states[first_new..];
        if let (Some(parent), Some(traceback), [_, ..]) = (first_parent, &mut self.traceback, new) {
            traceback.mark(parent, first_new, meter)?;
        }
        let found = new.iter().position(wanted);
        // The count must not depend on where a batch happened to end.
        meter.count(found.map_or(new.len(), |offset| offset + 1) as u64)?;
        let marks = self.traceback.as_ref().map_or(0, Traceback::bytes);
        meter.charge(&mut self.account, self.queue.bytes() + marks)?;
        Ok(found.map(|offset| first_new + offset))
    }
}
