//! Keeps the heap small where totals are no whole numbers.
//!
//! The totals are cut into bands of one width, which are the buckets of a [`Ring`]. A state waits in its
//! band, in no order, until the search comes to that band. Only then does it go into the heap.
//!
//! With a width of 0.5, the totals 7.4, 7.1 and 9.2 are in bands 14, 14 and 18. The heap gets 7.4 and 7.1,
//! and gives them in order. It gets 9.2 once it has nothing left below band 18.

use super::budget::Budget;
use super::heap::{Heap, Waiting};
use super::ring::Ring;
use crate::{Cost, Limit};

/// The cheaper half of the open states is spread over this many bands.
const BANDS_TO_THE_MEDIAN: f64 = 256.0;
/// A heap of fewer states is quick enough.
const FEWEST_STATES: usize = 32;
/// The median is taken from about this many.
const SAMPLE: usize = 64;
/// A band that has given this many states is far too wide for them to count as equal.
const CROWD: usize = 4096;

#[derive(Clone)]
pub(super) struct Bands<C> {
    /// Its base is the band that the search is in.
    ring: Box<Ring<Waiting<C>>>,
    bands_per_unit: f64,
    /// How many states that band has given in no order.
    given: usize,
}

impl<C: Cost> Bands<C> {
    /// `None` if `heap` is small, or its totals are too much alike to tell a width from.
    pub(super) fn to_suit(heap: &Heap<C>) -> Option<Self> {
        let states = heap.wide().as_slice();
        if states.len() < FEWEST_STATES {
            return None;
        }
        let sample = states.iter().step_by(states.len().div_ceil(SAMPLE));
        let mut totals: Vec<f64> = sample.filter_map(|state| C::rough_value(state.total)).collect();
        totals.sort_by(f64::total_cmp);
        let least = totals[0];
        let median = totals[totals.len() / 2];
        let bands_per_unit = BANDS_TO_THE_MEDIAN / (median - least);
        if !bands_per_unit.is_finite() {
            return None;
        }
        Some(Self { ring: Ring::new((least * bands_per_unit) as u64), bands_per_unit, given: 0 })
    }

    #[inline(always)]
    pub(super) fn has_band_for(&self, total: C) -> bool {
        self.ring.buckets.has_bucket_for(self.band_of(total))
    }

    /// There must [be a band](Self::has_band_for) for it.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        waiting: Waiting<C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        self.ring.push(self.band_of(waiting.total), waiting, budget)
    }

    /// Goes on to the band of the least total. Says whether any state waits there, outside `heap`.
    #[inline(always)]
    pub(super) fn advance(&mut self, heap: &Heap<C>) -> bool {
        let band_of_heap = heap.wide().peek().map(|top| self.band_of(top.total));
        let last_band = self.ring.buckets.base();
        let has_states = self.ring.buckets.advance(band_of_heap);
        if self.ring.buckets.base() != last_band {
            self.given = 0;
        }
        has_states
    }

    #[inline(always)]
    pub(super) fn is_crowded(&self) -> bool {
        self.given > CROWD
    }

    /// Takes any state of that band, and returns its index.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        self.given += 1;
        self.ring.pop().map(|waiting| waiting.index)
    }

    /// Moves the states of that band to `heap`, which then has the least total of all.
    #[inline(always)]
    pub(super) fn empty_band_into(
        &mut self,
        heap: &mut Heap<C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        while let Some(waiting) = self.ring.pop() {
            heap.push(waiting, budget)?;
        }
        Ok(())
    }

    /// A greater total is never in an earlier band.
    #[inline(always)]
    fn band_of(&self, total: C) -> u64 {
        let value = C::rough_value(total).unwrap_or_default();
        // A processor has an instruction for the signed cast. No total is negative.
        (value * self.bands_per_unit) as i64 as u64
    }
}
