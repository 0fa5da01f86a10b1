//! The results that are worked out only as they are asked for.

use std::hash::Hash;
use std::iter::FusedIterator;

use super::{START, add_if_new};
use crate::Cost;
use crate::cheapest::{BestFirst, Cursor, Edge, Known, Routes, Way};

/// The states of [`bfs_reach`](super::bfs_reach).
#[must_use]
pub struct BfsReachable<N, FN> {
    known: Known<N>,
    successors: FN,
    /// How many of the known states have had their successors listed.
    expanded: usize,
    /// How many of them have been given to the caller.
    given: usize,
}

impl<N: Eq + Hash, FN> BfsReachable<N, FN> {
    pub(super) fn new(start: N, successors: FN) -> Self {
        let mut known = Known::new();
        add_if_new(&mut known, start);
        Self { known, successors, expanded: 0, given: 0 }
    }
}

impl<N, FN, IN> Iterator for BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    type Item = N;

    fn next(&mut self) -> Option<N> {
        while self.given == self.known.states().len() {
            let parent = self.known.states().get(self.expanded)?;
            for next in (self.successors)(parent) {
                add_if_new(&mut self.known, next);
            }
            self.expanded += 1;
        }
        let state = self.known.states()[self.given].clone();
        self.given += 1;
        Some(state)
    }
}

impl<N, FN, IN> FusedIterator for BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
}

/// The paths of [`astar_bag`](super::astar_bag).
#[derive(Clone, Debug)]
pub struct AstarSolution<N> {
    states: Vec<N>,
    routes: Routes,
    cursor: Cursor,
}

impl<N: Eq + Hash> AstarSolution<N> {
    /// The paths of a `search` that has met every cheapest goal, given all the `ways` that it found. Their
    /// links must be parents.
    pub(super) fn new<C: Cost>(
        search: BestFirst<N, C>,
        ways: Vec<Way<C>>,
        is_goal: Vec<bool>,
    ) -> Self {
        // A way may have been the cheapest when it was found, and been beaten later.
        let cheapest =
            ways.into_iter().filter(|way| way.cost == search.nodes[way.to as usize].cost);
        let mut edges: Vec<Edge> =
            cheapest.map(|way| Edge { from: way.link, to: way.to }).collect();
        edges.sort_unstable();
        edges.dedup();
        let states = search.known.into_states();
        Self { states, routes: Routes::new(edges, is_goal), cursor: Cursor::default() }
    }
}

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        let edges = self.routes.next_path(&mut self.cursor)?;
        let mut path = Vec::with_capacity(1 + edges.len());
        path.push(self.states[START].clone());
        path.extend(edges.iter().map(|&edge| self.states[self.routes.end_of(edge)].clone()));
        Some(path)
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}
