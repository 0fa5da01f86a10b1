//! The puzzle as the engine sees it. It uses `rules`, and `linear` to number the boards.

mod fields;
mod listing;
mod packed;
mod stops;
mod words;

pub(crate) use listing::{Listing, list_solutions};
pub(crate) use packed::Packed;
