//! What a search returns.

use std::fmt;
use std::time::Duration;

/// What a search cost.
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 2);
/// let stats = Search::new().solve(&line, 0)?.stats();
/// assert_eq!(stats.states(), 5);
/// assert_eq!(stats.depth(), 2);
/// println!("{} bytes, {:?}", stats.peak_memory(), stats.elapsed());
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub(crate) states: u64,
    pub(crate) depth: usize,
    pub(crate) peak_memory: usize,
    pub(crate) elapsed: Duration,
}

impl Stats {
    /// How many states were seen.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The depth reached, in moves; from both ends, the sum of the two.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The most bytes that the search held at once.
    pub fn peak_memory(&self) -> usize {
        self.peak_memory
    }

    /// How long the search ran; zero on a platform with no clock.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// A search that ran to its end: the least shortest path, or the proof that there is none.
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 2);
/// let outcome = Search::new().solve(&line, 0)?;
/// assert_eq!(outcome.states().unwrap(), [0, 1, 2]);
/// assert_eq!(outcome.moves().unwrap(), ['+', '+']);
/// assert_eq!(outcome.stats().depth(), 2);
/// assert_eq!(outcome.into_moves(), Some(vec!['+', '+']));
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outcome<State, Move> {
    pub(crate) path: Option<Path<State, Move>>,
    pub(crate) stats: Stats,
}

/// `moves[i]` leads from `states[i]` to `states[i + 1]`.
#[derive(Clone, Debug)]
pub(crate) struct Path<State, Move> {
    pub(crate) states: Vec<State>,
    pub(crate) moves: Vec<Move>,
}

impl<State, Move> Outcome<State, Move> {
    /// The moves, which are none if the start is a goal. `None` if no goal can be reached.
    pub fn moves(&self) -> Option<&[Move]> {
        self.path.as_ref().map(|path| &path.moves[..])
    }

    /// As [`moves`](Self::moves), by value.
    pub fn into_moves(self) -> Option<Vec<Move>> {
        self.path.map(|path| path.moves)
    }

    /// The states on the path, from the start to the goal, both included.
    pub fn states(&self) -> Option<&[State]> {
        self.path.as_ref().map(|path| &path.states[..])
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// It needed more than [this many bytes](crate::Search::max_memory).
    Memory(usize),
    /// It ran longer than [this](crate::Search::timeout).
    Time(Duration),
    /// It had to look past [this many moves](crate::Search::max_depth).
    Depth(usize),
    /// The system refused an allocation.
    Allocation,
    /// It had to queue more than 2³² − 1 states at once.
    Capacity,
    /// The [progress callback](crate::Search::on_progress) cancelled it.
    Cancelled,
    /// It had to see more than [this many states](crate::Search::max_states).
    States(u64),
    /// A cost was negative or NaN, or an estimate was NaN.
    InvalidCost,
    /// It found no path whose cost the type can hold, and had to leave out one that it cannot.
    CostOverflow,
    /// It had to look past [the limit on cost](crate::Search::max_cost).
    Cost,
    /// It has a [time limit](crate::Search::timeout), and the platform has no clock to keep it by.
    NoClock,
}

/// A search that a limit stopped. It says nothing about whether there is a solution.
///
/// ```
/// use search_core::{Limit, Search, from_fn};
///
/// let endless = from_fn(|&n: &u64| [((), n + 1)], |_| false);
/// let stopped = Search::new().max_depth(2).solve(&endless, 0).unwrap_err();
/// assert_eq!(stopped.limit(), Limit::Depth(2));
/// assert_eq!(stopped.layers(), [1, 1, 1]);
/// assert_eq!(stopped.stats().states(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Stopped {
    pub(crate) limit: Limit,
    pub(crate) stats: Stats,
    pub(crate) layers: Vec<u64>,
}

impl Stopped {
    /// What stopped the search.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// What the search had cost by then.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The sizes of the layers that were finished; from both ends, those of the start's side.
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.limit {
            Limit::Memory(bytes) => write!(f, "the memory limit of {bytes} bytes"),
            Limit::Time(duration) => write!(f, "the time limit of {duration:?}"),
            Limit::Depth(moves) => write!(f, "the depth limit of {moves}"),
            Limit::States(count) => write!(f, "the limit of {count} states"),
            Limit::InvalidCost => write!(f, "a cost that is negative or NaN"),
            Limit::CostOverflow => write!(f, "a sum of costs that is too large for their type"),
            Limit::Cost => write!(f, "the limit on cost"),
            Limit::NoClock => write!(f, "a time limit on a platform with no clock"),
            Limit::Allocation => write!(f, "a failed allocation"),
            Limit::Capacity => write!(f, "a full queue"),
            Limit::Cancelled => write!(f, "the progress callback"),
        }?;
        let Stats { depth, states, .. } = self.stats;
        write!(f, " stopped the search at depth {depth}, after {states} states")
    }
}

impl std::error::Error for Stopped {}
