//! The graph of the moves that lie on a cheapest path, and the paths through it.
//!
//! Moves that cost nothing can form cycles, so a path is one that visits no state twice.

use std::ops::Range;

use num_bigint::BigUint;

const START: usize = 0;

/// A move between two nodes. A node is the index of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    pub(crate) to: u32,
}

/// Node 0 is the start. A path ends at the first goal that it meets.
#[derive(Clone, Debug)]
pub(crate) struct Routes {
    /// Sorted by the node that they leave.
    edges: Vec<Edge>,
    /// For each node, the index of the first edge that leaves it or a later node.
    first_edges: Vec<u32>,
    is_goal: Vec<bool>,
    leads_to_goal: Vec<bool>,
}

/// How far the listing of some routes has come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    /// The indexes of the edges of the last path.
    taken: Vec<usize>,
    /// For each node, whether it is on that path. Empty until the listing begins.
    is_on_path: Vec<bool>,
}

impl Routes {
    /// The bytes that it takes for each edge while it is made, when it holds a reversed copy too.
    pub(super) const BYTES_PER_EDGE: usize = 2 * size_of::<Edge>();

    /// `edges` are sorted by the node that they leave.
    pub(crate) fn new(edges: Vec<Edge>, is_goal: Vec<bool>) -> Self {
        debug_assert!(edges.is_sorted_by_key(|edge| edge.from));
        let leads_to_goal = nodes_that_lead_to_goals(&edges, &is_goal);
        let mut first_edges = Vec::with_capacity(is_goal.len() + 1);
        for (edge, index) in edges.iter().zip(0..) {
            first_edges.resize(edge.from as usize + 1, index);
        }
        first_edges.resize(is_goal.len() + 1, edges.len() as u32);
        Self { edges, first_edges, is_goal, leads_to_goal }
    }

    /// The indexes of the edges that leave `node`.
    fn edges_from(&self, node: usize) -> Range<usize> {
        self.first_edges[node] as usize..self.first_edges[node + 1] as usize
    }

    /// The node that the edge at this index leads to.
    pub(crate) fn end_of(&self, edge: usize) -> usize {
        self.edges[edge].to as usize
    }

    /// The indexes of the edges of the next path. Paths come depth first, in the order of the edges.
    pub(crate) fn next_path<'a>(&self, cursor: &'a mut Cursor) -> Option<&'a [usize]> {
        let is_first_path = cursor.is_on_path.is_empty();
        if is_first_path {
            cursor.is_on_path = vec![false; self.is_goal.len()];
            cursor.is_on_path[START] = true;
        }
        // If the path has not just grown, it is a dead end or has been listed, and must shrink.
        let mut has_grown = is_first_path;
        loop {
            if has_grown && self.is_goal[self.end_of_path(cursor)] {
                return Some(&cursor.taken);
            }
            let first_untried = if has_grown { 0 } else { self.step_back(cursor)? + 1 };
            has_grown = self.step_forward(cursor, first_untried);
        }
    }

    fn end_of_path(&self, cursor: &Cursor) -> usize {
        cursor.taken.last().map_or(START, |&edge| self.end_of(edge))
    }

    /// Takes the last edge off the path, and returns its index.
    fn step_back(&self, cursor: &mut Cursor) -> Option<usize> {
        let edge = cursor.taken.pop()?;
        cursor.is_on_path[self.end_of(edge)] = false;
        Some(edge)
    }

    /// Adds to the path the first edge that may follow it, from the index `first_untried` on. Says whether
    /// there was one.
    fn step_forward(&self, cursor: &mut Cursor, first_untried: usize) -> bool {
        let edges = self.edges_from(self.end_of_path(cursor));
        for edge in edges.start.max(first_untried)..edges.end {
            let next = self.end_of(edge);
            if self.leads_to_goal[next] && !cursor.is_on_path[next] {
                cursor.taken.push(edge);
                cursor.is_on_path[next] = true;
                return true;
            }
        }
        false
    }

    /// How many paths there are.
    pub(super) fn count(&self) -> BigUint {
        self.count_by_adding().unwrap_or_else(|| self.count_by_listing())
    }

    /// Passes each node's number of paths on to the nodes after it, once all its own have come in. That is
    /// one addition for each edge. `None` if there is a cycle, since its nodes wait for one another.
    fn count_by_adding(&self) -> Option<BigUint> {
        let nodes = self.is_goal.len();
        let mut awaited_edges = vec![0u32; nodes];
        for node in 0..nodes {
            for next in self.nodes_after(node) {
                awaited_edges[next] += 1;
            }
        }
        if awaited_edges[START] > 0 {
            return None;
        }

        let mut paths_to = vec![BigUint::ZERO; nodes];
        paths_to[START] = BigUint::from(1u8);
        let mut total = BigUint::ZERO;
        let mut ready = vec![START];
        while let Some(node) = ready.pop() {
            let paths = std::mem::take(&mut paths_to[node]);
            for next in self.nodes_after(node) {
                paths_to[next] += &paths;
                awaited_edges[next] -= 1;
                if awaited_edges[next] == 0 {
                    ready.push(next);
                }
            }
            if self.is_goal[node] {
                total += paths;
            }
        }
        if awaited_edges.iter().any(|&edges| edges > 0) {
            return None;
        }
        Some(total)
    }

    fn count_by_listing(&self) -> BigUint {
        let mut cursor = Cursor::default();
        let mut paths = 0usize;
        while self.next_path(&mut cursor).is_some() {
            paths += 1;
        }
        paths.into()
    }

    /// The end of each edge from `node` that a path may take.
    fn nodes_after(&self, node: usize) -> impl Iterator<Item = usize> {
        let ends = self.edges_from(node).map(|edge| self.end_of(edge));
        ends.filter(move |&next| self.leads_to_goal[next] && next != node)
    }
}

/// For each node, whether some edges lead from it to a goal. It goes backward from the goals.
fn nodes_that_lead_to_goals(edges: &[Edge], is_goal: &[bool]) -> Vec<bool> {
    let mut reversed: Vec<Edge> =
        edges.iter().map(|edge| Edge { from: edge.to, to: edge.from }).collect();
    reversed.sort_unstable();

    let mut leads_to_goal = is_goal.to_vec();
    let mut waiting: Vec<u32> =
        (0..is_goal.len() as u32).filter(|&node| is_goal[node as usize]).collect();
    while let Some(node) = waiting.pop() {
        for edge in &reversed[edges_from(node as usize, &reversed)] {
            if !leads_to_goal[edge.to as usize] {
                leads_to_goal[edge.to as usize] = true;
                waiting.push(edge.to);
            }
        }
    }
    leads_to_goal
}

/// The indexes of the edges that leave `node`, among sorted `edges`.
pub(super) fn edges_from(node: usize, edges: &[Edge]) -> Range<usize> {
    let node = node as u32;
    let start = edges.partition_point(|edge| edge.from < node);
    let end = edges.partition_point(|edge| edge.from <= node);
    start..end
}
