#![doc = include_str!("../README.md")]

mod audit;
mod batch;
mod bidirectional;
mod bits;
mod census;
mod closures;
mod dense;
mod distance;
mod layers;
#[allow(unsafe_code)]
mod machine;
mod memory;
mod meter;
mod outcome;
mod parallel;
mod paths;
mod puzzle;
mod queue;
mod search;
mod seen;
mod solve;
mod table;
mod traceback;
mod walk;

pub use audit::{FalseClaim, audit, audit_predecessors};
pub use census::Census;
pub use closures::from_fn;
pub use distance::DistanceTable;
pub use meter::Meter;
/// The type of a count of paths, which never wraps.
pub use num_bigint::BigUint;
pub use outcome::{Limit, Outcome, Stats, Stopped};
pub use paths::ShortestPaths;
pub use puzzle::{Predecessors, Puzzle, Ranking, Reversed, Structure};
pub use search::{Search, Store};
