//! The puzzle as a graph of boards. It uses `rules`, `budget`, and `linear` to number the boards.
//!
//! `space` says how the boards are numbered, `steps` makes moves on those numbers, and `packed` hands
//! both to the engine. `listing` turns the engine's distances into solutions. `greedy` is a search of its
//! own, for any solution under stops.

mod direction;
mod fields;
mod greedy;
mod listing;
mod packed;
mod space;
mod steps;
mod stops;
mod words;

pub(crate) use greedy::any_solution;
pub(crate) use listing::Listing;
pub(crate) use packed::Packed;
pub(crate) use space::Space;
