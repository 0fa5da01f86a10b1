//! Dijkstra's search, and with an estimate A*.
//!
//! States are expanded in the order of their cost plus their estimate. A state that is reached more
//! cheaply is opened again, even after it was expanded, so an estimate need only be low enough.
//!
//! The loop has two halves. *Expanding* a state lists its successors as candidates, and starts to load
//! their buckets of the hash table. *Relaxing* a candidate looks it up, and opens it if it is new or
//! cheaper. States that tie may be expanded in any order, so a large search expands several before it
//! relaxes any, and the buckets have arrived by then.

use std::hash::Hash;

use super::budget::Budget;
use super::graph::Graph;
use super::known::{FEW, Known, first_capacity};
use super::open::Open;
use super::sums::{add_estimate, add_move};
use crate::run::Account;
use crate::{Cost, Limit};

/// A search expands one more tied state at a time for each of this many that it knows. A small one has
/// its table in the cache, and would only waste calls on ties.
const KNOWN_PER_TIE: usize = 4096;
/// It takes no more ties than this, since the processor can wait for only so many loads at once.
const MOST_TIES: usize = 24;
/// This bit of a node's link is set until the node is expanded at its present cost.
const IS_OPEN: u32 = 1 << 31;

/// What a node's link says of the cheapest way to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    /// The index of the state before it.
    Parent,
    /// The number of moves.
    Depth,
}

/// What is known of the cheapest way to a state.
#[derive(Clone, Copy)]
pub(crate) struct Node<C> {
    pub(crate) cost: C,
    link_and_flag: u32,
}

/// A successor that has not been looked up yet.
struct Candidate<S, C> {
    state: S,
    hash: u64,
    cost: C,
    link: u32,
}

/// A way to a state that is as cheap as any so far.
pub(crate) struct Way<C> {
    /// The index of the state.
    pub(crate) to: u32,
    pub(crate) link: u32,
    pub(crate) cost: C,
}

pub(crate) struct BestFirst<S, C> {
    pub(crate) known: Known<S>,
    /// One for each known state. The first ones are the starts.
    pub(crate) nodes: Vec<Node<C>>,
    open: Open<C>,
    candidates: Vec<Candidate<S, C>>,
    link: Link,
    /// Whether a path was left out because its cost is too large for the type.
    pub(super) has_overflowed: bool,
    /// What the known states own on the heap.
    heap_bytes: usize,
    account: Account,
}

impl<C> Node<C> {
    pub(crate) fn link(&self) -> usize {
        (self.link_and_flag & !IS_OPEN) as usize
    }

