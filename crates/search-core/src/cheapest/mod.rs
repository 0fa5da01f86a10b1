//! The loops for costs and estimates. They use the table and the meter, and `ordered` for plain distances.
//!
//! | files | job |
//! |---|---|
//! | `searches`, `limited`, `distances`, `audit` | The public searches, and their results. |
//! | `least`, `nearest`, `settled`, `all_costs` | One path, a part of one, all paths, or all costs. |
//! | `ties`, `routes` | The moves that lie on cheapest paths, and the paths that they make. |
//! | `best_first`, `deepening`, `descent` | Dijkstra's search and A*; IDA*; depth first through known states. |
//! | `beam` | Some path, by the most promising states of each layer. |
//! | `tree`, `known`, `slots`, `depths` | The states that have been met, and the ways to them. |
//! | `open`, `heap`, `ring`, `bands` | The states that wait. |
//! | `graph`, `budget`, `sums` | What a loop sees: a puzzle and a meter, or closures and no limits. |

mod all_costs;
mod audit;
mod bands;
mod beam;
mod best_first;
mod budget;
mod deepening;
mod depths;
mod descent;
mod distances;
mod graph;
mod heap;
mod known;
mod least;
mod limited;
mod nearest;
mod open;
mod ring;
mod routes;
mod searches;
mod settled;
mod slots;
mod sums;
mod ties;
mod tree;

pub use audit::audit_estimates;
pub(crate) use best_first::{BestFirst, Witness};
pub(crate) use budget::{Budget, Unlimited};
pub(crate) use deepening::{MoveOrder, deepen};
pub use distances::Distances;
pub(crate) use graph::Graph;
pub(crate) use known::{Known, first_buffer};
pub use limited::CostLimited;
pub use nearest::Nearest;
pub(crate) use open::Order;
pub(crate) use routes::{Cursor, Routes};
pub use searches::{Cheapest, CheapestPaths};
pub(crate) use ties::AllTies;
pub(crate) use tree::{Tree, Way};
