//! One cheapest path, from the start forward.

use std::hash::Hash;

use super::closures::Closures;
use super::{first_goal, search_from, unwrap};
use crate::Cost;
use crate::cheapest::{Graph, MoveOrder, Order, Unlimited, deepen};

/// A cheapest path from `start` to a goal, and its cost. `successors` lists `(state, cost)` pairs.
///
/// ```
/// // A step of one costs 2, and a step of three costs 5.
/// let found = search_core::quick::dijkstra(&0, |&n| [(n + 1, 2), (n + 3, 5)], |&n| n == 6);
/// assert_eq!(found, Some((vec![0, 3, 6], 10)));
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, is_goal: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    best_first(start, Closures::new(successors, |_: &N| C::ZERO, is_goal), Order::LikeDijkstra)
}

/// As [`dijkstra`], guided by an `estimate` of the cost that is left. It must never be too high, but
/// need not be consistent.
///
/// ```
/// let steps = |&n: &i32| [(n - 1, 1), (n + 1, 1)];
/// let found = search_core::quick::astar(&0, steps, |&n| (3 - n).abs(), |&n| n == 3);
/// assert_eq!(found, Some((vec![0, 1, 2, 3], 3)));
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    estimate: FH,
    is_goal: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    best_first(start, Closures::new(successors, estimate, is_goal), Order::LikeAstar)
}

#[inline]
fn best_first<G: Graph>(
    start: &G::State,
    mut graph: G,
    order: Order,
) -> Option<(Vec<G::State>, G::Cost)> {
    let mut search = search_from(start, &mut graph, order);
    let goal = first_goal(&mut search, &mut graph)?;
    Some((search.tree.path_to(goal), search.tree.nodes[goal].cost))
}

/// As [`astar`], in memory for one path, by iterative deepening. It may come to a state any number of
/// times, so it needs a good estimate and few distinct costs.
///
/// ```
/// let steps = |&n: &i32| [(n - 1, 1), (n + 1, 1)];
/// let found = search_core::quick::idastar(&0, steps, |&n| (3 - n).abs(), |&n| n == 3);
/// assert_eq!(found, Some((vec![0, 1, 2, 3], 3)));
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    estimate: FH,
    is_goal: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let mut graph = Closures::new(successors, estimate, is_goal);
    let solution = unwrap(deepen(&mut graph, start, MoveOrder::ByTotal, None, &mut Unlimited))?;
    Some((solution.path.states, solution.cost))
}
