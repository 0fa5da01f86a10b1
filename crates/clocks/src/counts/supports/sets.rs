//! Sets of moves, each in one word.

use search_core::{Meter, Stopped};

/// Bit `n` is set if the set holds the move whose index is `n`.
pub(super) type MoveSet = u64;

/// A list grows by room for at least this many sets, so that the meter is seldom asked.
const LEAST_GROWTH: usize = 64;

#[inline(always)]
pub(super) fn has_move(set: MoveSet, index: usize) -> bool {
    set & (1 << index) != 0
}

#[inline(always)]
pub(super) fn count_moves(set: MoveSet) -> usize {
    set.count_ones() as usize
}

/// The index of the lowest move. For the empty set it is 64, which is past every move.
#[inline(always)]
pub(super) fn first_move(set: MoveSet) -> u32 {
    set.trailing_zeros()
}

/// The index of the highest move; `None` for the empty set.
#[inline(always)]
pub(super) fn last_move(set: MoveSet) -> Option<u32> {
    set.checked_ilog2()
}

/// Adds `set` to `list`, and tells the meter when the list grows.
pub(super) fn push_metered(
    list: &mut Vec<MoveSet>,
    set: MoveSet,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    if list.len() == list.capacity() {
        let more = list.len().max(LEAST_GROWTH);
        meter.hold(more * size_of::<MoveSet>())?;
        list.reserve_exact(more);
    }
    list.push(set);
    Ok(())
}

/// How many sets of `size` moves can be chosen `among` so many.
pub(super) fn binomial(among: usize, size: usize) -> f64 {
    let mut sets = 1.0;
    for taken in 0..size {
        sets *= among.saturating_sub(taken) as f64 / (taken + 1) as f64;
    }
    sets
}
