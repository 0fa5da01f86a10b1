//! Every cheapest path.

use std::hash::Hash;
use std::iter::FusedIterator;

use super::closures::Closures;
use super::{require_no_state_lost, search_from, unwrap};
use crate::Cost;
use crate::cheapest::{AllTies, Order, Unlimited};
use crate::listing::Listing;
use crate::routes::Routes;

/// As [`astar`](super::astar), for every cheapest path that visits no state twice. They are listed lazily.
/// All paths share one of the states that are equal.
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 1), (n + 2, 1)];
/// let (paths, cost) = search_core::quick::astar_bag(&0, steps, |_| 0, |&n| n == 3).unwrap();
/// assert_eq!(paths.collect::<Vec<_>>(), [[0, 1, 3], [0, 2, 3]]);
/// assert_eq!(cost, 2);
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    estimate: FH,
    is_goal: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let mut graph = Closures::new(successors, estimate, is_goal);
    let mut search = search_from(start, &mut graph, Order::AnyTies);
    let mut ties = AllTies::new();
    let Some(goals) = unwrap(search.cheapest_goals(&mut graph, None, &mut ties, &mut Unlimited))
    else {
        require_no_state_lost(&search, &mut graph);
        return None;
    };
    let routes = ties.into_routes(&search.tree.nodes, &goals);
    let states = search.tree.known.into_states();
    let listing = Listing::of_nodes(&routes);
    Some((AstarSolution { states, routes, listing }, goals.cost))
}

/// As [`astar_bag`], with the paths in a `Vec`. There may be very many.
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 1), (n + 2, 1)];
/// let found = search_core::quick::astar_bag_collect(&0, steps, |_| 0, |&n| n == 3);
/// assert_eq!(found, Some((vec![vec![0, 1, 3], vec![0, 2, 3]], 2)));
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn astar_bag_collect<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    estimate: FH,
    is_goal: FS,
) -> Option<(Vec<Vec<N>>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let (paths, cost) = astar_bag(start, successors, estimate, is_goal)?;
    Some((paths.collect(), cost))
}

/// The paths of [`astar_bag`].
#[derive(Clone, Debug)]
pub struct AstarSolution<N> {
    states: Vec<N>,
    routes: Routes,
    listing: Listing<usize>,
}

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        let has_path = self.listing.advance_by_edges(&self.routes);
        has_path.then(|| self.listing.path().map(|&node| self.states[node].clone()).collect())
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}
