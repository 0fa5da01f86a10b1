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
#[derive(Clone, Debug)]
pub struct ShortestPaths<State, Move> {
    /// Goals first, starts last.
    nodes: Vec<Node<State>>,
    /// A move and the node that it leads to, grouped by the node that it leaves.
    edges: Vec<(Move, usize)>,
    /// `layers[d]` holds the nodes `d` moves from a goal.
    layers: Vec<Range<usize>>,
    stats: Stats,
}

#[derive(Clone, Debug)]
struct Node<State> {
    state: State,
    edges: Range<usize>,
}

impl<State, Move> ShortestPaths<State, Move> {
    /// The number of moves in each path; `None` if there is no path.
    pub fn length(&self) -> Option<usize> {
        self.layers.len().checked_sub(1)
    }

    /// How many paths there are, in one addition for each move that lies on any of them.
    pub fn count(&self) -> BigUint {
        let Some(goals) = self.layers.first() else { return BigUint::ZERO };
        let mut ways = vec![BigUint::from(1u8); goals.len()];
        for pair in self.layers.windows(2) {
            let ways_from = |node: &Node<State>| {
                self.edges[node.edges.clone()]
                    .iter()
                    .map(|&(_, next)| &ways[next - pair[0].start])
                    .sum()
            };
            ways = self.nodes[pair[1].clone()].iter().map(ways_from).collect();
        }
        ways.into_iter().sum()
    }

    /// The paths' moves, lazily: by start, and from each start least first. Each path costs time
    /// in proportion to its length.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>>
    where
        Move: Clone,
    {
        let starts = self.layers.last().cloned().unwrap_or_default();
        starts.flat_map(move |start| {
            // For each step, the edge taken and its untried siblings.
            let first = self.completed(Vec::new(), start);
            let choices =
                std::iter::successors(Some(first), |taken| self.next_choice(taken.clone()));
            choices
                .map(|taken| taken.iter().map(|edges| self.edges[edges.start].0.clone()).collect())
        })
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

    /// Continues `taken`, which ends at `node`, by first choices down to a goal.
    fn completed(&self, mut taken: Vec<Range<usize>>, mut node: usize) -> Vec<Range<usize>> {
        while !self.nodes[node].edges.is_empty() {
            taken.push(self.nodes[node].edges.clone());
            node = self.edges[self.nodes[node].edges.start].1;
        }
        taken
    }

    fn next_choice(&self, mut taken: Vec<Range<usize>>) -> Option<Vec<Range<usize>>> {
        let step = taken.iter().rposition(|edges| edges.len() > 1)?;
        taken.truncate(step + 1);
        taken[step].start += 1;
        let node = self.edges[taken[step].start].1;
        Some(self.completed(taken, node))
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
        let Self { paths, closer, graph_bytes, account } = self;
        let (first_node, is_last_layer) = (paths.nodes.len(), paths.layers.is_empty());
        let mut kept = FxHashMap::default();
        for state in layer {
            let maps = (kept.len() + closer.len()) * set_bytes::<(&State, usize)>();
            let first_edge = paths.edges.len();
            meter.tick(1)?;
            if !is_last_layer {
                try_successors(puzzle, state, |step, next| {
                    if let Some(&node) = closer.get(&next) {
                        *graph_bytes += size_of::<(Move, usize)>();
                        meter.charge(account, *graph_bytes + maps)?;
                        meter.push(&mut paths.edges, (step, node))?;
                    }
                    meter.tick(1)
                })?;
            }
            let edges = first_edge..paths.edges.len();
            if if is_last_layer { is_goal(state) } else { !edges.is_empty() } {
                *graph_bytes += size_of::<Node<State>>() + heap_cost(puzzle, state);
                meter.charge(account, *graph_bytes + maps)?;
                kept.try_reserve(1).map_err(|_| Limit::Allocation)?;
                kept.insert(state, paths.nodes.len());
                meter.push(&mut paths.nodes, Node { state: state.clone(), edges })?;
            }
        }
        assert!(!kept.is_empty(), "{SAME_MOVES}");
        *graph_bytes += size_of::<Range<usize>>();
        *closer = kept;
        meter.push(&mut paths.layers, first_node..paths.nodes.len())
    }

    pub(super) fn finish(self) -> ShortestPaths<State, Move> {
        self.paths
    }
}
