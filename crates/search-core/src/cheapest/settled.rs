//! Settles the ties between cheapest paths.
//!
//! The best-first loop goes on until nothing as cheap as the first goal is left, so every state on a
//! cheapest path has its true cost. A move is then *tight* if it leads to a state at that state's cost,
//! and the cheapest paths are those of tight moves. The first of them, depth first, is the least.
//!
//! Say that S has a move to A for 1 and then one to the goal G for 3, and that A has a move to G for 2.
//! The loop reaches G from S first. But all three moves are tight, so there are two cheapest paths, and
//! the least is the one through A.

use super::best_first::{BestFirst, Link};
use super::graph::{Graph, towards_goals};
use super::routes::{Edge, Routes};
use super::sums::{add_move, cheaper_of};
use crate::puzzle::SAME_MOVES;
use crate::run::{Account, Path};
use crate::traceback::Trail;
use crate::{Limit, Meter, Puzzle, Weighted};

const START: usize = 0;

type PathOf<P> = Path<<P as Puzzle>::State, <P as Puzzle>::Move>;

/// A search that has met every cheapest goal.
pub(super) struct Settled<'a, P: Weighted> {
    puzzle: &'a P,
    search: BestFirst<P::State, P::Cost>,
    /// For each state, whether it is one of those goals.
    is_goal: Vec<bool>,
    /// What they cost; `None` if there is no path.
    pub(super) cost: Option<P::Cost>,
}

/// A tight move, with the index of the state that it leads to.
struct TightMove<M> {
    step: M,
    to: usize,
}

/// A tight move that has not been tried.
struct Choice<M> {
    step: M,
    to: usize,
    /// How many moves of the path come before it.
    depth: usize,
}

impl<'a, P: Weighted> Settled<'a, P> {
    pub(super) fn new(puzzle: &'a P, start: P::State, meter: &mut Meter) -> Result<Self, Limit> {
        let mut graph = towards_goals(puzzle);
        let mut search = BestFirst::new(Link::Depth);
        search.add_start(&mut graph, start, meter)?;

        let mut account = Account::default();
        let mut goals = Vec::new();
        let mut cost = None;
        while let Some(goal) = search.next_goal(&mut graph, cost, meter)? {
            cost = Some(cheaper_of(cost, search.nodes[goal].cost));
            meter.charge(&mut account, size_of_val(&goals[..]))?;
            meter.push(&mut goals, goal)?;
        }
        if cost.is_none() && search.has_overflowed {
            return Err(Limit::CostOverflow);
        }

        // This pays for two flags a state: the one here, and one more to trace the paths.
        meter.charge(&mut account, 2 * search.nodes.len())?;
        let mut is_goal = Vec::new();
        meter.refill(&mut is_goal, search.nodes.len(), false)?;
        for goal in goals {
            is_goal[goal] = Some(search.nodes[goal].cost) == cost;
        }
        Ok(Self { puzzle, search, is_goal, cost })
    }

    /// `None` if there is no path.
    pub(super) fn least_path(&self, meter: &mut Meter) -> Result<Option<PathOf<P>>, Limit> {
        if self.cost.is_none() {
            return Ok(None);
        }
        let moves = self.first_moves_to_goal(meter)?;
        let states = self.search.known.states();
        let mut trail = Trail::starting_at(states[START].clone());
        for TightMove { step, to } in moves {
            trail.push(self.puzzle, step, states[to].clone(), meter)?;
        }
        trail.finish(meter).map(Some)
    }

    /// The graph of the tight moves, and the move of each of its edges.
    pub(super) fn into_routes(self, meter: &mut Meter) -> Result<(Routes, Vec<P::Move>), Limit> {
        let bytes_per_edge = Routes::BYTES_PER_EDGE + size_of::<P::Move>();
        let mut account = Account::default();
        let mut edges = Vec::new();
        let mut moves = Vec::new();
        for from in 0..self.is_goal.len() {
            if !self.may_lead_on(from) {
                continue;
            }
            self.each_tight_move(from, meter, |TightMove { step, to }, meter| {
                meter.charge(&mut account, edges.len() * bytes_per_edge)?;
                meter.push(&mut edges, Edge { from: from as u32, to: to as u32 })?;
                meter.push(&mut moves, step)
            })?;
        }
        // The states are freed before the routes take their memory.
        drop(self.search);
        Ok((Routes::new(edges, self.is_goal), moves))
    }

    /// Whether a cheapest path may go on from the state at `index`.
    fn may_lead_on(&self, index: usize) -> bool {
        self.cost.is_some() && self.search.nodes[index].is_expanded() && !self.is_goal[index]
    }

    /// Passes to `take` each tight move from the state at `from` to one that was expanded.
    fn each_tight_move(
        &self,
        from: usize,
        meter: &mut Meter,
        mut take: impl FnMut(TightMove<P::Move>, &mut Meter) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let BestFirst { known, nodes, .. } = &self.search;
        towards_goals(self.puzzle).moves(&known.states()[from], |step, next, cost_of_move| {
            meter.tick(1)?;
            let Some(cost) = add_move(nodes[from].cost, cost_of_move)? else { return Ok(()) };
            let Some(to) = known.find(&next) else { return Ok(()) };
            // The costs need not be equal: with floats, the state at `from` may have become a rounding
            // error cheaper since it was expanded.
            if nodes[to].is_expanded() && cost <= nodes[to].cost {
                take(TightMove { step, to }, meter)?;
            }
            Ok(())
        })
    }

    /// Goes depth first along tight moves to a goal, and tries no state twice.
    fn first_moves_to_goal(&self, meter: &mut Meter) -> Result<Vec<TightMove<P::Move>>, Limit> {
        let mut account = Account::default();
        let mut is_tried = Vec::new();
        meter.refill(&mut is_tried, self.is_goal.len(), false)?;
        let mut path = Vec::new();
        // The next choice to try is the last.
        let mut choices = Vec::new();
        let mut state = START;
        while !self.is_goal[state] {
            is_tried[state] = true;
            let first_choice = choices.len();
            self.each_tight_move(state, meter, |TightMove { step, to }, meter| {
                meter.charge(&mut account, size_of_val(&choices[..]) + size_of_val(&path[..]))?;
                meter.push(&mut choices, Choice { step, to, depth: path.len() })
            })?;
            choices[first_choice..].reverse();

            let Choice { step, to, depth } =
                pop_untried(&mut choices, &is_tried).expect(SAME_MOVES);
            path.truncate(depth);
            meter.push(&mut path, TightMove { step, to })?;
            state = to;
        }
        Ok(path)
    }
}

/// Takes choices off the stack until one leads to a state that has not been tried.
fn pop_untried<M>(choices: &mut Vec<Choice<M>>, is_tried: &[bool]) -> Option<Choice<M>> {
    while let Some(choice) = choices.pop() {
        if !is_tried[choice.to] {
            return Some(choice);
        }
    }
    None
}
