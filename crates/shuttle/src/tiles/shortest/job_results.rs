//! The results of a round's jobs, which run on several threads.
//!
//! A solution ends the later jobs only, so the least one is always found. Boards are counted in the order
//! of the jobs, so the statistics and the limit on states do not depend on the threads either.

use std::ops::ControlFlow;

use search_core::{Meter, Stopped};

use super::board::Path;
use crate::wanted::Wanted;

#[derive(Clone, Default)]
struct JobResult {
    /// The boards that the meter has not been told of.
    uncounted: u64,
    is_finished: bool,
    solutions: Vec<Path>,
}

pub(super) struct JobResults<'a> {
    meter: &'a mut Meter,
    wanted: Wanted,
    /// By job.
    jobs: Vec<JobResult>,
    /// The first job that is not finished. Only its boards are counted as they come.
    front: usize,
    /// The jobs from this one on cannot change the answer.
    needed: usize,
    stopped: Option<Stopped>,
}

impl<'a> JobResults<'a> {
    pub(super) fn new(meter: &'a mut Meter, wanted: Wanted, count: usize) -> Self {
        let jobs = vec![JobResult::default(); count];
        Self { meter, wanted, jobs, front: 0, needed: count, stopped: None }
    }

    /// Takes note of more `boards`, and says whether the job should go on.
    pub(super) fn count(&mut self, job: usize, boards: u64) -> ControlFlow<()> {
        self.jobs[job].uncounted += boards;
        self.count_in_order();
        self.is_needed(job)
    }

    /// Takes note of a solution, and says whether the job should go on.
    pub(super) fn keep(&mut self, job: usize, solution: Path) -> ControlFlow<()> {
        // It will be handed on as moves of four bytes each.
        let bytes = 2 * size_of::<Path>() + solution.len() * (1 + size_of::<u32>());
        self.jobs[job].solutions.push(solution);
        if self.wanted == Wanted::Least {
            self.needed = self.needed.min(job + 1);
        } else if let Err(stopped) = self.meter.hold(bytes) {
            self.stop(stopped);
        }
        self.is_needed(job)
    }

    pub(super) fn finish(&mut self, job: usize, boards: u64) {
        self.jobs[job].uncounted += boards;
        self.jobs[job].is_finished = true;
        self.count_in_order();
    }

    pub(super) fn is_needed(&self, job: usize) -> ControlFlow<()> {
        if job < self.needed { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn count_in_order(&mut self) {
        while self.front < self.needed {
            let job = &mut self.jobs[self.front];
            let boards = std::mem::take(&mut job.uncounted);
            if let Err(stopped) = self.meter.visit(boards) {
                return self.stop(stopped);
            }
            if !job.is_finished {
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
        let jobs = self.jobs.into_iter().take(self.needed);
        let mut solutions: Vec<Path> = jobs.flat_map(|job| job.solutions).collect();
        solutions.sort();
        if self.wanted == Wanted::Least {
            solutions.truncate(1);
        }
        Ok(solutions)
    }
}
