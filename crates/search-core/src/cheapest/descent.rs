//! Goes depth first in the order of the moves, through the states of a best-first search.
//!
//! It is told a *bound*, and which known states are *promising*. It tries each of those once, if it comes
//! there as cheaply as any way does. It also tries a state that is new or cheaper, if its total is just the
//! bound. Every other state that it meets is left open, for the best-first loop.
//!
//! It plays its moves from the start, and asks for the moves of the very states that they lead to. The
//! search may know an equal state whose moves have other names, or come in another order.

use super::best_first::{BestFirst, Witness};
use super::budget::Budget;
use super::compensated::Tally;
use super::graph::Graph;
use super::sums::{Sum, add_move};
use super::ties::FewTies;
use super::tree::{Candidate, Tree};
use crate::run::{Account, Path};
use crate::{Limit, Meter};

/// A path to a goal.
pub(crate) struct Solution<G: Graph> {
    pub(crate) path: Path<G::State, G::Move>,
    pub(crate) cost: G::Cost,
}

impl<G: Graph> Solution<G> {
    /// The path, and its cost in the puzzle's own type.
    pub(super) fn priced<C>(self) -> (Path<G::State, G::Move>, C)
    where
        G::Cost: Tally<C>,
    {
        (self.path, self.cost.cost())
    }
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
    path: Vec<Step<G::State, G::Move>>,
    /// The moves still to try, the next one last.
    choices: Vec<Choice<G::State, G::Move, G::Cost>>,
    /// What the states of the path and of the choices own on the heap.
    heap_bytes: usize,
    account: Account,
}

/// A move of the path, with the state that it leads to.
struct Step<S, M> {
    step: M,
    state: S,
}

/// A move that has not been tried.
struct Choice<S, M, C> {
    step: M,
    state: S,
    cost: C,
    /// The index of the state that it leads from.
    parent: u32,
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
            if std::mem::take(&mut self.is_promising[start]) {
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
        self.shorten_path(0);
        let mut index = start;
        loop {
            meter.go_to(self.path.len())?;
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
        while let Some(Choice { state, cost, parent, .. }) = self.choices.pop() {
            self.search.relax(self.graph, Candidate::new(state, cost, parent), self.ties, meter)?;
        }
        Ok(Ending::GaveUp)
    }

    /// Adds each move from the state at `index`, which ends the path.
    #[inline(always)]
    fn add_choices(&mut self, index: usize, meter: &mut Meter) -> Result<(), Limit> {
        let Tree { known, nodes, .. } = &self.search.tree;
        let end = self.path.last().map_or(&known.states()[index], |last| &last.state);
        let first = self.choices.len();
        let depth = self.path.len() as u32;
        let parent_cost = nodes[index].cost;
        let path_bytes = size_of_val(&self.path[..]);
        let heap_size = self.graph.heap_size_fn();
        self.graph.moves(
            end,
            #[inline(always)]
            |step, state, cost_of_move| {
                let sum = add_move(parent_cost, cost_of_move)?;
                let Sum::Fits(cost) = sum else {
                    return self.search.overflows.note(sum, state, &heap_size, meter);
                };
                self.heap_bytes += heap_size(&state);
                let bytes = size_of_val(&self.choices[..]) + path_bytes;
                meter.spend(&mut self.account, bytes + self.heap_bytes)?;
                Budget::push(
                    meter,
                    &mut self.choices,
                    Choice { step, state, cost, parent: index as u32, depth },
                )
            },
        )?;
        self.choices[first..].reverse();
        meter.count_expansion()
    }

    /// Makes the first choice that is worth trying.
    #[inline(always)]
    fn make_next_move(&mut self, meter: &mut Meter) -> Result<Next, Limit> {
        while let Some(Choice { step, state, cost, parent, depth }) = self.choices.pop() {
            match self.weigh(Candidate::new(state.clone(), cost, parent), meter)? {
                Next::State(to) => {
                    self.shorten_path(depth as usize);
                    self.heap_bytes += self.graph.heap_size_fn()(&state);
                    Budget::push(meter, &mut self.path, Step { step, state })?;
                    return Ok(Next::State(to));
                }
                Next::BelowTheBound => return Ok(Next::BelowTheBound),
                Next::Nowhere => continue,
            }
        }
        Ok(Next::Nowhere)
    }

    #[inline(always)]
    fn shorten_path(&mut self, moves: usize) {
        let heap_size = self.graph.heap_size_fn();
        for Step { state, .. } in self.path.drain(moves..) {
            self.heap_bytes -= heap_size(&state);
        }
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
        let way = self.search.tree.offer(candidate, heap_size, meter)?;
        self.ties.see(way, &self.search.tree, meter)?;
        let index = way.to as usize;
        let is_as_cheap_as_any = way.is_kept | way.is_tie;
        if is_as_cheap_as_any & (self.is_promising.get(index) == Some(&true)) {
            self.is_promising[index] = false;
            return Ok(Next::State(index));
        }
        if !way.is_kept {
            return Ok(Next::Nowhere);
        }
        let Sum::Fits(total) = self.search.total_of(self.graph, way)? else {
            return Ok(Next::Nowhere);
        };
        if total == self.bound {
            return Ok(Next::State(index));
        }
        self.search.open.push(way.waiting(total), meter)?;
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
        // The steps and the result are held together for a moment.
        meter.spend(&mut self.account, 2 * size_of_val(&self.path[..]) + self.heap_bytes)?;
        let mut path = Path { states: Vec::new(), moves: Vec::new() };
        meter.reserve(&mut path.states, 1 + self.path.len())?;
        meter.reserve(&mut path.moves, self.path.len())?;
        path.states.push(known.states()[start].clone());
        for Step { step, state } in self.path.drain(..) {
            path.moves.push(step);
            path.states.push(state);
        }
        Ok(Solution { path, cost: nodes[goal].cost })
    }
}
