//! All shortest paths, kept as the small graph of the states that lie on one.

use std::fmt;
use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::best_paths::BestPaths;
use crate::puzzle::{SAME_MOVES, heap_cost, try_successors};
use crate::routes::{Edge, Routes};
use crate::run::Account;
use crate::{Limit, Meter, Puzzle, Stats};

/// Every shortest path of one search. There may be far more paths than states, so they are
/// counted without being listed, and listed only on demand. They borrow the puzzle for that, until they are
/// [detached](Self::detach).
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let stairs = from_fn(|&n: &i32| [(1, n + 1), (2, n + 2)], |&n| n == 3);
/// let paths = Search::new().shortest_paths(&stairs, [0])?;
/// assert_eq!(paths.length(), Some(2));
/// assert_eq!(paths.count(), 2u8.into());
/// assert_eq!(paths.iter().collect::<Vec<_>>(), [[1, 2], [2, 1]]);
/// assert!(paths.states().any(|(&stair, moves_left)| stair == 2 && moves_left == 1));
/// assert_eq!(paths.stats().depth(), 2);
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Clone)]
pub struct ShortestPaths<'a, State, Move> {
    /// The goals are its first nodes, and the starts its last.
    paths: BestPaths<'a, State, Move, ()>,
    stats: Stats,
}

impl<State, Move> ShortestPaths<'_, State, Move> {
    /// The number of moves in each path; `None` if there is no path.
    pub fn length(&self) -> Option<usize> {
        let start = self.paths.routes.starts().next()?;
        self.paths.routes.moves_left(start)
    }

    /// How many paths there are, in one addition for each move that lies on any of them.
    pub fn count(&self) -> BigUint {
        self.paths.count()
    }

    /// The paths' moves, lazily: by start, and from each start least first. Each path costs at most one
    /// expansion for each of its moves.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>>
    where
        State: Clone + Eq + Hash,
        Move: Clone,
    {
        self.paths.iter()
    }

    /// Each state that lies on a shortest path, with the number of moves left from it.
    pub fn states(&self) -> impl Iterator<Item = (&State, usize)> {
        let nodes = self.paths.states.iter().enumerate();
        nodes.filter_map(|(node, state)| Some((state, self.paths.routes.moves_left(node)?)))
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Lets the paths outlive their puzzle. It claims that equal states have the very same moves, as they
    /// do if `Eq` sees all of a state.
    ///
    /// ```
    /// use search_core::{Search, ShortestPaths, from_fn};
    ///
    /// fn ways_up(top: u8) -> ShortestPaths<'static, u8, u8> {
    ///     let stairs = from_fn(|&n: &u8| [(1, n + 1), (2, n + 2)], |&n| n == top);
    ///     Search::new().shortest_paths(&stairs, [0]).unwrap().detach()
    /// }
    /// assert_eq!(ways_up(3).iter().collect::<Vec<_>>(), [[1, 2], [2, 1]]);
    /// ```
    pub fn detach<'b>(self) -> ShortestPaths<'b, State, Move> {
        ShortestPaths { paths: self.paths.detach(), stats: self.stats }
    }

    pub(crate) fn none() -> Self {
        let routes = Routes::of_layers(Vec::new(), 0..0, Vec::new());
        let paths = BestPaths { routes, states: Vec::new(), moves: Vec::new(), puzzle: None };
        Self { paths, stats: Stats::default() }
    }

    pub(crate) fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }
}

impl<State, Move> fmt::Debug for ShortestPaths<'_, State, Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ShortestPaths");
        fields.field("length", &self.length()).field("stats", &self.stats).finish_non_exhaustive()
    }
}

/// The most that an entry of a standard hash set costs: while the set doubles, it holds three slots
/// for each 7/8 of an entry.
pub(super) const fn set_bytes<T>() -> usize {
    (size_of::<T>() + 1) * 7 / 2
}

/// Builds the paths from their last layer to their first.
pub(super) struct PathsInMaking<'a, 'layers, P: Puzzle> {
    puzzle: &'a P,
    /// These two have an entry for each node.
    states: Vec<P::State>,
    moves_left: Vec<u32>,
    /// These two have one for each edge.
    edges: Vec<Edge>,
    moves: Vec<(P::Move, ())>,
    /// The nodes of the layer that was added last.
    closer: FxHashMap<&'layers P::State, u32>,
    graph_bytes: usize,
    account: Account,
}

impl<'a, 'layers, P: Puzzle> PathsInMaking<'a, 'layers, P> {
    pub(super) fn new(puzzle: &'a P) -> Self {
        Self {
            puzzle,
            states: Vec::new(),
            moves_left: Vec::new(),
            edges: Vec::new(),
            moves: Vec::new(),
            closer: FxHashMap::default(),
            graph_bytes: 0,
            account: Account::default(),
        }
    }

    /// Keeps the goals of the first `layer` that it is given, and of each later one the states that
    /// have a move to one that was kept.
    pub(super) fn add_layer(
        &mut self,
        layer: impl IntoIterator<Item = &'layers P::State>,
        is_goal: impl Fn(&P::State) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let moves_left = self.moves_left.last().map_or(0, |closer| closer + 1);
        let mut kept = FxHashMap::default();
        for state in layer {
            let map_bytes = (kept.len() + self.closer.len()) * set_bytes::<(&P::State, u32)>();
            meter.tick(1)?;
            meter.watch.count_state()?;
            let is_on_a_path = match moves_left {
                0 => is_goal(state),
                _ => self.add_edges(state, map_bytes, meter)?,
            };
            if !is_on_a_path {
                continue;
            }
            self.graph_bytes += size_of::<P::State>() + Routes::BYTES_PER_NODE;
            self.graph_bytes += heap_cost(self.puzzle, state);
            meter.charge(&mut self.account, self.graph_bytes + map_bytes)?;
            kept.try_reserve(1).map_err(|_| Limit::Allocation)?;
            kept.insert(state, self.states.len() as u32);
            meter.push(&mut self.states, state.clone())?;
            meter.push(&mut self.moves_left, moves_left)?;
        }
        assert!(!kept.is_empty(), "{SAME_MOVES}");
        self.closer = kept;
        if self.edges.len() > u32::MAX as usize { Err(Limit::Capacity) } else { Ok(()) }
    }

    /// Adds an edge for each move from `state` into the closer layer, and says whether there is one. The
    /// hash maps hold `map_bytes`.
    #[inline]
    fn add_edges(
        &mut self,
        state: &P::State,
        map_bytes: usize,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let from = self.states.len() as u32;
        let first_edge = self.edges.len();
        try_successors(self.puzzle, state, |step, next| {
            if let Some(&to) = self.closer.get(&next) {
                self.graph_bytes += size_of::<Edge>() + size_of::<P::Move>();
                meter.charge(&mut self.account, self.graph_bytes + map_bytes)?;
                meter.push(&mut self.edges, Edge { from, to })?;
                meter.push(&mut self.moves, (step, ()))?;
            }
            meter.tick(1)
        })?;
        Ok(self.edges.len() > first_edge)
    }

    pub(super) fn finish(self) -> ShortestPaths<'a, P::State, P::Move> {
        let Self { puzzle, states, moves_left, edges, moves, closer, .. } = self;
        let starts = states.len() - closer.len()..states.len();
        let routes = Routes::of_layers(edges, starts, moves_left);
        let paths = BestPaths { routes, states, moves, puzzle: Some(puzzle) };
        ShortestPaths { paths, stats: Stats::default() }
    }
}
