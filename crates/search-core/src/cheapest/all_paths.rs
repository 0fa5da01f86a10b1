//! The result of a search for every cheapest path.

use std::fmt;
use std::hash::Hash;

use num_bigint::BigUint;

use super::compensated::Price;
use crate::best_paths::BestPaths;
use crate::{Cost, Stats};

/// Every cheapest path that visits no state twice. They borrow the puzzle to be listed, until they are
/// [detached](Self::detach).
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let stairs = from_fn(|&n: &i32| [(1, n + 1), (2, n + 2)], |&n| n == 3)
///     .with_costs(|_, &stairs, _| stairs);
/// let paths = Search::new().cheapest_paths(&stairs, 0)?;
/// assert_eq!(paths.cost(), Some(3));
/// assert_eq!(paths.count(), 3u8.into());
/// assert_eq!(paths.iter().collect::<Vec<_>>(), [vec![1, 1, 1], vec![1, 2], vec![2, 1]]);
/// assert_eq!(paths.states().collect::<Vec<_>>(), [(&3, 0), (&1, 2), (&2, 1), (&0, 3)]);
/// assert_eq!(paths.stats().states(), 5);
/// assert_eq!(paths.detach().iter().count(), 3);
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Clone)]
pub struct CheapestPaths<'a, State, Move, Cost> {
    pub(super) paths: BestPaths<'a, State, Move, Price<Cost>>,
    pub(super) cost: Option<Cost>,
    pub(super) stats: Stats,
}

impl<State, Move, C: Cost> CheapestPaths<'_, State, Move, C> {
    /// What each path costs; `None` if there is none.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// How many there are. They are listed to be counted only if moves that cost nothing form a cycle.
    pub fn count(&self) -> BigUint {
        self.paths.count()
    }

    /// The paths' moves, lazily, least first.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>>
    where
        State: Clone + Eq + Hash,
        Move: Clone,
    {
        self.paths.iter()
    }

    /// Each state through which a goal is reached at the least cost, with the cost that is left from it.
    /// Where moves cost nothing, that includes a state that is only a free detour. Under a depth limit, a
    /// state comes once for each cost that it may have left.
    pub fn states(&self) -> impl Iterator<Item = (&State, C)> {
        let BestPaths { routes, states, moves, .. } = &self.paths;
        let mut nodes: Vec<usize> = (0..routes.nodes()).collect();
        nodes.retain(|&node| routes.moves_left(node).is_some());
        nodes.sort_by_key(|&node| routes.moves_left(node));

        // Each node comes after those that are a move closer to a goal.
        let mut costs_left = vec![C::ZERO; routes.nodes()];
        nodes.into_iter().map(move |node| {
            let is_closer = |next| routes.moves_left(next) < routes.moves_left(node);
            if let Some((edge, next)) = routes.leaving(node).find(|&(_, next)| is_closer(next)) {
                let (_, Price(cost)) = moves[edge];
                costs_left[node] = cost.plus(costs_left[next]).expect("a part of a path's cost");
            }
            (&states[node], costs_left[node])
        })
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// As [`ShortestPaths::detach`](crate::ShortestPaths::detach).
    pub fn detach<'b>(self) -> CheapestPaths<'b, State, Move, C> {
        CheapestPaths { paths: self.paths.detach(), cost: self.cost, stats: self.stats }
    }
}

impl<State, Move, C: fmt::Debug> fmt::Debug for CheapestPaths<'_, State, Move, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("CheapestPaths");
        fields.field("cost", &self.cost).field("stats", &self.stats).finish_non_exhaustive()
    }
}
