//! IDA*: depth first, within a bound on cost plus estimate. If that finds no goal, the bound rises to the
//! least total that it cut off, and the search starts again.
//!
//! It keeps only the path and the untried moves beside it, in two stacks on the heap. No path visits
//! a state twice, so a finite graph is searched to its end.

use std::cmp::Ordering;
use std::hash::Hash;

use super::budget::Budget;
use super::descent::Solution;
use super::graph::Graph;
use super::sums::{Sum, add_estimate, add_move, is_within};
use crate::run::{Account, Path};
use crate::table::hash;
use crate::{Cost, Limit};

/// The end of a chain. The path is never this long, so it has no frame at this depth.
const NO_FRAME: u32 = u32::MAX;
/// The number of chains at first, and how it grows. It is always a power of two.
const FIRST_CHAINS: usize = 16;
const CHAIN_GROWTH: usize = 4;
/// With most chains empty, the usual look-up, of a state that is not on the path, is one predictable branch.
const CHAINS_PER_STATE: usize = 8;

/// The order in which the moves from a state are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveOrder {
    /// As they are emitted, so that the first goal ends the least cheapest path.
    AsEmitted,
    /// Least cost plus estimate first, and then as they are emitted. That is the order of `pathfinding`.
    ByTotal,
}

/// A move that has not been tried, with the state after it and the cost of the path up to there.
struct Choice<S, M, C> {
    step: M,
    state: S,
    cost: C,
    /// That cost plus the estimate, once the state has been estimated.
    total: C,
}

/// A state of the path.
struct Frame<S, M> {
    state: S,
    /// The move that led to it; `None` for the start.
    step: Option<M>,
    hash: u64,
    /// The depth of the last frame before it that is in the same chain.
    previous_in_chain: u32,
    /// Where its own choices begin in the stack.
    first_choice: usize,
}

struct Dive<G: Graph> {
    order: MoveOrder,
    path: Vec<Frame<G::State, G::Move>>,
    /// The moves still to try, the next one last.
    choices: Vec<Choice<G::State, G::Move, G::Cost>>,
    /// A hash set of the path's states. Frames with like hashes form a chain, and this has the depth of the
    /// last frame of each. The frame that leaves the path is always such a one, so it is quick to unlink.
    chains: Vec<u32>,
    /// Whether a path was left out because its cost is too large for the type.
    has_overflowed: bool,
    /// Whether one was left out because it has too many moves.
    has_gone_too_deep: bool,
    /// What the states of the path and of the choices own on the heap.
    heap_bytes: usize,
    account: Account,
}

/// How the search within one bound ended.
enum Ending<C> {
    /// The path ends at a goal, and costs this much.
    Goal(C),
    /// It found no goal. This is the least total that it cut off, if it cut any off.
    NextBound(Option<C>),
}

/// It is an error if it finds no path, and has left out one that costs more than `most` or than the type can
/// hold, or that has too many moves.
#[inline]
pub(crate) fn deepen<G: Graph>(
    graph: &mut G,
    start: &G::State,
    order: MoveOrder,
    most: Option<G::Cost>,
    budget: &mut impl Budget,
) -> Result<Option<Solution<G>>, Limit> {
    let too_dear = if most.is_some() { Limit::Cost } else { Limit::CostOverflow };
    let mut dive = Dive::new(order);
    let Sum::Fits(mut bound) = add_estimate(G::Cost::ZERO, graph.estimate(start))? else {
        return Ok(None);
    };
    while is_within(bound, most) {
        match dive.search_within(bound, graph, start, budget)? {
            Ending::Goal(cost) => {
                let path = dive.into_path(budget)?;
                return Ok(Some(Solution { path, cost }));
            }
            Ending::NextBound(Some(next_bound)) => bound = next_bound,
            Ending::NextBound(None) if dive.has_overflowed => return Err(too_dear),
            Ending::NextBound(None) if dive.has_gone_too_deep => {
                return Err(Limit::Depth(budget.most_moves()));
            }
            Ending::NextBound(None) => return Ok(None),
        }
    }
    Err(too_dear)
}

