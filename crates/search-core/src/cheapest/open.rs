//! The states that wait to be expanded, cheapest first.
//!
//! Whole costs that lie just above the last one taken go in a [`Ring`] of buckets, which is quick. All
//! others go in a heap, so any cost works, in any order. Of equal costs the later state tends to come
//! first, which in A* is the one nearer the goal.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::known::FEW;
use super::ring::Ring;
use crate::{Cost, Limit};

/// Making the ring would be most of a tiny search's time, so it waits until this many states are known.
const STATES_BEFORE_RING: u32 = 48;
/// Under a meter, a full heap grows by its length divided by this, which the limit's margin covers.
const METERED_GROWTH_DIVISOR: usize = 4;

pub(super) struct Open<C> {
    heap: BinaryHeap<Waiting<C>>,
    ring: Option<Box<Ring>>,
}

struct Waiting<C> {
    cost: C,
    index: u32,
}

impl<C: Cost> Open<C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { heap: BinaryHeap::with_capacity(FEW), ring: None }
    }

    /// The heap grows in large steps, so all its room counts.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        let ring_bytes = self.ring.as_ref().map_or(0, |ring| ring.bytes());
        ring_bytes + self.heap.capacity() * size_of::<Waiting<C>>()
    }

    /// Adds the state at `index`.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        cost: C,
        index: u32,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        if let Some(whole) = cost.whole() {
            match &mut self.ring {
                Some(ring) if ring.has_bucket_for(whole) => return ring.push(whole, index, budget),
                None if index >= STATES_BEFORE_RING => self.ring = Some(Ring::new(whole)),
                _ => {}
            }
        }
        if self.heap.len() == self.heap.capacity() {
            self.grow_heap(budget)?;
        }
        self.heap.push(Waiting { cost, index });
        Ok(())
    }

    #[inline(always)]
    fn grow_heap(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let mut more = self.heap.len();
        if budget.meter().is_some() {
            more /= METERED_GROWTH_DIVISOR;
        }
        self.heap.try_reserve_exact(more + 1).map_err(|_| Limit::Allocation)
    }

    /// Takes the cheapest state, unless it costs more than `most`.
    #[inline(always)]
    pub(super) fn pop(&mut self, most: Option<C>) -> Option<u32> {
        let Some(ring) = &mut self.ring else { return self.pop_from_heap(most) };
        let least_in_heap = least_whole_cost(&self.heap);
        let least_in_ring = ring.least();

        if let Some(least) = least_in_ring
            && least_in_heap.is_none_or(|other| least <= other)
        {
            ring.base = least;
            let is_affordable = most.and_then(C::whole).is_none_or(|most| least <= most);
            return if is_affordable { ring.pop() } else { None };
        }

        // The ring follows the cost that is taken, so that the next successors have buckets. Only an empty
        // ring can follow it down, since its dearest states would fall outside.
        if let Some(least) = least_in_heap
            && (least_in_ring.is_none() || least > ring.base)
        {
            ring.base = least;
        }
        self.pop_from_heap(most)
    }

    #[inline(always)]
    fn pop_from_heap(&mut self, most: Option<C>) -> Option<u32> {
        let least = self.heap.peek()?.cost;
        let is_affordable = most.is_none_or(|most| least <= most);
        if !is_affordable {
            return None;
        }
        self.heap.pop().map(|top| top.index)
    }

    /// Takes another state that costs what the last one did, if the ring has one.
    #[inline(always)]
    pub(super) fn pop_tied(&mut self) -> Option<u32> {
        let ring = self.ring.as_mut()?;
        if let Some(least) = least_whole_cost(&self.heap)
            && least < ring.base
        {
            return None;
        }
        ring.pop()
    }
}

/// `None` if the heap is empty, or its least cost is no whole number that a ring could hold.
#[inline(always)]
fn least_whole_cost<C: Cost>(heap: &BinaryHeap<Waiting<C>>) -> Option<u64> {
    heap.peek()?.cost.whole()
}

// The heap's greatest is the cheapest, and of those the latest. No cost here is NaN.
impl<C: Cost> Ord for Waiting<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_cost = other.cost.partial_cmp(&self.cost).unwrap_or(Ordering::Equal);
        by_cost.then(self.index.cmp(&other.index))
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The one comparison that the heap makes, with no branch.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        let is_dearer = self.cost > other.cost;
        let is_tied = self.cost == other.cost;
        let is_no_later = self.index <= other.index;
        is_dearer | (is_tied & is_no_later)
    }
}

impl<C: Cost> PartialEq for Waiting<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Waiting<C> {}
