//! Digits that are bit fields of one integer.

/// Adds bit fields whose top bits are `tops`, with no carry from one to the next. With two fields of two
/// bits, `tops` is `0b10_10`, and `0b01_11` plus `0b01_01` is `0b10_00`.
#[inline(always)]
pub(crate) fn add_fields(a: u64, b: u64, tops: u64) -> u64 {
    // With the top bits left out, a carry stops at the top of its own field.
    let low_sums = (a & !tops) + (b & !tops);
    let top_sums = (a ^ b) & tops;
    low_sums ^ top_sums
}
