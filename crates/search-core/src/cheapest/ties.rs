//! The ways that are as cheap as those of the tree. With the tree's own, they are the last moves of all
//! the cheapest paths that a search has found.

use super::best_first::{Goals, Witness};
use super::budget::Budget;
use super::routes::{Edge, Routes, edges_from};
use super::tree::{Node, Tree, Way};
use crate::run::Account;
use crate::{Cost, Limit};

/// Even a search of few states may keep this many ties.
const FREE_TIES: usize = 1024;

/// Every tie, for a search that is to list its paths.
pub(crate) struct AllTies<C>(Vec<Way<C>>);

/// The ties of a search, as long as it has no more of them than states.
pub(super) struct FewTies {
    /// Each leads back, from a state to the one before it. `None` once there are too many.
    backward: Option<Vec<Edge>>,
    account: Account,
}

impl<C: Cost> AllTies<C> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    /// The cheapest paths to these `goals`.
    pub(crate) fn into_routes(self, nodes: &[Node<C>], goals: &Goals<C>) -> Routes {
        // A way may have been a tie when it was found, and been beaten later.
        let ties = self.0.into_iter().filter(|way| way.cost == nodes[way.to as usize].cost);
        let mut backward: Vec<Edge> = ties.map(|way| Edge { from: way.to, to: way.from }).collect();
        let mut is_goal = vec![false; nodes.len()];
        goals.mark(&mut is_goal);
        let mut is_on_a_path = is_goal.clone();
        mark_ancestors(&mut is_on_a_path, nodes, &mut backward);

        let mut edges = Vec::new();
        for (node, to) in nodes.iter().zip(0..) {
            if is_on_a_path[to as usize] {
                edges.push(Edge { from: node.parent() as u32, to });
            }
        }
        for tie in backward {
            if is_on_a_path[tie.from as usize] {
                edges.push(Edge { from: tie.to, to: tie.from });
            }
        }
        edges.sort_unstable();
        edges.dedup();
        Routes::new(edges, is_goal)
    }
}

impl<S, C> Witness<S, C> for AllTies<C> {
    #[inline(always)]
    fn see(&mut self, way: Way<C>, _: &Tree<S, C>, budget: &mut impl Budget) -> Result<(), Limit> {
        if way.is_tie { budget.push(&mut self.0, way) } else { Ok(()) }
    }
}

impl FewTies {
    pub(super) fn new() -> Self {
        Self { backward: Some(Vec::new()), account: Account::default() }
    }

    /// Adds a mark to each state from which a cheapest way leads to a marked one. It may mark others too.
    pub(super) fn mark_ancestors<C>(&mut self, is_marked: &mut [bool], nodes: &[Node<C>]) {
        if let Some(backward) = &mut self.backward {
            return mark_ancestors(is_marked, nodes, backward);
        }
        // With the ties gone, any state that was taken may be such a one.
        for (mark, node) in is_marked.iter_mut().zip(nodes) {
            *mark |= !node.is_open();
        }
        mark_ancestors(is_marked, nodes, &mut []);
    }
}

impl<S, C> Witness<S, C> for FewTies {
    #[inline(always)]
    fn see(
        &mut self,
        way: Way<C>,
        tree: &Tree<S, C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        if !way.is_tie {
            return Ok(());
        }
        let Some(backward) = &mut self.backward else { return Ok(()) };
        if backward.len() > tree.nodes.len() + FREE_TIES {
            self.backward = None;
            return budget.release(&mut self.account);
        }
        budget.spend(&mut self.account, size_of_val(&backward[..]))?;
        budget.push(backward, Edge { from: way.to, to: way.from })
    }
}

/// Spreads the marks to parents, and along the `backward` edges of ties.
fn mark_ancestors<C>(is_marked: &mut [bool], nodes: &[Node<C>], backward: &mut [Edge]) {
    backward.sort_unstable_by_key(|edge| edge.from);
    let mut waiting = Vec::new();
    for (index, &mark) in (0u32..).zip(is_marked.iter()) {
        if mark {
            waiting.push(index);
        }
    }
    while let Some(index) = waiting.pop() {
        let index = index as usize;
        let tied = backward[edges_from(index, backward)].iter().map(|edge| edge.to as usize);
        for before in tied.chain([nodes[index].parent()]) {
            if !is_marked[before] {
                is_marked[before] = true;
                waiting.push(before as u32);
            }
        }
    }
}
