//! The ways that are as cheap as those of the tree. With the tree's own, they are the last moves of all
//! the cheapest paths that a search has found.

use super::best_first::{Goals, Witness};
use super::budget::Budget;
use super::tree::{Node, Tree, Way};
use crate::routes::{Edge, Routes};
use crate::run::Account;
use crate::{Cost, Limit};

/// Even a search of few states may keep this many ties.
const FREE_TIES: usize = 1024;
/// A full list of them grows by its length divided by the first of these, and by at least the second.
const GROWTH_DIVISOR: usize = 4;
const LEAST_GROWTH: usize = 128;
/// The end of a list of ties. No tie has this index, so `get` finds none there.
const NO_TIE: u32 = u32::MAX;

/// Every tie, for a search that is to list its paths.
pub(crate) struct AllTies<C>(Vec<Way<C>>);

/// The ties of a search, as long as it has not many more of them than states.
pub(super) struct FewTies {
    /// Each leads back, from a state to the one before it.
    backward: Vec<Edge>,
    /// Whether there were too many. The list then serves only as room to write to.
    has_lost_some: bool,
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
        let backward: Vec<Edge> = ties.map(|way| Edge { from: way.to, to: way.from }).collect();
        let mut is_on_a_path = vec![false; nodes.len()];
        goals.mark(&mut is_on_a_path);
        mark_ancestors(&mut is_on_a_path, nodes, &backward);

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
        Routes::new(edges, nodes.len(), 0..1, goals.indexes.iter().copied(), usize::MAX)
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
        Self { backward: Vec::new(), has_lost_some: false, account: Account::default() }
    }

    /// For a full list, in a search that knows so many `states`.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, states: usize, budget: &mut impl Budget) -> Result<(), Limit> {
        if self.has_lost_some {
            self.backward.clear();
            return Ok(());
        }
        if self.backward.len() > states + FREE_TIES {
            self.has_lost_some = true;
            self.backward = Vec::new();
            budget.release(&mut self.account)?;
        }
        let more = LEAST_GROWTH.max(self.backward.len() / GROWTH_DIVISOR);
        // This also pays for the link that a tie has while marks are spread.
        let bytes = (self.backward.len() + more) * (size_of::<Edge>() + size_of::<u32>());
        budget.spend(&mut self.account, bytes)?;
        self.backward.try_reserve_exact(more).map_err(|_| Limit::Allocation)
    }

    /// Adds a mark to each state from which a cheapest way leads to a marked one. It may mark others too.
    pub(super) fn mark_ancestors<C>(&self, is_marked: &mut [bool], nodes: &[Node<C>]) {
        if !self.has_lost_some {
            return mark_ancestors(is_marked, nodes, &self.backward);
        }
        // With the ties gone, any state that was taken may be such a one.
        for (mark, node) in is_marked.iter_mut().zip(nodes) {
            *mark |= !node.is_open();
        }
        mark_ancestors(is_marked, nodes, &[]);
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
        if way.is_kept {
            return Ok(());
        }
        if self.backward.len() == self.backward.capacity() {
            self.make_room(tree.nodes.len(), budget)?;
        }
        // No branch could foresee whether it is a tie, so it is written either way.
        let ties = self.backward.len() + usize::from(way.is_tie);
        self.backward.push(Edge { from: way.to, to: way.from });
        self.backward.truncate(ties);
        Ok(())
    }
}

/// Spreads the marks to parents, and along the `backward` edges of ties.
fn mark_ancestors<C>(is_marked: &mut [bool], nodes: &[Node<C>], backward: &[Edge]) {
    // The ties of each state form a list: its latest, and for each tie the one before it.
    let mut latest_ties = vec![NO_TIE; nodes.len()];
    let mut earlier_ties = Vec::with_capacity(backward.len());
    for (edge, tie) in backward.iter().zip(0..) {
        earlier_ties.push(std::mem::replace(&mut latest_ties[edge.from as usize], tie));
    }

    let mut waiting = Vec::with_capacity(nodes.len());
    waiting.extend((0..nodes.len() as u32).filter(|&index| is_marked[index as usize]));
    while let Some(index) = waiting.pop() {
        let mut mark = |before: u32| {
            if !std::mem::replace(&mut is_marked[before as usize], true) {
                waiting.push(before);
            }
        };
        mark(nodes[index as usize].parent() as u32);
        let mut tie = latest_ties[index as usize] as usize;
        while let Some(edge) = backward.get(tie) {
            mark(edge.to);
            tie = earlier_ties[tie] as usize;
        }
    }
}
