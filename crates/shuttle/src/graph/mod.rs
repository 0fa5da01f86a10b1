//! The puzzle as the engine sees it. It uses only `rules`.

pub(crate) mod lookahead;
pub(crate) mod packed;
mod ranks;
pub(crate) mod word;
