//! The breadth-first loop that needs no order, and what runs on it: a census and a distance table.
//!
//! `layers` keeps the states in the bitsets of `dense` where it can, and else in an `ordered` walk.
//! `marking` and `sweep` are two of the ways in which `dense` expands a layer.

mod census;
mod dense;
mod distance;
mod layers;
mod marking;
mod sweep;

pub use census::Census;
pub use distance::DistanceTable;
