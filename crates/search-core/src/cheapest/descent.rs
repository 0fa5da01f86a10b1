//! Goes depth first in the order of the moves, through the states of a best-first search.
//!
//! It is told a *bound*, and which known states are *promising*. It tries each of those once, if it comes
//! there as cheaply as any way does. It also tries a state that is new or cheaper, if its total is just the
//! bound. Every other state that it meets is left open, for the best-first loop.

use super::best_first::{BestFirst, Witness};
use super::budget::Budget;
use super::graph::Graph;
use super::sums::add_move;
use super::ties::FewTies;
use super::tree::{Candidate, Tree};
use crate::run::{Account, Path};
use crate::traceback::Trail;
use crate::{Limit, Meter};

/// A path to a goal.
pub(crate) struct Solution<G: Graph> {
    pub(crate) path: Path<G::State, G::Move>,
    pub(crate) cost: G::Cost,
}

pub(super) enum Ending<G: Graph> {
    Goal(Solution<G>),
    NoGoal,
    /// It met a total below the bound, which a consistent estimate never gives. From there on it might
    /// come to each state very many times.
    GaveUp,
}

pub(super) struct Descent<'a, G: Graph> {
    graph: &'a mut G,
    search: &'a mut BestFirst<G::State, G::Cost>,
    ties: &'a mut FewTies,
    bound: G::Cost,
    /// For each state, whether it is promising and has not been tried.
    is_promising: Vec<bool>,
    /// The moves that it has made from its start.
    path: Vec<Step<G::Move>>,
    /// The moves still to try, the next one last.
    choices: Vec<Choice<G::State, G::Move, G::Cost>>,
    /// What their states own on the heap.
    heap_bytes: usize,
    account: Account,
}

/// A move of the path, with the index of the state that it leads to.
struct Step<M> {
    step: M,
    to: usize,
}

/// A move that has not been tried.
struct Choice<S, M, C> {
    step: M,
    candidate: Candidate<S, C>,
    /// How many moves of the path come before it.
    depth: u32,
}

/// Where the descent goes next.
enum Next {
    /// To the state at this index.
    State(usize),
    Nowhere,
    BelowTheBound,
}

impl<'a, G: Graph> Descent<'a, G> {
    pub(super) fn new(
        graph: &'a mut G,
        search: &'a mut BestFirst<G::State, G::Cost>,
        ties: &'a mut FewTies,
        bound: G::Cost,
        is_promising: Vec<bool>,
    ) -> Self {
        Self {
            graph,
            search,
            ties,
            bound,
            is_promising,
            path: Vec::new(),
            choices: Vec::new(),
            heap_bytes: 0,
            account: Account::default(),
        }
    }

    /// Goes to the first goal.
    pub(super) fn run(mut self, meter: &mut Meter) -> Result<Ending<G>, Limit> {
        let mut ending = Ending::NoGoal;
        for start in 0..self.search.starts {
            if self.take_promise(start) {
                ending = self.run_from(start, meter)?;
            }
            if !matches!(ending, Ending::NoGoal) {
                break;
            }
        }
        meter.release(&mut self.account)?;
        Ok(ending)
    }

    fn run_from(&mut self, start: usize, meter: &mut Meter) -> Result<Ending<G>, Limit> {
        self.path.clear();
        let mut index = start;
        loop {
            if self.search.tree.nodes[index].is_open() {
                self.search.take(index, meter)?;
            }
            if self.graph.is_goal(&self.search.tree.known.states()[index]) {
                return self.solution(start, index, meter).map(Ending::Goal);
            }
            self.add_choices(index, meter)?;
            match self.make_next_move(meter)? {
                Next::State(next) => index = next,
                Next::Nowhere => return Ok(Ending::NoGoal),
                Next::BelowTheBound => break,
            }
        }
        // The loop needs every successor of the states that have been taken.
        while let Some(choice) = self.choices.pop() {
            self.search.relax(self.graph, choice.candidate, self.ties, meter)?;
        }
        Ok(Ending::GaveUp)
    }

