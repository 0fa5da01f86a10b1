//! Hints and instructions of particular machines, each with a portable stand-in. All of the
//! crate's `unsafe` is here.

/// Starts loading `slice[index]` into the cache. An index out of range is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(slice: &[T], index: usize) {
    let address = slice.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: SSE is enabled at compile time, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}

/// Starts loading `item` into the cache, and hands it back. A search that looks many things up in large tables
/// can ask for all before it reads the first, so that the waits overlap.
#[doc(hidden)]
#[inline(always)]
pub fn prefetched<T>(item: &T) -> &T {
    prefetch(std::slice::from_ref(item), 0);
    item
}

/// Bit `i` of the result is set if `bytes[i] == wanted`.
#[inline(always)]
pub(crate) fn matching_bytes(bytes: &[u8; 16], wanted: u8) -> u32 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: SSE2 is enabled at compile time, and the unaligned load reads the array's 16 bytes.
    unsafe {
        use std::arch::x86_64::*;
        let loaded = _mm_loadu_si128(bytes.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(loaded, _mm_set1_epi8(wanted as i8))) as u32
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    matching_bytes_portably(bytes, wanted)
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn matching_bytes_portably(bytes: &[u8; 16], wanted: u8) -> u32 {
    let all = u128::from_le_bytes(*bytes);
    let low = matching_bytes_of_word(all as u64, wanted);
    let high = matching_bytes_of_word((all >> 64) as u64, wanted);
    low | (high << 8)
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn matching_bytes_of_word(word: u64, wanted: u8) -> u32 {
    const LOW_SEVEN: u64 = u64::from_ne_bytes([0x7f; 8]);
    // A product with this gathers the lowest bit of each byte into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let difference = word ^ u64::from_ne_bytes([wanted; 8]);
    // Adding 0x7f to a byte's low seven bits carries into its top bit unless they are all 0.
    let carried = (difference & LOW_SEVEN) + LOW_SEVEN;
    let top_bit_of_zero_bytes = !(carried | difference | LOW_SEVEN);
    ((top_bit_of_zero_bytes >> 7).wrapping_mul(GATHER) >> 56) as u32
}

/// Buffers of this many bytes are worth a system call.
pub(crate) const LARGE: usize = 2 << 20;

/// Whether room that is reserved but never written costs nothing. WebAssembly's memory is one block, which
/// never shrinks.
pub(crate) const IS_SPARE_ROOM_FREE: bool = !cfg!(target_family = "wasm");

/// Whether the process may map `bytes` more, and still make the small allocations that cannot fail
/// softly. The probe costs no memory, and is left out where it would.
pub(crate) fn has_room_for(bytes: usize) -> bool {
    const HEADROOM: usize = 33 << 20;
    if !IS_SPARE_ROOM_FREE {
        return true;
    }
    let bytes = bytes.saturating_add(HEADROOM);
    #[cfg(target_os = "linux")]
    // SAFETY: the mapping is new and anonymous, nothing refers to it, and it is unmapped whole.
    unsafe {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        let mapped = libc::mmap(std::ptr::null_mut(), bytes, access, kind, -1, 0);
        mapped != libc::MAP_FAILED && libc::munmap(mapped, bytes) == 0
    }
    #[cfg(not(target_os = "linux"))]
    std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// Asks for huge pages under `buffer`'s whole capacity. Page faults and TLB misses are otherwise
/// a large part of a search.
#[doc(hidden)]
pub fn prefer_huge_pages<T>(buffer: &Vec<T>) {
    let start = buffer.as_ptr().addr();
    let bytes = buffer.capacity() * size_of::<T>();
    #[cfg(target_os = "linux")]
    // SAFETY: `sysconf` has no preconditions, and this advice changes neither the contents nor
    // the protection of any page. If it is refused, nothing is lost.
    unsafe {
        // Round outwards: advice on part of a mapping splits it, and then `realloc` must copy.
        let offset = start % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let page = buffer.as_ptr().wrapping_byte_sub(offset).cast_mut();
        libc::madvise(page.cast(), bytes + offset, libc::MADV_HUGEPAGE);
    }
    let _ = (start, bytes);
}

/// The constants that [`Cost`](crate::Cost) needs. `NotNan` has no safe way to make one.
#[cfg(feature = "ordered-float")]
pub(crate) mod not_nan {
    use ordered_float::NotNan;

    // SAFETY: zero is a number.
    pub(crate) const ZERO_F32: NotNan<f32> = unsafe { NotNan::new_unchecked(0.0) };
    // SAFETY: zero is a number.
    pub(crate) const ZERO_F64: NotNan<f64> = unsafe { NotNan::new_unchecked(0.0) };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_byte_matchers_find_exactly_the_equal_bytes() {
        let bytes = [0, 1, 0x7f, 0x80, 0xff, 1, 0, 0, 1, 0x81, 0xfe, 2, 0x80, 0x7f, 0, 0xff];
        for wanted in 0..=u8::MAX {
            let expected: u32 = (0..16).filter(|&i| bytes[i] == wanted).map(|i| 1 << i).sum();
            assert_eq!(matching_bytes(&bytes, wanted), expected);
            assert_eq!(matching_bytes_portably(&bytes, wanted), expected);
        }
    }
}
