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
/// No option changes an answer: it is the least shortest, or cheapest, path in the order that
/// [`Puzzle::successors`](crate::Puzzle::successors) emits moves.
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
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Stops a search that has seen every state within `moves` moves and has more to see.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.max_depth = moves;
        self
    }

    /// Stops a search that has to see more than `count` states.
    pub fn max_states(mut self, count: u64) -> Self {
        self.max_states = count;
        self
    }

    /// Stops a search that runs longer than `duration`. The clock is read about once in a
    /// thousand states. `wasm32-unknown-unknown` has none, so there the first look at it stops the
    /// search with [`Limit::NoClock`](crate::Limit::NoClock).
    pub fn timeout(mut self, duration: Duration) -> Self {
        self.timeout = Some(duration);
        self
    }

    /// Uses at most `count` threads; 0 means one for each core. Threads start only when a layer
    /// is large enough to gain from them.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Chooses how seen states are kept.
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
    pub fn keep_farthest(mut self, count: usize) -> Self {
        self.farthest = count;
        self
    }

    /// Calls `report` often, also inside a layer and from any of the search's threads. Returning
    /// [`ControlFlow::Break`] cancels the search.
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