    /// Whether the state at `index` was promising. It is so no longer.
    #[inline(always)]
    fn take_promise(&mut self, index: usize) -> bool {
        self.is_promising.get_mut(index).is_some_and(std::mem::take)
    }

    /// Adds each move from the state at `index`, which ends the path.
    #[inline(always)]
    fn add_choices(&mut self, index: usize, meter: &mut Meter) -> Result<(), Limit> {
        let Tree { known, nodes, .. } = &self.search.tree;
        let first = self.choices.len();
        let depth = self.path.len() as u32;
        let heap_size = self.graph.heap_size_fn();
        self.graph.moves(
            &known.states()[index],
            #[inline(always)]
            |step, state, cost_of_move| {
                let Some(cost) = add_move(nodes[index].cost, cost_of_move)? else {
                    self.search.has_overflowed = true;
                    return Ok(());
                };
                self.heap_bytes += heap_size(&state);
                let bytes = size_of_val(&self.choices[..]) + size_of_val(&self.path[..]);
                meter.spend(&mut self.account, bytes + self.heap_bytes)?;
                let hash = known.hash_and_prefetch(&state);
                let candidate = Candidate { state, hash, cost, parent: index as u32 };
                meter.push(&mut self.choices, Choice { step, candidate, depth })
            },
        )?;
        self.choices[first..].reverse();
        Ok(())
    }

    /// Makes the first choice that is worth trying.
    #[inline(always)]
    fn make_next_move(&mut self, meter: &mut Meter) -> Result<Next, Limit> {
        while let Some(Choice { step, candidate, depth }) = self.choices.pop() {
            match self.weigh(candidate, meter)? {
                Next::State(to) => {
                    self.path.truncate(depth as usize);
                    meter.push(&mut self.path, Step { step, to })?;
                    return Ok(Next::State(to));
                }
                Next::BelowTheBound => return Ok(Next::BelowTheBound),
                Next::Nowhere => continue,
            }
        }
        Ok(Next::Nowhere)
    }

    /// Enters `candidate` in the search, and says whether to go there.
    #[inline(always)]
    fn weigh(
        &mut self,
        candidate: Candidate<G::State, G::Cost>,
        meter: &mut Meter,
    ) -> Result<Next, Limit> {
        let heap_size = self.graph.heap_size_fn();
        self.heap_bytes -= heap_size(&candidate.state);
        let Some(way) = self.search.tree.offer(candidate, heap_size, meter)? else {
            return Ok(Next::Nowhere);
        };
        self.ties.see(way, &self.search.tree, meter)?;
        let index = way.to as usize;
        if self.take_promise(index) {
            return Ok(Next::State(index));
        }
        if way.is_tie {
            return Ok(Next::Nowhere);
        }
        let Some(total) = self.search.total_of(self.graph, way)? else { return Ok(Next::Nowhere) };
        if total == self.bound {
            return Ok(Next::State(index));
        }
        self.search.open.push(total, way, meter)?;
        Ok(if total < self.bound { Next::BelowTheBound } else { Next::Nowhere })
    }

    /// The path, which leads from the state at index `start` to the one at `goal`.
    fn solution(
        &mut self,
        start: usize,
        goal: usize,
        meter: &mut Meter,
    ) -> Result<Solution<G>, Limit> {
        let Tree { known, nodes, .. } = &self.search.tree;
        let heap_size = self.graph.heap_size_fn();
        let mut trail = Trail::starting_at(known.states()[start].clone());
        for Step { step, to } in self.path.drain(..) {
            let state = known.states()[to].clone();
            trail.push_sized(step, heap_size(&state), state, meter)?;
        }
        Ok(Solution { path: trail.finish(meter)?, cost: nodes[goal].cost })
    }
}
