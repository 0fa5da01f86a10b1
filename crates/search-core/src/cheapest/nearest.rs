//! The path to the state that looked nearest to a goal, for a search that has found none.

use super::graph::{Graph, towards_goals};
use super::least::{Least, Solution};
use super::searches::Approached;
use super::tree::Tree;
use crate::puzzle::SAME_MOVES;
use crate::run::{Account, Path};
use crate::{Cost, Limit, Meter, Stats, Weighted};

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
    let mut least =
        Least::new(Watched::new(towards_goals(puzzle), Guide::Estimate), [start.clone()], meter)?;
    let mut ending = least.solve(most, meter);
    if matches!(ending, Err(Limit::Cost)) {
        // The estimate has kept the search from states that are affordable, and may be nearer.
        drop(least);
        meter.change_store(Account::default());
        least = Least::new(Watched::new(towards_goals(puzzle), Guide::None), [start], meter)?;
        ending = least.solve(most, meter);
    }

    let limit = ending.as_ref().err().copied();
    if limit == Some(Limit::InvalidCost) {
        return Err(Limit::InvalidCost);
    }
    let solution = ending.ok().flatten().or_else(|| least.graph.nearest_in(&least.search.tree));
    let Some(Solution { path: Path { states, moves }, cost }) = solution else {
        return Err(limit.expect("a search that ends has taken its start"));
    };
    let is_goal = states.last().is_some_and(|state| puzzle.is_goal(state));
    Ok(Nearest { states, moves, cost, is_goal, limit, stats: meter.stats() })
}

/// A graph that remembers the first state with the least estimate, of those that a search has taken.
struct Watched<G: Graph> {
    graph: G,
    guide: Guide,
    nearest: Option<Sighting<G::State, G::Cost>>,
}

/// What the search is told of the way to a goal.
enum Guide {
    Estimate,
    None,
}

struct Sighting<S, C> {
    state: S,
    estimate: C,
}

impl<G: Graph> Watched<G> {
    fn new(graph: G, guide: Guide) -> Self {
        Self { graph, guide, nearest: None }
    }

    /// The way in `tree` to that state, and its cost; `None` if no state was taken.
    fn nearest_in(&mut self, tree: &Tree<G::State, G::Cost>) -> Option<Solution<Self>> {
        let nearest = &self.nearest.as_ref()?.state;
        // A limit may have stopped the search while it filled its hash table.
        let end = tree.known.states().iter().position(|state| state == nearest)?;
        let states = tree.path_to(end);
        let mut moves = Vec::new();
        let mut cost = G::Cost::ZERO;
        for pair in states.windows(2) {
            let (step, cost_of_move) = self.cheapest_move(&pair[0], &pair[1]).expect(SAME_MOVES);
            moves.push(step);
            cost = cost.plus(cost_of_move).expect(SAME_MOVES);
        }
        Some(Solution { path: Path { states, moves }, cost })
    }

    /// The first of the cheapest moves between two states, and its cost.
    fn cheapest_move(&mut self, from: &G::State, to: &G::State) -> Option<(G::Move, G::Cost)> {
        let mut cheapest = None;
        let listed = self.graph.moves(from, |step, next, cost| {
            if next == *to && cheapest.as_ref().is_none_or(|(_, least)| cost < *least) {
                cheapest = Some((step, cost));
            }
            Ok(())
        });
        listed.ok().and(cheapest)
    }
}

impl<G: Graph> Graph for Watched<G> {
    type State = G::State;
    type Move = G::Move;
    type Cost = G::Cost;

    #[inline(always)]
    fn moves(
        &mut self,
        state: &G::State,
        take: impl FnMut(G::Move, G::State, G::Cost) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.graph.moves(state, take)
    }

    #[inline(always)]
    fn estimate(&mut self, state: &G::State) -> G::Cost {
        match self.guide {
            Guide::Estimate => self.graph.estimate(state),
            Guide::None => G::Cost::ZERO,
        }
    }

    /// A search asks this of each state that it takes.
    #[inline(always)]
    fn is_goal(&mut self, state: &G::State) -> bool {
        let is_goal = self.graph.is_goal(state);
        let estimate = self.graph.estimate(state);
        if is_goal || self.nearest.as_ref().is_none_or(|nearest| estimate < nearest.estimate) {
            self.nearest = Some(Sighting { state: state.clone(), estimate });
        }
        is_goal
    }

    fn heap_size_fn(&self) -> impl Fn(&G::State) -> usize + use<G> {
        self.graph.heap_size_fn()
    }
}
