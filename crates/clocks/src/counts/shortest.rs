//! Keeps the shortest of the solutions that a method comes across.

use search_core::{BigUint, Meter, Stopped};

use super::metric::Metric;
use crate::Rules;
use crate::budget::Work;

/// The work of keeping a solution, and what each of its counts adds to that.
const WORK_OF_OFFER: Work = 1500;
const WORK_OF_OFFERED_COUNT: Work = 20;
/// What a kept solution takes beside its steps: the allocator's header, and its place in a list that
/// doubles.
const SOLUTION_OVERHEAD_BYTES: usize = 32 + 2 * size_of::<Vec<i32>>();

/// What is asked of the shortest solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Least,
    Count,
    All,
}

pub(crate) struct Shortest {
    pub(crate) metric: Metric,
    /// The net steps of the least solution, or of all the shortest.
    kept: Vec<Vec<i32>>,
    pub(crate) wanted: Wanted,
    /// How many solutions have been paid for in memory.
    most_kept: usize,
    /// The length of the best solution so far. A longer one is of no interest.
    pub(crate) length: usize,
    /// The counts of the first solution of that length, for a caller that settles for any.
    pub(crate) best_so_far: Option<Vec<u32>>,
    /// A search has shown that no solution is shorter than this.
    pub(crate) ruled_out: usize,
    /// How many solutions of that length were offered.
    pub(crate) count: BigUint,
}

impl Shortest {
    pub(crate) fn new(rules: &Rules, wanted: Wanted) -> Self {
        Self {
            metric: Metric::of(rules),
            kept: Vec::new(),
            wanted,
            best_so_far: None,
            ruled_out: 0,
            most_kept: 0,
            length: usize::MAX,
            count: BigUint::ZERO,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// Forgets which solutions were offered, so that another search can offer them again. Their length
    /// stays, as its bound.
    pub(crate) fn start_over(&mut self) {
        self.kept = Vec::new();
        self.count = BigUint::ZERO;
    }

    /// What [`offer`](Self::offer) costs, if the solution is as short as any so far.
    #[inline(always)]
    pub(crate) fn work_of_offer(counts: &[u32]) -> Work {
        WORK_OF_OFFER + counts.len() as Work * WORK_OF_OFFERED_COUNT
    }

    /// Considers a solution. None may be offered twice.
    #[inline]
    pub(crate) fn offer(&mut self, counts: &[u32], meter: &mut Meter) -> Result<(), Stopped> {
        let length = self.metric.length(counts);
        if length > self.length {
            return Ok(());
        }
        self.take(counts, length, meter)
    }

    /// Takes in a solution that is as short as any so far.
    fn take(&mut self, counts: &[u32], length: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let metric = self.metric;
        if length < self.length {
            self.start_over();
            self.length = length;
            self.best_so_far = Some(counts.to_vec());
        }
        let steps: Vec<i32> = counts.iter().map(|&count| metric.steps(count)).collect();
        // Each half turn can be made forward or back, and so doubles the solutions that these counts give.
        let half_turns: Vec<usize> =
            (0..steps.len()).filter(|&index| metric.goes_both_ways(steps[index])).collect();
        self.count += BigUint::from(1u8) << half_turns.len();
        if self.wanted == Wanted::All {
            self.keep_each_way(steps, &half_turns, meter)
        } else {
            self.keep_if_least(steps, meter)
        }
    }

    fn keep_if_least(&mut self, steps: Vec<i32>, meter: &mut Meter) -> Result<(), Stopped> {
        if let Some(least) = self.kept.first()
            && self.metric.compare(least, &steps).is_lt()
        {
            return Ok(());
        }
        self.kept.clear();
        self.keep(steps, meter)
    }

    /// Keeps `steps`, with every choice of direction for the moves that are `half_turns`.
    fn keep_each_way(
        &mut self,
        steps: Vec<i32>,
        half_turns: &[usize],
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let first = self.kept.len();
        self.keep(steps, meter)?;
        for &index in half_turns {
            for forward in first..self.kept.len() {
                let mut backward = self.kept[forward].clone();
                backward[index] *= -1;
                self.keep(backward, meter)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, steps: Vec<i32>, meter: &mut Meter) -> Result<(), Stopped> {
        if self.kept.len() == self.most_kept {
            meter.hold(size_of_val(&steps[..]) + SOLUTION_OVERHEAD_BYTES)?;
            self.most_kept += 1;
        }
        self.kept.push(steps);
        Ok(())
    }

    /// The net steps of the solutions kept, least solution first.
    pub(crate) fn take_sorted(&mut self) -> Vec<Vec<i32>> {
        self.kept.sort_unstable_by(|a, b| self.metric.compare(a, b));
        std::mem::take(&mut self.kept)
    }
}
