//! Dijkstra's search, and with an estimate A*.
//!
//! States are *taken* in the order of their *total*, which is their cost plus their estimate. A state that
//! is reached more cheaply is opened again, even after it was taken, so an estimate need only be low enough.
//!
//! The loop has two halves. *Expanding* a state lists its successors as candidates, and starts to load
//! their buckets of the hash table. *Relaxing* a candidate looks it up, and opens it if it is new or
//! cheaper. States that tie may be taken in any order, so a large search expands several before it
//! relaxes any, and the buckets have arrived by then.

use std::hash::Hash;

use super::budget::Budget;
use super::depths::Depths;
use super::graph::Graph;
use super::open::{Open, Order};
use super::overflows::Overflows;
use super::sums::{Sum, add_estimate, add_move, cheaper_of};
use super::tree::{Candidate, Tree, Way};
use crate::run::Account;
use crate::{Cost, Limit};

/// A search expands one more tied state at a time for each of this many that it knows. A small one has
/// its table in the cache, and would only waste calls on ties.
const KNOWN_PER_TIE: usize = 4096;
/// It takes no more ties than this, since the processor can wait for only so many loads at once.
const MOST_TIES: usize = 24;
/// A search of fewer states has no loads to wait for, and so needs no candidates.
const MOST_IN_CACHE: usize = 16 << 10;
/// Fewer candidates are relaxed before a second round of loads could arrive.
const FEWEST_PREFETCHED: usize = 16;
/// A loose order may take states again and again. It ends once it has reopened one for each of this many.
const KNOWN_PER_REOPENING: usize = 128;

#[derive(Clone)]
pub(crate) struct BestFirst<S, C> {
    pub(crate) tree: Tree<S, C>,
    /// How many of the first known states are starts.
    pub(super) starts: usize,
    pub(super) open: Open<C>,
    candidates: Vec<Candidate<S, C>>,
    /// What the candidates own on the heap.
    candidates_heap_bytes: usize,
    candidates_account: Account,
    /// How many more tied states may be taken before the candidates are relaxed.
    ties_left: usize,
    depths: Depths,
    pub(super) overflows: Overflows<S>,
}