    /// Whether it has been expanded at its present cost. In a search with no estimate, that cost is then
    /// final.
    pub(super) fn is_expanded(&self) -> bool {
        self.link_and_flag & IS_OPEN == 0
    }
}

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    #[inline]
    pub(crate) fn new(link: Link) -> Self {
        Self {
            // A small search has only the successors of one state at a time.
            candidates: Vec::with_capacity(first_capacity::<Candidate<S, C>>() / 2),
            known: Known::new(),
            nodes: Vec::with_capacity(FEW),
            open: Open::new(),
            link,
            has_overflowed: false,
            heap_bytes: 0,
            account: Account::default(),
        }
    }

    #[inline]
    pub(crate) fn add_start(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        state: S,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let hash = self.known.hash_and_prefetch(&state);
        let start = Candidate { state, hash, cost: C::ZERO, link: 0 };
        self.relax(graph, start, budget, &mut |_| {})
    }

    /// Goes on to the next goal, and returns its index. `None` if there is no other whose path costs at
    /// `most` so much. A goal's moves are not followed.
    #[inline]
    pub(crate) fn next_goal(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        most: Option<C>,
        budget: &mut impl Budget,
    ) -> Result<Option<usize>, Limit> {
        self.next_goal_with_ways(graph, most, budget, |_| {})
    }

    /// As [`next_goal`](Self::next_goal), and tells `on_way` of each [`Way`] that it finds.
    #[inline]
    pub(crate) fn next_goal_with_ways(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        most: Option<C>,
        budget: &mut impl Budget,
        mut on_way: impl FnMut(Way<C>),
    ) -> Result<Option<usize>, Limit> {
        loop {
            self.relax_candidates(graph, budget, &mut on_way)?;
            let Some(cheapest) = self.open.pop(most) else { return Ok(None) };
            if let Some(goal) = self.expand_with_ties(graph, cheapest as usize, budget)? {
                return Ok(Some(goal));
            }
        }
    }

    /// Whether every move leads to a known state, so that no state was lost to a sum that is too large.
    pub(super) fn is_closed(
        &self,
        graph: &mut impl Graph<State = S, Cost = C>,
    ) -> Result<bool, Limit> {
        let mut is_closed = true;
        for state in self.known.states() {
            graph.moves(state, |_, next, _| {
                if self.known.find(&next).is_none() {
                    is_closed = false;
                }
                Ok(())
            })?;
        }
        Ok(is_closed)
    }

    /// Expands the state at `index`, and a few that tie with it. If one is a goal, it stops there and
    /// returns that one's index.
    #[inline(always)]
    fn expand_with_ties(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        mut index: usize,
        budget: &mut impl Budget,
    ) -> Result<Option<usize>, Limit> {
        let mut ties_left = MOST_TIES.min(self.nodes.len() / KNOWN_PER_TIE);
        loop {
            // A state that was opened twice comes up twice, at its lower cost first.
            if !self.nodes[index].is_expanded() {
                if self.link == Link::Depth {
                    budget.reach(self.nodes[index].link())?;
                }
                self.nodes[index].link_and_flag &= !IS_OPEN;
                if graph.is_goal(&self.known.states()[index]) {
                    return Ok(Some(index));
                }
                self.expand(graph, index, budget)?;
            }
            if ties_left == 0 {
                return Ok(None);
            }
            let Some(tied) = self.open.pop_tied() else { return Ok(None) };
            index = tied as usize;
            ties_left -= 1;
        }
    }

    /// Adds the successors of the state at `index` to the candidates.
    #[inline(always)]
    fn expand(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        index: usize,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let parent = self.nodes[index];
        let link = match self.link {
            Link::Parent => index as u32,
            Link::Depth => parent.link() as u32 + 1,
        };
        let heap_size = graph.heap_size_fn();
        let mut bytes = self.bytes();
        let Self { known, candidates, has_overflowed, account, .. } = self;
        graph.moves(
            &known.states()[index],
            #[inline(always)]
            |_, state, cost_of_move| {
                let Some(cost) = add_move(parent.cost, cost_of_move)? else {
                    *has_overflowed = true;
                    return Ok(());
                };
                bytes += size_of::<Candidate<S, C>>() + heap_size(&state);
                budget.spend(account, bytes)?;
                let hash = known.hash_and_prefetch(&state);
                budget.push(candidates, Candidate { state, hash, cost, link })
            },
        )
    }

    #[inline(always)]
    fn relax_candidates(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        budget: &mut impl Budget,
        on_way: &mut impl FnMut(Way<C>),
    ) -> Result<(), Limit> {
        // The list is taken out while it is read, and put back for the sake of its room.
        let mut candidates = std::mem::take(&mut self.candidates);
        for candidate in candidates.drain(..) {
            self.relax(graph, candidate, budget, on_way)?;
        }
        self.candidates = candidates;
        Ok(())
    }

    /// Opens the state of `candidate`, if it is new or has not been reached so cheaply before.
    #[inline(always)]
    fn relax(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        candidate: Candidate<S, C>,
        budget: &mut impl Budget,
        on_way: &mut impl FnMut(Way<C>),
    ) -> Result<(), Limit> {
        let Candidate { state, hash, cost, link } = candidate;
        debug_assert!(link & IS_OPEN == 0 && self.nodes.len() == self.known.states().len());
        let node = Node { cost, link_and_flag: link | IS_OPEN };
        let index = match self.known.enter(hash, state, budget)? {
            Some(index) if cost < self.nodes[index].cost => {
                self.nodes[index] = node;
                index
            }
            Some(index) => {
                if cost == self.nodes[index].cost {
                    on_way(Way { to: index as u32, link, cost });
                }
                return Ok(());
            }
            None => self.add_node(graph, node, budget)?,
        };
        on_way(Way { to: index as u32, link, cost });

        let estimate = graph.estimate(&self.known.states()[index]);
        match add_estimate(cost, estimate)? {
            Some(total) => self.open.push(total, index as u32, budget)?,
            None => self.has_overflowed = true,
        }
        let bytes = self.bytes();
        budget.spend(&mut self.account, bytes)
    }

    /// Adds the node of the state that has just become known, and returns its index.
    #[inline(always)]
    fn add_node(
        &mut self,
        graph: &impl Graph<State = S, Cost = C>,
        node: Node<C>,
        budget: &mut impl Budget,
    ) -> Result<usize, Limit> {
        let index = self.nodes.len();
        let heap_size = graph.heap_size_fn();
        self.heap_bytes += heap_size(&self.known.states()[index]);
        budget.push(&mut self.nodes, node)?;
        budget.count_state()?;
        Ok(index)
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<S>() + size_of::<Node<C>>())
            + self.heap_bytes
            + self.open.bytes()
            + size_of_val(&self.candidates[..])
    }
}
