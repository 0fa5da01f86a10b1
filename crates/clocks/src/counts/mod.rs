//! Searches over how often each move is made, never over boards. It uses `rules`, `linear` and `budget`.
//!
//! `combinations` and `dfs` need no equations. The others look for the shortest of their solutions:
//! `algebra` tries each, `deepening` tries the short ones first, `pruning` rules out many at once where a
//! full turn is short, and `supports` is for moves of any amount.

pub(crate) mod algebra;
pub(crate) mod combinations;
pub(crate) mod deepening;
pub(crate) mod dfs;
pub(crate) mod pruning;
pub(crate) mod shortest;
pub(crate) mod supports;
#[allow(unsafe_code)]
mod vectors;
