//! The puzzle as the engine sees it. It uses `rules`, and `linear` to number the boards.

mod ascending;
mod fields;
mod packed;
mod words;

pub(crate) use ascending::{AscendingPaths, ascending_paths};
pub(crate) use packed::Packed;
