//! The graph of the moves that lie on a best path, and how many paths it has.
//!
//! Moves that cost nothing can form cycles, so a path is one that visits no node twice.

use std::collections::VecDeque;
use std::ops::Range;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// The distance of a node that no edges lead to.
const NO_WAY: u32 = u32::MAX;

/// A move between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    pub(crate) to: u32,
}

/// The edges that leave each node.
#[derive(Clone, Debug)]
struct Adjacency {
    /// Sorted by the node that they leave.
    edges: Vec<Edge>,
    /// For each node, the index of the first edge that leaves it or a later node.
    first_edges: Vec<u32>,
}

/// A path leads from a start to the first goal that it meets.
#[derive(Clone, Debug)]
pub(crate) struct Routes {
    adjacency: Adjacency,
    starts: Range<usize>,
    /// For each node, the fewest moves to a goal; `NO_WAY` if no way from a start leads through it to one.
    moves_left: Vec<u32>,
    /// `None` if there is no limit that a path could reach.
    most_moves: Option<usize>,
}

impl Adjacency {
    fn new(edges: Vec<Edge>, nodes: usize) -> Self {
        debug_assert!(edges.is_sorted_by_key(|edge| edge.from));
        let mut first_edges = Vec::with_capacity(nodes + 1);
        for (edge, index) in edges.iter().zip(0..) {
            first_edges.resize(edge.from as usize + 1, index);
        }
        first_edges.resize(nodes + 1, edges.len() as u32);
        Self { edges, first_edges }
    }

    fn nodes(&self) -> usize {
        self.first_edges.len() - 1
    }

    fn reversed(&self) -> Self {
        let turned = self.edges.iter().map(|edge| Edge { from: edge.to, to: edge.from });
        let mut edges: Vec<Edge> = turned.collect();
        edges.sort_unstable();
        Self::new(edges, self.nodes())
    }

    /// The index of each edge that leaves `node`, and the node that it leads to.
    fn leaving(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let edges = self.first_edges[node] as usize..self.first_edges[node + 1] as usize;
        edges.map(|edge| (edge, self.edges[edge].to as usize))
    }

    /// For each node, the fewest edges that lead to it from one of the `roots`.
    fn distances_from(&self, roots: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut distances = vec![NO_WAY; self.nodes()];
        let mut queue: VecDeque<usize> = roots.collect();
        for &root in &queue {
            distances[root] = 0;
        }
        while let Some(node) = queue.pop_front() {
            for (_, next) in self.leaving(node) {
                if distances[next] == NO_WAY {
                    distances[next] = distances[node] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}

impl Routes {
    /// The bytes that it takes for each edge and each node while it is made, and holds a reversed copy too.
    pub(crate) const BYTES_PER_EDGE: usize = 2 * size_of::<Edge>();
    pub(crate) const BYTES_PER_NODE: usize = 4 * size_of::<u32>();

    /// The paths of at most `most_moves`. `edges` are sorted by the node that they leave.
    pub(crate) fn new(
        edges: Vec<Edge>,
        nodes: usize,
        starts: Range<usize>,
        goals: impl Iterator<Item = usize>,
        most_moves: usize,
    ) -> Self {
        let adjacency = Adjacency::new(edges, nodes);
        let mut moves_left = adjacency.reversed().distances_from(goals);
        for (left, made) in moves_left.iter_mut().zip(adjacency.distances_from(starts.clone())) {
            let length = (made as usize).saturating_add(*left as usize);
            if made == NO_WAY || length > most_moves {
                *left = NO_WAY;
            }
        }
        let most_moves = if most_moves < nodes { Some(most_moves) } else { None };
        Self { adjacency, starts, moves_left, most_moves }
    }

    /// For a search that knows how many moves are left from each node, and has kept only nodes of a path.
    pub(crate) fn of_layers(edges: Vec<Edge>, starts: Range<usize>, moves_left: Vec<u32>) -> Self {
        let adjacency = Adjacency::new(edges, moves_left.len());
        Self { adjacency, starts, moves_left, most_moves: None }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.moves_left.len()
    }

    pub(crate) fn starts(&self) -> Range<usize> {
        self.starts.clone()
    }

    pub(crate) fn most_moves(&self) -> Option<usize> {
        self.most_moves
    }

    /// The fewest moves from `node` to a goal; `None` if it lies on no way from a start to one.
    pub(crate) fn moves_left(&self, node: usize) -> Option<usize> {
        let left = self.moves_left[node];
        if left == NO_WAY { None } else { Some(left as usize) }
    }

    /// The index of each edge that a path may take from `node`, and the node that it leads to.
    pub(crate) fn leaving(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let leaving = self.adjacency.leaving(node);
        leaving.filter(move |&(_, next)| self.moves_left[next] != NO_WAY && next != node)
    }

    /// How many paths there are. `None` if the edges form a cycle, since paths must then be listed.
    pub(crate) fn count(&self) -> Option<BigUint> {
        let order = self.topological_order()?;
        match self.most_moves {
            Some(most) if most < order.len() => Some(self.count_by_length(most)),
            _ => Some(self.count_in(&order)),
        }
    }

    /// The nodes of the paths, each after all that have an edge to it.
    fn topological_order(&self) -> Option<Vec<usize>> {
        let nodes = (0..self.nodes()).filter(|&node| self.moves_left[node] != NO_WAY);
        let mut awaited_edges = vec![0u32; self.nodes()];
        for node in nodes.clone() {
            for (_, next) in self.leaving(node) {
                awaited_edges[next] += 1;
            }
        }
        let mut order: Vec<usize> =
            nodes.clone().filter(|&node| awaited_edges[node] == 0).collect();
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            for (_, next) in self.leaving(node) {
                awaited_edges[next] -= 1;
                if awaited_edges[next] == 0 {
                    order.push(next);
                }
            }
            done += 1;
        }
        // The nodes of a cycle wait for one another.
        if order.len() == nodes.count() { Some(order) } else { None }
    }

    /// Passes each node's number of paths on to the nodes after it, in one addition for each edge.
    fn count_in(&self, order: &[usize]) -> BigUint {
        let mut paths_to = vec![BigUint::ZERO; self.nodes()];
        paths_to[self.starts()].fill(BigUint::from(1u8));
        let mut total = BigUint::ZERO;
        for &node in order {
            let paths = std::mem::take(&mut paths_to[node]);
            for (_, next) in self.leaving(node) {
                paths_to[next] += &paths;
            }
            if self.moves_left[node] == 0 {
                total += paths;
            }
        }
        total
    }

    /// Counts the paths of no move, then those of one, and so on up to the `most`.
    fn count_by_length(&self, most: usize) -> BigUint {
        let mut paths_to: FxHashMap<usize, BigUint> =
            self.starts().map(|start| (start, BigUint::from(1u8))).collect();
        let mut total = BigUint::ZERO;
        for _ in 0..=most {
            for (node, paths) in std::mem::take(&mut paths_to) {
                for (_, next) in self.leaving(node) {
                    *paths_to.entry(next).or_default() += &paths;
                }
                if self.moves_left[node] == 0 {
                    total += paths;
                }
            }
        }
        total
    }
}
