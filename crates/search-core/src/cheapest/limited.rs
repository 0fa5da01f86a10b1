//! Runs the searches with costs. Those of a plain [`Search`] are these, with no limit on cost.

use super::all_costs::all_costs;
use super::deepening::{MoveOrder, deepen};
use super::distances::Distances;
use super::graph::{Graph, in_full, towards_goals};
use super::least::{Least, Solution};
use super::nearest::{Nearest, Watched};
use super::searches::{Approached, Cheapest, CheapestPaths, Solved};
use super::settled::Settled;
use super::sums::add_move;
use crate::{Cost, Limit, Meter, Outcome, Search, Stopped, Weighted};

/// A [`Search`] with a [limit on cost](Search::max_cost).
///
/// A search for a goal stops with [`Limit::Cost`] if it finds none within the limit, and has had to leave
/// out a dearer path. A limit that is negative or NaN is [`Limit::InvalidCost`].
#[derive(Clone, Debug)]
#[must_use]
pub struct CostLimited<C> {
    pub(super) search: Search,
    pub(super) most: Option<C>,
}

impl<C: Cost> CostLimited<C> {
    /// As [`Search::cheapest`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Solved<P>, Stopped> {
        self.cheapest_from_any(puzzle, [start])
    }

    /// As [`Search::cheapest_from_any`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_from_any<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Solved<P>, Stopped> {
        self.metered(|meter| {
            let solution =
                Least::new(towards_goals(puzzle), starts, meter)?.solve(self.most, meter)?;
            Ok(cheapest(solution, meter))
        })
    }

    /// As [`Search::cheapest_or_nearest`]. The limit holds for a state's cost plus its estimate, so the path
    /// leads only through states from which a goal looks affordable.
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_or_nearest<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Approached<P>, Stopped> {
        self.metered(|meter| {
            let mut least = Least::new(Watched::new(towards_goals(puzzle)), [start], meter)?;
            let (solution, limit) = match least.solve(self.most, meter) {
                Err(Limit::InvalidCost) => return Err(Limit::InvalidCost),
                Err(limit) => (None, Some(limit)),
                Ok(solution) => (solution, None),
            };
            let Some(Solution { path, cost }) =
                solution.or_else(|| least.graph.nearest_in(&least.search.tree))
            else {
                return Err(limit.expect("a search that ends has taken its start"));
            };
            let is_goal = path.states.last().is_some_and(|state| puzzle.is_goal(state));
            Ok(Nearest {
                states: path.states,
                moves: path.moves,
                cost,
                is_goal,
                limit,
                stats: meter.stats(),
            })
        })
    }

    /// As [`Search::cheapest_by_deepening`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_by_deepening<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Solved<P>, Stopped> {
        self.metered(|meter| {
            let mut graph = towards_goals(puzzle);
            let solution = deepen(&mut graph, &start, MoveOrder::AsEmitted, self.most, meter)?;
            Ok(cheapest(solution, meter))
        })
    }

    /// As [`Search::cheapest_paths`].
    ///
    /// # Errors
    /// As there.
    pub fn cheapest_paths<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<CheapestPaths<P::Move, C>, Stopped> {
        self.metered(|meter| {
            let settled = Settled::new(puzzle, start, self.most, meter)?;
            let cost = settled.cost;
            let (routes, moves) = settled.into_routes(meter)?;
            Ok(CheapestPaths { routes, moves, cost, stats: meter.stats() })
        })
    }

    /// As [`Search::costs_from`], for the states that cost no more than the limit.
    ///
    /// # Errors
    /// As there.
    pub fn costs_from<P: Weighted<Cost = C>>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Distances<P::State, C>, Stopped> {
        self.metered(|meter| {
            let costs = all_costs(&mut in_full(puzzle), starts, self.most, meter)?;
            Ok(Distances::of_costs(costs, meter.stats()))
        })
    }

    fn metered<T>(
        &self,
        search: impl FnOnce(&mut Meter) -> Result<T, Limit>,
    ) -> Result<T, Stopped> {
        self.search.metered(|meter| {
            // A limit is valid if a move could cost so much.
            if let Some(most) = self.most {
                add_move(C::ZERO, most)?;
            }
            search(meter)
        })
    }
}

fn cheapest<G: Graph>(
    solution: Option<Solution<G>>,
    meter: &Meter,
) -> Cheapest<G::State, G::Move, G::Cost> {
    let cost = solution.as_ref().map(|solution| solution.cost);
    let path = solution.map(|solution| solution.path);
    Cheapest { outcome: Outcome { path, stats: meter.stats() }, cost }
}
