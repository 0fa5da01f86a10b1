//! All shortest paths, kept as the small graph of the states that lie on one.

use std::hash::Hash;
use std::ops::Range;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::puzzle::{SAME_MOVES, heap_cost, try_successors};
use crate::run::Account;
use crate::{Limit, Meter, Puzzle, Stats};

/// Every shortest path of one search. There may be far more paths than states, so they are
/// counted without being listed, and listed only on demand.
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
#[derive(Clone, Debug)]
pub struct ShortestPaths<State, Move> {
    /// Goals first, starts last.
    nodes: Vec<Node<State>>,
    /// Grouped by the node that they leave.
    edges: Vec<Edge<Move>>,
    /// `layers[d]` holds the nodes `d` moves from a goal.
    layers: Vec<Range<usize>>,
    stats: Stats,
}

#[derive(Clone, Debug)]
struct Node<State> {
    state: State,
    edges: Range<usize>,
}

#[derive(Clone, Debug)]
struct Edge<Move> {
    step: Move,
    /// The index of the node that it leads to.
    to: usize,
}

/// One step of a path: a range of `edges`. The first is taken, and the others have not been tried.
type Choices = Range<usize>;

impl<State, Move> ShortestPaths<State, Move> {
    /// The number of moves in each path; `None` if there is no path.
    pub fn length(&self) -> Option<usize> {
        self.layers.len().checked_sub(1)
    }

    /// How many paths there are, in one addition for each move that lies on any of them.
    pub fn count(&self) -> BigUint {
        let Some(goals) = self.layers.first() else { return BigUint::ZERO };
        // For each node of the `closer` layer, how many paths lead from it to a goal.
        let mut closer = goals;
        let mut counts = vec![BigUint::from(1u8); goals.len()];
        for layer in &self.layers[1..] {
            let mut layer_counts = Vec::with_capacity(layer.len());
            for node in &self.nodes[layer.clone()] {
                let edges = &self.edges[node.edges.clone()];
                layer_counts.push(edges.iter().map(|edge| &counts[edge.to - closer.start]).sum());
            }
            closer = layer;
            counts = layer_counts;
        }
        counts.into_iter().sum()
    }

    /// The paths' moves, lazily: by start, and from each start least first. Each path costs time
    /// in proportion to its length.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>>
    where
        Move: Clone,
    {
        let starts = self.layers.last().cloned().unwrap_or_default();
        let paths = starts.flat_map(|start| self.paths_from(start));
        paths.map(|path| path.iter().map(|choices| self.taken(choices).step.clone()).collect())
    }

    /// Each state that lies on a shortest path, with the number of moves left from it.
    pub fn states(&self) -> impl Iterator<Item = (&State, usize)> {
        self.layers.iter().enumerate().flat_map(|(left, layer)| {
            self.nodes[layer.clone()].iter().map(move |node| (&node.state, left))
        })
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn paths_from(&self, start: usize) -> impl Iterator<Item = Vec<Choices>> {
        let first = self.completed(Vec::new(), start);
        std::iter::successors(Some(first), |path| self.next_path(path.clone()))
    }

    fn taken(&self, choices: &Choices) -> &Edge<Move> {
        &self.edges[choices.start]
    }

    /// Continues `path`, which ends at `node`, down to a goal, by the first choice at each step.
    fn completed(&self, mut path: Vec<Choices>, mut node: usize) -> Vec<Choices> {
        while !self.nodes[node].edges.is_empty() {
            let choices = self.nodes[node].edges.clone();
            node = self.taken(&choices).to;
            path.push(choices);
        }
        path
    }

    /// Goes back to the last step of `path` that has another choice, and goes on from that.
    fn next_path(&self, mut path: Vec<Choices>) -> Option<Vec<Choices>> {
        let step = path.iter().rposition(|choices| choices.len() > 1)?;
        path.truncate(step + 1);
        path[step].start += 1;
        let node = self.taken(&path[step]).to;
        Some(self.completed(path, node))
    }

    pub(crate) fn none() -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), layers: Vec::new(), stats: Stats::default() }
    }

    pub(crate) fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }
}

/// The most that an entry of a standard hash set costs: while the set doubles, it holds three slots
/// for each 7/8 of an entry.
pub(super) const fn set_bytes<T>() -> usize {
    (size_of::<T>() + 1) * 7 / 2
}

/// Builds the paths from their last layer to their first.
pub(super) struct PathsInMaking<'a, State, Move> {
    paths: ShortestPaths<State, Move>,
    /// The nodes of the layer that was added last.
    closer: FxHashMap<&'a State, usize>,
    graph_bytes: usize,
    account: Account,
}

impl<State, Move> Default for PathsInMaking<'_, State, Move> {
    fn default() -> Self {
        Self {
            paths: ShortestPaths::none(),
            closer: FxHashMap::default(),
            graph_bytes: 0,
            account: Account::default(),
        }
    }
}

impl<'a, State: Clone + Eq + Hash, Move> PathsInMaking<'a, State, Move> {
    /// Keeps the goals of the first `layer` that it is given, and of each later one the states that
    /// have a move to one that was kept.
    pub(super) fn add_layer(
        &mut self,
        puzzle: &impl Puzzle<State = State, Move = Move>,
        layer: impl IntoIterator<Item = &'a State>,
        is_goal: impl Fn(&State) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let first_node = self.paths.nodes.len();
        let is_layer_of_goals = self.paths.layers.is_empty();
        let mut kept = FxHashMap::default();
        for state in layer {
            let map_bytes = (kept.len() + self.closer.len()) * set_bytes::<(&State, usize)>();
            let first_edge = self.paths.edges.len();
            meter.tick(1)?;
            if !is_layer_of_goals {
                self.add_edges(puzzle, state, map_bytes, meter)?;
            }
            let edges = first_edge..self.paths.edges.len();
            let is_on_a_path = if is_layer_of_goals { is_goal(state) } else { !edges.is_empty() };
            if !is_on_a_path {
                continue;
            }
            self.graph_bytes += size_of::<Node<State>>() + heap_cost(puzzle, state);
            meter.charge(&mut self.account, self.graph_bytes + map_bytes)?;
            kept.try_reserve(1).map_err(|_| Limit::Allocation)?;
            kept.insert(state, self.paths.nodes.len());
            meter.push(&mut self.paths.nodes, Node { state: state.clone(), edges })?;
        }
        assert!(!kept.is_empty(), "{SAME_MOVES}");
        self.graph_bytes += size_of::<Range<usize>>();
        self.closer = kept;
        meter.push(&mut self.paths.layers, first_node..self.paths.nodes.len())
    }

    /// Adds an edge for each move from `state` into the closer layer. The hash maps hold `map_bytes`.
    #[inline]
    fn add_edges(
        &mut self,
        puzzle: &impl Puzzle<State = State, Move = Move>,
        state: &State,
        map_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        try_successors(puzzle, state, |step, next| {
            if let Some(&to) = self.closer.get(&next) {
                self.graph_bytes += size_of::<Edge<Move>>();
                meter.charge(&mut self.account, self.graph_bytes + map_bytes)?;
                meter.push(&mut self.paths.edges, Edge { step, to })?;
            }
            meter.tick(1)
        })
    }

    pub(super) fn finish(self) -> ShortestPaths<State, Move> {
        self.paths
    }
}
