//! The distance of every state from the starts.

use std::fmt;
use std::hash::Hash;

use super::all_costs::AllCosts;
use super::tree::Tree;
use crate::ordered::{Advance, Purpose, Walk};
use crate::run::Threads;
use crate::{Cost, Limit, Puzzle, Search, Stats, Stopped, Weighted};

/// The distance of each state from the nearest start, in moves or in cost.
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let ring = from_fn(|&n: &u8| [((), (n + 1) % 6), ((), (n + 5) % 6)], |_| false);
/// let distances = Search::new().distances_from(&ring, [0])?;
/// assert_eq!(distances.get(&4), Some(2));
/// assert_eq!(distances.iter().last(), Some((&3, 3)));
/// assert!(distances.is_complete());
/// assert_eq!(distances.stats().states(), 6);
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub struct Distances<State, Cost> {
    kept: Kept<State, Cost>,
    is_complete: bool,
    stats: Stats,
}

enum Kept<S, C> {
    /// Distances in moves. `C` is then `usize`, which only the function knows.
    Layers {
        walk: Box<Walk<S>>,
        distance_of_depth: fn(usize) -> C,
    },
    Costs(Box<Tree<S, C>>),
}

impl<State: Clone + Eq + Hash + Send + Sync, C: Cost> Distances<State, C> {
    /// `None` if `state` cannot be reached, or lies past the limit on depth or cost.
    pub fn get(&self, state: &State) -> Option<C> {
        let index = match &self.kept {
            Kept::Layers { walk, .. } => walk.index_of(state)?,
            Kept::Costs(tree) => tree.known.find(state)?,
        };
        self.distance_at(index)
    }

    /// Each state with its distance, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = (&State, C)> {
        let states = match &self.kept {
            Kept::Layers { walk, .. } => &walk.queue().states,
            Kept::Costs(tree) => tree.known.states(),
        };
        states.iter().enumerate().filter_map(|(index, state)| {
            let distance = self.distance_at(index)?;
            Some((state, distance))
        })
    }

    /// Whether the limits on depth and cost have changed nothing, so that every state that can be reached
    /// is here, at its true distance.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// `None` for a state that the search had met, but not finished with, when a limit ended it.
    fn distance_at(&self, index: usize) -> Option<C> {
        match &self.kept {
            Kept::Layers { walk, distance_of_depth } => {
                let depth = walk.queue().depth_of(index);
                let is_in_finished_layer = depth <= walk.queue().depth();
                if is_in_finished_layer { Some(distance_of_depth(depth)) } else { None }
            }
            Kept::Costs(tree) => {
                let node = tree.nodes[index];
                if node.is_open() { None } else { Some(node.cost) }
            }
        }
    }
}

impl<State, C> Distances<State, C> {
    pub(super) fn of_costs(costs: AllCosts<State, C>, stats: Stats) -> Self {
        Self { kept: Kept::Costs(Box::new(costs.tree)), is_complete: costs.is_complete, stats }
    }
}

impl<State, Cost> fmt::Debug for Distances<State, Cost> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("stats", &self.stats).finish_non_exhaustive()
    }
}

impl Search {
    /// The fewest moves from any of `starts` to each state, as far as the depth limit.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let endless = from_fn(|&n: &u32| [((), n + 1), ((), n * 2)], |_| false);
    /// let near = Search::new().max_depth(2).distances_from(&endless, [3])?;
    /// assert_eq!(near.get(&7), Some(2));
    /// assert_eq!(near.get(&9), None);
    /// assert_eq!(near.iter().count(), 7);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If another limit stops the search.
    pub fn distances_from<P: Puzzle>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Distances<P::State, usize>, Stopped> {
        self.metered(|meter| {
            let mut walk = Walk::new(puzzle, starts, Purpose::Distances, meter)?;
            let threads = Threads::new(self);
            let mut ending = Ok(Advance::Grown);
            while ending == Ok(Advance::Grown) {
                ending = walk.advance(puzzle, meter, &threads, |_| false);
            }
            let is_complete = is_complete(ending)?;
            let kept = Kept::Layers { walk: Box::new(walk), distance_of_depth: |depth| depth };
            Ok(Distances { kept, is_complete, stats: meter.stats() })
        })
    }

    /// The least cost from any of `starts` to each state. Goals and estimates are not consulted.
    ///
    /// Under a depth limit, only the paths of at most so many moves count. Every state that such a path
    /// reaches is there, at the cost of the cheapest.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// // A step of one costs 1, and a step of ten costs 50.
    /// let line = from_fn(|&n: &u32| [(1, n + 1), (50, n + 10)], |_| false).with_costs(|_, &cost, _| cost);
    /// let near = Search::new().max_depth(2).costs_from(&line, [0])?;
    /// assert_eq!(near.get(&2), Some(2));
    /// assert_eq!(near.get(&11), Some(51));
    /// assert_eq!(near.get(&3), None);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If another limit stops the search, a cost is negative or NaN, or a sum outgrows its type.
    pub fn costs_from<P: Weighted>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Distances<P::State, P::Cost>, Stopped> {
        self.at_any_cost().costs_from(puzzle, starts)
    }
}

/// Whether a search came to its end, and not to the depth limit. Any other limit is an error.
fn is_complete<T>(ending: Result<T, Limit>) -> Result<bool, Limit> {
    match ending {
        Ok(_) => Ok(true),
        Err(Limit::Depth(_)) => Ok(false),
        Err(limit) => Err(limit),
    }
}
