//! What the loops need of a graph, and of the limits. Closures with no limits compile to no checks.

use std::cmp::Ordering;
use std::hash::Hash;

use crate::puzzle::{heap_cost, try_successors};
use crate::run::Account;
use crate::{Cost, Limit, Meter, Search, Weighted};

/// With no limit to keep, a buffer of this many bytes takes `OWN_MAPPING` bytes of address space. Even
/// glibc maps so much apart from its heap, so it grows in place, and its pages go back when it is freed.
pub(super) const OWN_MAPPING_FROM: usize = 1 << 20;
pub(super) const OWN_MAPPING: usize = 33 << 20;

pub(crate) trait Graph {
    type State: Clone + Eq + Hash;
    type Move;
    type Cost: Cost;

    /// Passes each move to `take`, up to its first error.
    fn moves(
        &mut self,
        state: &Self::State,
        take: impl FnMut(Self::Move, Self::State, Self::Cost) -> Result<(), Limit>,
    ) -> Result<(), Limit>;
    fn estimate(&mut self, state: &Self::State) -> Self::Cost;
    fn is_goal(&mut self, state: &Self::State) -> bool;

    /// The heap memory of a state. It is apart from `self`, to be called while moves are listed.
    fn scales(&self) -> impl Fn(&Self::State) -> usize + use<Self> {
        |_| 0
    }
}

/// `cost` and then `more`; `None` if the type cannot hold that.
#[inline(always)]
pub(super) fn sum<C: Cost>(cost: C, more: C) -> Result<Option<C>, Limit> {
    if more >= C::ZERO { Ok(cost.plus(more)) } else { Err(Limit::InvalidCost) }
}

/// The least that a path through a state can cost. A negative estimate says no more than 0.
#[inline(always)]
pub(super) fn outlook<C: Cost>(cost: C, estimate: C) -> Result<Option<C>, Limit> {
    Ok(if estimate.partial_cmp(&C::ZERO).ok_or(Limit::InvalidCost)? == Ordering::Less {
        Some(cost)
    } else {
        cost.plus(estimate)
    })
}

/// A puzzle, searched for its goals if `SEEKS`, and else in full.
pub(super) struct OfPuzzle<'a, P, const SEEKS: bool>(pub(super) &'a P);

impl<'a, P: Weighted, const SEEKS: bool> Graph for OfPuzzle<'a, P, SEEKS> {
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
        if SEEKS { self.0.estimate(state) } else { P::Cost::ZERO }
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &P::State) -> bool {
        SEEKS && self.0.is_goal(state)
    }

    fn scales(&self) -> impl Fn(&P::State) -> usize + use<'a, P, SEEKS> {
        let puzzle = self.0;
        |state| heap_cost(puzzle, state)
    }
}

/// A meter, or none.
pub(crate) trait Budget {
    fn meter(&mut self) -> Option<&mut Meter>;

    /// Runs `work` with a meter, to allocate through.
    fn allocate<T>(&mut self, work: impl FnOnce(&Meter) -> T) -> T {
        match self.meter() {
            Some(meter) => work(meter),
            None => work(&Search::new().meter()),
        }
    }

    /// Makes room for one more item. With no meter, a small buffer grows as any `Vec` does.
    #[inline(always)]
    fn make_room<T>(&mut self, buffer: &mut Vec<T>) -> Result<(), Limit> {
        if buffer.len() < buffer.capacity() {
            return Ok(());
        }
        let more = match self.meter() {
            Some(_) => 1,
            None if size_of_val(&buffer[..]) >= OWN_MAPPING_FROM => OWN_MAPPING / size_of::<T>(),
            None => return Ok(()),
        };
        self.allocate(|meter| meter.reserve(buffer, more))
    }

    #[inline(always)]
    fn push<T>(&mut self, buffer: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.make_room(buffer)?;
        buffer.push(item);
        Ok(())
    }

    /// Charges `account` with `bytes`, for one unit of work.
    #[inline(always)]
    fn spend(&mut self, account: &mut Account, bytes: usize) -> Result<(), Limit> {
        self.meter()
            .map_or(Ok(()), |meter| meter.charge(account, bytes).and_then(|()| meter.tick(1)))
    }

    /// Records that the search has come to a state `depth` moves from the start.
    #[inline(always)]
    fn reach(&mut self, depth: usize) -> Result<(), Limit> {
        self.meter().map_or(Ok(()), |meter| meter.go_to(depth))
    }

    #[inline(always)]
    fn count_state(&mut self) -> Result<(), Limit> {
        self.meter().map_or(Ok(()), |meter| meter.count(1))
    }
}

pub(crate) struct Unlimited;

impl Budget for Unlimited {
    #[inline(always)]
    fn meter(&mut self) -> Option<&mut Meter> {
        None
    }
}

impl Budget for Meter {
    #[inline(always)]
    fn meter(&mut self) -> Option<&mut Meter> {
        Some(self)
    }
}