/// Is told of each way that a search finds. `()` ignores them.
pub(crate) trait Witness<S, C> {
    fn see(
        &mut self,
        way: Way<C>,
        tree: &Tree<S, C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit>;
}

impl<S, C> Witness<S, C> for () {
    #[inline(always)]
    fn see(&mut self, _: Way<C>, _: &Tree<S, C>, _: &mut impl Budget) -> Result<(), Limit> {
        Ok(())
    }
}

/// The indexes of the goals that cheapest paths end at, and what those cost.
pub(crate) struct Goals<C> {
    pub(crate) indexes: Vec<usize>,
    pub(crate) cost: C,
}

impl<C> Goals<C> {
    /// Sets the flag of each goal, among those of all the states.
    pub(super) fn mark(&self, flags: &mut [bool]) {
        for &goal in &self.indexes {
            flags[goal] = true;
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    #[inline]
    pub(crate) fn from_starts(
        graph: &mut impl Graph<State = S, Cost = C>,
        starts: impl IntoIterator<Item = S>,
        order: Order,
        budget: &mut impl Budget,
    ) -> Result<Self, Limit> {
        let mut search = Self {
            tree: Tree::new(),
            starts: 0,
            open: Open::new(order),
            candidates: Vec::new(),
            candidates_heap_bytes: 0,
            candidates_account: Account::default(),
            ties_left: 0,
            depths: Depths::default(),
            overflows: Overflows::new(),
        };
        if budget.meter().is_some() {
            search.tree.expect_many(budget)?;
        }
        for start in starts {
            search.relax(graph, search.tree.start(start), &mut (), budget)?;
        }
        search.starts = search.tree.nodes.len();
        Ok(search)
    }

    /// Frees all the rest, so that a search can begin again.
    pub(super) fn into_starts(self) -> Vec<S> {
        let mut states = self.tree.known.into_states();
        states.truncate(self.starts);
        states.shrink_to_fit();
        states
    }

    /// Goes on to the next goal, and returns its index. `None` if there is no other whose path costs at
    /// `most` so much. A goal's moves are not followed.
    #[inline]
    pub(crate) fn next_goal(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        most: Option<C>,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<Option<usize>, Limit> {
        while let Some(index) = self.take_next(graph, most, witness, budget)? {
            let state = &self.tree.known.states()[index];
            let is_goal = graph.is_goal(state);
            if self.open.is_loose() && (is_goal || self.reopens_too_often()) {
                self.go_on_in_exact_order(graph, index, budget)?;
                continue;
            }
            if is_goal {
                return Ok(Some(index));
            }
            let fits_the_cache = self.tree.nodes.len() < MOST_IN_CACHE;
            if fits_the_cache && !std::mem::needs_drop::<S>() {
                self.relax_at_once(graph, index, witness, budget)?;
            } else {
                self.expand(graph, index, budget)?;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn reopens_too_often(&self) -> bool {
        self.tree.reopenings > self.tree.nodes.len() / KNOWN_PER_REOPENING
    }

    /// Ends the loose order, and puts back the state at `index`, which may have been taken too early.
    #[cold]
    fn go_on_in_exact_order(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        index: usize,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        self.open.tighten();
        self.tree.nodes[index].reopen();
        self.open_end_of(self.tree.way_to(index), graph, budget)
    }

    /// Relaxes the moves from the state at `index` as they come. The state must be cheap to copy.
    #[inline(always)]
    fn relax_at_once(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        index: usize,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let parent = self.tree.known.states()[index].clone();
        let parent_cost = self.tree.nodes[index].cost;
        graph.lend_moves(
            &parent,
            #[inline(always)]
            |graph, state, cost_of_move| {
                let sum = add_move(parent_cost, cost_of_move)?;
                let Sum::Fits(cost) = sum else {
                    return self.overflows.note(sum, state, graph.heap_size_fn(), budget);
                };
                let candidate = Candidate::new(state, cost, index as u32);
                self.relax(graph, candidate, witness, budget).map(drop)
            },
        )?;
        budget.count_expansion()
    }

    /// Goes on until nothing as cheap as the first goal is left, so that every state of a cheapest path
    /// has its true cost. `None` if no path costs at `most` so much.
    pub(crate) fn cheapest_goals(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        most: Option<C>,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<Option<Goals<C>>, Limit> {
        let mut account = Account::default();
        let mut indexes = Vec::new();
        let mut least = None;
        while let Some(goal) = self.next_goal(graph, least.or(most), witness, budget)? {
            least = Some(cheaper_of(least, self.tree.nodes[goal].cost));
            budget.spend(&mut account, size_of_val(&indexes[..]))?;
            budget.push(&mut indexes, goal)?;
        }
        let Some(cost) = least else { return Ok(None) };
        indexes.retain(|&goal| self.tree.nodes[goal].cost == cost);
        Ok(Some(Goals { indexes, cost }))
    }

    /// Takes the open state with the least total, unless that is more than `most`, and returns its index.
    /// The caller may then [`expand`](Self::expand) it.
    #[inline(always)]
    pub(crate) fn take_next(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        most: Option<C>,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<Option<usize>, Limit> {
        loop {
            let index = match self.pop_tied() {
                Some(tied) => tied as usize,
                None => {
                    self.relax_candidates(graph, witness, budget)?;
                    let Some(cheapest) = self.open.pop(most, budget)? else { return Ok(None) };
                    self.ties_left = MOST_TIES.min(self.tree.nodes.len() / KNOWN_PER_TIE);
                    cheapest as usize
                }
            };
            // A state that was opened twice comes up twice, at its lower cost first.
            let node = self.tree.nodes[index];
            if !node.is_open() {
                continue;
            }
            self.take(index, budget)?;
            if graph.admits(&self.tree.known.states()[index], index, node.cost, budget)? {
                return Ok(Some(index));
            }
        }
    }

    #[inline(always)]
    fn pop_tied(&mut self) -> Option<u32> {
        self.ties_left = self.ties_left.checked_sub(1)?;
        self.open.pop_tied()
    }

    /// Closes the state at `index`, and holds it to the depth limit.
    #[inline(always)]
    pub(super) fn take(&mut self, index: usize, budget: &mut impl Budget) -> Result<(), Limit> {
        let node = &mut self.tree.nodes[index];
        if let Some(meter) = budget.meter() {
            self.depths.reach(index, node.parent(), meter)?;
        }
        node.close();
        Ok(())
    }

    /// Adds the successors of the state at `index` to the candidates.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        index: usize,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        self.expand_with_moves(graph, index, budget, |_, _| Ok(()))
    }

    /// As [`expand`](Self::expand), and passes on the move of each candidate.
    #[inline(always)]
    pub(super) fn expand_with_moves<G: Graph<State = S, Cost = C>, B: Budget>(
        &mut self,
        graph: &mut G,
        index: usize,
        budget: &mut B,
        mut keep_move: impl FnMut(G::Move, &mut B) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let Tree { known, nodes, .. } = &self.tree;
        let parent = index as u32;
        let parent_cost = nodes[index].cost;
        let heap_size = graph.heap_size_fn();
        graph.moves(
            &known.states()[index],
            #[inline(always)]
            |step, state, cost_of_move| {
                let sum = add_move(parent_cost, cost_of_move)?;
                let Sum::Fits(cost) = sum else {
                    return self.overflows.note(sum, state, &heap_size, budget);
                };
                keep_move(step, budget)?;
                self.candidates_heap_bytes += heap_size(&state);
                let bytes = size_of_val(&self.candidates[..]) + self.candidates_heap_bytes;
                budget.spend(&mut self.candidates_account, bytes)?;
                let hash = known.hash_and_prefetch(&state);
                budget.push(&mut self.candidates, Candidate { state, hash, cost, parent })
            },
        )?;
        budget.count_expansion()
    }

    /// For a caller that is to [`relax`](Self::relax) each of them.
    pub(super) fn take_candidates(&mut self, into: &mut Vec<Candidate<S, C>>) {
        std::mem::swap(&mut self.candidates, into);
        self.candidates_heap_bytes = 0;
    }

    #[inline(always)]
    pub(crate) fn relax_candidates(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        if self.candidates.is_empty() {
            return Ok(());
        }
        // Small plain states lie close enough together for this to cost more than it saves.
        if std::mem::needs_drop::<S>() && self.candidates.len() >= FEWEST_PREFETCHED {
            self.tree.prefetch_rivals(&self.candidates);
        }
        // The list is taken out while it is read, and put back for the sake of its room.
        let mut candidates = std::mem::take(&mut self.candidates);
        for candidate in candidates.drain(..) {
            self.relax(graph, candidate, witness, budget)?;
        }
        self.candidates = candidates;
        self.candidates_heap_bytes = 0;
        Ok(())
    }

    /// Opens the state of `candidate`, if it is new or has not been reached so cheaply before, and then
    /// returns its index.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        candidate: Candidate<S, C>,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<Option<usize>, Limit> {
        let way = self.tree.offer(candidate, graph.heap_size_fn(), budget)?;
        witness.see(way, &self.tree, budget)?;
        if !way.is_kept {
            return Ok(None);
        }
        self.open_end_of(way, graph, budget)?;
        Ok(Some(way.to as usize))
    }

    #[inline(always)]
    pub(super) fn open_end_of(
        &mut self,
        way: Way<C>,
        graph: &mut impl Graph<State = S, Cost = C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        match self.total_of(graph, way)? {
            Sum::Fits(total) => self.open.push(way.waiting(total), budget),
            // The state stays open, but is never taken.
            Sum::TooLarge | Sum::Impassable => Ok(()),
        }
    }

    /// The cost of `way`, plus the estimate at its end.
    #[inline(always)]
    pub(super) fn total_of(
        &self,
        graph: &mut impl Graph<State = S, Cost = C>,
        way: Way<C>,
    ) -> Result<Sum<C>, Limit> {
        add_estimate(way.cost, graph.estimate(&self.tree.known.states()[way.to as usize]))
    }

    /// For a search that has nothing more to take within `most`. It is an error if a limit, or a sum that
    /// is too large, has kept it from a state that is no dead end.
    pub(crate) fn require_nothing_left_out(
        &self,
        graph: &mut impl Graph<State = S, Cost = C>,
        most: Option<C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let Tree { known, nodes, .. } = &self.tree;
        let open = known.states().iter().zip(nodes).filter(|(_, node)| node.is_open());
        for state in open.map(|(state, _)| state).chain(&self.overflows.states) {
            let was_taken = graph.node_of(state, known).is_some_and(|node| !nodes[node].is_open());
            if !was_taken && !graph.is_dead_end(state) {
                return Err(if most.is_some() { Limit::Cost } else { Limit::CostOverflow });
            }
        }
        graph.require_nothing_deeper(budget)
    }
}
