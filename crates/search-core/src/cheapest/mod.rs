//! The loops for costs and estimates. They use the queue, the table and the meter, and `ordered` for
//! plain distances.
//!
//! `best_first` is Dijkstra's search and A*, over the states that are `known` and those still `open`.
//! `deepening` is IDA*. Both see a `graph`, which is a puzzle for `searches` and closures for `quick`.

mod audit;
mod best_first;
mod deepening;
mod distances;
mod graph;
mod known;
mod open;
mod routes;
mod searches;

pub use audit::audit_estimates;
pub(crate) use best_first::{BestFirst, Link};
pub(crate) use deepening::deepen;
pub use distances::Distances;
pub(crate) use graph::{Graph, Unlimited};
pub(crate) use known::Known;
pub(crate) use routes::{Cursor, Routes};
pub use searches::{Cheapest, CheapestPaths};
