//! Depth-first passes over the rows of the triangle, each with a higher limit than the last.

use search_core::Stopped;

use super::triangle::{Row, Triangle, add_multiple};
use crate::budget::{Budget, Halt, MICROSECOND, Work};
use crate::counts::metric::{Metric, Run};
use crate::counts::shortest::Shortest;
use crate::counts::vectors::vectorised;

/// The work of finding the choices for one row, and of taking one of them.
const WORK_OF_ROW: Work = 100;
const WORK_OF_CHOICE: Work = 60;
/// The work of one count that is added or read, and of one that is multiplied first.
const WORK_OF_ADDED_COUNT: Work = 2;
const WORK_OF_MULTIPLIED_COUNT: Work = 5;
/// The work between two reports to the budget.
const WORK_PER_REPORT: Work = 50 * MICROSECOND;

/// A pass should take at least this many times the work of the one before, or there are too many passes.
const LEAST_GROWTH: Work = 2;
/// It should take at most this many times, or the last pass goes far past the solution.
const MOST_GROWTH: Work = 6;
/// After a pass that meets this part of all solutions, a limit cannot save much.
const LARGE_SHARE: f64 = 1.0 / 16.0;

/// Offers every solution, among `starts` plus the kernel, that is as short as any.
pub(crate) fn offer_shortest(
    triangle: &Triangle,
    starts: &[&[u32]],
    shortest: &mut Shortest,
    budget: &mut Budget<'_>,
) -> Result<(), Halt> {
    let mut limit = 0;
    let mut least_new = 0;
    let mut rise = 1;
    let mut work_before = 0;
    loop {
        let spent_before = budget.spent();
        let mut pass = Pass::new(triangle, limit, least_new, shortest);
        for start in starts {
            vectorised(
                #[inline(always)]
                || pass.run(start, budget),
            )?;
        }
        pass.report(budget)?;
        let Pass { has_left_out, solutions, .. } = pass;
        if !has_left_out || limit >= shortest.length {
            return Ok(());
        }
        least_new = limit + 1;
        shortest.ruled_out = shortest.ruled_out.max(least_new);
        budget.meter.reach(least_new)?;

        let work = budget.spent() - spent_before;
        rise = next_rise(rise, work, work_before);
        work_before = work;
        let has_met_many = solutions as f64 >= LARGE_SHARE * triangle.sums * starts.len() as f64;
        limit = if has_met_many { usize::MAX } else { limit + rise };
    }
}

/// How far to raise the limit, given the last `rise` and the work of the passes after and before it.
fn next_rise(rise: usize, work: Work, work_before: Work) -> usize {
    if work < LEAST_GROWTH * work_before {
        rise * 2
    } else if work > MOST_GROWTH * work_before {
        (rise / 2).max(1)
    } else {
        rise
    }
}

struct Pass<'a> {
    rows: &'a [Row],
    metric: Metric,
    /// The most that the chosen moves may cost. They are those from the last row's last move on.
    limit: usize,
    /// Solutions whose chosen moves cost less than this were offered by an earlier pass.
    least_new: usize,
    shortest: &'a mut Shortest,
    /// Whether a choice was left out for its cost.
    has_left_out: bool,
    solutions: u64,
    unreported_choices: u64,
    unreported_work: Work,
}

/// The choices for one row.
struct Level {
    /// What the moves after the row's last cost.
    cost_after: usize,
    /// How many choices there are after the present one.
    left: u32,
}

/// The moves at the end of a solution that no deeper row changes.
#[derive(Clone, Copy)]
struct Tail {
    /// The index of the first of them.
    start: usize,
    cost: usize,
}

impl<'a> Pass<'a> {
    fn new(
        triangle: &'a Triangle,
        limit: usize,
        least_new: usize,
        shortest: &'a mut Shortest,
    ) -> Self {
        Self {
            rows: &triangle.rows,
            metric: shortest.metric,
            limit,
            least_new,
            shortest,
            has_left_out: false,
            solutions: 0,
            unreported_choices: 0,
            unreported_work: 0,
        }
    }