impl<G: Graph> Dive<G> {
    fn new(order: MoveOrder) -> Self {
        Self {
            order,
            path: Vec::new(),
            choices: Vec::new(),
            chains: vec![NO_FRAME; FIRST_CHAINS],
            has_overflowed: false,
            has_gone_too_deep: false,
            heap_bytes: 0,
            account: Account::default(),
        }
    }

    /// Goes depth first to the first goal within `bound`.
    #[inline]
    fn search_within(
        &mut self,
        bound: G::Cost,
        graph: &mut G,
        start: &G::State,
        budget: &mut impl Budget,
    ) -> Result<Ending<G::Cost>, Limit> {
        let mut next_bound = None;
        let mut step = None;
        let mut state = start.clone();
        let mut cost = G::Cost::ZERO;
        let heap_size = graph.heap_size_fn();
        self.heap_bytes = heap_size(start);
        loop {
            budget.count_state()?;
            budget.reach(self.path.len())?;
            self.enter(step, state, budget)?;
            if graph.is_goal(last_state(&self.path)) {
                return Ok(Ending::Goal(cost));
            }

            let first_choice = self.choices.len();
            self.add_choices(graph, cost, budget)?;
            budget.count_expansion()?;
            if self.path.len() > budget.most_moves() {
                self.has_gone_too_deep |= self.choices.len() > first_choice;
                self.choices.truncate(first_choice);
            }
            self.cut_choices(first_choice, bound, &mut next_bound, graph)?;
            self.put_in_order(first_choice);

            self.leave_finished_states(graph);
            let Some(next) = self.choices.pop() else { return Ok(Ending::NextBound(next_bound)) };
            step = Some(next.step);
            state = next.state;
            cost = next.cost;
        }
    }

    /// Adds `state` to the end of the path.
    #[inline(always)]
    fn enter(
        &mut self,
        step: Option<G::Move>,
        state: G::State,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        if self.path.len() * CHAINS_PER_STATE > self.chains.len() {
            self.grow_chains(budget)?;
        }
        let hash = hash(&state);
        let chain = chain_of(hash, &self.chains);
        let previous_in_chain = self.chains[chain];
        self.chains[chain] = self.path.len() as u32;
        let first_choice = self.choices.len();
        budget.push(&mut self.path, Frame { state, step, hash, previous_in_chain, first_choice })
    }

    /// Adds each move from the end of the path, which has `cost` so much, that does not lead back onto it.
    #[inline(always)]
    fn add_choices(
        &mut self,
        graph: &mut G,
        cost: G::Cost,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        let heap_size = graph.heap_size_fn();
        let mut bytes = self.bytes();
        let Self { path, choices, chains, has_overflowed, account, .. } = self;
        graph.moves(
            last_state(path),
            #[inline(always)]
            |step, state, cost_of_move| {
                let cost = add_move(cost, cost_of_move)?;
                if is_on_path(&state, path, chains) {
                    return Ok(());
                }
                bytes += size_of::<Choice<G::State, G::Move, G::Cost>>() + heap_size(&state);
                budget.spend(account, bytes)?;
                match cost {
                    Sum::Fits(cost) => {
                        budget.push(choices, Choice { step, state, cost, total: cost })?
                    }
                    Sum::TooLarge => *has_overflowed = true,
                    Sum::Impassable => {}
                }
                Ok(())
            },
        )
    }

