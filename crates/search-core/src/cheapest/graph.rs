//! What the loops need of a graph.

use std::hash::Hash;

use crate::puzzle::{heap_cost, try_successors};
use crate::{Cost, Limit, Weighted};

pub(crate) trait Graph {
    type State: Clone + Eq + Hash;
    type Move;
    type Cost: Cost;

    /// Passes each move to `take`, with the state after it and its cost, up to the first error.
    fn moves(
        &mut self,
        state: &Self::State,
        take: impl FnMut(Self::Move, Self::State, Self::Cost) -> Result<(), Limit>,
    ) -> Result<(), Limit>;

    /// The same states and costs, if the graph can give them in a list that borrows nothing. The closures
    /// of `quick` can, and a puzzle cannot.
    #[inline(always)]
    fn detached_moves(
        &mut self,
        _: &Self::State,
    ) -> Option<impl IntoIterator<Item = (Self::State, Self::Cost)> + use<Self>> {
        None::<std::iter::Empty<_>>
    }

    fn estimate(&mut self, state: &Self::State) -> Self::Cost;

    fn is_goal(&mut self, state: &Self::State) -> bool;

    /// A function that gives the heap memory of a state. It does not borrow the graph, so it can be called
    /// while [`moves`](Self::moves) does.
    fn heap_size_fn(&self) -> impl Fn(&Self::State) -> usize + use<Self> {
        |_| 0
    }
}

/// A puzzle that is searched for its goals.
pub(super) fn towards_goals<P>(puzzle: &P) -> PuzzleGraph<'_, P, true> {
    PuzzleGraph(puzzle)
}

/// A puzzle that is searched in full, as if it had no goal and no estimate.
pub(super) fn in_full<P>(puzzle: &P) -> PuzzleGraph<'_, P, false> {
    PuzzleGraph(puzzle)
}

pub(super) struct PuzzleGraph<'a, P, const HAS_GOALS: bool>(&'a P);

impl<'a, P: Weighted, const HAS_GOALS: bool> Graph for PuzzleGraph<'a, P, HAS_GOALS> {
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;

    #[inline(always)]
    fn moves(
        &mut self,
        state: &P::State,
        mut take: impl FnMut(P::Move, P::State, P::Cost) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        try_successors(self.0, state, |step, next| {
            let cost = self.0.cost(state, &step, &next);
            take(step, next, cost)
        })
    }

    #[inline(always)]
    fn estimate(&mut self, state: &P::State) -> P::Cost {
        if HAS_GOALS { self.0.estimate(state) } else { P::Cost::ZERO }
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &P::State) -> bool {
        HAS_GOALS && self.0.is_goal(state)
    }

    fn heap_size_fn(&self) -> impl Fn(&P::State) -> usize + use<'a, P, HAS_GOALS> {
        let puzzle = self.0;
        |state| heap_cost(puzzle, state)
    }
}
