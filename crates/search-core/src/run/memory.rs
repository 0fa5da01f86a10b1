//! Allocation that fails as a result, not as an abort, and keeps to the limits while it works.

use std::ops::Range;

use super::meter::Meter;
use super::outcome::Limit;
use crate::support::machine;

/// A full buffer asks for this many more items for each that it has, and for at least `FEWEST_ITEMS`.
const MORE_PER_ITEM: usize = if machine::IS_SPARE_ROOM_FREE { 7 } else { 1 };
const FEWEST_ITEMS: usize = 32;
/// It asks for at least so many bytes too, which an allocator has at hand.
const FEWEST_BYTES: usize = 1024;
/// Its spare room is at most the memory limit divided by this, kept between the next two sizes.
const SPARE_DIVISOR: usize = 64;
const SHORTEST_STRIDE: usize = 256 << 10;
const LONGEST_STRIDE: usize = 1 << 30;
/// If the system refuses a stride, it is divided by the first of these, and then by the second.
const RETRY_DIVISORS: [usize; 2] = [16, 128];
/// Bytes to clear or scan between two looks at the clock.
const POLLED_BYTES: usize = 2 << 20;

impl Meter {
    /// Makes room for `more` items. Room that is never written costs address space but no memory,
    /// so the buffer grows in long strides, and in shorter ones only when the system refuses.
    #[inline]
    pub(crate) fn reserve<T>(&self, buffer: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if buffer.capacity() - buffer.len() >= more { Ok(()) } else { self.grow(buffer, more) }
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&self, buffer: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        let spare_bytes = self.options.max_memory / SPARE_DIVISOR;
        let most_items = spare_bytes.clamp(SHORTEST_STRIDE, LONGEST_STRIDE) / size_of::<T>().max(1);
        let fewest_items = FEWEST_ITEMS.max(FEWEST_BYTES / size_of::<T>().max(1));
        let wanted_items = buffer.len().saturating_mul(MORE_PER_ITEM).max(fewest_items);
        let stride = wanted_items.min(most_items);

        let mut result = reserve_exact(buffer, more.max(stride));
        for divisor in RETRY_DIVISORS {
            if result.is_err() {
                result = reserve_exact(buffer, more.max(stride / divisor));
            }
        }
        result
    }

    #[inline]
    pub(crate) fn push<T>(&self, buffer: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.reserve(buffer, 1)?;
        buffer.push(item);
        Ok(())
    }

    /// Makes `buffer` hold `length` copies of `value`. If it is too small, it is freed first, so the
    /// old and the new are never held together.
    pub(crate) fn refill<T: Clone>(
        &self,
        buffer: &mut Vec<T>,
        length: usize,
        value: T,
    ) -> Result<(), Limit> {
        buffer.clear();
        if buffer.capacity() < length {
            *buffer = Vec::new();
            reserve_exact(buffer, length)?;
        }
        self.in_strides::<T>(length, |stride| buffer.resize(stride.end, value.clone()))
    }

    /// An empty set of ranks.
    pub(crate) fn bitset(&self, words: usize) -> Result<Vec<u64>, Limit> {
        let mut set = Vec::new();
        self.refill(&mut set, words, 0)?;
        Ok(set)
    }

    /// Lets `work` go through `length` items of type `T`, and looks at the clock between strides.
    pub(crate) fn in_strides<T>(
        &self,
        length: usize,
        mut work: impl FnMut(Range<usize>),
    ) -> Result<(), Limit> {
        let stride = (POLLED_BYTES / size_of::<T>().max(1)).max(1);
        for start in (0..length).step_by(stride) {
            if start > 0 {
                self.poll()?;
            }
            work(start..length.min(start + stride));
        }
        Ok(())
    }
}

fn reserve_exact<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Limit> {
    let more_bytes = more.saturating_mul(size_of::<T>());
    let is_large = size_of_val(&buffer[..]).saturating_add(more_bytes) >= machine::LARGE;
    if is_large && !machine::has_room_for(more_bytes) {
        return Err(Limit::Allocation);
    }
    buffer.try_reserve_exact(more).map_err(|_| Limit::Allocation)?;
    if is_large {
        machine::prefer_huge_pages(buffer);
    }
    Ok(())
}
