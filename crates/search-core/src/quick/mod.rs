//! One-line searches over closures, with the arguments and results of the `pathfinding` crate.
//!
//! They run on one thread with no limits, and take closures that may mutate. The result is the same on
//! every run. A path ends at the first goal that it meets. The [crate's manual](crate) has the differences
//! from `pathfinding`.
//!
//! A move whose cost is infinite is none, and an estimate that is infinite or the type's `MAX` marks a dead
//! end. A cost that is negative or NaN is a panic. So is a sum that is too large for its type, if the result
//! may have depended on it.
//!
//! ```
//! use search_core::quick::{bfs, dijkstra};
//!
//! // From 1 to 10, by adding one or doubling.
//! let path = bfs(&1, |&n| [n + 1, n * 2], |&n| n == 10);
//! assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
//!
//! // From 1 to 6, where adding costs 1 and doubling 2.5.
//! let found = dijkstra(&1, |&n| [(n + 1, 1.0), (n * 2, 2.5)], |&n| n == 6);
//! assert_eq!(found, Some((vec![1, 2, 3, 6], 4.5)));
//! ```

mod bag;
mod bfs_bidirectional;
mod breadth_first;
mod closures;
mod dijkstra_bidirectional;
mod finder;
mod flood;
mod one_path;
mod parent_map;
mod reached;

pub use bag::{AstarSolution, astar_bag, astar_bag_collect};
pub use bfs_bidirectional::bfs_bidirectional;
pub use breadth_first::{BfsReachable, bfs, bfs_loop, bfs_reach};
pub use dijkstra_bidirectional::dijkstra_bidirectional;
pub use finder::{Finder, Progress};
pub use one_path::{astar, dijkstra, idastar};
pub use reached::{
    DijkstraReachable, DijkstraReachableItem, build_path, dijkstra_all, dijkstra_partial,
    dijkstra_reach,
};

use crate::Limit;
use crate::cheapest::{BestFirst, Graph, Order, Unlimited};

/// The index of the start among the known states.
const START: usize = 0;

/// Where one of two searches that are to meet has begun.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Start,
    Goal,
}

/// A search that knows only `start`.
#[inline]
fn search_from<G: Graph>(
    start: &G::State,
    graph: &mut G,
    order: Order,
) -> BestFirst<G::State, G::Cost> {
    unwrap(BestFirst::from_starts(graph, [start.clone()], order, &mut Unlimited))
}

/// For a search that has run out of states. An overflow that has hidden some from it is a panic.
#[cold]
fn require_no_state_lost<G: Graph>(search: &BestFirst<G::State, G::Cost>, graph: &mut G) {
    unwrap(search.require_nothing_left_out(graph, None, &mut Unlimited));
}

/// The index of the first goal, or `None` if there is truly no path to one.
#[inline(always)]
fn first_goal<G: Graph>(search: &mut BestFirst<G::State, G::Cost>, graph: &mut G) -> Option<usize> {
    let goal = unwrap(search.next_goal(graph, None, &mut (), &mut Unlimited));
    if goal.is_none() {
        require_no_state_lost(search, graph);
    }
    goal
}

/// Goes on from the end of `path` through states that are equal to the `rest`, which a search has found
/// backward. Equal states may differ, so `successor_like` gives each as a move from the one before makes it.
fn extend_forward<N>(
    path: &mut Vec<N>,
    rest: impl IntoIterator<Item = N>,
    mut successor_like: impl FnMut(&N, &N) -> Option<N>,
) {
    for state in rest {
        let successor = successor_like(&path[path.len() - 1], &state);
        path.push(successor.unwrap_or(state));
    }
}

/// These functions have no way to return an error, so it becomes a panic that names the cause.
#[inline(always)]
fn unwrap<T>(result: Result<T, Limit>) -> T {
    match result {
        Ok(value) => value,
        Err(Limit::InvalidCost) => panic!("a cost is negative or NaN, or an estimate is NaN"),
        Err(Limit::CostOverflow) => panic!("a sum of costs is too large for their type"),
        Err(_) => panic!("the search has run out of memory, or has more than 2^31 states"),
    }
}
