//! Searches from both ends.
//!
//! The sides add layers until their last layers share a state. No shorter path exists, or they
//! would have met before, so every shortest path passes through a shared state. The start's side
//! is sorted by least path, so its first shared state ends the least first half. The second half
//! takes, at each step, the first move into the next layer of the goal's side.
//!
//! Say that the start's side has the layers {S}, {A, B}, {C, D}, and the goal's side {G}, {E, F}, {D, H}.
//! They share D, so the shortest paths have four moves. The least is the start's own path to D, then the
//! first move from D to E or F, and then the first move from there to G.
//!
//! The layer in which they meet is the largest, and only its shared states matter. So a large layer
//! is first looked at by `probe`, and stored whole only if the sides do not meet in it.

use std::fmt;
use std::hash::Hash;

use super::batch::BATCH;
use super::meeting::{layers_towards_goal, shared_states, step_into};
use super::paths::{PathsInMaking, ShortestPaths};
use super::probe::parents_that_touch;
use super::walk::{Advance, Purpose, Walk};
use crate::run::{Account, Threads};
use crate::{Limit, Meter, Outcome, Predecessors, Puzzle, Reversed, Search, Stats, Stopped};

/// A layer of fewer states than this costs too little to be worth a probe.
const SMALLEST_PROBED: usize = 1 << 15;
/// A layer is not probed either if it is smaller than all that is stored, divided by this. Where layers
/// grow slowly, there are many to probe and little to save.
const PROBED_DIVISOR: usize = 4;

/// A search from both ends that the caller can run a layer at a time, to give it up or to let it take
/// turns with other work. Made by [`Search::both_ends`].
///
/// ```
/// use search_core::{Predecessors, Puzzle, Search};
///
/// struct Line;
///
/// impl Puzzle for Line {
///     type State = i32;
///     type Move = char;
///
///     fn successors(&self, &at: &i32, mut emit: impl FnMut(char, i32)) {
///         emit('-', at - 1);
///         emit('+', at + 1);
///     }
///
///     fn is_goal(&self, _: &i32) -> bool {
///         false
///     }
/// }
///
/// impl Predecessors for Line {
///     fn predecessors(&self, at: &i32, mut emit: impl FnMut(i32)) {
///         self.successors(at, |_, before| emit(before));
///     }
/// }
///
/// let mut ends = Search::new().both_ends(&Line, 0, [-9, 3])?;
/// while ends.next_expansions().is_some_and(|states| states < 1000) {
///     ends = ends.advance()?;
/// }
/// assert_eq!(ends.solve()?.moves(), Some(&['+'; 3][..]));
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub struct BothEnds<'a, P: Predecessors> {
    puzzle: &'a P,
    forward: Walk<P::State>,
    backward: Walk<P::State>,
    sides: Sides,
    meter: Meter,
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sides {
    Apart,
    Met,
    /// One has run out of states, so there is no path.
    Exhausted,
}

