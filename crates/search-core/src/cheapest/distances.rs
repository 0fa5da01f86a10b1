//! The distance of every state from the starts.

use std::fmt;
use std::hash::Hash;

use super::best_first::{BestFirst, Link};
use super::graph::OfPuzzle;
use crate::ordered::{Advance, Purpose, Walk};
use crate::run::Threads;
use crate::{Cost, Limit, Puzzle, Search, Stats, Stopped, Weighted};

/// The distance of each state from the nearest start, in moves or in cost.
pub struct Distances<State, Cost> {
    kept: Kept<State, Cost>,
    is_complete: bool,
    stats: Stats,
}

enum Kept<S, C> {
    /// With the function that makes a distance of a depth.
    Layers(Box<Walk<S>>, fn(usize) -> C),
    Costs(Box<BestFirst<S, C>>),
}

impl<State: Clone + Eq + Hash + Send + Sync, C: Cost> Distances<State, C> {
    /// `None` if `state` cannot be reached, or lies past the depth limit.
    pub fn get(&self, state: &State) -> Option<C> {
        match &self.kept {
            Kept::Layers(walk, distance) => {
                walk.depth_of(state).filter(|&depth| depth <= walk.queue().depth()).map(distance)
            }
            Kept::Costs(search) => self.distance_at(search.known.find(state)?),
        }
    }

    /// Each state with its distance, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = (&State, C)> {
        let states = match &self.kept {
            Kept::Layers(walk, _) => &walk.queue().states,
            Kept::Costs(search) => search.known.states(),
        };
        states
            .iter()
            .enumerate()
            .filter_map(|(index, state)| Some((state, self.distance_at(index)?)))
    }

    /// Whether every state that can be reached is here. If not, the depth limit ended the search, and
    /// the distances that are here are still exact.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn distance_at(&self, index: usize) -> Option<C> {
        match &self.kept {
            Kept::Layers(walk, distance) => Some(walk.queue().depth_of(index))
                .filter(|&depth| depth <= walk.queue().depth())
                .map(distance),
            Kept::Costs(search) => {
                search.nodes[index].is_expanded().then_some(search.nodes[index].cost)
            }
        }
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
    /// assert_eq!((near.get(&7), near.get(&9), near.iter().count()), (Some(2), None, 7));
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
            let (mut walk, threads) =
                (Walk::new(puzzle, starts, Purpose::Distances, meter)?, Threads::new(self));
            let mut advances =
                std::iter::repeat_with(|| walk.advance(puzzle, meter, &threads, |_| false));
            let is_complete = ends_unless_too_deep(
                advances.find(|advance| *advance != Ok(Advance::Grown)).transpose(),
            )?;
            Ok(Distances {
                kept: Kept::Layers(Box::new(walk), |depth| depth),
                is_complete,
                stats: meter.stats(),
            })
        })
    }

    /// The least cost from any of `starts` to each state. The depth limit ends it, cheapest states
    /// first, at the first whose path has too many moves. Goals and estimates are not consulted.
    ///
    /// # Errors
    /// If another limit stops the search, a cost is negative or NaN, or a sum outgrows its type.
    pub fn costs_from<P: Weighted>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Distances<P::State, P::Cost>, Stopped> {
        self.metered(|meter| {
            let (mut graph, mut search) =
                (OfPuzzle::<P, false>(puzzle), BestFirst::new(Link::Depth));
            starts.into_iter().try_for_each(|start| search.add_start(&mut graph, start, meter))?;
            let is_complete =
                ends_unless_too_deep(search.next_goal(&mut graph, None, meter, |_, _, _| {}))?;
            if is_complete && search.has_overflowed && !search.is_closed(&mut graph)? {
                return Err(Limit::CostOverflow);
            }
            Ok(Distances { kept: Kept::Costs(Box::new(search)), is_complete, stats: meter.stats() })
        })
    }
}

/// Whether a search came to its end, and not to the depth limit.
fn ends_unless_too_deep<T>(ending: Result<T, Limit>) -> Result<bool, Limit> {
    match ending {
        Err(Limit::Depth(_)) => Ok(false),
        other => other.map(|_| true),
    }
}
