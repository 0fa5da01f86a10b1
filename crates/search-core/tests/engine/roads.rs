//! A small graph with costs, and its obvious answers: by Bellman-Ford, and by listing all paths.

use search_core::{Puzzle, Weighted};

/// A search starts from this node.
pub(crate) const START: u8 = 0;

/// A cost for each node; `None` for one that no path reaches, or only one whose cost overflows.
pub(crate) type Costs = [Option<i64>; 256];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Road {
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) cost: i64,
}

/// A move is the index of a road.
#[derive(Clone, Debug)]
pub(crate) struct Roads {
    pub(crate) roads: Vec<Road>,
    pub(crate) goals: Vec<u8>,
    /// Those of the first nodes. The others' are 0.
    pub(crate) estimates: Vec<i64>,
}

impl Puzzle for Roads {
    type State = u8;
    type Move = usize;

    fn successors(&self, &node: &u8, mut emit: impl FnMut(usize, u8)) {
        for (index, road) in self.roads.iter().enumerate() {
            if road.from == node {
                emit(index, road.to);
            }
        }
    }

    fn is_goal(&self, node: &u8) -> bool {
        self.goals.contains(node)
    }
}

impl Weighted for Roads {
    type Cost = i64;

    fn cost(&self, _: &u8, &index: &usize, _: &u8) -> i64 {
        self.roads[index].cost
    }

    fn estimate(&self, &node: &u8) -> i64 {
        self.estimates.get(usize::from(node)).copied().unwrap_or(0)
    }
}

impl Roads {
    /// Each road is `(from, to, cost)`.
    pub(crate) fn new(roads: &[(u8, u8, i64)], goals: &[u8]) -> Self {
        let roads = roads.iter().map(|&(from, to, cost)| Road { from, to, cost }).collect();
        Self { roads, goals: goals.to_vec(), estimates: Vec::new() }
    }

    pub(crate) fn with_estimates(self, estimates: Vec<i64>) -> Self {
        Self { estimates, ..self }
    }

    /// The same roads, each at a cost of 1.
    pub(crate) fn with_unit_costs(&self) -> Self {
        let roads = self.roads.iter().map(|&road| Road { cost: 1, ..road }).collect();
        Self { roads, ..self.clone() }
    }

    /// The successors of `node` with their costs, as `quick` takes them.
    pub(crate) fn next(&self, node: u8) -> Vec<(u8, i64)> {
        let leaving = self.roads.iter().filter(|road| road.from == node);
        leaving.map(|road| (road.to, road.cost)).collect()
    }

    pub(crate) fn costs_from_start(&self) -> Costs {
        bellman_ford(&self.roads, &[START])
    }

    pub(crate) fn costs_to_goal(&self) -> Costs {
        let reversed: Vec<Road> =
            self.roads.iter().map(|&road| Road { from: road.to, to: road.from, ..road }).collect();
        bellman_ford(&reversed, &self.goals)
    }

    /// The costs by paths of at most so many `moves`.
    pub(crate) fn costs_within(&self, moves: usize) -> Costs {
        let mut costs: Costs = [None; 256];
        costs[usize::from(START)] = Some(0);
        for _ in 0..moves {
            let before = costs;
            for road in &self.roads {
                let Some(cost) = before[usize::from(road.from)] else { continue };
                let known = &mut costs[usize::from(road.to)];
                *known = Some(known.unwrap_or(i64::MAX).min(cost + road.cost));
            }
        }
        costs
    }

    /// The nodes that these moves lead through, with the start.
    pub(crate) fn nodes_of(&self, moves: &[usize]) -> Vec<u8> {
        self.nodes_from(START, moves)
    }

    fn nodes_from(&self, start: u8, moves: &[usize]) -> Vec<u8> {
        let mut nodes = vec![start];
        nodes.extend(moves.iter().map(|&index| self.roads[index].to));
        nodes
    }

    /// The moves of every cheapest path that visits no node twice, least first.
    pub(crate) fn cheapest_paths(&self) -> Vec<Vec<usize>> {
        self.cheapest_paths_from(START)
    }

    pub(crate) fn cheapest_paths_from(&self, start: u8) -> Vec<Vec<usize>> {
        let to_goal = self.costs_to_goal();
        let mut found = Vec::new();
        if let Some(cost) = to_goal[usize::from(start)] {
            self.extend(start, &mut Vec::new(), cost, &to_goal, &mut found);
        }
        found
    }

    /// Adds to `found` every way to finish `path` for just the cost that is `left`.
    fn extend(
        &self,
        start: u8,
        path: &mut Vec<usize>,
        left: i64,
        to_goal: &Costs,
        found: &mut Vec<Vec<usize>>,
    ) {
        let nodes = self.nodes_from(start, path);
        let end = nodes[path.len()];
        if self.is_goal(&end) {
            found.push(path.clone());
            return;
        }
        for (index, road) in self.roads.iter().enumerate() {
            if road.from != end || nodes.contains(&road.to) {
                continue;
            }
            if to_goal[usize::from(road.to)] == Some(left - road.cost) {
                path.push(index);
                self.extend(start, path, left - road.cost, to_goal, found);
                path.pop();
            }
        }
    }
}

fn bellman_ford(roads: &[Road], starts: &[u8]) -> Costs {
    let mut costs: Costs = [None; 256];
    for &start in starts {
        costs[usize::from(start)] = Some(0);
    }
    // A cheapest path takes no road twice, and visits no node twice.
    let most_moves = roads.len().min(costs.len());
    for _ in 0..most_moves {
        for road in roads {
            let Some(before) = costs[usize::from(road.from)] else { continue };
            let Some(after) = before.checked_add(road.cost) else { continue };
            let known = &mut costs[usize::from(road.to)];
            if known.is_none_or(|cost| after < cost) {
                *known = Some(after);
            }
        }
    }
    costs
}