impl Search {
    /// Finds the least shortest path from `start` to `goal`, searching from both ends.
    /// [`Puzzle::is_goal`] is not consulted.
    ///
    /// Where layers grow quickly it sees about the square root of the states that
    /// [`solve`](Self::solve) does. It ends as soon as either side runs out of states.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('+', n + 1)], |_| false).with_predecessors(|&n| [n - 1]);
    /// let outcome = Search::new().solve_between(&line, 5, 7)?;
    /// assert_eq!(outcome.states().unwrap(), [5, 6, 7]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn solve_between<P: Predecessors>(
        &self,
        puzzle: &P,
        start: P::State,
        goal: P::State,
    ) -> Result<Outcome<P::State, P::Move>, Stopped> {
        self.both_ends(puzzle, start, [goal])?.solve()
    }

    /// As [`shortest_paths`](Self::shortest_paths), searching from both ends.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let stairs = from_fn(|&n: &i32| [(1, n + 1), (2, n + 2)], |_| false)
    ///     .with_predecessors(|&n| [n - 1, n - 2]);
    /// let paths = Search::new().shortest_paths_between(&stairs, 0, 3)?;
    /// assert_eq!(paths.iter().collect::<Vec<_>>(), [[1, 2], [2, 1]]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn shortest_paths_between<'a, P: Predecessors>(
        &self,
        puzzle: &'a P,
        start: P::State,
        goal: P::State,
    ) -> Result<ShortestPaths<'a, P::State, P::Move>, Stopped> {
        self.both_ends(puzzle, start, [goal])?.shortest_paths()
    }

    /// Begins one search from `start` and from all of `goals`, for the paths to the nearest.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('+', n + 1)], |_| false).with_predecessors(|&n| [n - 1]);
    /// let ends = Search::new().both_ends(&line, 0, [9, 4])?.advance()?;
    /// assert_eq!(ends.stats().depth(), 1);
    /// assert_eq!(ends.shortest_paths()?.length(), Some(4));
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit leaves no room for those states.
    pub fn both_ends<'a, P: Predecessors>(
        &self,
        puzzle: &'a P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Result<BothEnds<'a, P>, Stopped> {
        let mut meter = self.meter();
        let forward = Walk::new(puzzle, [start], Purpose::Paths, &mut meter)
            .map_err(|limit| meter.stopped_by(limit))?;
        let backward = Walk::new(&Reversed(puzzle), goals, Purpose::Paths, &mut meter)
            .map_err(|limit| meter.stopped(limit, vec![1]))?;
        let sides = if backward.queue().len() == 0 {
            Sides::Exhausted
        } else if backward.has_seen(puzzle, &forward.queue().states[0]) {
            Sides::Met
        } else {
            Sides::Apart
        };
        Ok(BothEnds { puzzle, forward, backward, sides, meter, threads: Threads::new(self) })
    }
}

impl<'a, P: Predecessors> BothEnds<'a, P> {
    /// How many states the next [`advance`](Self::advance) will expand; `None` if the search is over.
    pub fn next_expansions(&self) -> Option<usize> {
        if self.sides != Sides::Apart {
            return None;
        }
        let side = if self.is_forward_next() { &self.forward } else { &self.backward };
        Some(side.queue().last_layer().len())
    }

    /// Adds a layer to one side, unless the search is over.
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn advance(mut self) -> Result<Self, Stopped> {
        match self.add_layer() {
            Ok(()) => Ok(self),
            Err(limit) => Err(self.stopped(limit)),
        }
    }

    /// Runs the search to its end, for the least shortest path.
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn solve(mut self) -> Result<Outcome<P::State, P::Move>, Stopped> {
        self.least_path().map_err(|limit| self.stopped(limit))
    }

    /// Runs the search to its end, for every shortest path.
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn shortest_paths(mut self) -> Result<ShortestPaths<'a, P::State, P::Move>, Stopped> {
        match self.all_paths() {
            Ok(paths) => Ok(paths.with_stats(self.stats())),
            Err(limit) => Err(self.stopped(limit)),
        }
    }

    /// The cost so far. Until the search is over, every path is longer than its depth.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    fn stopped(self, limit: Limit) -> Stopped {
        self.meter.stopped(limit, self.forward.into_queue().into_layer_sizes())
    }

    /// The side that has seen fewer states goes next. If it went by the last layers, a side that is one
    /// endless chain would take every turn.
    fn is_forward_next(&self) -> bool {
        self.forward.queue().len() < self.backward.queue().len()
    }

    fn add_layer(&mut self) -> Result<(), Limit> {
        if self.sides != Sides::Apart {
            return Ok(());
        }
        let is_forward_next = self.is_forward_next();
        let Self { puzzle, forward, backward, meter, threads, .. } = self;
        self.sides = if is_forward_next {
            grow(*puzzle, forward, backward, meter, threads)?
        } else {
            grow(&Reversed(*puzzle), backward, forward, meter, threads)?
        };
        Ok(())
    }

    /// Grows both sides to the end, and says whether they have met.
    fn meet(&mut self) -> Result<bool, Limit> {
        while self.sides == Sides::Apart {
            self.add_layer()?;
        }
        Ok(self.sides == Sides::Met)
    }

    fn least_path(&mut self) -> Result<Outcome<P::State, P::Move>, Limit> {
        if !self.meet()? {
            return Ok(Outcome { path: None, stats: self.stats() });
        }
        let Self { puzzle, forward, backward, meter, .. } = self;
        let puzzle = *puzzle;
        let first_shared = forward
            .queue()
            .last_range()
            .find(|&index| backward.has_seen(puzzle, &forward.queue().states[index]))
            .expect("the sides have met");
        let mut trail = forward.path_to(puzzle, first_shared, meter)?;
        for depth in (0..backward.queue().depth()).rev() {
            step_into(backward.queue().layer(depth), puzzle, &mut trail, meter)?;
        }
        let path = trail.finish(meter)?;
        Ok(Outcome { path: Some(path), stats: meter.stats() })
    }

    fn all_paths(&mut self) -> Result<ShortestPaths<'a, P::State, P::Move>, Limit> {
        if !self.meet()? {
            return Ok(ShortestPaths::none());
        }
        let Self { puzzle, forward, backward, meter, .. } = self;
        let puzzle = *puzzle;
        let shared = shared_states(puzzle, forward, backward, meter)?;
        let second_half = layers_towards_goal(puzzle, shared, backward, meter)?;

        let mut paths = PathsInMaking::new(puzzle);
        for layer in second_half.iter().rev() {
            paths.add_layer(layer.iter().copied(), |_| true, meter)?;
        }
        for depth in (0..forward.queue().depth()).rev() {
            paths.add_layer(forward.queue().layer(depth), |_| true, meter)?;
        }
        Ok(paths.finish())
    }
}

