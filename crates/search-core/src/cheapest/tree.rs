//! The known states, each with the cheapest way to it so far. Those ways form a tree below each start.

use std::hash::Hash;

use super::budget::Budget;
use super::heap::Waiting;
use super::known::{Known, first_buffer};
use crate::run::Account;
use crate::support::machine;
use crate::{Cost, Limit, table};

/// This bit of a node's parent is set until the node is taken at its present cost.
const IS_OPEN: u32 = 1 << 31;

#[derive(Clone)]
pub(crate) struct Tree<S, C> {
    pub(crate) known: Known<S>,
    /// One for each known state. The first ones are the starts.
    pub(crate) nodes: Vec<Node<C>>,
    /// How often a state has become cheaper after it was taken.
    pub(super) reopenings: usize,
    /// What the known states own on the heap.
    heap_bytes: usize,
    account: Account,
}

/// The last step of the cheapest way to a state.
#[derive(Clone, Copy)]
pub(crate) struct Node<C> {
    pub(crate) cost: C,
    parent_and_flag: u32,
}

/// A way to a state that has not been looked up yet.
#[derive(Clone)]
pub(super) struct Candidate<S, C> {
    pub(super) state: S,
    pub(super) hash: u64,
    pub(super) cost: C,
    pub(super) parent: u32,
}

/// A way to a state. Its ends are the indexes of states.
#[derive(Clone, Copy)]
pub(crate) struct Way<C> {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) cost: C,
    /// Whether it is cheaper than any before it, so that the tree keeps it.
    pub(crate) is_kept: bool,
    /// Whether the tree has another way at the same cost, and keeps that one.
    pub(crate) is_tie: bool,
}

impl<S: Hash, C> Candidate<S, C> {
    /// For one that is looked up at once.
    #[inline(always)]
    pub(super) fn new(state: S, cost: C, parent: u32) -> Self {
        Self { hash: table::hash(&state), state, cost, parent }
    }
}

impl<C> Way<C> {
    /// The state at its end, as it waits with this `total`.
    #[inline(always)]
    pub(super) fn waiting(self, total: C) -> Waiting<C> {
        Waiting { total, cost: self.cost, index: self.to }
    }
}

impl<C> Node<C> {
    /// The index of the state before it. A start is its own parent.
    pub(crate) fn parent(&self) -> usize {
        (self.parent_and_flag & !IS_OPEN) as usize
    }

    /// Whether it waits to be taken at its present cost. Once a search with no estimate has taken it, that
    /// cost is final.
    pub(super) fn is_open(&self) -> bool {
        self.parent_and_flag & IS_OPEN != 0
    }

    pub(super) fn map<D>(self, convert: impl Fn(C) -> D) -> Node<D> {
        Node { cost: convert(self.cost), parent_and_flag: self.parent_and_flag }
    }

    pub(super) fn close(&mut self) {
        self.parent_and_flag &= !IS_OPEN;
    }

    pub(super) fn reopen(&mut self) {
        self.parent_and_flag |= IS_OPEN;
    }
}

/// The indexes from a start, which is its own parent, to `end`.
pub(super) fn nodes_to(end: usize, parent_of: impl Fn(usize) -> usize) -> Vec<usize> {
    let before = |&node: &usize| Some(parent_of(node)).filter(|&parent| parent != node);
    let mut nodes: Vec<usize> = std::iter::successors(Some(end), before).collect();
    nodes.reverse();
    nodes
}

impl<S: Eq + Hash, C: Cost> Tree<S, C> {
    #[inline]
    pub(super) fn new() -> Self {
        let nodes = first_buffer();
        Self {
            known: Known::new(),
            nodes,
            reopenings: 0,
            heap_bytes: 0,
            account: Account::default(),
        }
    }

    /// Makes room at once for a search that is seldom tiny. It must have no state yet.
    pub(super) fn expect_many(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let room = self.known.expect_many(budget)?;
        self.nodes = Vec::with_capacity(room);
        Ok(())
    }

    /// The way to a start, which has no moves.
    #[inline]
    pub(super) fn start(&self, state: S) -> Candidate<S, C> {
        Candidate::new(state, C::ZERO, self.nodes.len() as u32)
    }

    /// Starts to load the state and the node that each of `candidates` is likeliest to be compared with.
    #[inline(always)]
    pub(super) fn prefetch_rivals(&self, candidates: &[Candidate<S, C>]) {
        for candidate in candidates {
            let Some(index) = self.known.likeliest(candidate.hash) else { return };
            machine::prefetch(self.known.states(), index);
            machine::prefetch(&self.nodes, index);
        }
    }

    /// Keeps `candidate`, and opens its state, if that is new or has not been reached so cheaply before.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        candidate: Candidate<S, C>,
        heap_size: impl Fn(&S) -> usize,
        budget: &mut impl Budget,
    ) -> Result<Way<C>, Limit> {
        let Candidate { state, hash, cost, parent } = candidate;
        debug_assert!(parent & IS_OPEN == 0 && self.nodes.len() == self.known.states().len());
        let node = Node { cost, parent_and_flag: parent | IS_OPEN };
        let way_to = |index: usize| Way {
            from: parent,
            to: index as u32,
            cost,
            is_kept: true,
            is_tie: false,
        };

        let Some((index, state)) = self.known.enter(hash, state, budget)? else {
            let index = self.add_node(node, heap_size, budget)?;
            return Ok(way_to(index));
        };
        let known_cost = self.nodes[index].cost;
        if cost < known_cost {
            if !self.nodes[index].is_open() {
                self.reopenings += 1;
                budget.count_state()?;
            }
            self.nodes[index] = node;
            // Equal states may differ, and a path must lead through the one that its move gives.
            self.heap_bytes += heap_size(&state);
            self.heap_bytes -= heap_size(&self.known.replace(index, state));
            return Ok(way_to(index));
        }
        Ok(Way { is_kept: false, is_tie: cost == known_cost, ..way_to(index) })
    }

    /// Adds the node of the state that has just become known, and returns its index.
    #[inline(always)]
    fn add_node(
        &mut self,
        node: Node<C>,
        heap_size: impl Fn(&S) -> usize,
        budget: &mut impl Budget,
    ) -> Result<usize, Limit> {
        let index = self.nodes.len();
        self.heap_bytes += heap_size(&self.known.states()[index]);
        budget.push(&mut self.nodes, node)?;
        budget.count_state()?;
        let bytes = self.nodes.len() * (size_of::<S>() + size_of::<Node<C>>()) + self.heap_bytes;
        budget.spend(&mut self.account, bytes)?;
        Ok(index)
    }

    /// The tree's own way to the state at `index`.
    pub(super) fn way_to(&self, index: usize) -> Way<C> {
        let node = self.nodes[index];
        Way {
            from: node.parent() as u32,
            to: index as u32,
            cost: node.cost,
            is_kept: true,
            is_tie: false,
        }
    }

    /// The states from a start to the one at index `end`.
    pub(crate) fn path_to(&self, end: usize) -> Vec<S>
    where
        S: Clone,
    {
        self.known.path_to(end, |index| self.nodes[index].parent())
    }
}
