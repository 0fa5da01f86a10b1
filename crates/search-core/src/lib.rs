#![doc = include_str!("../README.md")]
// Without threads, the steps that only they take are left unused.
#![cfg_attr(not(feature = "threads"), allow(dead_code))]

mod best_paths;
mod cheapest;
mod listing;
mod ordered;
mod pruning;
mod puzzle;
mod queue;
pub mod quick;
mod routes;
mod run;
mod support;
mod table;
mod traceback;
mod unordered;

pub use cheapest::{Cheapest, CheapestPaths, CostLimited, Distances, Nearest, audit_estimates};
/// The type of a count of paths, which never wraps.
pub use num_bigint::BigUint;
pub use ordered::{BothEnds, ShortestPaths};
pub use pruning::{Pruning, Spare};
pub use puzzle::{
    Cost, FalseClaim, FromFn, Predecessors, Puzzle, Ranking, Reversed, Structure, Weighted,
    WithCosts, audit, audit_predecessors, from_fn,
};
pub use run::{Limit, Meter, Outcome, Search, Stats, Stopped, Store};
#[doc(hidden)]
pub use support::machine::{prefer_huge_pages, prefetched};
pub use unordered::{Census, DistanceTable};
