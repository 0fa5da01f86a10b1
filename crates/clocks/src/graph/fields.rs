//! Digits that are bit fields of one integer.

/// Adds bit fields whose top bits are `tops`, with no carry from one to the next.
#[inline(always)]
pub(crate) fn add_fields(a: u64, b: u64, tops: u64) -> u64 {
    ((a & !tops) + (b & !tops)) ^ ((a ^ b) & tops)
}
