//! The queue: one arena of states in the order found, cut into layers.
//!
//! Nothing is popped. A state's index is its name in the hash table and in the traceback. Since
//! each layer is expanded in order and each state's moves in order, a layer is sorted by the least
//! shortest path to each state.

use std::ops::Range;

use crate::puzzle::heap_cost;
use crate::{Limit, Meter, Puzzle};

pub(crate) struct Queue<S> {
    pub(crate) states: Vec<S>,
    /// For each finished layer, how many states were found up to its end.
    ends: Vec<u64>,
    /// How many states a census has dropped from the front.
    forgotten: u64,
    /// The most states that it held before that. Their pages stay in memory.
    longest: usize,
    heap_bytes: usize,
}

impl<S> Queue<S> {
    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), ends: Vec::new(), forgotten: 0, longest: 0, heap_bytes: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.len().max(self.longest) * size_of::<S>()
            + size_of_val(&self.ends[..])
            + self.heap_bytes
    }

    #[inline]
    pub(crate) fn reserve(&mut self, more: usize, meter: &Meter) -> Result<(), Limit> {
        if self.len().saturating_add(more) > u32::MAX as usize {
            return Err(Limit::Capacity);
        }
        meter.reserve(&mut self.states, more)
    }

    /// Counts what the states from index `first` on own on the heap.
    #[inline]
    pub(crate) fn count_heap_bytes_from(&mut self, puzzle: &impl Puzzle<State = S>, first: usize) {
        self.heap_bytes += heap_bytes(puzzle, &self.states[first..]);
    }

    pub(crate) fn finish_layer(&mut self, meter: &Meter) -> Result<(), Limit> {
        meter.push(&mut self.ends, self.forgotten + self.states.len() as u64)
    }

    /// The depth of the last finished layer.
    pub(crate) fn depth(&self) -> usize {
        self.ends.len() - 1
    }

    /// The indexes of a finished layer that has not been forgotten.
    #[inline]
    pub(crate) fn range(&self, depth: usize) -> Range<usize> {
        let start = self.found_before(depth) - self.forgotten;
        let end = self.ends[depth] - self.forgotten;
        start as usize..end as usize
    }

    /// The indexes of the last finished layer.
    #[inline]
    pub(crate) fn last_range(&self) -> Range<usize> {
        self.range(self.depth())
    }

    /// How many states lie in the layers before the one at `depth`.
    #[inline]
    fn found_before(&self, depth: usize) -> u64 {
        if depth == 0 { 0 } else { self.ends[depth - 1] }
    }

    pub(crate) fn layer(&self, depth: usize) -> &[S] {
        &self.states[self.range(depth)]
    }

    pub(crate) fn last_layer(&self) -> &[S] {
        self.layer(self.depth())
    }

    pub(crate) fn depth_of(&self, index: usize) -> usize {
        self.ends.partition_point(|&end| end <= self.forgotten + index as u64)
    }

    pub(crate) fn layer_size(&self, depth: usize) -> u64 {
        self.ends[depth] - self.found_before(depth)
    }

    /// Works in place, since a failed allocation may be why the search ended.
    pub(crate) fn into_layer_sizes(mut self) -> Vec<u64> {
        for depth in (1..self.ends.len()).rev() {
            self.ends[depth] = self.layer_size(depth);
        }
        self.ends
    }

    /// Drops the first `count` states, which changes the indexes of the rest.
    pub(crate) fn forget(&mut self, puzzle: &impl Puzzle<State = S>, count: usize) {
        self.heap_bytes -= heap_bytes(puzzle, &self.states[..count]);
        self.longest = self.longest.max(self.len());
        self.states.drain(..count);
        self.forgotten += count as u64;
    }
}

fn heap_bytes<P: Puzzle>(puzzle: &P, states: &[P::State]) -> usize {
    states.iter().map(|state| heap_cost(puzzle, state)).sum()
}