impl<P: Predecessors> fmt::Debug for BothEnds<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BothEnds").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

/// Adds a layer to `side`, whose moves are those of `puzzle`.
fn grow<P: Puzzle>(
    puzzle: &P,
    side: &mut Walk<P::State>,
    other: &Walk<P::State>,
    meter: &mut Meter,
    threads: &Threads,
) -> Result<Sides, Limit> {
    let is_probed = is_worth_a_probe(side, other) && !meter.at_max_depth();
    if is_probed && meet_by_probe(puzzle, side, other, meter, threads)? {
        return Ok(Sides::Met);
    }
    if side.advance(puzzle, meter, threads, |_| false)? == Advance::Exhausted {
        return Ok(Sides::Exhausted);
    }
    // A probe has shown already that the new layer shares no state.
    if !is_probed && last_layer_touches(puzzle, side, other, meter)? {
        return Ok(Sides::Met);
    }
    Ok(Sides::Apart)
}

/// The next layer of `side` is expected to grow as the last one did.
fn is_worth_a_probe<S: Clone + Eq + Hash + Send + Sync>(side: &Walk<S>, other: &Walk<S>) -> bool {
    let queue = side.queue();
    let last = queue.last_layer().len();
    let before = queue.layer_size(queue.depth().saturating_sub(1)) as usize;
    let expected = last.saturating_mul(last) / before;
    let stored = queue.len() + other.queue().len();
    expected >= SMALLEST_PROBED && expected >= stored / PROBED_DIVISOR
}

/// Says whether the sides meet in the next layer of `side`. If so, it adds the part of that layer in which
/// they do.
fn meet_by_probe<P: Puzzle>(
    puzzle: &P,
    side: &mut Walk<P::State>,
    other: &Walk<P::State>,
    meter: &mut Meter,
    threads: &Threads,
) -> Result<bool, Limit> {
    let mut account = Account::default();
    let parents = side.queue().last_layer();
    let touching = parents_that_touch(puzzle, parents, other, &mut account, meter, threads)?;
    let have_met = touching.iter().any(|&word| word != 0);
    if have_met {
        side.advance_only_from(puzzle, &touching, meter)?;
    }
    meter.charge(&mut account, 0)?;
    Ok(have_met)
}

/// Whether `other` has seen a state of the last layer of `side`.
fn last_layer_touches<P: Puzzle>(
    puzzle: &P,
    side: &Walk<P::State>,
    other: &Walk<P::State>,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    for states in side.queue().last_layer().chunks(BATCH) {
        if states.iter().any(|state| other.has_seen(puzzle, state)) {
            return Ok(true);
        }
        meter.tick(states.len())?;
    }
    Ok(false)
}
