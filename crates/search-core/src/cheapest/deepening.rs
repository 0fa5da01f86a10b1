//! IDA*: depth first, within a bound on cost plus estimate that rises to the least that it has cut off.
//!
//! It keeps only the path and the untried moves beside it, in one stack on the heap. Moves are tried in
//! the order in which they are emitted, so the first goal ends the least cheapest path. No path visits a
//! state twice, so a finite graph is searched to its end.

use std::hash::Hash;

use super::graph::{Budget, Graph, outlook, sum};
use crate::run::{Account, Path};
use crate::table::hash;
use crate::{Cost, Limit};

const NONE: u32 = u32::MAX;

struct Choice<S, M, C> {
    step: M,
    state: S,
    cost: C,
}

/// A state of the path.
struct Frame<S, M> {
    state: S,
    /// The move that led to it.
    step: Option<M>,
    hash: u64,
    /// The last state before it that is in the same chain.
    chained: u32,
    /// How many choices there were before its own.
    choices: usize,
}

struct Descent<G: Graph> {
    path: Vec<Frame<G::State, G::Move>>,
    /// The moves still to try, the next one last.
    choices: Vec<Choice<G::State, G::Move, G::Cost>>,
    /// For each hash, the last state of the path that has it. The path is a stack, so removal is a pop.
    chains: Vec<u32>,
    has_overflowed: bool,
    heap_bytes: usize,
    account: Account,
}

/// A path and its cost.
type Found<G> = Option<(Path<<G as Graph>::State, <G as Graph>::Move>, <G as Graph>::Cost)>;

/// Fails with [`Limit::CostOverflow`] if only paths too dear for the type were left.
pub(crate) fn deepen<G: Graph>(
    graph: &mut G,
    start: &G::State,
    budget: &mut impl Budget,
) -> Result<Found<G>, Limit> {
    let (path, choices, account) = (Vec::new(), Vec::new(), Account::default());
    let mut descent = Descent {
        path,
        choices,
        chains: vec![NONE; 16],
        has_overflowed: false,
        heap_bytes: 0,
        account,
    };
    let mut next_bound =
        Some(outlook(G::Cost::ZERO, graph.estimate(start))?.ok_or(Limit::CostOverflow)?);
    while let Some(bound) = next_bound.take() {
        if let Some(cost) = descent.within(graph, start, bound, &mut next_bound, budget)? {
            let (mut states, mut moves) = (Vec::new(), Vec::new());
            let bytes = 2 * descent.bytes();
            budget.spend(&mut descent.account, bytes)?;
            for Frame { state, step, .. } in descent.path {
                budget.push(&mut states, state)?;
                step.map_or(Ok(()), |step| budget.push(&mut moves, step))?;
            }
            return Ok(Some((Path { states, moves }, cost)));
        }
    }
    if descent.has_overflowed { Err(Limit::CostOverflow) } else { Ok(None) }
}

impl<G: Graph> Descent<G> {
    /// The cost of the first goal within `bound`, which the path then ends at.
    #[inline]
    fn within(
        &mut self,
        graph: &mut G,
        start: &G::State,
        bound: G::Cost,
        least_cut: &mut Option<G::Cost>,
        budget: &mut impl Budget,
    ) -> Result<Option<G::Cost>, Limit> {
        let (mut step, mut state, mut cost, weigh) =
            (None, start.clone(), G::Cost::ZERO, graph.scales());
        self.heap_bytes = weigh(start);
        loop {
            budget.count_state()?;
            budget.reach(self.path.len())?;
            self.enter(step, state, budget)?;
            let (first, mut bytes) = (self.choices.len(), self.bytes());
            let Self { path, choices, chains, has_overflowed, heap_bytes, account } = self;
            let last = &path[path.len() - 1].state;
            if graph.is_goal(last) {
                return Ok(Some(cost));
            }
            graph.moves(
                last,
                #[inline(always)]
                |step, state, more| {
                    let total = sum(cost, more)?;
                    if !is_on(path, chains, &state) {
                        *has_overflowed |= total.is_none();
                        bytes += size_of::<Choice<G::State, G::Move, G::Cost>>() + weigh(&state);
                        budget.spend(account, bytes)?;
                        total.map_or(Ok(()), |cost| {
                            budget.push(choices, Choice { step, state, cost })
                        })?;
                    }
                    Ok(())
                },
            )?;

            let mut kept = first;
            for index in first..choices.len() {
                match outlook(choices[index].cost, graph.estimate(&choices[index].state))? {
                    Some(outlook) if outlook <= bound => {
                        *heap_bytes += weigh(&choices[index].state);
                        choices.swap(kept, index);
                        kept += 1;
                    }
                    Some(outlook) if least_cut.is_none_or(|least| outlook < least) => {
                        *least_cut = Some(outlook)
                    }
                    outlook => *has_overflowed |= outlook.is_none(),
                }
            }
            choices.truncate(kept);
            choices[first..].reverse();

            while let Some(frame) = path.pop_if(|frame| frame.choices == choices.len()) {
                let chain = chain_of(frame.hash, chains);
                (chains[chain], *heap_bytes) = (frame.chained, *heap_bytes - weigh(&frame.state));
            }
            let Some(next) = choices.pop() else { return Ok(None) };
            (step, state, cost) = (Some(next.step), next.state, next.cost);
        }
    }

    #[inline(always)]
    fn enter(
        &mut self,
        step: Option<G::Move>,
        state: G::State,
        budget: &mut impl Budget,
    ) -> Result<(), Limit> {
        // Sparse chains make the usual look-up, of a state that is not on the path, one predictable branch.
        const CHAINS_PER_STATE: usize = 8;
        if self.path.len() * CHAINS_PER_STATE > self.chains.len() {
            self.rechain(budget)?;
        }
        let hash = hash(&state);
        let chain = chain_of(hash, &self.chains);
        let chained = std::mem::replace(&mut self.chains[chain], self.path.len() as u32);
        budget
            .push(&mut self.path, Frame { state, step, hash, chained, choices: self.choices.len() })
    }

    #[cold]
    fn rechain(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let length = Some(self.chains.len() * 4)
            .filter(|&length| length < NONE as usize)
            .ok_or(Limit::Capacity)?;
        let bytes = self.bytes() + (length - self.chains.len()) * size_of::<u32>();
        budget.spend(&mut self.account, bytes)?;
        budget.allocate(|meter| meter.refill(&mut self.chains, length, NONE))?;
        for (frame, depth) in self.path.iter_mut().zip(0..) {
            let chain = chain_of(frame.hash, &self.chains);
            frame.chained = std::mem::replace(&mut self.chains[chain], depth);
        }
        Ok(())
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
fn chain_of(hash: u64, chains: &[u32]) -> usize {
    (hash >> 32) as usize & (chains.len() - 1)
}

#[inline(always)]
fn is_on<S: Eq + Hash, M>(path: &[Frame<S, M>], chains: &[u32], state: &S) -> bool {
    let hash = hash(state);
    let mut at = chains[chain_of(hash, chains)];
    while let Some(frame) = path.get(at as usize) {
        if frame.hash == hash && frame.state == *state {
            return true;
        }
        at = frame.chained;
    }
    false
}
