//! The breadth-first loop over closures.

use std::hash::Hash;

use super::{START, unwrap};
use crate::cheapest::{Budget, Known, Unlimited, first_buffer};

/// The states that a search has found, in that order, each with the one before it.
pub(super) struct Flood<N> {
    known: Known<N>,
    /// The start is its own parent.
    parents: Vec<u32>,
}

/// A move between the states at two indexes.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: usize,
    pub(super) to: usize,
    /// Whether no earlier move led to that state.
    pub(super) is_new: bool,
}

impl<N: Eq + Hash + Clone> Flood<N> {
    #[inline]
    pub(super) fn new(start: &N) -> Self {
        let mut known = Known::new();
        enter(&mut known, start.clone());
        let mut parents = first_buffer();
        parents.push(START as u32);
        Self { known, parents }
    }

    /// Goes on to the first move that `is_wanted`, which is also given the state after it. It reads no
    /// successor past that one.
    #[inline(always)]
    pub(super) fn find_step<IN: IntoIterator<Item = N>>(
        &mut self,
        mut successors: impl FnMut(&N) -> IN,
        mut is_wanted: impl FnMut(Step, &N) -> bool,
    ) -> Option<Step> {
        let mut from = START;
        while from < self.parents.len() {
            for next in successors(&self.known.states()[from]) {
                let earlier_index = enter(&mut self.known, next);
                let to = earlier_index.unwrap_or(self.parents.len());
                let step = Step { from, to, is_new: earlier_index.is_none() };
                if step.is_new {
                    unwrap(Unlimited.push(&mut self.parents, from as u32));
                }
                if is_wanted(step, &self.known.states()[to]) {
                    return Some(step);
                }
            }
            from += 1;
        }
        None
    }

    /// The states from the start to the one at index `end`.
    pub(super) fn path_to(&self, end: usize) -> Vec<N> {
        self.known.path_to(end, |index| self.parents[index] as usize)
    }
}

/// The index of `state`, if it was known already.
#[inline(always)]
pub(super) fn enter<N: Eq + Hash>(known: &mut Known<N>, state: N) -> Option<usize> {
    let hash = known.hash_and_prefetch(&state);
    let (index, _) = unwrap(known.enter(hash, state, &mut Unlimited))?;
    Some(index)
}
