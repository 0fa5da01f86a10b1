//! The puzzle as a graph of boards. It uses `rules`, `budget`, and `linear` to number the boards.

mod fields;
mod guided;
mod listing;
mod packed;
mod stops;
mod words;

pub(crate) use guided::any_solution;
pub(crate) use listing::Listing;
pub(crate) use packed::{Packed, Space};
