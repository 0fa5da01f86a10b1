//! How long a search may go on, in work and not in time, so that it ends at the same place on every
//! machine.

use search_core::{Meter, Stopped};

/// Steps of about a tenth of a nanosecond on one core. Each search says what its own steps cost.
pub(crate) type Work = u64;

pub(crate) const MICROSECOND: Work = 10_000;
pub(crate) const MILLISECOND: Work = 1000 * MICROSECOND;
pub(crate) const SECOND: Work = 1000 * MILLISECOND;

/// Why a search ended early.
#[derive(Debug)]
pub(crate) enum Halt {
    /// It has done all the work that it may, or the bidirectional search has finished.
    Spent,
    Stopped(Stopped),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// Another search for the same answer, which takes turns with the one that has the budget.
pub(crate) trait Interleaved {
    /// Goes on until it has done about this much `work` in all. If it finishes, it returns
    /// [`Halt::Spent`], to end the other search.
    fn catch_up(&mut self, work: Work, meter: &Meter) -> Result<(), Halt>;
}

/// The work that one search may do, and the meter that keeps it to the caller's limits.
pub(crate) struct Budget<'a> {
    pub(crate) meter: &'a mut Meter,
    allowance: Work,
    spent: Work,
    bidirectional: Option<&'a mut dyn Interleaved>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(allowance: Work, meter: &'a mut Meter) -> Self {
        Self { meter, allowance, spent: 0, bidirectional: None }
    }

    pub(crate) fn share_with(&mut self, bidirectional: &'a mut dyn Interleaved) {
        self.bidirectional = Some(bidirectional);
    }

    pub(crate) fn spent(&self) -> Work {
        self.spent
    }

    fn left(&self) -> Work {
        self.allowance.saturating_sub(self.spent)
    }

    /// Counts what a search has done, and says whether it may go on.
    pub(crate) fn spend(&mut self, states: u64, work: Work) -> Result<(), Halt> {
        self.record(states, work)?;
        self.check()
    }

    /// As [`spend`](Self::spend), but only a limit can end the search. This is for one that may just have
    /// finished, whose answer must not be lost for want of budget.
    pub(crate) fn record(&mut self, states: u64, work: Work) -> Result<(), Stopped> {
        self.spent = self.spent.saturating_add(work);
        self.meter.visit(states)
    }

    /// Gives the bidirectional search its turn, and says whether the search may go on.
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        if self.left() == 0 {
            return Err(Halt::Spent);
        }
        match &mut self.bidirectional {
            Some(bidirectional) => bidirectional.catch_up(self.spent, self.meter),
            None => Ok(()),
        }
    }

    /// Runs a `search` whose memory is free again when it ends. The bidirectional search waits for it.
    pub(crate) fn with_own_memory<T>(&mut self, search: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        let allowance = self.left();
        self.meter.scoped(|meter| {
            let mut own = Budget::new(allowance, meter);
            let result = search(&mut own);
            self.spent = self.spent.saturating_add(own.spent);
            result
        })
    }

    /// Runs `search` for at most this much `work`.
    pub(crate) fn briefly<T>(&mut self, work: Work, search: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.allowance;
        self.allowance = whole.min(self.spent.saturating_add(work));
        let result = search(self);
        self.allowance = whole;
        result
    }
}
