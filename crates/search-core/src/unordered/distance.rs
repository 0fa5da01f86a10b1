//! One search from the goal that answers any start.

use std::fmt;
use std::time::Duration;

use super::layers::Layers;
use crate::ordered::Purpose;
use crate::run::Path;
use crate::traceback::Trail;
use crate::{Limit, Meter, Outcome, Predecessors, Reversed, Search, Stats, Stopped};

/// The distance from each state to the nearest goal. Made by [`Search::distance_table`].
///
/// It grows only as far as the questions asked of it need, and keeps what it has found. The one
/// exception is a ranked puzzle under [`Store::Auto`](crate::Store::Auto), whose table starts again
/// when it changes stores: early on, and once more if it runs out of memory. The time limit applies
/// to each call. A call that a limit stops empties the table, which can then be used again.
///
/// ```
/// use search_core::{Puzzle, Search, from_fn};
///
/// let countdown = from_fn(|&n: &u8| n.checked_sub(1).map(|next| ((), next)), |&n| n == 0)
///     .with_predecessors(|&n| n.checked_add(1));
/// let mut table = Search::new().distance_table(countdown, [0]);
/// assert_eq!(table.get(&200), None);
/// table.complete()?;
/// assert_eq!(table.get(&200), Some(200));
/// assert_eq!(table.stats().depth(), 255);
/// assert!(table.puzzle().is_goal(&0));
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub struct DistanceTable<P: Predecessors> {
    reversed: Reversed<P>,
    layers: Layers<P::State>,
    is_complete: bool,
    /// The states in the table when the last question was asked.
    known_before: u64,
    meter: Meter,
}

impl Search {
    /// A table of the distances to `goals`. Pass the puzzle by reference or by value.
    ///
    /// A ranked puzzle needs three bits for each rank, and one for each bit of the greatest
    /// distance. Any other costs what [`solve`](Self::solve) does.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('+', n + 1)], |_| false).with_predecessors(|&n| [n - 1]);
    /// let mut table = Search::new().distance_table(&line, [10]);
    /// assert_eq!(table.distance(&7)?, Some(3));
    /// assert_eq!(table.solve(8)?.moves().unwrap(), ['+', '+']);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn distance_table<P: Predecessors>(
        &self,
        puzzle: P,
        goals: impl IntoIterator<Item = P::State>,
    ) -> DistanceTable<P> {
        let mut meter = self.meter();
        let layers = Layers::new(&puzzle, goals, Purpose::Distances, &mut meter);
        DistanceTable {
            reversed: Reversed(puzzle),
            layers,
            is_complete: false,
            known_before: 0,
            meter,
        }
    }
}

impl<P: Predecessors> DistanceTable<P> {
    /// The fewest moves from `start` to a goal; `None` if there is no path.
    ///
    /// # Errors
    /// If a limit stops the search before it reaches `start`.
    pub fn distance(&mut self, start: &P::State) -> Result<Option<usize>, Stopped> {
        self.meter.restart_clock(Duration::ZERO);
        self.grow_until(|table| table.get(start).is_some())?;
        Ok(self.get(start))
    }

    /// As [`distance`](Self::distance), as a part of a longer `run`: the time that the run has taken
    /// counts against the limit.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('+', n + 1)], |_| false).with_predecessors(|&n| [n - 1]);
    /// let search = Search::new();
    /// let mut table = search.distance_table(&line, [10]);
    /// let run = search.meter();
    /// assert_eq!(table.distance_within(&7, &run)?, Some(3));
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search before it reaches `start`.
    pub fn distance_within(
        &mut self,
        start: &P::State,
        run: &Meter,
    ) -> Result<Option<usize>, Stopped> {
        self.meter.restart_clock(run.stats().elapsed);
        self.grow_until(|table| table.get(start).is_some())?;
        Ok(self.get(start))
    }

    /// The least shortest path from `start` to a goal. Once the table reaches `start`, this costs
    /// one expansion for each move.
    ///
    /// # Errors
    /// If a limit stops the search before it reaches `start`.
    pub fn solve(&mut self, start: P::State) -> Result<Outcome<P::State, P::Move>, Stopped> {
        let Some(distance) = self.distance(&start)? else {
            return Ok(Outcome { path: None, stats: self.stats() });
        };
        let path = self.path_from(start, distance).map_err(|limit| self.stop(limit))?;
        Ok(Outcome { path: Some(path), stats: self.stats() })
    }

    /// Grows the table to every state that has a path to a goal.
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn complete(&mut self) -> Result<(), Stopped> {
        self.meter.restart_clock(Duration::ZERO);
        self.grow_until(|_| false)
    }

    /// The distance of `state`, if the table has grown that far. After
    /// [`complete`](Self::complete), `None` means that there is no path.
    pub fn get(&self, state: &P::State) -> Option<usize> {
        self.layers.depth_of(&self.reversed, state)
    }

    /// The puzzle that the table was made for.
    pub fn puzzle(&self) -> &P {
        &self.reversed.0
    }

    /// What the last question cost: the states that it added, the time since it was asked, and
    /// the whole table's depth and memory.
    pub fn stats(&self) -> Stats {
        let stats = self.meter.stats();
        Stats { states: stats.states.saturating_sub(self.known_before), ..stats }
    }

    /// From `start`, which is at this `distance`, takes each time the first move that comes closer.
    fn path_from(
        &mut self,
        start: P::State,
        distance: usize,
    ) -> Result<Path<P::State, P::Move>, Limit> {
        let Self { reversed, layers, meter, .. } = self;
        let Reversed(puzzle) = &*reversed;
        let mut trail = Trail::starting_at(start);
        for left in (0..distance).rev() {
            trail.step(puzzle, |state| layers.depth_of(reversed, state) == Some(left), meter)?;
        }
        trail.finish(meter)
    }

    fn grow_until(&mut self, is_enough: impl Fn(&Self) -> bool) -> Result<(), Stopped> {
        self.known_before = self.meter.stats().states;
        while !self.is_complete && !is_enough(self) {
            match self.layers.advance(&self.reversed, &mut self.meter) {
                Ok(may_grow) => self.is_complete = !may_grow,
                Err(limit) => return Err(self.stop(limit)),
            }
        }
        Ok(())
    }

    /// Empties the table, whose last layer may be unfinished, and makes the error for `limit`.
    fn stop(&mut self, limit: Limit) -> Stopped {
        let stopped = self.meter.stopped(limit, self.layers.take_sizes());
        self.layers.reset(&mut self.meter);
        self.is_complete = false;
        stopped
    }
}

impl<P: Predecessors> fmt::Debug for DistanceTable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceTable").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
