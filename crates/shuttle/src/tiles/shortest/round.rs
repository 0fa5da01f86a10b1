//! One round of IDA*: looks for the solutions of one length, on any number of threads.
//!
//! The first few moves are searched breadth first, and make the *trunk*. Each board at its end is a *job*,
//! which one thread searches depth first.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard};

use search_core::{Meter, Stopped};

use super::board::Path;
use super::heuristic::VIEWS;
use super::job_results::JobResults;
use super::lookup::Lookup;
use super::tree::{Node, Tree};
use super::workers;
use crate::rules::MAX_CELLS;
use crate::wanted::Wanted;

/// A round is cut into jobs of about so many boards.
const BOARDS_IN_JOB: u64 = 3000;
const MOST_JOBS: u64 = 1 << 10;
/// The boards that are expanded together take so many bytes. A job holds their children at each depth.
const BATCH_BYTES: usize = 10 << 10;
/// A job reports after so many boards.
const REPORT_INTERVAL: u64 = 1 << 12;

pub(super) struct Round<'a> {
    pub(super) lookup: &'a Lookup<'a>,
    /// The length of the solutions that are looked for. None is shorter.
    pub(super) length: usize,
    pub(super) wanted: Wanted,
    /// A forecast, which decides only how the work is shared.
    pub(super) expected_boards: u64,
}

impl Round<'_> {
    /// The solutions, in ascending order.
    pub(super) fn run(&self, meter: &mut Meter) -> Result<Vec<Path>, Stopped> {
        // Nodes are copied all the time, so the smallest that fits is taken.
        if let Some(start) = Node::<16, 6>::start_of(self.lookup) {
            return self.run_from(start, meter);
        }
        if let Some(start) = Node::<36, 16>::start_of(self.lookup) {
            return self.run_from(start, meter);
        }
        let start = Node::<MAX_CELLS, { VIEWS * MAX_CELLS }>::start_of(self.lookup);
        self.run_from(start.expect("a view has fewer groups than there are cells"), meter)
    }

    fn run_from<const CELLS: usize, const GROUPS: usize>(
        &self,
        start: Node<CELLS, GROUPS>,
        meter: &mut Meter,
    ) -> Result<Vec<Path>, Stopped> {
        let jobs_wanted = (self.expected_boards / BOARDS_IN_JOB).min(MOST_JOBS) as usize;
        let mut trunk = Tree::new(self.lookup, start);
        let mut ends = 0..1;
        let mut moves_left = self.length;
        while ends.len() < jobs_wanted && moves_left > 0 {
            ends = trunk.expand(ends, moves_left);
            moves_left -= 1;
        }
        meter.visit(ends.start as u64)?;

        let ends: Vec<usize> = ends.collect();
        let threads = if ends.len() > 1 { meter.threads() } else { 1 };
        let results = Mutex::new(JobResults::new(meter, self.wanted, ends.len()));
        workers::share(threads, &ends, |index, &end| {
            let tree = Tree::new(self.lookup, trunk.nodes[end]);
            let job =
                Job { index, results: &results, prefix: trunk.path_to(end), tree, uncounted: 0 };
            job.run(moves_left);
        });
        results.into_inner().expect("no thread panics").close()
    }
}

struct Job<'a, 'm, const CELLS: usize, const GROUPS: usize> {
    index: usize,
    results: &'a Mutex<JobResults<'m>>,
    /// The moves that lead to the root of its tree.
    prefix: Path,
    tree: Tree<'a, CELLS, GROUPS>,
    uncounted: u64,
}

impl<'m, const CELLS: usize, const GROUPS: usize> Job<'_, 'm, CELLS, GROUPS> {
    const BATCH: usize = BATCH_BYTES / size_of::<Node<CELLS, GROUPS>>();

    fn run(mut self, moves_left: usize) {
        if self.results().is_needed(self.index).is_continue() {
            let _ = self.descend(0..1, moves_left);
            self.results().finish(self.index, self.uncounted);
        }
    }

    /// Searches all that lies below the nodes of `layer`, which are the last in the tree.
    fn descend(&mut self, layer: Range<usize>, moves_left: usize) -> ControlFlow<()> {
        // A bound of 0 means that every tile is home.
        if moves_left == 0 {
            return self.keep(layer);
        }
        for first in layer.clone().step_by(Self::BATCH) {
            let batch = first..layer.end.min(first + Self::BATCH);
            self.count(batch.len())?;
            let children = self.tree.expand(batch, moves_left);
            self.descend(children, moves_left - 1)?;
            self.tree.nodes.truncate(layer.end);
        }
        ControlFlow::Continue(())
    }

    fn keep(&self, goals: Range<usize>) -> ControlFlow<()> {
        for goal in goals {
            let solution = [self.prefix.as_slice(), &self.tree.path_to(goal)].concat();
            self.results().keep(self.index, solution)?;
        }
        ControlFlow::Continue(())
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