    /// Of the choices from `first` on, drops those whose cost plus estimate is past `bound`, and lowers
    /// `next_bound` to the least such total. The others keep their order.
    #[inline(always)]
    fn cut_choices(
        &mut self,
        first: usize,
        bound: G::Cost,
        next_bound: &mut Option<G::Cost>,
        graph: &mut G,
    ) -> Result<(), Limit> {
        let heap_size = graph.heap_size_fn();
        let mut end_of_kept = first;
        for index in first..self.choices.len() {
            let choice = &self.choices[index];
            let sum = add_estimate(choice.cost, graph.estimate(&choice.state))?;
            let Sum::Fits(total) = sum else {
                self.has_overflowed |= matches!(sum, Sum::TooLarge);
                continue;
            };
            if total <= bound {
                self.heap_bytes += heap_size(&choice.state);
                self.choices[index].total = total;
                self.choices.swap(end_of_kept, index);
                end_of_kept += 1;
            } else if next_bound.is_none_or(|least| total < least) {
                *next_bound = Some(total);
            }
        }
        self.choices.truncate(end_of_kept);
        Ok(())
    }

    /// Arranges the choices from `first` on so that the one to try first is the last.
    #[inline(always)]
    fn put_in_order(&mut self, first: usize) {
        let choices = &mut self.choices[first..];
        if self.order == MoveOrder::ByTotal && choices.len() > 1 {
            choices.sort_by(|a, b| a.total.partial_cmp(&b.total).unwrap_or(Ordering::Equal));
        }
        choices.reverse();
    }

    /// Goes back to the last state of the path that has a choice left.
    #[inline(always)]
    fn leave_finished_states(&mut self, graph: &G) {
        let heap_size = graph.heap_size_fn();
        let choices = self.choices.len();
        while let Some(frame) = self.path.pop_if(|frame| frame.first_choice == choices) {
            let chain = chain_of(frame.hash, &self.chains);
            self.chains[chain] = frame.previous_in_chain;
            self.heap_bytes -= heap_size(&frame.state);
        }
    }

    #[cold]
    fn grow_chains(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let count = self.chains.len() * CHAIN_GROWTH;
        if count >= NO_FRAME as usize {
            return Err(Limit::Capacity);
        }
        let bytes = self.bytes() + (count - self.chains.len()) * size_of::<u32>();
        budget.spend(&mut self.account, bytes)?;
        budget.allocate(|meter| meter.refill(&mut self.chains, count, NO_FRAME))?;
        for (frame, depth) in self.path.iter_mut().zip(0..) {
            let chain = chain_of(frame.hash, &self.chains);
            frame.previous_in_chain = self.chains[chain];
            self.chains[chain] = depth;
        }
        Ok(())
    }

    fn into_path(mut self, budget: &mut impl Budget) -> Result<Path<G::State, G::Move>, Limit> {
        // The frames and the result are held together for a moment.
        let bytes = 2 * self.bytes();
        budget.spend(&mut self.account, bytes)?;
        let mut path = Path { states: Vec::new(), moves: Vec::new() };
        for frame in self.path {
            budget.push(&mut path.states, frame.state)?;
            if let Some(step) = frame.step {
                budget.push(&mut path.moves, step)?;
            }
        }
        Ok(path)
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        size_of_val(&self.path[..])
            + size_of_val(&self.choices[..])
            + size_of_val(&self.chains[..])
            + self.heap_bytes
    }
}

#[inline(always)]
fn last_state<S, M>(path: &[Frame<S, M>]) -> &S {
    &path[path.len() - 1].state
}

/// The high half of a hash is its best.
#[inline(always)]
fn chain_of(hash: u64, chains: &[u32]) -> usize {
    (hash >> 32) as usize & (chains.len() - 1)
}

#[inline(always)]
fn is_on_path<S: Eq + Hash, M>(state: &S, path: &[Frame<S, M>], chains: &[u32]) -> bool {
    let hash = hash(state);
    let mut depth = chains[chain_of(hash, chains)];
    while let Some(frame) = path.get(depth as usize) {
        if frame.hash == hash && frame.state == *state {
            return true;
        }
        depth = frame.previous_in_chain;
    }
    false
}
