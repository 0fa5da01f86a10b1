//! Open states in a binary heap.
//!
//! Of equal totals the higher cost comes first, which is the state nearer the goal. Any tie after that is
//! left to the standard library's heap, as `pathfinding` leaves it. So the two take the same states in the
//! same order, and find the same path.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::sums::is_within;
use crate::run::Account;
use crate::{Cost, Limit};

/// A heap has room for this many states at first.
const FIRST_ROOM: usize = 64;
/// Under a meter, a full heap grows by its length divided by this, which the limit's margin covers.
const METERED_GROWTH_DIVISOR: usize = 4;

/// A step down a heap must wait for its comparison, so the usual totals have a heap with a quicker one.
#[derive(Clone)]
pub(crate) struct Heap<C> {
    /// The states whose totals are whole numbers below 2³². They come before all the others.
    narrow: BinaryHeap<Narrow>,
    wide: BinaryHeap<Waiting<C>>,
}

/// An open state. Neither its total nor its cost is NaN.
#[derive(Clone, Copy)]
pub(crate) struct Waiting<C> {
    pub(crate) total: C,
    pub(crate) cost: C,
    pub(crate) index: u32,
}

#[derive(Clone, Copy)]
struct Narrow {
    /// The total is its high half, and the cost, inverted, its low half. So the least key comes first.
    key: u64,
    index: u32,
}

impl<C: Cost> Heap<C> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { narrow: BinaryHeap::new(), wide: BinaryHeap::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.narrow.clear();
        self.wide.clear();
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        waiting: Waiting<C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        match Narrow::of(waiting) {
            Some(narrow) => {
                make_room(&mut self.narrow, budget)?;
                self.narrow.push(narrow);
            }
            None => {
                make_room(&mut self.wide, budget)?;
                self.wide.push(waiting);
            }
        }
        Ok(())
    }

    /// The least total, if it is a whole number.
    #[inline(always)]
    pub(crate) fn least_whole(&self) -> Option<u64> {
        match self.narrow.peek() {
            Some(top) => Some(top.total()),
            None => self.wide.peek()?.total.whole(),
        }
    }

    /// Takes the state with the least total, unless that is more than `most`, and returns its index.
    #[inline(always)]
    pub(crate) fn pop(&mut self, most: Option<C>) -> Option<u32> {
        if let Some(top) = self.narrow.peek() {
            let is_affordable = is_within(top.total(), most.and_then(C::whole));
            return if is_affordable { self.narrow.pop().map(|top| top.index) } else { None };
        }
        let is_affordable = is_within(self.wide.peek()?.total, most);
        if is_affordable { self.wide.pop().map(|top| top.index) } else { None }
    }

    /// The states whose totals are no small whole numbers.
    #[inline(always)]
    pub(crate) fn wide(&self) -> &BinaryHeap<Waiting<C>> {
        &self.wide
    }
}

#[inline(always)]
fn make_room<T>(heap: &mut BinaryHeap<T>, budget: &mut impl Budget) -> Result<(), Limit> {
    if heap.len() < heap.capacity() { Ok(()) } else { grow(heap, budget) }
}

/// A heap grows in large steps, so all its room is charged.
#[cold]
#[inline(never)]
fn grow<T>(heap: &mut BinaryHeap<T>, budget: &mut impl Budget) -> Result<(), Limit> {
    let mut more = heap.len();
    if budget.meter().is_some() {
        more /= METERED_GROWTH_DIVISOR;
    }
    more = more.max(FIRST_ROOM);
    budget.spend(&mut Account::default(), more * size_of::<T>())?;
    heap.try_reserve_exact(more).map_err(|_| Limit::Allocation)
}

impl Narrow {
    #[inline(always)]
    fn of<C: Cost>(waiting: Waiting<C>) -> Option<Self> {
        let total = u32::try_from(waiting.total.whole()?).ok()?;
        // No cost is more than its total.
        let cost = waiting.cost.whole().unwrap_or(0) as u32;
        Some(Self { key: (u64::from(total) << 32) | u64::from(!cost), index: waiting.index })
    }

    #[inline(always)]
    fn total(&self) -> u64 {
        self.key >> 32
    }
}

impl Ord for Narrow {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl PartialOrd for Narrow {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        self.key >= other.key
    }
}

impl PartialEq for Narrow {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Narrow {}

// The heap's greatest is the one to take first.
impl<C: Cost> Ord for Waiting<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_total = other.total.partial_cmp(&self.total).unwrap_or(Ordering::Equal);
        by_total.then(self.cost.partial_cmp(&other.cost).unwrap_or(Ordering::Equal))
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The one comparison that the heap makes, with no branch.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        let is_dearer = self.total > other.total;
        let is_tied = self.total == other.total;
        let is_no_nearer = self.cost <= other.cost;
        is_dearer | (is_tied & is_no_nearer)
    }
}

impl<C: Cost> PartialEq for Waiting<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Waiting<C> {}
