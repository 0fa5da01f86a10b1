//! The path to the state that looked nearest to a goal, for a search that has found none.

use super::descent::Solution;
use super::graph::{Graph, towards_goals};
use super::least::Least;
use super::searches::Approached;
use super::sums::is_within;
use crate::puzzle::SAME_MOVES;
use crate::run::Path;
use crate::{Cost, Limit, Meter, Stats, Weighted};

const START: usize = 0;

/// A path that gets as near to a goal as the search could.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Nearest<State, Move, Cost> {
    /// The states of the path, from the start on. There is one more of them than there are moves.
    pub states: Vec<State>,
    /// Its moves.
    pub moves: Vec<Move>,
    /// What they cost.
    pub cost: Cost,
    /// Whether the last state is a goal.
    pub is_goal: bool,
    /// The limit that ended the search; `None` if it ran to its end.
    pub limit: Option<Limit>,
    /// What the search cost.
    pub stats: Stats,
}

pub(super) fn cheapest_or_nearest<P: Weighted>(
    puzzle: &P,
    start: P::State,
    most: Option<P::Cost>,
    meter: &mut Meter,
) -> Result<Approached<P>, Limit> {
    let mut graph = towards_goals(puzzle);
    let least = Least::new(&mut graph, [start], meter)?;
    let mut approach = Approach { least, nearest: START, least_estimate: None };
    let (solution, limit) = match approach.solve(most, meter) {
        Ok(Some(solution)) => (solution, None),
        Ok(None) => (approach.way_to_nearest(), None),
        Err(Limit::InvalidCost) => return Err(Limit::InvalidCost),
        Err(limit) => (approach.way_to_nearest(), Some(limit)),
    };
    let Solution { path: Path { states, moves }, cost } = solution;
    let is_goal = states.last().is_some_and(|state| puzzle.is_goal(state));
    Ok(Nearest { states, moves, cost, is_goal, limit, stats: meter.stats() })
}

/// A search that remembers a goal, or else the first state with the least estimate, of those that it takes.
struct Approach<'a, G: Graph> {
    least: Least<'a, G>,
    /// The index of that state.
    nearest: usize,
    least_estimate: Option<G::Cost>,
}

impl<G: Graph> Approach<'_, G> {
    /// Here `most` limits a state's cost and not its total, since it need not lead to a goal.
    fn solve(
        &mut self,
        most: Option<G::Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Solution<G>>, Limit> {
        let Least { graph, search, ties, .. } = &mut self.least;
        let mut has_left_out = false;
        while let Some(index) = search.take_next(*graph, None, ties, meter)? {
            if !is_within(search.tree.nodes[index].cost, most) {
                has_left_out = true;
                continue;
            }
            let state = &search.tree.known.states()[index];
            if graph.is_goal(state) {
                self.nearest = index;
                return self.least.path_as_cheap_as(index, meter).map(Some);
            }
            let estimate = graph.estimate(state);
            if self.least_estimate.is_none_or(|least| estimate < least) {
                self.nearest = index;
                self.least_estimate = Some(estimate);
            }
            search.expand(*graph, index, meter)?;
        }
        if has_left_out {
            return Err(Limit::Cost);
        }
        search.require_nothing_left_out(most)?;
        Ok(None)
    }

    fn way_to_nearest(&mut self) -> Solution<G> {
        let states = self.least.search.tree.path_to(self.nearest);
        let mut moves = Vec::new();
        let mut cost = G::Cost::ZERO;
        for pair in states.windows(2) {
            let (step, cost_of_move) = self.cheapest_move(&pair[0], &pair[1]).expect(SAME_MOVES);
            moves.push(step);
            cost = cost.plus(cost_of_move).expect(SAME_MOVES);
        }
        Solution { path: Path { states, moves }, cost }
    }

    /// The first of the cheapest moves between two states, and its cost.
    fn cheapest_move(&mut self, from: &G::State, to: &G::State) -> Option<(G::Move, G::Cost)> {
        let mut cheapest = None;
        let listed = self.least.graph.moves(from, |step, next, cost| {
            if next == *to && cheapest.as_ref().is_none_or(|(_, least)| cost < *least) {
                cheapest = Some((step, cost));
            }
            Ok(())
        });
        listed.ok().and(cheapest)
    }
}
