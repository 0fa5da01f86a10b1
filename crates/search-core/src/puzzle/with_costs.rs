//! A puzzle made of closures, with costs.

use std::fmt;

use super::closures::FromFn;
use super::costs::{Cost, Weighted};
use super::traits::{Puzzle, Structure};

/// The puzzle that [`FromFn::with_costs`] makes.
#[must_use]
pub struct WithCosts<P, CostOf, Estimate> {
    puzzle: P,
    cost: CostOf,
    estimate: Estimate,
}

impl<State, Next, Goal, Heap, Back> FromFn<State, Next, Goal, Heap, Back>
where
    Self: Puzzle<State = State>,
{
    /// A move costs this much, as for [`Weighted::cost`]: the closure gets the state before it, the move,
    /// and the state after it. Call this after the other methods.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// // To enter a cell costs its digit.
    /// let digits = [[1, 9, 1], [1, 1, 1]];
    /// let steps = |&(x, y): &(usize, usize)| {
    ///     let steps = [('→', (x + 1, y)), ('↓', (x, y + 1))];
    ///     steps.into_iter().filter(|&(_, (x, y))| x < 3 && y < 2)
    /// };
    /// let field = from_fn(steps, |&cell| cell == (2, 1))
    ///     .with_costs(|_, _, &(x, y)| digits[y][x])
    ///     .with_estimate(|&(x, y)| (2 - x) + (1 - y));
    /// let cheapest = Search::new().cheapest(&field, (0, 0))?;
    /// assert_eq!(cheapest.outcome.moves().unwrap(), ['↓', '→', '→']);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn with_costs<C, F>(
        self,
        cost: F,
    ) -> WithCosts<Self, F, impl Fn(&State) -> C + Sync + use<State, Next, Goal, Heap, Back, C, F>>
    where
        C: Cost,
        F: Fn(&State, &<Self as Puzzle>::Move, &State) -> C + Sync,
    {
        WithCosts { puzzle: self, cost, estimate: |_: &State| C::ZERO }
    }
}

impl<P: Puzzle, CostOf, Estimate> WithCosts<P, CostOf, Estimate> {
    /// To reach a goal costs at least this much, as for [`Weighted::estimate`]. The example of
    /// [`FromFn::with_costs`] has one.
    #[doc(alias = "heuristic")]
    pub fn with_estimate<C, F>(self, estimate: F) -> WithCosts<P, CostOf, F>
    where
        CostOf: Fn(&P::State, &P::Move, &P::State) -> C,
        F: Fn(&P::State) -> C + Sync,
    {
        WithCosts { puzzle: self.puzzle, cost: self.cost, estimate }
    }
}

impl<P: Puzzle, CostOf: Sync, Estimate: Sync> Puzzle for WithCosts<P, CostOf, Estimate> {
    type State = P::State;
    type Move = P::Move;

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State)) {
        self.puzzle.successors(state, emit);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.puzzle.is_goal(state)
    }

    fn structure(&self) -> Structure {
        self.puzzle.structure()
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.puzzle.heap_bytes(state)
    }
}

impl<P, C, CostOf, Estimate> Weighted for WithCosts<P, CostOf, Estimate>
where
    P: Puzzle,
    C: Cost,
    CostOf: Fn(&P::State, &P::Move, &P::State) -> C + Sync,
    Estimate: Fn(&P::State) -> C + Sync,
{
    type Cost = C;

    #[inline]
    fn cost(&self, from: &P::State, step: &P::Move, to: &P::State) -> C {
        (self.cost)(from, step, to)
    }

    #[inline]
    fn estimate(&self, state: &P::State) -> C {
        (self.estimate)(state)
    }
}

impl<P: fmt::Debug, CostOf, Estimate> fmt::Debug for WithCosts<P, CostOf, Estimate> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithCosts").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
