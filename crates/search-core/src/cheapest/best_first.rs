//! Dijkstra's search, and with an estimate A*.
//!
//! States are expanded in the order of their cost plus their estimate. A state that is reached more
//! cheaply is opened again, even after it was expanded, so an estimate need only be low enough. States
//! that tie may be expanded in any order, so a large search takes several at once, and their successors'
//! buckets load while the rest are listed.

use super::graph::{Budget, Graph, outlook, sum};
use super::known::{FEW, Known};
use super::open::Open;
use crate::run::Account;
use crate::{Cost, Limit};

/// A search expands one state at a time for each of this many that it knows, up to `MOST_AT_ONCE`.
/// A small one has its table in the cache, and would only waste calls on ties.
const KNOWN_PER_EXPANSION: usize = 4096;
const MOST_AT_ONCE: usize = 24;
const IS_OPEN: u32 = 1 << 31;

/// What a node remembers of the cheapest way to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    Parent,
    Depth,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<C> {
    pub(crate) cost: C,
    /// With `IS_OPEN` set until the node is expanded at this cost.
    link: u32,
}

struct Candidate<S, C> {
    state: S,
    hash: u64,
    cost: C,
    /// Its parent's index, or its depth.
    link: u32,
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
    heap_bytes: usize,
    account: Account,
}

impl<C> Node<C> {
    pub(crate) fn link(&self) -> usize {
        (self.link & !IS_OPEN) as usize
    }

    /// In a search with no estimate, whether its cost is final.
    pub(super) fn is_expanded(&self) -> bool {
        self.link & IS_OPEN == 0
    }
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> BestFirst<S, C> {
    #[inline]
    pub(crate) fn new(link: Link) -> Self {
        let candidates =
            Vec::with_capacity(FEW.min(1 + (16 << 10) / size_of::<Candidate<S, C>>()) / 2);
        let (known, nodes, open) = (Known::new(), Vec::with_capacity(FEW), Open::new());
        Self {
            known,
            nodes,
            open,
            candidates,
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
        let start = Candidate { hash: self.known.announce(&state), state, cost: C::ZERO, link: 0 };
        self.relax(graph, start, budget, &mut |_, _, _| {})
    }

    /// Goes on to the next goal, if its path costs no more than `most`, and gives its index. Goals are not
    /// expanded. `on_way` hears of each way to a state that is as cheap as any so far: its index, its
    /// link and its cost.
    #[inline]
    pub(crate) fn next_goal(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        most: Option<C>,
        budget: &mut impl Budget,
        mut on_way: impl FnMut(usize, usize, C),
    ) -> Result<Option<usize>, Limit> {
        loop {
            let mut candidates = std::mem::take(&mut self.candidates);
            for candidate in candidates.drain(..) {
                self.relax(graph, candidate, budget, &mut on_way)?;
            }
            self.candidates = candidates;

            let Some(first) = self.open.pop(most) else { return Ok(None) };
            let (mut index, mut spare) =
                (first as usize, MOST_AT_ONCE.min(self.nodes.len() / KNOWN_PER_EXPANSION));
            loop {
                // A state that was opened twice is taken at its lower cost first.
                if !self.nodes[index].is_expanded() {
                    budget.reach(if self.link == Link::Depth {
                        self.nodes[index].link()
                    } else {
                        0
                    })?;
                    self.nodes[index].link &= !IS_OPEN;
                    if graph.is_goal(&self.known.states()[index]) {
                        return Ok(Some(index));
                    }
                    self.expand(graph, index, budget)?;
                }
                let Some(tied) = (spare > 0).then(|| self.open.pop_tied()).flatten() else { break };
                (index, spare) = (tied as usize, spare - 1);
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
                is_closed &= self.known.find(&next).is_some();
                Ok(())
            })?;
        }
        Ok(is_closed)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        index: usize,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let (Node { cost, link }, weigh, mut bytes) =
            (self.nodes[index], graph.scales(), self.bytes());
        let link = if self.link == Link::Parent { index as u32 } else { link + 1 };
        let Self { known, candidates, has_overflowed, account, .. } = self;
        graph.moves(
            &known.states()[index],
            #[inline(always)]
            |_, state, more| {
                let Some(cost) = sum(cost, more)? else {
                    *has_overflowed = true;
                    return Ok(());
                };
                bytes += size_of::<Candidate<S, C>>() + weigh(&state);
                budget.spend(account, bytes)?;
                budget
                    .push(candidates, Candidate { hash: known.announce(&state), state, cost, link })
            },
        )
    }

    #[inline(always)]
    fn relax(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        Candidate { state, hash, cost, link }: Candidate<S, C>,
        budget: &mut impl Budget,
        on_way: &mut impl FnMut(usize, usize, C),
    ) -> Result<(), Limit> {
        debug_assert!(link & IS_OPEN == 0 && self.nodes.len() == self.known.states().len());
        let node = Node { cost, link: link | IS_OPEN };
        let index = match self.known.enter(hash, state, budget)? {
            Some(index) if cost < self.nodes[index].cost => {
                self.nodes[index] = node;
                index
            }
            Some(index) => {
                if cost == self.nodes[index].cost {
                    on_way(index, link as usize, cost);
                }
                return Ok(());
            }
            None => {
                self.heap_bytes += graph.scales()(&self.known.states()[self.nodes.len()]);
                budget.push(&mut self.nodes, node)?;
                budget.count_state()?;
                self.nodes.len() - 1
            }
        };
        on_way(index, link as usize, cost);
        match outlook(cost, graph.estimate(&self.known.states()[index]))? {
            Some(outlook) => self.open.push(outlook, index as u32, budget)?,
            None => self.has_overflowed = true,
        }
        let bytes = self.bytes();
        budget.spend(&mut self.account, bytes)
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<S>() + size_of::<Node<C>>())
            + self.heap_bytes
            + self.open.bytes()
            + size_of_val(&self.candidates[..])
    }
}
