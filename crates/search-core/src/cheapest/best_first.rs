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
use super::sums::{add_estimate, add_move, cheaper_of};
use super::tree::{Candidate, Tree, Way};
use crate::run::Account;
use crate::{Cost, Limit, table};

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
    /// Whether a path was left out because its cost is too large for the type.
    pub(super) has_overflowed: bool,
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
            has_overflowed: false,
        };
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
            if fits_the_cache && let Some(moves) = graph.detached_moves(state) {
                self.relax_at_once(graph, index, moves, witness, budget)?;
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

    /// Relaxes the `moves` from the state at `index` as they come.
    #[inline(always)]
    fn relax_at_once(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        index: usize,
        moves: impl IntoIterator<Item = (S, C)>,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let parent_cost = self.tree.nodes[index].cost;
        for (state, cost_of_move) in moves {
            let Some(cost) = add_move(parent_cost, cost_of_move)? else {
                self.has_overflowed = true;
                continue;
            };
            let candidate =
                Candidate { hash: table::hash(&state), state, cost, parent: index as u32 };
            self.relax(graph, candidate, witness, budget)?;
        }
        Ok(())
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
            if self.tree.nodes[index].is_open() {
                self.take(index, budget)?;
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
        let Tree { known, nodes, .. } = &self.tree;
        let parent = index as u32;
        let parent_cost = nodes[index].cost;
        let heap_size = graph.heap_size_fn();
        graph.moves(
            &known.states()[index],
            #[inline(always)]
            |_, state, cost_of_move| {
                let Some(cost) = add_move(parent_cost, cost_of_move)? else {
                    self.has_overflowed = true;
                    return Ok(());
                };
                self.candidates_heap_bytes += heap_size(&state);
                let bytes = size_of_val(&self.candidates[..]) + self.candidates_heap_bytes;
                budget.spend(&mut self.candidates_account, bytes)?;
                let hash = known.hash_and_prefetch(&state);
                budget.push(&mut self.candidates, Candidate { state, hash, cost, parent })
            },
        )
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

    /// Opens the state of `candidate`, if it is new or has not been reached so cheaply before.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        candidate: Candidate<S, C>,
        witness: &mut impl Witness<S, C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let Some(way) = self.tree.offer(candidate, graph.heap_size_fn(), budget)? else {
            return Ok(());
        };
        witness.see(way, &self.tree, budget)?;
        if way.is_tie { Ok(()) } else { self.open_end_of(way, graph, budget) }
    }

    #[inline(always)]
    pub(super) fn open_end_of(
        &mut self,
        way: Way<C>,
        graph: &mut impl Graph<State = S, Cost = C>,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        match self.total_of(graph, way)? {
            Some(total) => self.open.push(total, way, budget),
            None => Ok(()),
        }
    }

    /// The cost of `way`, plus the estimate at its end. `None` if that is too large for the type.
    #[inline(always)]
    pub(super) fn total_of(
        &mut self,
        graph: &mut impl Graph<State = S, Cost = C>,
        way: Way<C>,
    ) -> Result<Option<C>, Limit> {
        let estimate = graph.estimate(&self.tree.known.states()[way.to as usize]);
        let total = add_estimate(way.cost, estimate)?;
        if total.is_none() {
            self.has_overflowed = true;
        }
        Ok(total)
    }

    /// For a search that has nothing more to take within `most`. It is an error if that limit, or a sum
    /// that is too large, has kept it from a part of the graph.
    pub(super) fn require_nothing_left_out(&self, most: Option<C>) -> Result<(), Limit> {
        if most.is_none() {
            return if self.has_overflowed { Err(Limit::CostOverflow) } else { Ok(()) };
        }
        if self.has_overflowed || self.tree.nodes.iter().any(|node| node.is_open()) {
            return Err(Limit::Cost);
        }
        Ok(())
    }
}
