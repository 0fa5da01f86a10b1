//! The loops for costs and estimates. They use the queue, the table and the meter, and `ordered` for
//! plain distances.
//!
//! `best_first` is Dijkstra's search and A*, over the states that are `known` and those still `open`.
//! `deepening` is IDA*. Both see a `graph` and a `budget`: a puzzle and a meter for `searches` and
//! `distances`, or closures and no limits for `quick`. Once a search is `settled`, its ties give the least
//! path, or the `routes` of all of them.

mod audit;
mod best_first;
mod budget;
mod deepening;
mod distances;
mod graph;
mod known;
mod open;
mod ring;
mod routes;
mod searches;
mod settled;
mod sums;

pub use audit::audit_estimates;
pub(crate) use best_first::{BestFirst, Link, Way};
pub(crate) use budget::Unlimited;
pub(crate) use deepening::deepen;
pub use distances::Distances;
pub(crate) use graph::Graph;
pub(crate) use known::{FEW, Known};
pub(crate) use routes::{Cursor, Edge, Routes};
pub use searches::{Cheapest, CheapestPaths};
pub(crate) use sums::cheaper_of;
