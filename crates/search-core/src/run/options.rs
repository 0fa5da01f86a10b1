//! The options of a search. Each kind of search adds its methods in a file of its own.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::outcome::Stats;
use super::store::Store;

type ProgressCallback = dyn Fn(Stats) -> ControlFlow<()> + Send + Sync;

/// A census keeps this many of its farthest states unless it is told otherwise. There may be millions.
const FARTHEST_KEPT: usize = 1000;

/// Options and limits, and the searches that run under them. One value serves any number of
/// searches of any puzzles.
///
/// The answer is the least shortest, or cheapest, path within the [depth limit](Self::max_depth), in the
/// order that [`Puzzle::successors`](crate::Puzzle::successors) emits moves. No other option changes it.
/// Only a [`beam`](Self::beam) settles for less.
#[derive(Clone)]
#[must_use]
pub struct Search {
    pub(crate) max_memory: usize,
    pub(crate) max_depth: usize,
    pub(crate) max_states: u64,
    pub(crate) timeout: Option<Duration>,
    pub(crate) threads: usize,
    pub(crate) store: Store,
    pub(crate) farthest: usize,
    pub(crate) progress: Option<Arc<ProgressCallback>>,
    /// What the run that this search is [nested](crate::Meter::nested) in has spent.
    pub(crate) spent: Stats,
    /// How much of that run's memory is still in use.
    pub(crate) memory_in_use: usize,
}

impl Search {
    /// No limits, the automatic store, and a thread for each core.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 2);
    /// let search = Search::new();
    /// assert_eq!(search.solve(&line, 1)?.moves().unwrap(), ['+']);
    /// assert_eq!(search.solve(&line, 3)?.moves().unwrap(), ['-']);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn new() -> Self {
        Self {
            max_memory: usize::MAX,
            max_depth: usize::MAX,
            max_states: u64::MAX,
            timeout: None,
            threads: 0,
            store: Store::Auto,
            farthest: FARTHEST_KEPT,
            progress: None,
            spent: Stats::default(),
            memory_in_use: 0,
        }
    }

    /// Stops a search that needs more than `bytes`. States that own heap memory must report it
    /// through [`Puzzle::heap_bytes`](crate::Puzzle::heap_bytes).
    ///
    /// ```
    /// use search_core::{Limit, Search, from_fn};
    ///
    /// let endless = from_fn(|&n: &u64| [((), n + 1)], |_| false);
    /// let stopped = Search::new().max_memory(1 << 20).solve(&endless, 0).unwrap_err();
    /// assert_eq!(stopped.limit(), Limit::Memory(1 << 20));
    /// ```
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Keeps a search to paths of at most so many `moves`. It stops if it has seen every state within
    /// them, and has more to see. With costs it finds the cheapest of those paths, though a longer one
    /// may be cheaper. An estimate cannot rule out a short, dear path, so where every move costs the
    /// same, [`max_cost`](Self::max_cost) gives up much sooner.
    ///
    /// ```
    /// use search_core::{Limit, Search, from_fn};
    ///
    /// let endless = from_fn(|&n: &u64| [((), n + 1)], |_| false);
    /// let stopped = Search::new().max_depth(9).solve(&endless, 0).unwrap_err();
    /// assert_eq!(stopped.limit(), Limit::Depth(9));
    /// ```
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.max_depth = moves;
        self
    }

    /// Stops a search that has to see more than `count` states. A state that A* opens again counts again.
    ///
    /// ```
    /// use search_core::{Limit, Search, from_fn};
    ///
    /// let endless = from_fn(|&n: &u64| [((), n + 1)], |_| false);
    /// let stopped = Search::new().max_states(500).solve(&endless, 0).unwrap_err();
    /// assert_eq!(stopped.limit(), Limit::States(500));
    /// ```
    pub fn max_states(mut self, count: u64) -> Self {
        self.max_states = count;
        self
    }

    /// Stops a search that runs longer than `duration`. The clock is read after every state if states
    /// are slow, and at least once in 32. `wasm32-unknown-unknown` has none, so there the first look at
    /// it stops the search with [`Limit::NoClock`](crate::Limit::NoClock).
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use search_core::{Limit, Search, from_fn};
    ///
    /// let moment = Duration::from_millis(5);
    /// let endless = from_fn(|&n: &u64| [((), n + 1)], |_| false);
    /// let stopped = Search::new().timeout(moment).solve(&endless, 0).unwrap_err();
    /// assert_eq!(stopped.limit(), Limit::Time(moment));
    /// ```
    pub fn timeout(mut self, duration: Duration) -> Self {
        self.timeout = Some(duration);
        self
    }

    /// Uses at most `count` threads; 0 means one for each core. Threads start only when a layer
    /// is large enough to gain from them.
    ///
    /// ```
    /// use search_core::Search;
    ///
    /// assert_eq!(Search::new().threads(1).meter().threads(), 1);
    /// ```
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Chooses how seen states are kept.
    ///
    /// ```
    /// use search_core::{Search, Store};
    ///
    /// let search = Search::new().store(Store::Hashed);
    /// assert_eq!(search.chosen_store(), Store::Hashed);
    /// ```
    pub fn store(mut self, store: Store) -> Self {
        self.store = store;
        self
    }

    /// The store that was chosen, for a puzzle whose ranks are worth making only on request.
    pub fn chosen_store(&self) -> Store {
        self.store
    }

    /// Keeps at most `count` of a census's [farthest states](crate::Census::farthest), in place
    /// of 1,000.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let star = from_fn(|_: &u8| (1..100).map(|ray| ((), ray)), |_| false);
    /// let census = Search::new().keep_farthest(2).census(&star, [0])?;
    /// assert_eq!(census.farthest(), [1, 2]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn keep_farthest(mut self, count: usize) -> Self {
        self.farthest = count;
        self
    }

    /// Calls `report` often, also inside a layer and from any of the search's threads. Returning
    /// [`ControlFlow::Break`] cancels the search.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use search_core::{Limit, Search, from_fn};
    ///
    /// let endless = from_fn(|&n: &u64| [((), n + 1)], |_| false);
    /// let search = Search::new().on_progress(|stats| {
    ///     if stats.depth() < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(search.solve(&endless, 0).unwrap_err().limit(), Limit::Cancelled);
    /// ```
    pub fn on_progress(
        mut self,
        report: impl Fn(Stats) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("max_memory", &self.max_memory)
            .field("max_depth", &self.max_depth)
            .field("max_states", &self.max_states)
            .field("timeout", &self.timeout)
            .field("threads", &self.threads)
            .field("store", &self.store)
            .finish_non_exhaustive()
    }
}
