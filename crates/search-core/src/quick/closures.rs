//! The caller's closures, as a graph for the loops of `cheapest`.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::cheapest::Graph;
use crate::{Cost, Limit};

pub(super) struct Closures<N, FN, FH, FS> {
    successors: FN,
    estimate: FH,
    is_goal: FS,
    state: PhantomData<N>,
}

impl<N, FN, FH, FS> Closures<N, FN, FH, FS> {
    pub(super) fn new(successors: FN, estimate: FH, is_goal: FS) -> Self {
        Self { successors, estimate, is_goal, state: PhantomData }
    }
}

impl<N, C, FN, IN, FH, FS> Graph for Closures<N, FN, FH, FS>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    type State = N;
    type Move = ();
    type Cost = C;

    #[inline(always)]
    fn moves(
        &mut self,
        state: &N,
        mut take: impl FnMut((), N, C) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for (next, cost) in (self.successors)(state) {
            take((), next, cost)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn lend_moves(
        &mut self,
        state: &N,
        mut take: impl FnMut(&mut Self, N, C) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for (next, cost) in (self.successors)(state) {
            take(self, next, cost)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn estimate(&mut self, state: &N) -> C {
        (self.estimate)(state)
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &N) -> bool {
        (self.is_goal)(state)
    }
}

/// A graph with no goal and no estimate.
pub(super) fn in_full<N, C, FN, IN>(successors: FN) -> impl Graph<State = N, Cost = C>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    Closures::new(successors, |_: &N| C::ZERO, |_: &N| false)
}
