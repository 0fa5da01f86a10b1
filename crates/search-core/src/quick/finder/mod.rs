//! A* on states that can be numbered, for many queries.
//!
//! The [`Records`] tell by a state's number whether a way to it is the cheapest so far. Such ways are the
//! [`Visits`], which are also the queue.

mod records;
mod visits;

use std::fmt;

use self::records::Records;
use self::visits::{Visit, Visits};
use super::unwrap;
use crate::Cost;
use crate::cheapest::{Sum, add_estimate, add_move};

/// The index of the start's visit.
const START: u32 = 0;
/// Of so few moves, about one in two is the cheapest way to its state, which no branch could foresee. Of
/// more moves, most are not.
const FEW_MOVES: usize = 4;

/// Answers many queries on states that can be numbered, such as the cells of a map. It keeps its arrays from
/// query to query and hashes nothing, so a query costs what it visits, however large the map is.
///
/// ```
/// use search_core::quick::Finder;
///
/// let width = 5;
/// let height = 3;
/// let mut finder = Finder::new(width * height, |&(x, y): &(usize, usize)| y * width + x);
/// let steps = |&(x, y): &(usize, usize)| {
///     let steps = [((x + 1, y), 1), ((x, y + 1), 2)];
///     steps.into_iter().filter(|&((x, y), _)| x < width && y < height)
/// };
///
/// let found = finder.astar(&(0, 0), steps, |&(x, _)| 2usize.saturating_sub(x), |&cell| cell == (2, 0));
/// assert_eq!(found, Some((vec![(0, 0), (1, 0), (2, 0)], 2)));
/// assert_eq!(finder.dijkstra(&(4, 1), steps, |&(_, y)| y == 2), Some((vec![(4, 1), (4, 2)], 2)));
/// ```
///
/// The costs are those of [`astar`](super::astar), though of equal paths it may give another. A query gives
/// the same path whatever came before it, and however it is spread over frames. The map may change between
/// queries.
///
/// It takes 8 bytes for each number if costs are `u32` or `f32`, and 16 if they are twice as wide. To keep it
/// in a struct, name it `Finder<N, C>` and give it a `fn`, or `Finder<N, C, Box<dyn Fn(&N) -> usize>>`.
#[derive(Clone)]
pub struct Finder<N, C, FI = fn(&N) -> usize> {
    index_of: FI,
    records: Records<C>,
    visits: Visits<N, C>,
    /// The visit with the least estimate, and that estimate. There is none until the start is open.
    nearest: u32,
    least_estimate: Option<C>,
    stage: Stage,
}

/// How a query stands after [`Finder::advance`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Progress<N, C> {
    /// It has more states to expand.
    Searching,
    /// It has found this cheapest path, at this cost.
    Found(Vec<N>, C),
    /// No goal can be reached.
    NoPath,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// No query has begun, or a closure has panicked in the middle of one.
    Idle,
    Searching,
    /// The visit of the goal, if there is one.
    Ended(Option<u32>),
}

impl<N: Clone, C: Cost, FI: Fn(&N) -> usize> Finder<N, C, FI> {
    /// For states that `index_of` numbers from 0 to below `size`. States with one number count as one.
    pub fn new(size: usize, index_of: FI) -> Self {
        Self {
            index_of,
            records: Records::new(size),
            visits: Visits::new(),
            nearest: START,
            least_estimate: None,
            stage: Stage::Idle,
        }
    }

    /// As [`quick::astar`](super::astar).
    ///
    /// # Panics
    /// As there, and if the index of a state is out of range. The next query is not affected.
    pub fn astar<IN: IntoIterator<Item = (N, C)>>(
        &mut self,
        start: &N,
        successors: impl FnMut(&N) -> IN,
        estimate: impl FnMut(&N) -> C,
        is_goal: impl FnMut(&N) -> bool,
    ) -> Option<(Vec<N>, C)> {
        self.begin(start);
        // No query has room for so many visits, so it ends.
        match self.advance(usize::MAX, successors, estimate, is_goal) {
            Progress::Found(path, cost) => Some((path, cost)),
            Progress::Searching | Progress::NoPath => None,
        }
    }

    /// As [`quick::dijkstra`](super::dijkstra).
    ///
    /// # Panics
    /// As [`astar`](Self::astar).
    pub fn dijkstra<IN: IntoIterator<Item = (N, C)>>(
        &mut self,
        start: &N,
        successors: impl FnMut(&N) -> IN,
        is_goal: impl FnMut(&N) -> bool,
    ) -> Option<(Vec<N>, C)> {
        self.astar(start, successors, |_| C::ZERO, is_goal)
    }

    /// Begins a query that is to [`advance`](Self::advance) a little at a time. It gives up any other.
    ///
    /// # Panics
    /// If the index of `start` is out of range.
    pub fn begin(&mut self, start: &N) {
        self.stage = Stage::Idle;
        self.records.begin_query();
        self.visits.clear();
        self.nearest = START;
        self.least_estimate = None;
        self.records.lower((self.index_of)(start), C::ZERO);
        self.visits.add(start.clone(), C::ZERO, START);
        self.stage = Stage::Searching;
    }

