#![doc = include_str!("../README.md")]

mod ordered;
mod puzzle;
mod queue;
mod run;
mod support;
mod table;
mod traceback;
mod unordered;

/// The type of a count of paths, which never wraps.
pub use num_bigint::BigUint;
pub use ordered::ShortestPaths;
pub use puzzle::{
    FalseClaim, FromFn, Predecessors, Puzzle, Ranking, Reversed, Structure, audit,
    audit_predecessors, from_fn,
};
pub use run::{Limit, Meter, Outcome, Search, Stats, Stopped, Store};
pub use unordered::{Census, DistanceTable};
