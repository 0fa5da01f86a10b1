//! Holds one run to its limits and counts what it costs.

use std::time::{Duration, Instant};

use super::options::Search;
use super::outcome::{Limit, Stats, Stopped};
use crate::support::machine;

/// Units of work, each about one state, between two looks at the clock.
const POLL_INTERVAL: usize = 1024;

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
    /// How far the run had come before it started over in another store.
    farthest: Stats,
    total: Account,
    unpolled: usize,
    started: Instant,
}

/// The memory of one owner.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Account {
    held: usize,
    /// What counts against the limit: what is held, and what the owner may take without asking.
    claimed: usize,
}

impl Search {
    /// Starts the clock for a solver of your own.
    pub fn meter(&self) -> Meter {
        Meter {
            options: self.clone(),
            tally: self.spent,
            farthest: Stats::default(),
            total: Account { held: self.memory_in_use, claimed: self.memory_in_use },
            unpolled: 0,
            started: ago(self.spent.elapsed),
        }
    }
}

impl Meter {
    /// Counts `states` more states, checks the clock and reports progress.
    ///
    /// # Errors
    /// If time is up or the progress callback cancels, or there are too many states.
    pub fn visit(&mut self, states: u64) -> Result<(), Stopped> {
        self.count(states)
            .and_then(|()| self.poll())
            .map_err(|limit| self.stopped(limit, Vec::new()))
    }

    /// Counts `bytes` more memory, which the caller is about to allocate.
    ///
    /// # Errors
    /// If the total passes the memory limit, or the system is about to run out.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stopped> {
        let probes = self.total.held / machine::LARGE;
        let mut held = self.charge(&mut Account::default(), bytes);
        if self.total.held / machine::LARGE > probes && !machine::has_room_for(bytes) {
            held = Err(Limit::Allocation);
        }
        held.map_err(|limit| self.stopped(limit, Vec::new()))
    }

    /// Records that the solver has reached `depth` moves.
    ///
    /// # Errors
    /// If that passes the depth limit.
    pub fn reach(&mut self, depth: usize) -> Result<(), Stopped> {
        self.go_to(depth).map_err(|limit| self.stopped(limit, Vec::new()))
    }

    /// Options for a search that is a part of this run. It gets what is left of the time, the memory
    /// and the states, and its statistics are those of the whole run.
    pub fn nested(&self) -> Search {
        let spent = Stats { depth: 0, ..self.stats() };
        Search { spent, memory_in_use: self.total.claimed, ..self.options.clone() }
    }

    /// Takes over the `stats` of a [`nested`](Self::nested) search that has ended.
    pub fn absorb(&mut self, stats: Stats) {
        self.tally.states = self.tally.states.max(stats.states);
        self.tally.depth = self.tally.depth.max(stats.depth);
        self.tally.peak_memory = self.tally.peak_memory.max(stats.peak_memory);
    }

    /// The run's [limit on states](Search::max_states), which a nested search may lower.
    pub fn most_states(&self) -> u64 {
        self.options.max_states
    }

    /// The cost so far.
    pub fn stats(&self) -> Stats {
        Stats {
            states: self.tally.states.max(self.farthest.states),
            depth: self.tally.depth.max(self.farthest.depth),
            peak_memory: self.tally.peak_memory,
            elapsed: self.started.elapsed(),
        }
    }

    pub(crate) fn stopped(&self, limit: Limit, layers: Vec<u64>) -> Stopped {
        Stopped { limit, stats: self.stats(), layers }
    }

    pub(crate) fn restart_clock(&mut self, elapsed: Duration) {
        self.started = ago(elapsed);
    }

    #[inline]
    pub(crate) fn go_to(&mut self, depth: usize) -> Result<(), Limit> {
        let max_depth = self.options.max_depth;
        self.tally.depth = self.tally.depth.max(depth.min(max_depth));
        if depth > max_depth { Err(Limit::Depth(max_depth)) } else { Ok(()) }
    }

    pub(crate) fn at_max_depth(&self) -> bool {
        self.tally.depth >= self.options.max_depth
    }

    #[inline]
    pub(crate) fn count(&mut self, states: u64) -> Result<(), Limit> {
        self.tally.states += states;
        let most = self.options.max_states;
        if self.tally.states > most {
            // The count must not depend on where a batch happened to end.
            self.tally.states = most;
            return Err(Limit::States(most));
        }
        Ok(())
    }

    /// Changes one owner's `account` to `bytes`.
    #[inline]
    pub(crate) fn charge(&mut self, account: &mut Account, bytes: usize) -> Result<(), Limit> {
        self.claim(account, bytes, bytes)
    }

    /// As [`charge`](Self::charge), for an owner that holds `held` bytes and may grow to `claimed`.
    #[inline]
    pub(crate) fn claim(
        &mut self,
        account: &mut Account,
        held: usize,
        claimed: usize,
    ) -> Result<(), Limit> {
        let claimed = claimed.max(held);
        let total = (self.total.claimed - account.claimed).saturating_add(claimed);
        if total > self.options.max_memory {
            return Err(Limit::Memory(self.options.max_memory));
        }
        self.total =
            Account { held: (self.total.held - account.held).saturating_add(held), claimed: total };
        *account = Account { held, claimed };
        self.tally.peak_memory = self.tally.peak_memory.max(self.total.held);
        Ok(())
    }

    /// Closes every account but `kept`, and counts from nothing. A run that is `continued` in another
    /// store goes on reporting how far it had come.
    pub(crate) fn start_over(&mut self, kept: Account, continued: bool) {
        self.farthest = if continued { self.stats() } else { Stats::default() };
        let in_use = self.options.memory_in_use;
        self.total = Account { held: in_use + kept.held, claimed: in_use + kept.claimed };
        (self.tally.states, self.tally.depth) = (self.options.spent.states, 0);
    }

    pub(crate) fn spare_memory(&self) -> usize {
        self.options.max_memory.saturating_sub(self.total.claimed)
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
        Self { options: self.options.clone(), ..*self }
    }
}

fn ago(elapsed: Duration) -> Instant {
    let now = Instant::now();
    now.checked_sub(elapsed).unwrap_or(now)
}
