//! The accounts of a round whose jobs run on several threads.
//!
//! A solution ends the later jobs only, so the least one is always found. Boards are counted in the order
//! of the jobs, so the statistics and the limit on states do not depend on the threads either.

use std::ops::ControlFlow;

use search_core::{Meter, Stopped};

use super::board::Path;

/// Which of the shortest solutions are asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Least,
    All,
}

#[derive(Clone, Default)]
struct Account {
    /// The boards that the meter has not been told of.
    uncounted: u64,
    is_finished: bool,
    solutions: Vec<Path>,
}

pub(super) struct Ledger<'a> {
    meter: &'a mut Meter,
    wanted: Wanted,
    /// By job.
    accounts: Vec<Account>,
    /// The first job that is not finished. Only its boards are counted as they come.
    front: usize,
    /// The jobs from this one on cannot change the answer.
    needed: usize,
    stopped: Option<Stopped>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(meter: &'a mut Meter, wanted: Wanted, jobs: usize) -> Self {
        let accounts = vec![Account::default(); jobs];
        Self { meter, wanted, accounts, front: 0, needed: jobs, stopped: None }
    }

    /// Takes note of more `boards`, and says whether the job should go on.
    pub(super) fn count(&mut self, job: usize, boards: u64) -> ControlFlow<()> {
        self.accounts[job].uncounted += boards;
        self.settle();
        self.is_needed(job)
    }

    /// Takes note of a solution, and says whether the job should go on.
    pub(super) fn keep(&mut self, job: usize, solution: Path) -> ControlFlow<()> {
        // It will be handed on as moves of four bytes each.
        let bytes = 2 * size_of::<Path>() + solution.len() * (1 + size_of::<u32>());
        self.accounts[job].solutions.push(solution);
        if self.wanted == Wanted::Least {
            self.needed = self.needed.min(job + 1);
            return ControlFlow::Break(());
        }
        if let Err(stopped) = self.meter.hold(bytes) {
            self.stop(stopped);
        }
        self.is_needed(job)
    }

    pub(super) fn finish(&mut self, job: usize, boards: u64) {
        self.accounts[job].uncounted += boards;
        self.accounts[job].is_finished = true;
        self.settle();
    }

    pub(super) fn is_needed(&self, job: usize) -> ControlFlow<()> {
        if job < self.needed { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn settle(&mut self) {
        while self.front < self.needed {
            let account = &mut self.accounts[self.front];
            let boards = std::mem::take(&mut account.uncounted);
            if let Err(stopped) = self.meter.visit(boards) {
                return self.stop(stopped);
            }
            if !account.is_finished {
                return;
            }
            self.front += 1;
        }
    }

    fn stop(&mut self, stopped: Stopped) {
        self.stopped = Some(stopped);
        self.needed = 0;
    }

    /// The solutions that were wanted, in ascending order.
    pub(super) fn close(self) -> Result<Vec<Path>, Stopped> {
        if let Some(stopped) = self.stopped {
            return Err(stopped);
        }
        let accounts = self.accounts.into_iter().take(self.needed);
        Ok(accounts.flat_map(|account| account.solutions).collect())
    }
}
