//! The searches for a [`Weighted`] puzzle.

use super::all_paths::CheapestPaths;
use super::limited::{CostLimited, Solved};
use super::nearest::Approached;
use crate::{Cost, Limit, Meter, Puzzle, Search, Stopped, Weighted};

pub(super) type Tied<'a, P> =
    CheapestPaths<'a, <P as Puzzle>::State, <P as Puzzle>::Move, <P as Weighted>::Cost>;

impl Search {
    /// Finds the cheapest path from `start` to a goal, by Dijkstra's search or, with an estimate, by A*.
    /// Of several it is the least, in the order that moves are emitted. Sums of floats that differ only
    /// by rounding tie.
    ///
    /// It runs on one thread. It keeps each state that it sees, with its cost and 16 to 24 bytes, and up
    /// to 24 more to settle ties.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// // A step of one costs 2, and a step of three costs 5.
    /// let line = from_fn(|&n: &u32| [(1, n + 1), (3, n + 3)], |&n| n == 4)
    ///     .with_costs(|_, &step, _| if step == 1 { 2 } else { 5 });
    /// let cheapest = Search::new().cheapest(&line, 0)?;
    /// assert_eq!(cheapest.outcome.moves().unwrap(), [1, 3]);
    /// assert_eq!(cheapest.cost, Some(7));
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search, a cost is negative or NaN, or no path is found and a sum was too large
    /// for its type.
    pub fn cheapest<P: Weighted>(&self, puzzle: &P, start: P::State) -> Result<Solved<P>, Stopped> {
        self.at_any_cost().cheapest(puzzle, start)
    }

    /// As [`cheapest`](Self::cheapest), from whichever of `starts` has the cheapest path. An earlier start
    /// wins a tie, and [`Outcome::states`](crate::Outcome::states) begins with the winner.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 0).with_costs(|_, _, _| 1);
    /// let cheapest = Search::new().cheapest_from_any(&line, [5, -2, 2])?;
    /// assert_eq!(cheapest.outcome.states().unwrap(), [-2, -1, 0]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn cheapest_from_any<P: Weighted>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Solved<P>, Stopped> {
        self.at_any_cost().cheapest_from_any(puzzle, starts)
    }

    /// The path of [`cheapest`](Self::cheapest), if it finds one. If a limit stops it or no goal can be
    /// reached, the path to the state with the least estimate, of those that it came to expand. For that it
    /// keeps each state twice, and the move that led to it.
    ///
    /// ```
    /// use search_core::{Limit, Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 100)
    ///     .with_costs(|_, _, _| 1)
    ///     .with_estimate(|&n| (100 - n).abs());
    /// let nearest = Search::new().max_depth(3).cheapest_or_nearest(&line, 0)?;
    /// assert_eq!(nearest.states, [0, 1, 2, 3]);
    /// assert_eq!(nearest.limit, Some(Limit::Depth(3)));
    /// assert!(!nearest.is_goal);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is negative or NaN, or a limit leaves no room even for the start.
    pub fn cheapest_or_nearest<P: Weighted>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Approached<P>, Stopped> {
        self.at_any_cost().cheapest_or_nearest(puzzle, start)
    }

    /// The same path as [`cheapest`](Self::cheapest), by IDA*. It keeps only the path that it is on, but
    /// may come to a state any number of times, so it needs a good estimate and few distinct costs.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 2)
    ///     .with_costs(|_, _, _| 1)
    ///     .with_estimate(|&n| (2 - n).abs());
    /// let cheapest = Search::new().cheapest_by_deepening(&line, 0)?;
    /// assert_eq!(cheapest.outcome.moves().unwrap(), ['+', '+']);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn cheapest_by_deepening<P: Weighted>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Solved<P>, Stopped> {
        self.at_any_cost().cheapest_by_deepening(puzzle, start)
    }

    /// Finds every cheapest path from `start` to a goal, to count or to list. It expands every state that
    /// could lie on one, twice.
    ///
    /// ```
    /// use std::f64::consts::SQRT_2;
    ///
    /// use search_core::{Search, from_fn};
    ///
    /// let steps = |&(x, y): &(u8, u8)| [('→', (x + 1, y)), ('↗', (x + 1, y + 1))];
    /// let grid = from_fn(steps, |&cell| cell == (4, 2))
    ///     .with_costs(|_, &step, _| if step == '→' { 1.0 } else { SQRT_2 });
    /// let paths = Search::new().cheapest_paths(&grid, (0, 0))?;
    /// assert_eq!(paths.count(), 6u8.into());
    /// assert_eq!(paths.cost(), Some(2.0 + 2.0 * SQRT_2));
    /// assert_eq!(paths.iter().next().unwrap(), ['→', '→', '↗', '↗']);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// As [`cheapest`](Self::cheapest).
    pub fn cheapest_paths<'a, P: Weighted>(
        &self,
        puzzle: &'a P,
        start: P::State,
    ) -> Result<Tied<'a, P>, Stopped> {
        self.at_any_cost().cheapest_paths(puzzle, start)
    }

    /// Keeps the searches with costs to paths that cost at `most` so much. The limit has the puzzle's own
    /// type of cost, so set it after the other options.
    ///
    /// ```
    /// use search_core::{Limit, Search, from_fn};
    ///
    /// let line = from_fn(|&n: &u32| [((), n + 1)], |&n| n == 9).with_costs(|_, _, _| 2);
    /// let search = Search::new().max_cost(7);
    /// assert_eq!(search.cheapest(&line, 0).unwrap_err().limit(), Limit::Cost);
    /// assert_eq!(search.costs_from(&line, [0])?.iter().count(), 4);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn max_cost<C: Cost>(self, most: C) -> CostLimited<C> {
        CostLimited { search: self, most: Some(most) }
    }

    pub(super) fn at_any_cost<C>(&self) -> CostLimited<C> {
        CostLimited { search: self.clone(), most: None }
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
