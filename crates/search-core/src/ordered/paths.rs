//! All shortest paths, kept as the small graph of the states that lie on one.

use std::ops::Range;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::run::memory;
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

impl<State: Clone + Eq + std::hash::Hash, Move> ShortestPaths<State, Move> {
    /// The paths that take one state from each of `layers` and end at a goal. Working from the
    /// last layer to the first, a state is kept if it has a move to one that was kept.
    pub(crate) fn through<'a>(
        puzzle: &impl Puzzle<State = State, Move = Move>,
        layers: impl DoubleEndedIterator<Item = &'a [State]>,
        is_goal: impl Fn(&State) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit>
    where
        State: 'a,
    {
        let mut paths = Self::none();
        let mut closer = FxHashMap::<&State, usize>::default();
        let (mut onward, mut heap_bytes, mut account) = (Vec::new(), 0, 0);
        for layer in layers.rev() {
            let first_node = paths.nodes.len();
            let mut kept = FxHashMap::default();
            for state in layer {
                meter.tick(1)?;
                if paths.layers.is_empty() {
                    if !is_goal(state) {
                        continue;
                    }
                } else {
                    puzzle.successors(state, |step, next| {
                        onward.extend(closer.get(&next).map(|&node| (step, node)));
                    });
                    if onward.is_empty() {
                        continue;
                    }
                }
                kept.try_reserve(1).map_err(|_| Limit::Allocation)?;
                kept.insert(state, paths.nodes.len());
                let edges = paths.edges.len()..paths.edges.len() + onward.len();
                memory::reserve(&mut paths.edges, onward.len())?;
                paths.edges.append(&mut onward);
                memory::push(&mut paths.nodes, Node { state: state.clone(), edges })?;
                heap_bytes += puzzle.heap_bytes(state);
                let maps = 2 * size_of::<(&State, usize)>() * (kept.capacity() + closer.capacity());
                let graph = size_of_val(&paths.nodes[..]) + size_of_val(&paths.edges[..]);
                meter.charge(&mut account, graph + maps + heap_bytes)?;
            }
            memory::push(&mut paths.layers, first_node..paths.nodes.len())?;
            closer = kept;
        }
        Ok(paths)
    }
}
