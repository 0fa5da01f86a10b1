//! The cheapest ways to many states.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use super::closures::{Closures, in_full};
use super::parent_map::parent_map;
use super::{START, first_goal, require_no_state_lost, search_from, unwrap};
use crate::Cost;
use crate::cheapest::{BestFirst, Order, Unlimited};

/// For each state that can be reached, but `start`: the state before it on a cheapest path, and the
/// path's cost. [`build_path`] makes paths of these.
///
/// ```
/// let roads = |&town: &char| match town {
///     'a' => vec![('b', 1), ('c', 5)],
///     'b' => vec![('c', 2)],
///     _ => vec![],
/// };
/// let reached = search_core::quick::dijkstra_all(&'a', roads);
/// assert_eq!(reached[&'b'], ('a', 1));
/// assert_eq!(reached[&'c'], ('b', 3));
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn dijkstra_all<N, C, FN, IN>(start: &N, successors: FN) -> HashMap<N, (N, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    let (reached, _) = dijkstra_partial(start, successors, |_| false);
    reached
}

/// As [`dijkstra_all`], up to the cheapest state at which it is to `stop`. It gives that state too, if
/// there is one.
///
/// The map has every state that the search has met. One that costs more there than the state that stopped
/// it may have a cheaper path.
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 1), (n + 2, 5)];
/// let (reached, stopped_at) = search_core::quick::dijkstra_partial(&0, steps, |&n| n == 2);
/// assert_eq!(stopped_at, Some(2));
/// assert_eq!(reached[&2], (1, 2));
/// assert_eq!(reached[&3], (1, 6));
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn dijkstra_partial<N, C, FN, IN, FS>(
    start: &N,
    successors: FN,
    stop: FS,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let mut graph = Closures::new(successors, |_: &N| C::ZERO, stop);
    let mut search = search_from(start, &mut graph, Order::LikeDijkstra);
    let last = first_goal(&mut search, &mut graph);
    // The map must have the successors of every state that was expanded.
    unwrap(search.relax_candidates(&mut graph, &mut (), &mut Unlimited));
    let stopped_at = last.map(|index| search.tree.known.states()[index].clone());
    (parent_map(search.tree), stopped_at)
}

/// The path to `target` in a map of [`dijkstra_all`] or [`dijkstra_partial`]. It begins at the first state
/// that has no entry. So for a `target` that was not reached, it is only that state.
///
/// ```
/// use search_core::quick::{build_path, dijkstra_all};
///
/// let halves = dijkstra_all(&20, |&n| [(n / 2, 1)]);
/// assert_eq!(build_path(&2, &halves), [20, 10, 5, 2]);
/// assert_eq!(build_path(&7, &halves), [7]);
/// ```
///
/// # Panics
/// If the parents form a cycle.
pub fn build_path<N, C>(target: &N, parents: &HashMap<N, (N, C)>) -> Vec<N>
where
    N: Eq + Hash + Clone,
{
    let mut path = Vec::new();
    let mut next = Some(target);
    while let Some(state) = next {
        assert!(path.len() <= parents.len(), "the parents form a cycle");
        path.push(state.clone());
        next = parents.get(state).map(|(parent, _)| parent);
    }
    path.reverse();
    path
}

/// Every state that can be reached, `start` first and then cheapest first. A state's successors are asked
/// for only once it has been given.
///
/// ```
/// let mut reached = search_core::quick::dijkstra_reach(&1, |&n| [(n * 2, 2), (n * 3, 1)]);
/// let second = reached.nth(1).unwrap();
/// assert_eq!((second.node, second.parent, second.total_cost), (3, Some(1), 1));
/// ```
///
/// # Panics
/// The iterator does, if a cost is negative or NaN, or the next state has no cost that the type can hold.
pub fn dijkstra_reach<N, C, FN, IN>(start: &N, mut successors: FN) -> DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    let search = search_from(start, &mut in_full(&mut successors), Order::LikeDijkstra);
    DijkstraReachable { search, successors, last_given: None }
}

/// The states of [`dijkstra_reach`].
#[derive(Clone)]
#[must_use]
pub struct DijkstraReachable<N, C, FN> {
    search: BestFirst<N, C>,
    successors: FN,
    /// The index of a state that has still to be expanded.
    last_given: Option<usize>,
}

/// A state, and the end of a cheapest path to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DijkstraReachableItem<N, C> {
    /// The state.
    pub node: N,
    /// The state before it; `None` for the start.
    pub parent: Option<N>,
    /// What the whole path costs.
    pub total_cost: C,
}

impl<N, C, FN, IN> Iterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    type Item = DijkstraReachableItem<N, C>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let mut graph = in_full(&mut self.successors);
        if let Some(index) = self.last_given.take() {
            unwrap(self.search.expand(&mut graph, index, &mut Unlimited));
        }
        let next = unwrap(self.search.take_next(&mut graph, None, &mut (), &mut Unlimited));
        let Some(index) = next else {
            require_no_state_lost(&self.search, &mut graph);
            return None;
        };
        self.last_given = Some(index);

        let states = self.search.tree.known.states();
        let node = self.search.tree.nodes[index];
        let parent = if index == START { None } else { Some(states[node.parent()].clone()) };
        Some(DijkstraReachableItem { node: states[index].clone(), parent, total_cost: node.cost })
    }
}

impl<N, C, FN, IN> FusedIterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
}

impl<N: fmt::Debug, C, FN> fmt::Debug for DijkstraReachable<N, C, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = self.search.tree.known.states();
        f.debug_struct("DijkstraReachable").field("found", &found).finish_non_exhaustive()
    }
}
