//! The puzzle as the engine sees it. It uses only `rules`.
//!
//! `general` packs any game, and `estimate` bounds what is left of one. The rest is for the classic row.

pub(crate) mod estimate;
pub(crate) mod general;
pub(crate) mod lookahead;
pub(crate) mod packed;
mod ranks;
pub(crate) mod word;
