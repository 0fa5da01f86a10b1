//! The distance of every state from the starts.

use std::fmt;
use std::hash::Hash;

use super::all_costs::{AllCosts, is_complete};
use super::replay::replay;
use crate::ordered::{Advance, Purpose, Walk};
use crate::puzzle::{SAME_MOVES, first_move};
use crate::queue::Queue;
use crate::run::Threads;
use crate::{Cost, Outcome, Puzzle, Search, Stats, Stopped, Weighted};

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
    Costs(Box<AllCosts<S, C>>),
}

impl<State: Clone + Eq + Hash + Send + Sync, C: Cost> Distances<State, C> {
    /// `None` if `state` cannot be reached, or lies past the limit on depth or cost.
    pub fn get(&self, state: &State) -> Option<C> {
        self.distance_at(self.index_of(state)?)
    }

    /// A path from a start to `state` at just that distance, or none if [`get`](Self::get) has no distance.
    /// `puzzle` must be the one that was searched. With costs, this expands each state of the path once.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &u32| [(1, n + 1), (3, n + 3)], |_| false)
    ///     .with_costs(|_, &step, _| if step == 1 { 2 } else { 5 });
    /// let range = Search::new().max_cost(10).costs_from(&line, [0])?;
    /// let path = range.path_to(&line, &6)?;
    /// assert_eq!(path.moves().unwrap(), [3, 3]);
    /// assert_eq!(path.states().unwrap(), [0, 3, 6]);
    /// assert_eq!(range.path_to(&line, &7)?.moves(), None);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If the system has no memory for the path.
    pub fn path_to<P: Weighted<State = State>>(
        &self,
        puzzle: &P,
        state: &State,
    ) -> Result<Outcome<State, P::Move>, Stopped> {
        let index = self.index_of(state).filter(|&index| self.distance_at(index).is_some());
        let states = index.map(|index| match &self.kept {
            Kept::Layers { walk, .. } => states_through_layers(puzzle, walk.queue(), index),
            Kept::Costs(costs) => costs.states_to(index),
        });
        Search::new().metered(|meter| {
            let path = states.map(|states| replay(puzzle, &states, meter)).transpose()?;
            Ok(Outcome { path, stats: self.stats })
        })
    }

    /// Each state with its distance, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = (&State, C)> {
        let states = match &self.kept {
            Kept::Layers { walk, .. } => &walk.queue().states,
            Kept::Costs(costs) => costs.known.states(),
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

    fn index_of(&self, state: &State) -> Option<usize> {
        match &self.kept {
            Kept::Layers { walk, .. } => walk.index_of(state),
            Kept::Costs(costs) => costs.known.find(state),
        }
    }

    /// `None` for a state that the search had met, but not finished with, when a limit ended it.
    fn distance_at(&self, index: usize) -> Option<C> {
        match &self.kept {
            Kept::Layers { walk, distance_of_depth } => {
                let depth = walk.queue().depth_of(index);
                let is_in_finished_layer = depth <= walk.queue().depth();
                if is_in_finished_layer { Some(distance_of_depth(depth)) } else { None }
            }
            Kept::Costs(costs) => costs.cost_at(index),
        }
    }
}

impl<State, C> Distances<State, C> {
    pub(super) fn of_costs(costs: AllCosts<State, C>, stats: Stats) -> Self {
        Self { is_complete: costs.is_complete, kept: Kept::Costs(Box::new(costs)), stats }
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
    /// If another limit stops the search, a cost is negative or NaN, or a state has no cost that its type
    /// can hold.
    pub fn costs_from<P: Weighted>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Distances<P::State, P::Cost>, Stopped> {
        self.at_any_cost().costs_from(puzzle, starts)
    }
}

/// The states from a start to the one at index `end`. Layers have no parents, so each is searched for one.
fn states_through_layers<'a, P: Puzzle>(
    puzzle: &P,
    queue: &'a Queue<P::State>,
    end: usize,
) -> Vec<&'a P::State> {
    let mut child = &queue.states[end];
    let mut states = vec![child];
    for depth in (0..queue.depth_of(end)).rev() {
        let leads_to_child =
            |state: &&P::State| first_move(puzzle, state, |next| next == child).is_some();
        child = queue.layer(depth).iter().find(leads_to_child).expect(SAME_MOVES);
        states.push(child);
    }
    states.reverse();
    states
}
