//! The ways that one query of a [`Finder`](super::Finder) has found, and the queue of those that are open.
//!
//! A *visit* is a way to a state that was the cheapest so far. Visits are only ever added, so each is its own
//! entry in the [`Buckets`], and a path through them never changes.
//!
//! A whole total has a bucket to itself, and the heap takes any total that the ring has no bucket for.
//!
//! Fractions share their buckets, so their order is *loose*: a visit may be taken before a slightly better
//! one. That can only make a state be visited again. But a goal must not be taken too early, so from the first
//! goal on they go through the heap. So does the rest of a bucket that turns out to be crowded.

use crate::cheapest::{Buckets, Heap, NO_ENTRY, Unlimited, Waiting};
use crate::quick::unwrap;
use crate::{Cost, Limit};

/// Fractions have so many buckets for what the first move of the query costs.
const BUCKETS_PER_FIRST_MOVE: f64 = 64.0;
/// A bucket of fractions that has given this many visits may be far too wide for them to count as equal.
const CROWD: usize = 256;

#[derive(Clone)]
pub(super) struct Visits<N, C> {
    all: Vec<Visit<N, C>>,
    buckets: Buckets,
    heap: Heap<C>,
    /// Whether nothing in the heap comes before the bucket of the base.
    is_in_bucket: bool,
    /// For fractions. It is 0 until a move has cost something.
    buckets_per_unit: f64,
    is_loose: bool,
    /// How many visits the bucket of the base has given in a loose order.
    given: usize,
}

#[derive(Clone)]
pub(super) struct Visit<N, C> {
    pub(super) state: N,
    pub(super) cost: C,
    /// That cost plus the estimate, once it is open.
    total: C,
    /// The index of the visit before it. The start is its own parent.
    parent: u32,
    /// The index of the next visit in its bucket.
    below: u32,
}

impl<N, C: Cost> Visits<N, C> {
    pub(super) fn new() -> Self {
        Self {
            all: Vec::new(),
            buckets: Buckets::new(0),
            heap: Heap::new(),
            is_in_bucket: false,
            buckets_per_unit: 0.0,
            is_loose: false,
            given: 0,
        }
    }

    /// Keeps the room, but nothing that could change the order of the next query.
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.buckets.clear();
        self.heap.clear();
        self.is_in_bucket = false;
        self.buckets_per_unit = 0.0;
        self.is_loose = Self::has_fractions();
        self.given = 0;
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Visit<N, C>] {
        &self.all
    }

    #[inline(always)]
    pub(super) fn add(&mut self, state: N, cost: C, parent: u32) {
        self.all.push(Visit { state, cost, total: cost, parent, below: NO_ENTRY });
    }

    /// Adds a visit if it `is_wanted`, with no branch.
    #[inline(always)]
    pub(super) fn add_if(&mut self, is_wanted: bool, state: N, cost: C, parent: u32) {
        let count = self.all.len() + usize::from(is_wanted);
        self.add(state, cost, parent);
        self.all.truncate(count);
    }

    /// Queues the visit at `index`.
    #[inline(always)]
    pub(super) fn open(&mut self, index: usize, total: C) {
        if index >= NO_ENTRY as usize {
            unwrap::<()>(Err(Limit::Capacity));
        }
        self.all[index].total = total;
        if Self::has_fractions() && self.buckets_per_unit == 0.0 {
            self.choose_width(self.all[index].cost);
        }
        match self.bucket_of(total) {
            Some(bucket) if self.buckets.has_bucket_for(bucket) => {
                self.all[index].below = self.buckets.push(bucket, index as u32);
            }
            _ => self.open_in_heap(index as u32),
        }
    }

    /// Takes an open visit with the least total, or nearly, and returns its index.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<u32> {
        if self.is_in_bucket
            && self.may_take_from_bucket()
            && let Some(tied) = self.take_from_bucket()
        {
            return Some(tied);
        }
        let last_base = self.buckets.base();
        let is_bucket_next = self.buckets.advance(self.least_bucket_of_heap());
        if self.buckets.base() != last_base {
            self.given = 0;
        }
        self.is_in_bucket = is_bucket_next && self.may_take_from_bucket();
        if self.is_in_bucket {
            return self.take_from_bucket();
        }
        while is_bucket_next && let Some(index) = self.take_from_bucket() {
            self.open_in_heap(index);
        }
        self.heap.pop(None)
    }

    /// Whether the `goal` that was just taken is sure to be a cheapest. If not, it is put back, and the order
    /// is exact from now on.
    pub(super) fn confirm(&mut self, goal: u32) -> bool {
        let was_loose = std::mem::take(&mut self.is_loose);
        if was_loose {
            self.open_in_heap(goal);
        }
        !was_loose
    }

    /// The states from the start to the visit at index `end`.
    pub(super) fn path_to(&self, end: u32) -> Vec<N>
    where
        N: Clone,
    {
        let before = |&index: &u32| (index != 0).then(|| self.all[index as usize].parent);
        let backward = std::iter::successors(Some(end), before);
        let mut path = Vec::with_capacity(backward.clone().count());
        path.extend(backward.map(|index| self.all[index as usize].state.clone()));
        path.reverse();
        path
    }

    #[inline(always)]
    fn has_fractions() -> bool {
        C::rough_value(C::ZERO).is_some()
    }

    #[cold]
    #[inline(never)]
    fn choose_width(&mut self, cost: C) {
        let buckets_per_unit = BUCKETS_PER_FIRST_MOVE / C::rough_value(cost).unwrap_or_default();
        if buckets_per_unit.is_finite() {
            self.buckets_per_unit = buckets_per_unit;
        }
    }

    /// A greater total is never in an earlier bucket.
    #[inline(always)]
    fn bucket_of(&self, total: C) -> Option<u64> {
        match C::rough_value(total) {
            // A processor has an instruction for the signed cast. No total is negative.
            Some(value) => Some((value * self.buckets_per_unit) as i64 as u64),
            None => total.whole(),
        }
    }

    #[inline(always)]
    fn least_bucket_of_heap(&self) -> Option<u64> {
        if Self::has_fractions() {
            self.bucket_of(self.heap.wide().peek()?.total)
        } else {
            self.heap.least_whole()
        }
    }

    #[inline(never)]
    fn open_in_heap(&mut self, index: u32) {
        let Visit { total, cost, .. } = self.all[index as usize];
        self.is_in_bucket = false;
        unwrap(self.heap.push(Waiting { total, cost, index }, &mut Unlimited));
    }

    #[inline(always)]
    fn may_take_from_bucket(&self) -> bool {
        !Self::has_fractions() || (self.is_loose && self.given < CROWD)
    }

    #[inline(always)]
    fn take_from_bucket(&mut self) -> Option<u32> {
        let top = self.buckets.top();
        let below = self.all.get(*top as usize)?.below;
        self.given += usize::from(Self::has_fractions());
        Some(std::mem::replace(top, below))
    }
}
