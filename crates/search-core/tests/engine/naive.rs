//! The obvious answers, by code that shares nothing with the engine.

use std::collections::VecDeque;

use crate::graph::Graph;

pub(crate) struct Naive {
    /// The first shortest paths, in order, each with its start.
    pub(crate) paths: Vec<(u32, Vec<usize>)>,
    pub(crate) count: u128,
    pub(crate) layers: Vec<u64>,
    pub(crate) farthest: Vec<u32>,
    pub(crate) to_goal: Vec<Option<usize>>,
}

pub(crate) const PATHS_LISTED: usize = 200;

pub(crate) fn solve(graph: &Graph, starts: &[u32]) -> Naive {
    let (from_start, to_goal) =
        (distances(&graph.leaving, starts), distances(&graph.entering, &graph.goals));
    let depth = from_start.iter().flatten().copied().max().unwrap_or(0);
    let mut layers = vec![0; depth + 1];
    from_start.iter().flatten().for_each(|&distance| layers[distance] += 1);
    let farthest = (0..)
        .zip(&from_start)
        .filter(|(_, distance)| **distance == Some(depth))
        .map(|(node, _)| node)
        .collect();

    let mut naive = Naive { paths: Vec::new(), count: 0, layers, farthest, to_goal };
    let shortest = starts.iter().filter_map(|&start| naive.to_goal[start as usize]).min();
    for (index, &start) in starts.iter().enumerate() {
        if shortest.is_some()
            && naive.to_goal[start as usize] == shortest
            && !starts[..index].contains(&start)
        {
            naive.walk(graph, start, start, &mut Vec::new());
        }
    }
    naive
}

impl Naive {
    fn walk(&mut self, graph: &Graph, start: u32, node: u32, moves: &mut Vec<usize>) {
        let Some(left) = self.to_goal[node as usize].and_then(|distance| distance.checked_sub(1))
        else {
            self.count += 1;
            if self.paths.len() < PATHS_LISTED {
                self.paths.push((start, moves.clone()));
            }
            return;
        };
        for (edge, &next) in graph.leaving[node as usize].iter().enumerate() {
            if self.to_goal[next as usize] == Some(left) {
                moves.push(edge);
                self.walk(graph, start, next, moves);
                moves.pop();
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
