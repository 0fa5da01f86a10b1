//! Holds one run to its limits and counts what it costs.

use std::num::NonZero;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::run::memory;
use crate::{Limit, Search, Stats, Stopped};

/// Units of work, each about one state, between two looks at the clock.
const POLL_INTERVAL: usize = 512;
/// More threads than this only add overhead.
const MOST_THREADS: usize = 64;
/// The address space that a thread may take: its stack, and the heap that glibc maps for it at twice
/// its size, to align it. A thread that cannot have these aborts the process.
const THREAD_SPACE: usize = 130 << 20;

/// The limits and statistics of one run. With it, a solver that is not breadth-first obeys the
/// same [`Search`] options and reports in the same terms.
///
/// ```
/// use search_core::{Limit, Search};
///
/// let mut meter = Search::new().max_depth(3).meter();
/// meter.visit(100)?;
/// assert_eq!(meter.stats().states(), 100);
/// assert_eq!(meter.reach(4).unwrap_err().limit(), Limit::Depth(3));
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Debug)]
pub struct Meter {
    pub(crate) options: Search,
    pub(crate) tally: Stats,
    memory: usize,
    unpolled: usize,
    started: Instant,
    pool: OnceLock<Option<Arc<ThreadPool>>>,
}

impl Search {
    /// Starts the clock for a solver of your own.
    pub fn meter(&self) -> Meter {
        Meter {
            options: self.clone(),
            tally: Stats::default(),
            memory: 0,
            unpolled: 0,
            started: Instant::now(),
            pool: OnceLock::new(),
        }
    }
}

impl Meter {
    /// Counts `states` more states, checks the clock and reports progress.
    ///
    /// # Errors
    /// If time is up or the progress callback cancels.
    pub fn visit(&mut self, states: u64) -> Result<(), Stopped> {
        self.tally.states += states;
        self.poll().map_err(|limit| self.stopped(limit, Vec::new()))
    }

    /// Counts `bytes` more memory, which the caller is about to allocate.
    ///
    /// # Errors
    /// If the total passes the memory limit, or the system is about to run out.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stopped> {
        let probes = self.memory / memory::LARGE;
        let mut held = self.charge(&mut 0, bytes);
        if held.is_ok() && self.memory / memory::LARGE > probes {
            held = memory::set_aside(bytes).map(drop);
        }
        held.map_err(|limit| self.stopped(limit, Vec::new()))
    }

    /// Records that the solver has reached `depth` moves.
    ///
    /// # Errors
    /// If that passes the depth limit.
    pub fn reach(&mut self, depth: usize) -> Result<(), Stopped> {
        let max_depth = self.options.max_depth;
        self.tally.depth = self.tally.depth.max(depth.min(max_depth));
        if depth > max_depth {
            return Err(self.stopped(Limit::Depth(max_depth), Vec::new()));
        }
        Ok(())
    }

    /// The cost so far.
    pub fn stats(&self) -> Stats {
        Stats { elapsed: self.started.elapsed(), ..self.tally }
    }

    pub(crate) fn stopped(&self, limit: Limit, layers: Vec<u64>) -> Stopped {
        Stopped { limit, stats: self.stats(), layers }
    }

    pub(crate) fn restart_clock(&mut self) {
        self.started = Instant::now();
    }

    pub(crate) fn at_max_depth(&self) -> bool {
        self.tally.depth >= self.options.max_depth
    }

    /// Changes one owner's `account` to `bytes`.
    #[inline]
    pub(crate) fn charge(&mut self, account: &mut usize, bytes: usize) -> Result<(), Limit> {
        let total = (self.memory - *account).saturating_add(bytes);
        if total > self.options.max_memory {
            return Err(Limit::Memory(self.options.max_memory));
        }
        (self.memory, *account) = (total, bytes);
        self.tally.peak_memory = self.tally.peak_memory.max(total);
        Ok(())
    }

    /// Forgets all that was counted but the peak, for a run that starts over in another store.
    pub(crate) fn start_over(&mut self) {
        (self.memory, self.tally.states, self.tally.depth) = (0, 0, 0);
    }

    pub(crate) fn spare_memory(&self) -> usize {
        self.options.max_memory - self.memory
    }

    /// Polls once enough `work` has been done that the look at the clock costs nothing.
    #[inline]
    pub(crate) fn tick(&mut self, work: usize) -> Result<(), Limit> {
        self.unpolled += work;
        if self.unpolled < POLL_INTERVAL {
            return Ok(());
        }
        self.unpolled = 0;
        self.poll()
    }

    pub(crate) fn poll(&self) -> Result<(), Limit> {
        let Search { timeout, progress, .. } = &self.options;
        if timeout.is_none() && progress.is_none() {
            return Ok(());
        }
        let stats = self.stats();
        match (timeout, progress) {
            (&Some(timeout), _) if stats.elapsed > timeout => Err(Limit::Time(timeout)),
            (_, Some(report)) if report(stats).is_break() => Err(Limit::Cancelled),
            _ => Ok(()),
        }
    }

    /// A copy for other threads to poll while this one is written to.
    pub(crate) fn watch(&self) -> Self {
        Self { options: self.options.clone(), pool: OnceLock::new(), ..*self }
    }

    /// The run's threads, started on first use. `None` if there is to be only one, or if the
    /// system has no room for more.
    pub(crate) fn pool(&self) -> Option<Arc<ThreadPool>> {
        let start = || {
            let threads = match self.options.threads {
                0 => std::thread::available_parallelism().map_or(1, NonZero::get),
                threads => threads,
            };
            let fits =
                |&count: &usize| memory::set_aside(count.saturating_mul(THREAD_SPACE)).is_ok();
            let threads = (2..=threads.min(MOST_THREADS)).rev().find(fits)?;
            ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new)
        };
        self.pool.get_or_init(start).clone()
    }
}
