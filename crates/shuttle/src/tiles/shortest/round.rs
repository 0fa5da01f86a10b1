//! One round of IDA*: looks for the solutions of one length, on any number of threads.
//!
//! The first few moves are searched breadth first, and make the *trunk*. Each board at its end is a *job*,
//! which one thread searches depth first.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};

use search_core::{Meter, Stopped};

use super::board::Path;
use super::expander::{BATCH, Expander};
use super::job_results::JobResults;
use super::lookup::{Lookup, MOST_GROUPS};
use super::node::Node;
use super::workers;
use crate::rules::MAX_CELLS;
use crate::wanted::Wanted;

/// A round visits about so many times as many boards as the one before.
pub(super) const GROWTH: u64 = 6;

/// A round is cut into jobs of about so many boards.
const BOARDS_IN_JOB: u64 = 5000;
const MOST_JOBS: u64 = 1 << 10;
/// A batch that has shrunk below the first size is filled up to the second, which leaves it room to grow.
const SHRUNK_BATCH: usize = BATCH * 3 / 4;
const REFILLED_BATCH: usize = BATCH * 7 / 8;
/// A job reports after so many boards.
const REPORT_INTERVAL: u64 = 1 << 13;

pub(super) struct Round<'a> {
    pub(super) lookup: &'a Lookup<'a>,
    /// The length of the solutions that are looked for. None is shorter.
    pub(super) length: usize,
    /// A forecast, which decides only how the work is shared.
    pub(super) expected_boards: u64,
}

impl Round<'_> {
    /// The solutions that the exits were learnt for, in ascending order.
    pub(super) fn run(&self, meter: &mut Meter) -> Result<Vec<Path>, Stopped> {
        if self.length < self.lookup.bound() {
            return Ok(Vec::new());
        }
        // Nodes are copied all the time, so the smallest that fits is taken. The first two have at most 128 bytes.
        if let Some(start) = Node::<16, 6, 23>::start_of(self.lookup, self.length) {
            return self.run_from(start, meter);
        }
        if let Some(start) = Node::<25, 8, 30>::start_of(self.lookup, self.length) {
            return self.run_from(start, meter);
        }
        if let Some(start) = Node::<36, 16, 51>::start_of(self.lookup, self.length) {
            return self.run_from(start, meter);
        }
        // No bound is near 2,048 moves, and no round is reached that is hundreds of moves longer than its bound.
        let start = Node::<MAX_CELLS, MOST_GROUPS, 512>::start_of(self.lookup, self.length);
        self.run_from(start.expect("the largest node fits any round"), meter)
    }

    fn run_from<const CELLS: usize, const GROUPS: usize, const PATH: usize>(
        &self,
        start: Node<CELLS, GROUPS, PATH>,
        meter: &mut Meter,
    ) -> Result<Vec<Path>, Stopped> {
        let jobs_wanted = (self.expected_boards / BOARDS_IN_JOB).min(MOST_JOBS) as usize;
        let mut expander = Expander::new(self.lookup);
        let mut ends = vec![start];
        let mut children = Vec::new();
        while ends.len() < jobs_wanted && ends.first().is_some_and(|end| end.moves_left > 0) {
            meter.visit(ends.len() as u64)?;
            for parents in std::mem::take(&mut ends).chunks(BATCH) {
                expander.expand(parents, &mut children);
                ends.extend_from_slice(&children);
            }
        }

        let threads = if ends.len() > 1 { meter.threads() } else { 1 };
        let results = Mutex::new(JobResults::new(meter, self.lookup.exits.wanted, ends.len()));
        workers::share(threads, &ends, |index, &end| {
            let job = Job {
                round: self,
                index,
                results: &results,
                batch: vec![end],
                waiting: Vec::new(),
                uncounted: 0,
            };
            job.run();
        });
        results.into_inner().expect("no thread panics").close()
    }
}

/// Its boards are in the order of their paths, whatever their depths. The first few are replaced by their children
/// again and again, so that a batch is full until the job is nearly done.
struct Job<'a, 'm, const CELLS: usize, const GROUPS: usize, const PATH: usize> {
    round: &'a Round<'a>,
    index: usize,
    results: &'a Mutex<JobResults<'m>>,
    /// The first boards.
    batch: Vec<Node<CELLS, GROUPS, PATH>>,
    /// The others, from the last to the first.
    waiting: Vec<Node<CELLS, GROUPS, PATH>>,
    uncounted: u64,
}

impl<'m, const CELLS: usize, const GROUPS: usize, const PATH: usize>
    Job<'_, 'm, CELLS, GROUPS, PATH>
{
    fn run(mut self) {
        if self.results().is_needed(self.index).is_continue() {
            let _ = self.search();
            self.results().finish(self.index, self.uncounted);
        }
    }

    fn search(&mut self) -> ControlFlow<()> {
        let mut expander = Expander::new(self.round.lookup);
        let mut children = Vec::new();
        while !self.batch.is_empty() {
            self.take_goals()?;
            self.count(self.batch.len())?;
            expander.expand(&self.batch, &mut children);
            std::mem::swap(&mut self.batch, &mut children);
            self.level_batch();
        }
        ControlFlow::Continue(())
    }

    /// A board with no move left has a bound of 0, so every tile is home.
    fn take_goals(&mut self) -> ControlFlow<()> {
        while let Some(place) = self.batch.iter().position(|node| node.moves_left == 0) {
            let solution = self.batch.remove(place).path(self.round.lookup, self.round.length);
            self.results().keep(self.index, solution)?;
            if self.round.lookup.exits.wanted == Wanted::Least {
                // Only the boards before it can lead to a lesser solution.
                self.batch.truncate(place);
                self.waiting.clear();
            }
        }
        ControlFlow::Continue(())
    }

    /// Keeps the batch nearly full, and never too large.
    fn level_batch(&mut self) {
        if self.batch.len() > BATCH {
            self.waiting.extend(self.batch.drain(BATCH..).rev());
        } else if self.batch.len() < SHRUNK_BATCH {
            let room = REFILLED_BATCH - self.batch.len();
            let staying = self.waiting.len().saturating_sub(room);
            self.batch.extend(self.waiting.drain(staying..).rev());
        }
    }

    fn count(&mut self, boards: usize) -> ControlFlow<()> {
        self.uncounted += boards as u64;
        if self.uncounted < REPORT_INTERVAL {
            return ControlFlow::Continue(());
        }
        let boards = std::mem::take(&mut self.uncounted);
        self.results().count(self.index, boards)
    }

    fn results(&self) -> MutexGuard<'_, JobResults<'m>> {
        self.results.lock().expect("no thread panics")
    }
}
