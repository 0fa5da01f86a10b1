//! Allocation that fails as a result, not as an abort.

use crate::Limit;
use crate::support::machine;

/// Buffers of this many bytes get huge pages.
pub(crate) const LARGE: usize = 2 << 20;
/// Address space left free beside a large buffer, for the small allocations that cannot fail
/// softly. It is above glibc's largest `mmap` threshold, so probing for it retunes nothing.
const HEADROOM: usize = 33 << 20;

/// Makes room for `more` items. Room that is never written costs address space but no memory, so
/// the buffer grows in long strides, and in shorter ones only when the system refuses.
#[inline]
pub(crate) fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Limit> {
    if buffer.capacity() - buffer.len() >= more { Ok(()) } else { grow(buffer, more) }
}

#[cold]
fn grow<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Limit> {
    let length = buffer.len();
    let longest_stride = length.saturating_mul(7).min((1 << 30) / size_of::<T>().max(1)).max(32);
    reserve_exact(buffer, more.max(longest_stride))
        .or_else(|_| reserve_exact(buffer, more.max(length / 2)))
        .or_else(|_| reserve_exact(buffer, more.max(length / 16)))
}

fn reserve_exact<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Limit> {
    let is_large = buffer.len().saturating_add(more).saturating_mul(size_of::<T>()) >= LARGE;
    let headroom = is_large.then(|| set_aside(0)).transpose()?;
    buffer.try_reserve_exact(more).map_err(|_| Limit::Allocation)?;
    if headroom.is_some() {
        machine::prefer_huge_pages(buffer);
    }
    Ok(())
}

/// Takes `bytes` of address space and the headroom, until the result is dropped. It costs no memory.
pub(crate) fn set_aside(bytes: usize) -> Result<Vec<u8>, Limit> {
    let mut space = Vec::new();
    space.try_reserve_exact(bytes.saturating_add(HEADROOM)).map_err(|_| Limit::Allocation)?;
    Ok(std::hint::black_box(space))
}

pub(crate) fn push<T>(buffer: &mut Vec<T>, item: T) -> Result<(), Limit> {
    reserve(buffer, 1)?;
    buffer.push(item);
    Ok(())
}

/// Makes `buffer` hold `length` copies of `value`. If it is too small, it is freed first, so the
/// old and the new are never held together.
pub(crate) fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) -> Result<(), Limit> {
    buffer.clear();
    if buffer.capacity() < length {
        *buffer = Vec::new();
        reserve_exact(buffer, length)?;
    }
    buffer.resize(length, value);
    Ok(())
}

/// An empty set of ranks.
pub(crate) fn bitset(words: usize) -> Result<Vec<u64>, Limit> {
    let mut set = Vec::new();
    refill(&mut set, words, 0)?;
    Ok(set)
}
