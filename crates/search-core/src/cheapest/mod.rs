//! The loops for costs and estimates. They use the table and the meter, and `ordered` for plain distances.
//!
//! | files | job |
//! |---|---|
//! | `searches`, `limited`, `all_paths`, `distances`, `audit` | The public searches, and their results. |
//! | `least`, `nearest`, `settled`, `all_costs` | One path, a part of one, all paths, or all costs. |
//! | `ties`, `replay` | The moves that lie on cheapest paths, and those between known states. |
//! | `best_first`, `deepening`, `descent` | Dijkstra's search and A*; IDA*; depth first through known states. |
//! | `beam` | Some path, by the most promising states of each layer. |
//! | `tree`, `known`, `slots`, `depths`, `overflows` | The states that have been met, and the ways to them. |
//! | `open`, `heap`, `buckets`, `ring`, `bands` | The states that wait. |
//! | `graph`, `within_depth`, `budget` | What a loop sees: a puzzle and a meter, or closures and no limits. |
//! | `sums`, `compensated` | How costs are added. |

mod all_costs;
mod all_paths;
mod audit;
mod bands;
mod beam;
mod best_first;
mod buckets;
mod budget;
mod compensated;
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
mod overflows;
mod replay;
mod ring;
mod searches;
mod settled;
mod slots;
mod sums;
mod ties;
mod tree;
mod within_depth;

pub use all_paths::CheapestPaths;
pub use audit::audit_estimates;
pub(crate) use best_first::{BestFirst, Witness};
pub(crate) use buckets::{Buckets, NO_ENTRY};
pub(crate) use budget::{Budget, Unlimited};
pub(crate) use deepening::{MoveOrder, deepen};
pub use distances::Distances;
pub(crate) use graph::Graph;
pub(crate) use heap::{Heap, Waiting};
pub(crate) use known::{Known, first_buffer};
pub use limited::{Cheapest, CostLimited};
pub use nearest::Nearest;
pub(crate) use open::Order;
pub(crate) use sums::{Sum, add_estimate, add_move};
pub(crate) use ties::AllTies;
pub(crate) use tree::{Tree, Way};