    /// Goes on with the query for at most so many `states`. The closures are those of
    /// [`astar`](Self::astar), and must mean the same on every call. Once the query has ended, each call
    /// gives its result again. The [manual](crate#spread-a-query-over-frames) has an example.
    ///
    /// # Panics
    /// As [`astar`](Self::astar), and if no query has [begun](Self::begin) since the last panic.
    pub fn advance<IN: IntoIterator<Item = (N, C)>>(
        &mut self,
        states: usize,
        successors: impl FnMut(&N) -> IN,
        estimate: impl FnMut(&N) -> C,
        is_goal: impl FnMut(&N) -> bool,
    ) -> Progress<N, C> {
        if let Stage::Searching = self.stage {
            // If a closure panics, a state is left half expanded.
            self.stage = Stage::Idle;
            self.stage = self.search(states, successors, estimate, is_goal);
        }
        match self.stage {
            Stage::Idle => panic!("no query is under way: call `begin` first"),
            Stage::Searching => Progress::Searching,
            Stage::Ended(None) => Progress::NoPath,
            Stage::Ended(Some(goal)) => {
                let (path, cost) = self.path_to(goal);
                Progress::Found(path, cost)
            }
        }
    }

    /// The path to the goal if the query has found one, and its cost. Until then, or if there is none, it
    /// leads to the state with the least estimate of those that were met. `None` if there is no query.
    pub fn best_so_far(&self) -> Option<(Vec<N>, C)> {
        match self.stage {
            Stage::Idle => None,
            Stage::Ended(Some(goal)) => Some(self.path_to(goal)),
            Stage::Searching | Stage::Ended(None) => Some(self.path_to(self.nearest)),
        }
    }

    #[inline(never)]
    fn search<IN: IntoIterator<Item = (N, C)>>(
        &mut self,
        states: usize,
        mut successors: impl FnMut(&N) -> IN,
        mut estimate: impl FnMut(&N) -> C,
        mut is_goal: impl FnMut(&N) -> bool,
    ) -> Stage {
        if self.least_estimate.is_none() {
            self.open_from(START as usize, &mut estimate);
        }
        for _ in 0..states {
            let Some(taken) = self.take_next() else {
                unwrap(self.records.require_no_state_lost());
                return Stage::Ended(None);
            };
            let state = &self.visits.all()[taken as usize].state;
            if !is_goal(state) {
                let first_new = self.visits.all().len();
                self.relax(taken, successors(state).into_iter(), &mut estimate);
                self.open_from(first_new, &mut estimate);
            } else if self.visits.confirm(taken) {
                return Stage::Ended(Some(taken));
            }
        }
        Stage::Searching
    }

    /// The next open visit that no cheaper one has replaced.
    #[inline(always)]
    fn take_next(&mut self) -> Option<u32> {
        loop {
            let taken = self.visits.take()?;
            let Visit { state, cost, .. } = &self.visits.all()[taken as usize];
            if self.records.cost_at((self.index_of)(state)) == *cost {
                return Some(taken);
            }
        }
    }

    /// Adds a visit for each of the `moves` from `parent` that is the cheapest way to its state so far.
    ///
    /// The compiler unrolls this over an array of neighbours, as long as the loop is a short `for_each` and
    /// calls nothing that it might still inline.
    #[inline(always)]
    fn relax(
        &mut self,
        parent: u32,
        moves: impl Iterator<Item = (N, C)>,
        estimate: &mut impl FnMut(&N) -> C,
    ) {
        let parent_cost = self.visits.all()[parent as usize].cost;
        let (_, most_moves) = moves.size_hint();
        let has_few_moves = most_moves.is_some_and(|most| most <= FEW_MOVES);
        moves.for_each(
            #[inline(always)]
            |(state, cost_of_move)| {
                let cost = match unwrap(add_move(parent_cost, cost_of_move)) {
                    Sum::Fits(cost) => cost,
                    Sum::TooLarge => return self.note_overflow(state, estimate),
                    Sum::Impassable => return,
                };
                let index = (self.index_of)(&state);
                if has_few_moves {
                    let is_cheapest = self.records.lower_blindly(index, cost);
                    self.visits.add_if(is_cheapest, state, cost, parent);
                } else if self.records.lower(index, cost) {
                    self.visits.add(state, cost, parent);
                }
            },
        );
    }

    /// Estimates and queues the visits from index `first` on.
    #[inline(always)]
    fn open_from(&mut self, first: usize, estimate: &mut impl FnMut(&N) -> C) {
        for visit in first..self.visits.all().len() {
            let Visit { state, cost, .. } = &self.visits.all()[visit];
            let left = estimate(state);
            match unwrap(add_estimate(*cost, left)) {
                Sum::Fits(total) => self.visits.open(visit, total),
                Sum::TooLarge => self.records.note_overflow((self.index_of)(state), Some(*cost)),
                Sum::Impassable => {}
            }
            if self.least_estimate.is_none_or(|least| left < least) {
                self.least_estimate = Some(left);
                self.nearest = visit as u32;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn note_overflow(&mut self, state: N, estimate: &mut impl FnMut(&N) -> C) {
        let is_dead_end = estimate(&state).is_greatest();
        if !is_dead_end {
            self.records.note_overflow((self.index_of)(&state), None);
        }
    }

    fn path_to(&self, end: u32) -> (Vec<N>, C) {
        (self.visits.path_to(end), self.visits.all()[end as usize].cost)
    }
}

impl<N, C, FI> fmt::Debug for Finder<N, C, FI> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder").field("size", &self.records.size()).finish_non_exhaustive()
    }
}
