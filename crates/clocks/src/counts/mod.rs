//! Searches over how often each move is made, never over boards. It uses `rules` and `linear`.

pub(crate) mod algebra;
pub(crate) mod combinations;
pub(crate) mod dfs;
pub(crate) mod shortest;
