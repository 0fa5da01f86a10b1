//! Searches over how often each move is made, never over boards. It uses `rules`, `linear` and `budget`.
//!
//! `combinations` and `dfs` need no equations. The others look for the shortest of their solutions:
//! `algebra` tries each, `deepening` tries the short ones first, `pruning` rules out many at once where a
//! full turn is short, and `supports` is for moves of any amount. All of them measure solutions by one
//! `metric`, and offer them to `shortest`.

pub(crate) mod algebra;
pub(crate) mod combinations;
pub(crate) mod deepening;
pub(crate) mod dfs;
pub(crate) mod metric;
pub(crate) mod pruning;
pub(crate) mod shortest;
pub(crate) mod supports;
#[allow(unsafe_code)]
mod vectors;

/// 2⁶⁴ divided by the golden ratio. Its multiples are spread evenly, which makes them good hashes.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
/// The plain searches take a few nanoseconds for a state, so they tell the meter of this many at once.
const STATES_PER_REPORT: u64 = 1 << 12;
