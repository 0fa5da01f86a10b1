//! A game as the engine sees it. It uses only `rules`.
//!
//! `general` serves any game: it keeps a board in words by a `packing`, and its `heuristic` adds up a
//! `pattern_database` for each group of pieces. The rest is the fast path for one row of two sides: `packed`
//! keeps it in one `word`, `ranks` numbers its boards, and `lookahead` drops the lost ones.

pub(crate) mod general;
pub(crate) mod heuristic;
pub(crate) mod lookahead;
pub(crate) mod packed;
mod packing;
mod pattern_database;
mod ranks;
pub(crate) mod word;
