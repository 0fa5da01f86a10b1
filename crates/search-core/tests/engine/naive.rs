//! The obvious answers, by code that shares nothing with the engine.

use std::collections::VecDeque;

use crate::graph::Graph;

/// Every shortest path is counted, but only this many are kept.
pub(crate) const PATHS_LISTED: usize = 200;

pub(crate) struct Naive {
    /// The first shortest paths, in order.
    pub(crate) paths: Vec<Path>,
    pub(crate) count: u128,
    /// How many nodes lie at each distance from the starts.
    pub(crate) layers: Vec<u64>,
    /// The nodes of the last layer, ascending.
    pub(crate) farthest: Vec<u32>,
    /// Each node's distance from the nearest goal.
    pub(crate) to_goal: Vec<Option<usize>>,
}

#[derive(Clone)]
pub(crate) struct Path {
    pub(crate) start: u32,
    pub(crate) moves: Vec<usize>,
}

pub(crate) fn solve(graph: &Graph, starts: &[u32]) -> Naive {
    let from_start = distances(&graph.leaving, starts);
    let depth = from_start.iter().flatten().copied().max().unwrap_or(0);
    let mut layers = vec![0; depth + 1];
    let mut farthest = Vec::new();
    for (distance, node) in from_start.into_iter().zip(0..) {
        let Some(distance) = distance else { continue };
        layers[distance] += 1;
        if distance == depth {
            farthest.push(node);
        }
    }

    let to_goal = distances(&graph.entering, &graph.goals);
    let mut naive = Naive { paths: Vec::new(), count: 0, layers, farthest, to_goal };
    naive.list_paths(graph, starts);
    naive
}

impl Naive {
    /// The moves of the least shortest path, if there is one.
    pub(crate) fn least(&self) -> Option<&[usize]> {
        self.paths.first().map(|path| &path.moves[..])
    }

    fn list_paths(&mut self, graph: &Graph, starts: &[u32]) {
        let lengths = starts.iter().filter_map(|&start| self.to_goal[start as usize]);
        let Some(shortest) = lengths.min() else { return };
        for (index, &start) in starts.iter().enumerate() {
            let is_repeat = starts[..index].contains(&start);
            if self.to_goal[start as usize] == Some(shortest) && !is_repeat {
                self.extend(graph, &mut Path { start, moves: Vec::new() }, start, shortest);
            }
        }
    }

    /// Tries every way to go on from `path`, which ends at `node`, with so many moves `left`.
    fn extend(&mut self, graph: &Graph, path: &mut Path, node: u32, left: usize) {
        if left == 0 {
            self.count += 1;
            if self.paths.len() < PATHS_LISTED {
                self.paths.push(path.clone());
            }
            return;
        }
        for (edge, &next) in graph.leaving[node as usize].iter().enumerate() {
            if self.to_goal[next as usize] == Some(left - 1) {
                path.moves.push(edge);
                self.extend(graph, path, next, left - 1);
                path.moves.pop();
            }
        }
    }
}

fn distances(neighbours: &[Vec<u32>], roots: &[u32]) -> Vec<Option<usize>> {
    let mut distances = vec![None; neighbours.len()];
    let mut queue: VecDeque<(u32, usize)> = roots.iter().map(|&root| (root, 0)).collect();
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node as usize].is_none() {
            distances[node as usize] = Some(distance);
            queue.extend(neighbours[node as usize].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}
