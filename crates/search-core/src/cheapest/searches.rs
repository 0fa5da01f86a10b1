//! The searches for a [`Weighted`] puzzle.

use num_bigint::BigUint;

use super::deepening::{Solution, deepen};
use super::graph::towards_goals;
use super::routes::{Cursor, Routes};
use super::settled::Settled;
use crate::{Limit, Meter, Outcome, Puzzle, Search, Stats, Stopped, Weighted};

/// The least cheapest path and its cost, or the proof that there is none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cheapest<State, Move, Cost> {
    /// The path, and what the search cost.
    pub outcome: Outcome<State, Move>,
    /// What the path costs; `None` if there is none.
    pub cost: Option<Cost>,
}

/// Every cheapest path that visits no state twice.
#[derive(Clone, Debug)]
pub struct CheapestPaths<Move, Cost> {
    routes: Routes,
    /// The move of each edge.
    moves: Vec<Move>,
    cost: Option<Cost>,
    stats: Stats,
}

impl<Move, Cost: Copy> CheapestPaths<Move, Cost> {
    /// What each path costs; `None` if there is none.
    pub fn cost(&self) -> Option<Cost> {
        self.cost
    }

    /// How many there are. They are listed to be counted only if moves that cost nothing form a cycle.
    pub fn count(&self) -> BigUint {
        self.routes.count()
    }

    /// The paths' moves, lazily, least first.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>>
    where
        Move: Clone,
    {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || {
            let edges = self.routes.next_path(&mut cursor)?;
            Some(edges.iter().map(|&edge| self.moves[edge].clone()).collect())
        })
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

type Solved<P> = Cheapest<<P as Puzzle>::State, <P as Puzzle>::Move, <P as Weighted>::Cost>;

impl Search {
    /// Finds the cheapest path from `start` to a goal, by Dijkstra's search or, with an estimate, by A*.
    /// Where all costs are positive it is the least such path, in the order that moves are emitted.
    ///
    /// It keeps each state that it sees, with its cost and 12 to 20 bytes, and runs on one thread. To
    /// settle ties it expands every state that could lie on a cheapest path, at most twice.
    ///
    /// # Errors
    /// If a limit stops the search, a cost is negative or NaN, or sums outgrow their type before any goal.
    pub fn cheapest<P: Weighted>(&self, puzzle: &P, start: P::State) -> Result<Solved<P>, Stopped> {
        self.metered(|meter| {
            let settled = Settled::new(puzzle, start, meter)?;
            let path = settled.least_path(meter)?;
            Ok(Cheapest { outcome: Outcome { path, stats: meter.stats() }, cost: settled.cost })
        })
    }

    /// The same path as [`cheapest`](Self::cheapest), by IDA*. It keeps only the path that it is on, but
    /// may come to a state any number of times, so it needs a good estimate and few distinct costs.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn cheapest_by_deepening<P: Weighted>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Solved<P>, Stopped> {
        self.metered(|meter| {
            let (path, cost) = match deepen(&mut towards_goals(puzzle), &start, meter)? {
                Some(Solution { path, cost }) => (Some(path), Some(cost)),
                None => (None, None),
            };
            Ok(Cheapest { outcome: Outcome { path, stats: meter.stats() }, cost })
        })
    }

    /// Finds every cheapest path from `start` to a goal, to count or to list.
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn cheapest_paths<P: Weighted>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<CheapestPaths<P::Move, P::Cost>, Stopped> {
        self.metered(|meter| {
            let settled = Settled::new(puzzle, start, meter)?;
            let cost = settled.cost;
            let (routes, moves) = settled.into_routes(meter)?;
            Ok(CheapestPaths { routes, moves, cost, stats: meter.stats() })
        })
    }

    /// Runs `search` with a new meter, and turns a limit into a [`Stopped`].
    pub(super) fn metered<T>(
        &self,
        search: impl FnOnce(&mut Meter) -> Result<T, Limit>,
    ) -> Result<T, Stopped> {
        let mut meter = self.meter();
        search(&mut meter).map_err(|limit| meter.stopped_by(limit))
    }
}
