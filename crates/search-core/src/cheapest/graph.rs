//! What the loops need of a graph.

use std::hash::Hash;
use std::marker::PhantomData;

use super::budget::{Budget, Unlimited};
use super::compensated::Tally;
use super::known::Known;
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

    /// The same states and costs, for a caller that needs the graph while it takes them. Those graphs whose
    /// speed matters can do without the list.
    fn lend_moves(
        &mut self,
        state: &Self::State,
        mut take: impl FnMut(&mut Self, Self::State, Self::Cost) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let mut moves = Vec::new();
        self.moves(state, |_, next, cost| Unlimited.push(&mut moves, (next, cost)))?;
        moves.into_iter().try_for_each(|(next, cost)| take(self, next, cost))
    }

    fn estimate(&mut self, state: &Self::State) -> Self::Cost;

    fn is_dead_end(&mut self, state: &Self::State) -> bool {
        self.estimate(state).is_greatest()
    }

    fn is_goal(&mut self, state: &Self::State) -> bool;

    /// A function that gives the heap memory of a state. It does not borrow the graph, so it can be called
    /// while [`moves`](Self::moves) does.
    fn heap_size_fn(&self) -> impl Fn(&Self::State) -> usize + use<Self> {
        |_| 0
    }

    // The rest is for a graph `WithinDepth`, where one state may stand in for another.

    /// Whether the search is to go on from a state that it has taken, as this `node` and at this `cost`.
    #[inline(always)]
    fn admits(
        &mut self,
        _state: &Self::State,
        _node: usize,
        _cost: Self::Cost,
        _budget: &mut impl Budget,
    ) -> Result<bool, Limit> {
        Ok(true)
    }

    /// The node that stands for `state`, in a search that has these `known` states.
    #[inline(always)]
    fn node_of(&self, state: &Self::State, known: &Known<Self::State>) -> Option<usize> {
        known.find(state)
    }

    /// For a search that has nothing more to take. It is an error if the graph has hidden states from it.
    fn require_nothing_deeper(&mut self, _budget: &mut impl Budget) -> Result<(), Limit> {
        Ok(())
    }
}

/// A puzzle that is searched for its goals.
pub(super) fn towards_goals<P, T>(puzzle: &P) -> PuzzleGraph<'_, P, T, true> {
    PuzzleGraph { puzzle, tally: PhantomData }
}

/// A puzzle that is searched in full, as if it had no goal and no estimate.
pub(super) fn in_full<P, T>(puzzle: &P) -> PuzzleGraph<'_, P, T, false> {
    PuzzleGraph { puzzle, tally: PhantomData }
}

/// Its costs are added up as `T`.
pub(super) struct PuzzleGraph<'a, P, T, const HAS_GOALS: bool> {
    puzzle: &'a P,
    tally: PhantomData<T>,
}

impl<'a, P: Weighted, T: Tally<P::Cost>, const HAS_GOALS: bool> Graph
    for PuzzleGraph<'a, P, T, HAS_GOALS>
{
    type State = P::State;
    type Move = P::Move;
    type Cost = T;

    #[inline(always)]
    fn moves(
        &mut self,
        state: &P::State,
        mut take: impl FnMut(P::Move, P::State, T) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        try_successors(
            self.puzzle,
            state,
            #[inline(always)]
            |step, next| {
                let cost = self.puzzle.cost(state, &step, &next);
                take(step, next, T::of(cost))
            },
        )
    }

    #[inline(always)]
    fn lend_moves(
        &mut self,
        state: &P::State,
        mut take: impl FnMut(&mut Self, P::State, T) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let mut twin = Self { ..*self };
        twin.moves(
            state,
            #[inline(always)]
            |_, next, cost| take(self, next, cost),
        )
    }

    #[inline(always)]
    fn estimate(&mut self, state: &P::State) -> T {
        if HAS_GOALS { T::of(self.puzzle.estimate(state)) } else { T::ZERO }
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &P::State) -> bool {
        HAS_GOALS && self.puzzle.is_goal(state)
    }

    fn heap_size_fn(&self) -> impl Fn(&P::State) -> usize + use<'a, P, T, HAS_GOALS> {
        let puzzle = self.puzzle;
        |state| heap_cost(puzzle, state)
    }
}
