//! A game as the engine sees it. It uses only `rules`.
//!
//! `general` serves any game: it keeps a board in words by a `packing`, and `estimate` bounds the moves
//! that are left by tables of `distances`. The rest is the fast path for one row of two sides: `packed`
//! keeps it in one `word`, `ranks` numbers its boards, and `lookahead` drops the lost ones.

mod distances;
pub(crate) mod estimate;
pub(crate) mod general;
pub(crate) mod lookahead;
pub(crate) mod packed;
mod packing;
mod ranks;
pub(crate) mod word;
