//! Every cheapest path of a puzzle, with its moves.
//!
//! The best-first loop goes on until nothing as cheap as the first goal is left, so every state on a
//! cheapest path has its true cost. A move is then *tight* if it leads to a state at that state's cost,
//! and the cheapest paths are those of tight moves.
//!
//! Say that S has a move to A for 1 and then one to the goal G for 3, and that A has a move to G for 2.
//! The loop reaches G from S first. But all three moves are tight, so there are two cheapest paths.

use super::best_first::BestFirst;
use super::graph::{Graph, towards_goals};
use super::open::Order;
use super::routes::{Edge, Routes};
use super::sums::add_move;
use super::tree::Tree;
use crate::run::Account;
use crate::{Limit, Meter, Weighted};

/// A search that has met every cheapest goal.
pub(super) struct Settled<'a, P: Weighted> {
    puzzle: &'a P,
    tree: Tree<P::State, P::Cost>,
    /// For each state, whether it is one of those goals.
    is_goal: Vec<bool>,
    /// What they cost; `None` if there is no path.
    pub(super) cost: Option<P::Cost>,
}

impl<'a, P: Weighted> Settled<'a, P> {
    pub(super) fn new(
        puzzle: &'a P,
        start: P::State,
        most: Option<P::Cost>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut graph = towards_goals(puzzle);
        let mut search = BestFirst::from_starts(&mut graph, [start], Order::AnyTies, meter)?;
        let goals = search.cheapest_goals(&mut graph, most, &mut (), meter)?;
        if goals.is_none() {
            search.require_nothing_left_out(most)?;
        }

        // This pays for two flags a state: the one here, and one more to trace the paths.
        let states = search.tree.nodes.len();
        meter.charge(&mut Account::default(), 2 * states)?;
        let mut is_goal = Vec::new();
        meter.refill(&mut is_goal, states, false)?;
        if let Some(goals) = &goals {
            goals.mark(&mut is_goal);
        }
        Ok(Self { puzzle, tree: search.tree, is_goal, cost: goals.map(|goals| goals.cost) })
    }

    /// The graph of the tight moves, and the move of each of its edges.
    pub(super) fn into_routes(self, meter: &mut Meter) -> Result<(Routes, Vec<P::Move>), Limit> {
        let bytes_per_edge = Routes::BYTES_PER_EDGE + size_of::<P::Move>();
        let mut account = Account::default();
        let mut edges = Vec::new();
        let mut moves = Vec::new();
        for (from, state) in self.tree.known.states().iter().enumerate() {
            if !self.may_lead_on(from) {
                continue;
            }
            towards_goals(self.puzzle).moves(state, |step, next, cost_of_move| {
                meter.tick(1)?;
                let Some(to) = self.end_if_tight(from, &next, cost_of_move)? else { return Ok(()) };
                meter.charge(&mut account, edges.len() * bytes_per_edge)?;
                meter.push(&mut edges, Edge { from: from as u32, to: to as u32 })?;
                meter.push(&mut moves, step)
            })?;
        }
        // The states are freed before the routes take their memory.
        drop(self.tree);
        Ok((Routes::new(edges, self.is_goal), moves))
    }

    /// Whether a cheapest path may go on from the state at `index`.
    fn may_lead_on(&self, index: usize) -> bool {
        self.cost.is_some() && !self.tree.nodes[index].is_open() && !self.is_goal[index]
    }

    /// The index of `next`, if it was taken and this move to it is tight.
    fn end_if_tight(
        &self,
        from: usize,
        next: &P::State,
        cost_of_move: P::Cost,
    ) -> Result<Option<usize>, Limit> {
        let Tree { known, nodes, .. } = &self.tree;
        let Some(cost) = add_move(nodes[from].cost, cost_of_move)? else { return Ok(None) };
        // The costs need not be equal: with floats, the state at `from` may have become a rounding
        // error cheaper since it was expanded.
        Ok(known.find(next).filter(|&to| !nodes[to].is_open() && cost <= nodes[to].cost))
    }
}
