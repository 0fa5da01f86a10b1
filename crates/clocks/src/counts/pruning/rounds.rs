//! Shares the tree among a fixed number of descents, which go on in rounds.
//!
//! In a round each descent does a fixed amount of work, and learns nothing from the others. Between
//! rounds they pool what they have found, in order. So the threads that run them, however many, change
//! neither the work that is done nor what has been found when the budget ends.

use std::sync::{Mutex, PoisonError};
use std::vec::IntoIter;

use super::descent::{Descent, Findings, Root};
use super::tables::Lanes;
use super::tree::{LANES, Tree};
use crate::budget::{Budget, Halt, MILLISECOND, Work};
use crate::counts::metric::Metric;
use crate::counts::shortest::Shortest;

/// Trees with fewer branches than this are done before threads would pay.
const SMALLEST_SHARED: f64 = 1e6;
/// A larger one has this many descents, which is also the most threads that can help.
const DESCENTS: usize = 16;
/// Descents take subtrees in turn, from at least this many.
const SUBTREES: usize = 256;
/// What each descent does in one round.
const WORK_PER_TURN: Work = MILLISECOND;

/// One descent's part in a round.
struct Turn<'a, 'root, const BINARY: bool> {
    descent: &'a mut Descent<'root, BINARY>,
    /// The subtree that it is to begin, if it has finished its last.
    subtree: Option<usize>,
}

impl Tree {
    /// Offers every solution, among `counts` plus the kernel, that is as short as any. A state, for
    /// the meter, is one table entry.
    pub(crate) fn offer_shortest(
        &self,
        counts: &[u32],
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let metric = shortest.metric;
        let starts = self.starts_of_lanes(counts, metric);
        let root = Root { tree: self, metric, starts, top_levels: self.top_levels() };
        if self.full_turn == 2 {
            search::<true>(&root, shortest, budget)
        } else {
            search::<false>(&root, shortest, budget)
        }
    }

    /// How many levels it takes to make enough subtrees. At least half are left for the descents.
    fn top_levels(&self) -> usize {
        let mut top = 0;
        while top < self.levels.len() / 2 && self.branches(top) < SUBTREES as f64 {
            top += 1;
        }
        top
    }

    /// `counts` plus each combination of the generators that go across.
    fn starts_of_lanes(&self, counts: &[u32], metric: Metric) -> Vec<Vec<u32>> {
        let mut starts = vec![counts.to_vec()];
        for generator in &self.across {
            // The list grows as it is read, so a start with one multiple gives that with the next.
            let new_starts = starts.len() * (usize::from(generator.order) - 1);
            for earlier in 0..new_starts {
                let mut start = starts[earlier].clone();
                metric.add(&mut start, &generator.counts);
                starts.push(start);
            }
        }
        starts
    }

    /// The ways to fix the first so many `levels`.
    fn branches(&self, levels: usize) -> f64 {
        self.levels[..levels].iter().map(|level| f64::from(level.order)).product()
    }
}

fn search<const BINARY: bool>(
    root: &Root<'_>,
    shortest: &mut Shortest,
    budget: &mut Budget<'_>,
) -> Result<(), Halt> {
    let tree = root.tree;
    let is_large = tree.branches(tree.levels.len()) * LANES as f64 >= SMALLEST_SHARED;
    let count = if is_large { DESCENTS } else { 1 };
    let threads = if is_large { budget.meter.threads().min(DESCENTS) } else { 1 };
    budget.meter.hold(count * tree.groups * tree.table_length() * size_of::<Lanes>())?;
    let mut descents = vec![Descent::<BINARY>::new(root)];
    while descents.len() < count {
        descents.push(descents[0].twin());
    }

    let mut subtrees = 0..tree.branches(root.top_levels) as usize;
    while !subtrees.is_empty() || !descents.iter().all(Descent::is_idle) {
        budget.check()?;
        let mut turns = Vec::new();
        for descent in &mut descents {
            let subtree = if descent.is_idle() { subtrees.next() } else { None };
            turns.push(Turn { descent, subtree });
        }
        run_round(turns, shortest.length, threads);
        for descent in &mut descents {
            pool(descent.take_findings(), shortest, budget)?;
        }
    }
    Ok(())
}

/// Offers what one descent has found, and counts its work.
fn pool(findings: Findings, shortest: &mut Shortest, budget: &mut Budget<'_>) -> Result<(), Halt> {
    let mut work = findings.work;
    for counts in &findings.solutions {
        shortest.offer(counts, budget.meter)?;
        work += Shortest::work_of_offer(counts);
    }
    budget.record(findings.entries, work)?;
    Ok(())
}

/// Shares the `turns` among so many `threads`, of which this is one.
fn run_round<const BINARY: bool>(turns: Vec<Turn<'_, '_, BINARY>>, best: usize, threads: usize) {
    let turns = Mutex::new(turns.into_iter());
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others take its turns.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || take_turns(&turns, best));
        }
        take_turns(&turns, best);
    });
}

fn take_turns<const BINARY: bool>(turns: &Mutex<IntoIter<Turn<'_, '_, BINARY>>>, best: usize) {
    loop {
        // The lock is released at the end of this statement, before the turn is taken.
        let turn = turns.lock().unwrap_or_else(PoisonError::into_inner).next();
        let Some(Turn { descent, subtree }) = turn else { return };
        if let Some(subtree) = subtree {
            descent.begin(subtree);
        }
        descent.resume(best, WORK_PER_TURN);
    }
}
