//! Searches over how often each move is made, never over boards. It uses `rules` and `linear`.
//!
//! `combinations` and `dfs` need no equations. The others look for the shortest of their solutions:
//! `algebra` tries each, `pruning` rules out many at once, and `supports` is for moves of any amount.

pub(crate) mod algebra;
pub(crate) mod combinations;
pub(crate) mod dfs;
pub(crate) mod pruning;
pub(crate) mod shortest;
pub(crate) mod supports;
#[allow(unsafe_code)]
mod vectors;
