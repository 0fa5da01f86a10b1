//! Holds one run to its limits and counts what it costs.

use std::time::Duration;

use super::options::Search;
use super::outcome::{Limit, Stats, Stopped};
use super::watch::Watch;
use crate::support::machine;

/// Units of work, each about one state, between two reports of progress.
const POLL_INTERVAL: usize = 1024;
/// An account is raised beyond what is needed: by its size divided by the first of these, and by the second.
const AHEAD_DIVISOR: usize = 128;
const BYTES_AHEAD: usize = 1024;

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
    /// What the run has cost in its present store. Its time is not kept up to date.
    pub(crate) tally: Stats,
    /// How far the run had come before it started over in another store.
    farthest: Stats,
    /// The sum of all accounts.
    total: Account,
    /// The work since the last poll.
    unpolled: usize,
    pub(crate) watch: Watch,
}

/// The memory of one owner, such as a queue or a table. The owner says how much it has in all, and the
/// meter works out the change.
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
            watch: Watch::start_at(self.spent.elapsed, self.timeout),
        }
    }
}

impl Meter {
    /// Counts `states` more states, checks the clock and reports progress.
    ///
    /// # Errors
    /// If time is up or the progress callback cancels, or there are too many states.
    pub fn visit(&mut self, states: u64) -> Result<(), Stopped> {
        self.count(states).map_err(|limit| self.stopped_by(limit))?;
        self.poll().map_err(|limit| self.stopped_by(limit))
    }

    /// Counts `bytes` more memory, which the caller is about to allocate.
    ///
    /// ```
    /// use search_core::{Limit, Search};
    ///
    /// let mut meter = Search::new().max_memory(1000).meter();
    /// meter.hold(600)?;
    /// assert_eq!(meter.hold(600).unwrap_err().limit(), Limit::Memory(1000));
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If the total passes the memory limit, or the system is about to run out.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stopped> {
        let large_blocks_before = self.total.held / machine::LARGE;
        self.charge(&mut Account::default(), bytes).map_err(|limit| self.stopped_by(limit))?;
        // Asking the system is slow, so it is asked only once for each large block.
        let has_new_block = self.total.held / machine::LARGE > large_blocks_before;
        if has_new_block && !machine::has_room_for(bytes) {
            return Err(self.stopped_by(Limit::Allocation));
        }
        Ok(())
    }

    /// Records that the solver has reached `depth` moves.
    ///
    /// # Errors
    /// If that passes the depth limit.
    pub fn reach(&mut self, depth: usize) -> Result<(), Stopped> {
        self.go_to(depth).map_err(|limit| self.stopped_by(limit))
    }

    /// Options for a search that is a part of this run. It gets what is left of the time, the memory
    /// and the states, and its statistics are those of the whole run.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [('-', n - 1), ('+', n + 1)], |&n| n == 2);
    /// let mut meter = Search::new().max_states(1000).meter();
    /// meter.visit(100)?;
    /// let outcome = meter.nested().solve(&line, 0)?;
    /// meter.absorb(outcome.stats());
    /// assert_eq!(meter.most_states() - meter.stats().states(), 895);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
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

    /// Runs a `part` of this run on a [`nested`](Self::nested) meter. Its cost counts however it ends, and
    /// the memory that it held is free again afterwards.
    ///
    /// ```
    /// let mut meter = search_core::Search::new().max_memory(1000).meter();
    /// meter.scoped(|part| part.hold(600))?;
    /// meter.scoped(|part| part.hold(700))?;
    /// assert_eq!(meter.stats().peak_memory(), 700);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn scoped<T>(&mut self, part: impl FnOnce(&mut Self) -> T) -> T {
        let mut nested = self.nested().meter();
        let result = part(&mut nested);
        self.absorb(nested.stats());
        result
    }

    /// The run's [limit on states](Search::max_states), which a nested search may lower.
    pub fn most_states(&self) -> u64 {
        self.options.max_states
    }

    /// The run's [limit on depth](Search::max_depth).
    ///
    /// ```
    /// assert_eq!(search_core::Search::new().max_depth(9).meter().most_moves(), 9);
    /// ```
    pub fn most_moves(&self) -> usize {
        self.options.max_depth
    }

    /// What is left of the run's [time](Search::timeout), if that is limited. With it a solver can leave
    /// out work that would not end in time.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use search_core::Search;
    ///
    /// let minute = Duration::from_secs(60);
    /// assert!(Search::new().timeout(minute).meter().time_left().unwrap() <= minute);
    /// assert_eq!(Search::new().meter().time_left(), None);
    /// ```
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.options.timeout?.saturating_sub(self.watch.elapsed()))
    }

    /// The cost so far.
    pub fn stats(&self) -> Stats {
        Stats {
            states: self.tally.states.max(self.farthest.states),
            depth: self.tally.depth.max(self.farthest.depth),
            peak_memory: self.tally.peak_memory,
            elapsed: self.watch.elapsed(),
        }
    }

    /// The error of a run that has no layers to report.
    pub(crate) fn stopped_by(&self, limit: Limit) -> Stopped {
        self.stopped(limit, Vec::new())
    }

    /// The error of a run that has finished `layers` of these sizes.
    pub(crate) fn stopped(&self, limit: Limit, layers: Vec<u64>) -> Stopped {
        Stopped { limit, stats: self.stats(), layers }
    }

    pub(crate) fn restart_clock(&mut self, elapsed: Duration) {
        self.watch = Watch::start_at(elapsed, self.options.timeout);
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

    /// As [`charge`](Self::charge), for an owner that keeps its room when it has less. It is charged a
    /// little ahead, so that most calls have nothing to do.
    #[inline]
    pub(crate) fn raise(&mut self, account: &mut Account, bytes: usize) -> Result<(), Limit> {
        if bytes > account.held { self.charge_ahead(account, bytes) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn charge_ahead(&mut self, account: &mut Account, bytes: usize) -> Result<(), Limit> {
        self.charge(account, bytes.saturating_add(bytes / AHEAD_DIVISOR + BYTES_AHEAD))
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
        let all_claimed = (self.total.claimed - account.claimed).saturating_add(claimed);
        if all_claimed > self.options.max_memory {
            return Err(Limit::Memory(self.options.max_memory));
        }
        let all_held = (self.total.held - account.held).saturating_add(held);
        self.total = Account { held: all_held, claimed: all_claimed };
        *account = Account { held, claimed };
        self.tally.peak_memory = self.tally.peak_memory.max(self.total.held);
        Ok(())
    }

    /// Closes every account but `kept`, and counts from nothing.
    pub(crate) fn start_over(&mut self, kept: Account) {
        let in_use = self.options.memory_in_use;
        self.total = Account { held: in_use + kept.held, claimed: in_use + kept.claimed };
        self.tally.states = self.options.spent.states;
        self.tally.depth = 0;
        self.farthest = Stats::default();
        self.unpolled = 0;
    }

    /// As [`start_over`](Self::start_over), but the run goes on reporting how far it had come.
    pub(crate) fn change_store(&mut self, kept: Account) {
        let farthest = self.stats();
        self.start_over(kept);
        self.farthest = farthest;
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

    /// Looks at the clock, and reports progress.
    #[inline(never)]
    pub(crate) fn poll(&self) -> Result<(), Limit> {
        let Search { timeout, progress, .. } = &self.options;
        if timeout.is_none() && progress.is_none() {
            return Ok(());
        }
        let stats = self.stats();
        self.watch.require_time_left(stats.elapsed)?;
        if let Some(report) = progress
            && report(stats).is_break()
        {
            return Err(Limit::Cancelled);
        }
        Ok(())
    }
}
