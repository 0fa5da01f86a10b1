//! Searches from the start towards any goal.

use super::paths::{PathsInMaking, ShortestPaths};
use super::walk::{Advance, Purpose, Walk};
use crate::run::Threads;
use crate::{Limit, Meter, Outcome, Puzzle, Search, Stats, Stopped};

impl Search {
    /// Finds the least shortest path from `start` to a goal.
    ///
    /// It keeps each state that it sees, and with a full hash table 8 to 16 bytes beside it. A start
    /// that is a goal gives no moves. With no goal in reach and no limit, an endless space is
    /// searched until memory runs out.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 2);
    /// let outcome = Search::new().solve(&line, 0)?;
    /// assert_eq!(outcome.moves().unwrap(), ['+', '+']);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn solve<P: Puzzle>(
        &self,
        puzzle: &P,
        start: P::State,
    ) -> Result<Outcome<P::State, P::Move>, Stopped> {
        self.solve_from_any(puzzle, [start])
    }

    /// As [`solve`](Self::solve), from whichever of `starts` is nearest to a goal. An earlier start
    /// wins a tie, and [`Outcome::states`] begins with the winner.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 2);
    /// let outcome = Search::new().solve_from_any(&line, [9, 3, 1])?;
    /// assert_eq!(outcome.states().unwrap(), [3, 2]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn solve_from_any<P: Puzzle>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Outcome<P::State, P::Move>, Stopped> {
        let (path, stats) = self.with_walk(puzzle, starts, |walk, meter, threads| {
            let Some(goal) = walk_to_goal(puzzle, walk, meter, threads)? else { return Ok(None) };
            let path = walk.path_to(puzzle, goal, meter)?.finish(meter)?;
            Ok(Some(path))
        })?;
        Ok(Outcome { path, stats })
    }

    /// Finds every shortest path from any of `starts` to any goal, to count or to list.
    ///
    /// It costs a [`solve`](Self::solve) that finishes its last layer, and one more expansion of
    /// every state. Two moves between the same two states make two paths.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let steps = |&(x, y): &(u8, u8)| [('→', (x + 1, y)), ('↑', (x, y + 1))];
    /// let grid = from_fn(steps, |&cell| cell == (2, 1));
    /// let paths = Search::new().shortest_paths(&grid, [(0, 0)])?;
    /// assert_eq!(paths.count(), 3u8.into());
    /// assert_eq!(paths.iter().map(String::from_iter).collect::<Vec<_>>(), ["→→↑", "→↑→", "↑→→"]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn shortest_paths<'a, P: Puzzle>(
        &self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<ShortestPaths<'a, P::State, P::Move>, Stopped> {
        let (paths, stats) = self.with_walk(puzzle, starts, |walk, meter, threads| {
            let is_goal = |state: &P::State| puzzle.is_goal(state);
            while meter.watch.position(walk.queue().last_layer(), is_goal)?.is_none() {
                if walk.advance(puzzle, meter, threads, |_| false)? == Advance::Exhausted {
                    return Ok(ShortestPaths::none());
                }
            }
            let mut paths = PathsInMaking::new(puzzle);
            for depth in (0..=walk.queue().depth()).rev() {
                paths.add_layer(walk.queue().layer(depth), is_goal, meter)?;
            }
            Ok(paths.finish())
        })?;
        Ok(paths.with_stats(stats))
    }

    /// Runs `search` on a walk from `starts`, and turns a limit into a [`Stopped`].
    fn with_walk<P: Puzzle, T>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        search: impl FnOnce(&mut Walk<P::State>, &mut Meter, &Threads) -> Result<T, Limit>,
    ) -> Result<(T, Stats), Stopped> {
        let mut meter = self.meter();
        let mut walk = Walk::new(puzzle, starts, Purpose::Paths, &mut meter)
            .map_err(|limit| meter.stopped_by(limit))?;
        match search(&mut walk, &mut meter, &Threads::new(self)) {
            Ok(result) => Ok((result, meter.stats())),
            Err(limit) => Err(meter.stopped(limit, walk.into_queue().into_layer_sizes())),
        }
    }
}

/// The index of the first goal in the queue; `None` if the walk runs out of states.
fn walk_to_goal<P: Puzzle>(
    puzzle: &P,
    walk: &mut Walk<P::State>,
    meter: &mut Meter,
    threads: &Threads,
) -> Result<Option<usize>, Limit> {
    let is_goal = |state: &P::State| puzzle.is_goal(state);
    if let Some(start) = meter.watch.position(&walk.queue().states, is_goal)? {
        return Ok(Some(start));
    }
    loop {
        match walk.advance(puzzle, meter, threads, is_goal)? {
            Advance::Grown => {}
            Advance::Exhausted => return Ok(None),
            Advance::Found(goal) => return Ok(Some(goal)),
        }
    }
}
