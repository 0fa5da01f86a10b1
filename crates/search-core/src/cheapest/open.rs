//! The states that wait to be expanded, cheapest first.
//!
//! Whole costs that lie just above the last one taken go in a ring of buckets, where adding and taking
//! cost a few instructions. All others go in a heap, so any cost works, in any order. Of equal costs
//! the later state tends to come first, which in A* is the one nearer the goal.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::graph::Budget;
use super::known::FEW;
use crate::{Cost, Limit};

const BUCKETS: usize = 4096;
/// The ring is made only for a search that has opened this many states.
const HEAP_ONLY: u32 = 48;
const NONE: u32 = u32::MAX;

pub(super) struct Open<C> {
    heap: BinaryHeap<Waiting<C>>,
    ring: Option<Box<Ring>>,
}

struct Waiting<C> {
    cost: C,
    index: u32,
}

/// Each bucket is a stack, linked through `entries`.
struct Ring {
    /// Every cost in the ring is at least this, and less than `BUCKETS` more.
    base: u64,
    tops: [u32; BUCKETS],
    /// A bit for each bucket that is not empty, and then one for each of those words that is not 0.
    filled: [u64; BUCKETS / 64],
    filled_words: u64,
    /// A state's index, and the entry below it.
    entries: Vec<(u32, u32)>,
    free: u32,
}

impl<C: Cost> Open<C> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { heap: BinaryHeap::with_capacity(FEW), ring: None }
    }

    /// The heap doubles, so all its room counts.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        let ring =
            self.ring.as_ref().map_or(0, |ring| size_of::<Ring>() + size_of_val(&ring.entries[..]));
        ring + self.heap.capacity() * size_of::<Waiting<C>>()
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        cost: C,
        index: u32,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        match (&mut self.ring, cost.whole()) {
            (Some(ring), Some(whole))
                if whole >= ring.base && whole - ring.base < BUCKETS as u64 =>
            {
                return ring.push(whole, index, budget);
            }
            (None, Some(whole)) if index >= HEAP_ONLY => self.ring = Some(Ring::new(whole)),
            _ => {}
        }
        if self.heap.len() == self.heap.capacity() {
            // In strides that the meter's margin covers.
            let more = if budget.meter().is_some() { self.heap.len() / 4 } else { self.heap.len() };
            self.heap.try_reserve_exact(more + 1).map_err(|_| Limit::Allocation)?;
        }
        self.heap.push(Waiting { cost, index });
        Ok(())
    }

    /// The cheapest state, unless it costs more than `most`.
    #[inline(always)]
    pub(super) fn pop(&mut self, most: Option<C>) -> Option<u32> {
        let heap_least = self.heap.peek().map(|top| top.cost);
        if let Some(ring) = &mut self.ring {
            let (heap_whole, ring_least) = (heap_least.and_then(C::whole), ring.least());
            match (ring_least, heap_whole) {
                (Some(least), _) if heap_whole.is_none_or(|other| least <= other) => {
                    ring.base = least;
                    return most
                        .and_then(C::whole)
                        .is_none_or(|most| least <= most)
                        .then(|| ring.pop())
                        .flatten();
                }
                (None, Some(whole)) => ring.base = whole,
                (_, whole) => ring.base = ring.base.max(whole.unwrap_or(0)),
            }
        }
        heap_least.filter(|&least| most.is_none_or(|most| least <= most))?;
        self.heap.pop().map(|top| top.index)
    }

    /// Another state that costs what the last one taken did, if one is at hand.
    #[inline(always)]
    pub(super) fn pop_tied(&mut self) -> Option<u32> {
        let ring = self.ring.as_mut()?;
        let is_undercut = self
            .heap
            .peek()
            .and_then(|top| top.cost.whole())
            .is_some_and(|least| least < ring.base);
        if is_undercut { None } else { ring.pop() }
    }
}

impl Ring {
    #[cold]
    fn new(base: u64) -> Box<Self> {
        Box::new(Self {
            base,
            tops: [NONE; BUCKETS],
            filled: [0; BUCKETS / 64],
            filled_words: 0,
            entries: Vec::with_capacity(256),
            free: NONE,
        })
    }

    #[inline(always)]
    fn push(&mut self, cost: u64, index: u32, budget: &mut impl Budget) -> Result<(), Limit> {
        let bucket = cost as usize % BUCKETS;
        let entry = (index, self.tops[bucket]);
        self.tops[bucket] = match self.entries.get_mut(self.free as usize) {
            Some(spare) => std::mem::replace(&mut self.free, std::mem::replace(spare, entry).1),
            None => {
                budget.push(&mut self.entries, entry)?;
                u32::try_from(self.entries.len()).map_err(|_| Limit::Capacity)? - 1
            }
        };
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.filled_words |= 1 << (bucket / 64);
        Ok(())
    }

    #[inline(always)]
    fn least(&self) -> Option<u64> {
        let first = self.base as usize % BUCKETS;
        let onward = self.filled[first / 64] >> (first % 64);
        if onward != 0 {
            return Some(self.base + u64::from(onward.trailing_zeros()));
        }
        let words = Some(self.filled_words.rotate_right(first as u32 / 64 + 1))
            .filter(|&words| words != 0)?;
        let word = (first / 64 + 1 + words.trailing_zeros() as usize) % (BUCKETS / 64);
        let bucket = word * 64 + self.filled[word].trailing_zeros() as usize;
        Some(self.base + (bucket.wrapping_sub(first) % BUCKETS) as u64)
    }

    /// A state that costs `base`.
    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        let bucket = self.base as usize % BUCKETS;
        let top = self.tops[bucket];
        let entry = self.entries.get_mut(top as usize)?;
        let (index, below) = *entry;
        (entry.1, self.free, self.tops[bucket]) = (self.free, top, below);
        if below == NONE {
            self.filled[bucket / 64] &= !(1 << (bucket % 64));
            self.filled_words &= !(u64::from(self.filled[bucket / 64] == 0) << (bucket / 64));
        }
        Some(index)
    }
}

// The heap's greatest is the cheapest, and of those the latest. No cost here is NaN.
impl<C: Cost> Ord for Waiting<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .cost
            .partial_cmp(&self.cost)
            .unwrap_or(Ordering::Equal)
            .then(self.index.cmp(&other.index))
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The one comparison that the heap makes, with no branch.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        (self.cost > other.cost) | ((self.cost == other.cost) & (self.index <= other.index))
    }
}

impl<C: Cost> PartialEq for Waiting<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Waiting<C> {}
