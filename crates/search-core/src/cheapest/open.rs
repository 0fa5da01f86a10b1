//! The states that wait to be taken, least total first.
//!
//! A heap serves any totals, in any order. A large search spends half its time there, so it goes on to
//! buckets for the totals that lie just above the last one taken. Whole numbers have a [`Ring`] with a
//! bucket for each. Fractions have [`Bands`], which hand the heap a few states at a time.

use super::bands::Bands;
use super::budget::Budget;
use super::heap::{Heap, Waiting};
use super::ring::Ring;
use super::sums::is_within;
use crate::{Cost, Limit};

/// What the caller asks of the order in which states are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Equal totals may come in any order.
    AnyTies,
    /// That of `pathfinding` while the search is small, and then `AnyTies`.
    LikeDijkstra,
    /// Likewise, but a large search with fractions may also be [loose](Open::is_loose).
    LikeAstar,
}

impl Order {
    /// A search that has met more than so many states makes buckets, and its ties then go their own way.
    #[inline]
    fn states_in_the_heap_alone(self) -> u32 {
        match self {
            Self::AnyTies => 0,
            Self::LikeDijkstra => 128 * 128,
            // The callers of A* more often want the path itself, so it keeps the slower order for longer.
            Self::LikeAstar => 256 * 256,
        }
    }
}

#[derive(Clone)]
pub(super) struct Open<C> {
    heap: Heap<C>,
    /// Its items are the indexes of states.
    ring: Option<Box<Ring<u32>>>,
    bands: Option<Bands<C>>,
    /// The state with this index is the first that may get buckets.
    first_for_buckets: u32,
    may_be_loose: bool,
    /// Whether the last state came from a bucket, and nothing better has come since. Only then do the others
    /// there tie with it.
    is_in_bucket: bool,
}

impl<C: Cost> Open<C> {
    #[inline]
    pub(super) fn new(order: Order) -> Self {
        Self {
            heap: Heap::new(),
            ring: None,
            bands: None,
            first_for_buckets: order.states_in_the_heap_alone(),
            may_be_loose: order == Order::LikeAstar,
            is_in_bucket: false,
        }
    }

    #[inline(always)]
    fn has_fractions() -> bool {
        C::rough_value(C::ZERO).is_some()
    }

    /// Whether the totals of one band count as equal, which spares them the heap. A state may then be
    /// taken before a slightly better one, and `most` is not heeded.
    #[inline(always)]
    pub(super) fn is_loose(&self) -> bool {
        Self::has_fractions() && self.may_be_loose && self.bands.is_some()
    }

    /// From now on the order is exact.
    pub(super) fn tighten(&mut self) {
        self.may_be_loose = false;
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        waiting: Waiting<C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let Waiting { total, index, .. } = waiting;
        let wants_buckets = index >= self.first_for_buckets;
        if Self::has_fractions() {
            match &mut self.bands {
                Some(bands) if bands.has_band_for(total) => return bands.push(waiting, budget),
                None if wants_buckets => self.try_to_make_bands(),
                _ => {}
            }
        } else if let Some(whole) = total.whole() {
            match &mut self.ring {
                Some(ring) if ring.buckets.has_bucket_for(whole) => {
                    return ring.push(whole, index, budget);
                }
                Some(ring) => self.is_in_bucket &= whole > ring.buckets.base(),
                None if wants_buckets => self.ring = Some(Ring::new(whole)),
                None => {}
            }
        }
        self.heap.push(waiting, budget)
    }

    /// If the heap does not suit them yet, the next try is at twice as many states.
    #[cold]
    #[inline(never)]
    fn try_to_make_bands(&mut self) {
        self.bands = Bands::to_suit(&self.heap);
        self.first_for_buckets = self.first_for_buckets.saturating_mul(2);
    }

    /// Takes the state with the least total, unless that is more than `most`.
    #[inline(always)]
    pub(super) fn pop(
        &mut self,
        most: Option<C>,
        budget: &mut impl Budget,
    ) -> Result<Option<u32>, Limit> {
        if !Self::has_fractions()
            && most.is_none()
            && let Some(tied) = self.pop_tied()
        {
            return Ok(Some(tied));
        }
        self.is_in_bucket = false;
        if Self::has_fractions() {
            if let Some(bands) = &mut self.bands
                && bands.advance(&self.heap)
            {
                self.may_be_loose &= !bands.is_crowded();
                if self.may_be_loose {
                    self.is_in_bucket = true;
                    return Ok(bands.pop());
                }
                bands.empty_band_into(&mut self.heap, budget)?;
            }
        } else if let Some(ring) = &mut self.ring
            && ring.buckets.advance(self.heap.least_whole())
        {
            self.is_in_bucket = is_within(ring.buckets.base(), most.and_then(C::whole));
            return Ok(if self.is_in_bucket { ring.pop() } else { None });
        }
        Ok(self.heap.pop(most))
    }

    /// Takes another state from the bucket of the last one, if nothing better has come since.
    #[inline(always)]
    pub(super) fn pop_tied(&mut self) -> Option<u32> {
        if !self.is_in_bucket {
            return None;
        }
        if self.is_loose() {
            return self.bands.as_mut()?.pop();
        }
        self.ring.as_mut()?.pop()
    }
}