    /// Goes through `start` plus the sums of rows. No choice is ever undone: whatever multiples of the
    /// later rows `counts` holds, it is a solution to start from.
    #[inline(always)]
    fn run(&mut self, start: &[u32], budget: &mut Budget<'_>) -> Result<(), Halt> {
        let mut counts = start.to_vec();
        let mut levels: Vec<Level> = Vec::new();
        self.unreported_work += counts.len() as Work * WORK_OF_ADDED_COUNT;
        loop {
            if self.unreported_work >= WORK_PER_REPORT {
                self.report(budget)?;
                budget.check()?;
            }
            let tail = match levels.last() {
                Some(level) => {
                    Tail { start: self.rows[levels.len() - 1].last + 1, cost: level.cost_after }
                }
                None => Tail { start: counts.len(), cost: 0 },
            };
            if let Some(row) = self.rows.get(levels.len()) {
                let cost_after = tail.cost + self.metric.length(&counts[row.last + 1..tail.start]);
                if let Some(level) = self.first_choice(row, cost_after, &mut counts) {
                    levels.push(level);
                    continue;
                }
            } else {
                self.consider(&counts, tail, budget)?;
            }
            if !self.next_choice(&mut levels, &mut counts) {
                return Ok(());
            }
        }
    }

    /// Makes the first choice for `row`; `None` if every one costs too much.
    #[inline(always)]
    fn first_choice(&mut self, row: &Row, cost_after: usize, counts: &mut [u32]) -> Option<Level> {
        self.unreported_work += WORK_OF_ROW;
        let turn = self.metric.full_turn;
        let present = counts[row.last];
        let most_cost = self.limit.min(self.shortest.length);
        let Run { first, length: choices } = match most_cost.checked_sub(cost_after) {
            Some(room) => self.metric.affordable(present, row.stride, room),
            None => Run { first: present, length: 0 },
        };
        let has_every_choice = choices * row.stride >= turn;
        self.has_left_out |= !has_every_choice;
        if choices == 0 {
            return None;
        }
        self.unreported_choices += 1;
        if first != present {
            let ahead = if first > present { first - present } else { first + turn - present };
            add_multiple(&mut counts[row.first..], &row.counts, ahead / row.stride, turn);
            self.unreported_work +=
                WORK_OF_CHOICE + row.counts.len() as Work * WORK_OF_MULTIPLIED_COUNT;
        }
        Some(Level { cost_after, left: choices - 1 })
    }

    /// Makes the next choice of the deepest level that has one, and says whether any has.
    #[inline(always)]
    fn next_choice(&mut self, levels: &mut Vec<Level>, counts: &mut [u32]) -> bool {
        while let Some(level) = levels.last_mut() {
            if level.left == 0 {
                levels.pop();
                continue;
            }
            level.left -= 1;
            let row = &self.rows[levels.len() - 1];
            self.metric.add(&mut counts[row.first..], &row.counts);
            self.unreported_choices += 1;
            self.unreported_work += WORK_OF_CHOICE + row.counts.len() as Work * WORK_OF_ADDED_COUNT;
            return true;
        }
        false
    }

    /// Every row has its choice. Offers the solution if it is new and short enough.
    #[inline(always)]
    fn consider(
        &mut self,
        counts: &[u32],
        tail: Tail,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        self.solutions += 1;
        let mut cost_of_chosen = tail.cost;
        if let Some(row) = self.rows.last() {
            cost_of_chosen += self.metric.cost(counts[row.last]) as usize;
        }
        if cost_of_chosen < self.least_new {
            return Ok(());
        }
        self.unreported_work += tail.start as Work * WORK_OF_ADDED_COUNT;
        let length = self.metric.length(&counts[..tail.start]) + tail.cost;
        if length > self.shortest.length {
            return Ok(());
        }
        self.unreported_work += Shortest::work_of_offer(counts);
        self.shortest.offer(counts, budget.meter)
    }

    fn report(&mut self, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let choices = std::mem::take(&mut self.unreported_choices);
        let work = std::mem::take(&mut self.unreported_work);
        budget.record(choices, work)
    }
}
