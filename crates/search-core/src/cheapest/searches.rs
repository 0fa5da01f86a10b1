//! The searches for a [`Weighted`] puzzle.
//!
//! The best-first loop goes on until nothing as cheap as the first goal is left, so every state on a
//! cheapest path has its true cost. A move is then *tight* if it leads to a state at that state's cost,
//! and the cheapest paths are those of tight moves. The first, depth first, is the least.

use num_bigint::BigUint;

use super::best_first::{BestFirst, Link};
use super::deepening::deepen;
use super::graph::{Graph, OfPuzzle, sum};
use super::routes::{Cursor, Routes};
use crate::puzzle::SAME_MOVES;
use crate::run::Account;
use crate::traceback::Trail;
use crate::{Limit, Meter, Outcome, Search, Stats, Stopped, Weighted};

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
            Some(
                self.routes
                    .next(&mut cursor)?
                    .iter()
                    .map(|&edge| self.moves[edge].clone())
                    .collect(),
            )
        })
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

type Solved<P> =
    Cheapest<<P as crate::Puzzle>::State, <P as crate::Puzzle>::Move, <P as Weighted>::Cost>;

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
            let path =
                settled.cost.map(|_| settled.least_path(meter)?.finish(meter)).transpose()?;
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
            let (path, cost) = deepen(&mut OfPuzzle::<P, true>(puzzle), &start, meter)?.unzip();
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
            let (mut edges, mut moves, mut account) = (Vec::new(), Vec::new(), Account::default());
            let is_open_to_paths = |&index: &usize| {
                settled.cost.is_some()
                    && settled.search.nodes[index].is_expanded()
                    && !settled.is_goal[index]
            };
            for from in (0..settled.is_goal.len()).filter(is_open_to_paths) {
                settled.tight_moves(from, meter, |step, to, meter| {
                    meter.charge(
                        &mut account,
                        edges.len() * (Routes::BYTES_PER_EDGE + size_of::<P::Move>()),
                    )?;
                    meter.push(&mut edges, (from as u32, to as u32))?;
                    meter.push(&mut moves, step)
                })?;
            }
            let Settled { is_goal, cost, search, .. } = settled;
            drop(search);
            Ok(CheapestPaths {
                routes: Routes::new(edges, is_goal),
                moves,
                cost,
                stats: meter.stats(),
            })
        })
    }

    pub(super) fn metered<T>(
        &self,
        search: impl FnOnce(&mut Meter) -> Result<T, Limit>,
    ) -> Result<T, Stopped> {
        let mut meter = self.meter();
        search(&mut meter).map_err(|limit| meter.stopped(limit, Vec::new()))
    }
}

/// A search that has met every cheapest goal.
struct Settled<'a, P: Weighted> {
    puzzle: &'a P,
    search: BestFirst<P::State, P::Cost>,
    /// For each state, whether it is one of those.
    is_goal: Vec<bool>,
    cost: Option<P::Cost>,
}

impl<'a, P: Weighted> Settled<'a, P> {
    fn new(puzzle: &'a P, start: P::State, meter: &mut Meter) -> Result<Self, Limit> {
        let (mut graph, mut search) = (OfPuzzle::<P, true>(puzzle), BestFirst::new(Link::Depth));
        let (mut goals, mut cost, mut account) = (Vec::new(), None, Account::default());
        search.add_start(&mut graph, start, meter)?;
        while let Some(goal) = search.next_goal(&mut graph, cost, meter, |_, _, _| {})? {
            cost = cost
                .filter(|&least| least < search.nodes[goal].cost)
                .or(Some(search.nodes[goal].cost));
            meter.charge(&mut account, size_of_val(&goals[..]))?;
            meter.push(&mut goals, goal)?;
        }
        if cost.is_none() && search.has_overflowed {
            return Err(Limit::CostOverflow);
        }
        // One more flag for each state is needed to trace the paths.
        meter.charge(&mut account, 2 * search.nodes.len())?;
        let mut is_goal = Vec::new();
        meter.refill(&mut is_goal, search.nodes.len(), false)?;
        goals.into_iter().for_each(|goal| is_goal[goal] = Some(search.nodes[goal].cost) == cost);
        Ok(Self { puzzle, search, is_goal, cost })
    }

    /// Passes on each tight move from the state at `from` to one that was expanded, with that one's index.
    fn tight_moves(
        &self,
        from: usize,
        meter: &mut Meter,
        mut take: impl FnMut(P::Move, usize, &mut Meter) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let BestFirst { known, nodes, .. } = &self.search;
        OfPuzzle::<P, true>(self.puzzle).moves(&known.states()[from], |step, next, more| {
            meter.tick(1)?;
            let (cost, to) = (sum(nodes[from].cost, more)?, known.find(&next));
            // With floats, a state may have become a rounding error cheaper since it was expanded.
            match to.filter(|&to| {
                nodes[to].is_expanded() && cost.is_some_and(|cost| cost <= nodes[to].cost)
            }) {
                Some(to) => take(step, to, meter),
                None => Ok(()),
            }
        })
    }

    fn least_path(&self, meter: &mut Meter) -> Result<Trail<P::State, P::Move>, Limit> {
        let (mut is_tried, mut account) = (Vec::new(), Account::default());
        meter.refill(&mut is_tried, self.is_goal.len(), false)?;
        // Each choice is a move, where it leads, and the length of the path before it.
        let (mut path, mut choices, mut at) = (Vec::<(P::Move, usize)>::new(), Vec::new(), 0);
        while !self.is_goal[at] {
            is_tried[at] = true;
            let first = choices.len();
            self.tight_moves(at, meter, |step, to, meter| {
                meter.charge(&mut account, size_of_val(&choices[..]) + size_of_val(&path[..]))?;
                meter.push(&mut choices, (step, to, path.len()))
            })?;
            choices[first..].reverse();
            let (step, to, length) = std::iter::from_fn(|| choices.pop())
                .find(|choice| !is_tried[choice.1])
                .expect(SAME_MOVES);
            path.truncate(length);
            meter.push(&mut path, (step, to))?;
            at = to;
        }
        let states = self.search.known.states();
        let mut trail = Trail::starting_at(states[0].clone());
        path.into_iter()
            .try_for_each(|(step, to)| trail.push(self.puzzle, step, states[to].clone(), meter))?;
        Ok(trail)
    }
}
