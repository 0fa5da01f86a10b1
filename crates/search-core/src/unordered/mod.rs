//! The breadth-first loop that needs no order, and what runs on it: a census and a distance table.
//!
//! `layers` keeps the states in the bitsets of `dense` where it can, and else in an `ordered` walk.

mod census;
mod dense;
mod distance;
mod layers;

pub use census::Census;
pub use distance::DistanceTable;
