//! Depth-first passes over the rows of the triangle, each with a higher limit than the last.

use search_core::Stopped;

use super::triangle::{Row, Triangle, add_multiple};
use crate::budget::{Budget, Halt, MICROSECOND, Work};
use crate::counts::shortest::{Metric, Shortest};
use crate::counts::vectors::vectorised;

/// The work of finding the choices for one row, of taking one, and of each count that is added or read.
const OPENING: Work = 100;
const CHOICE: Work = 60;
const ADDED_COUNT: Work = 2;
const MULTIPLIED_COUNT: Work = 5;
/// The work between two reports to the budget.
const REPORTED_WORK: Work = 50 * MICROSECOND;

/// A pass should take from so many to so many times the work of the one before. Less, and there are
/// too many passes; more, and the last goes far past the solution.
const LEAST_GROWTH: Work = 2;
const MOST_GROWTH: Work = 6;
/// After a pass that meets this part of all solutions, a limit can no longer save much.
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
        if work < LEAST_GROWTH * work_before {
            rise *= 2;
        } else if work > MOST_GROWTH * work_before {
            rise = (rise / 2).max(1);
        }
        work_before = work;
        let has_met_many = solutions as f64 >= LARGE_SHARE * triangle.sums * starts.len() as f64;
        limit = if has_met_many { usize::MAX } else { limit + rise };
    }
}

struct Pass<'a> {
    rows: &'a [Row],
    metric: Metric,
    /// The most that the moves may cost, from the last row's last move on.
    limit: usize,
    /// Solutions in which those cost less were offered by an earlier pass.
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
    /// How many there are after the present one.
    left: u32,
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

    /// No choice is ever undone: whatever multiples of the later rows `counts` holds, it is a solution
    /// to start from.
    #[inline(always)]
    fn run(&mut self, start: &[u32], budget: &mut Budget<'_>) -> Result<(), Halt> {
        let mut counts = start.to_vec();
        let mut levels: Vec<Level> = Vec::new();
        self.unreported_work += counts.len() as Work * ADDED_COUNT;
        loop {
            if self.unreported_work >= REPORTED_WORK {
                self.report(budget)?;
                budget.check()?;
            }
            // The moves from `end` on have been paid for.
            let (end, paid) = match levels.last() {
                Some(level) => (self.rows[levels.len() - 1].last + 1, level.cost_after),
                None => (counts.len(), 0),
            };
            if let Some(row) = self.rows.get(levels.len()) {
                let cost_after = paid + self.metric.length(&counts[row.last + 1..end]);
                if let Some(level) = self.first_choice(row, cost_after, &mut counts) {
                    levels.push(level);
                    continue;
                }
            } else {
                self.consider(&counts, end, paid, budget)?;
            }
            if !self.next_choice(&mut levels, &mut counts) {
                return Ok(());
            }
        }
    }

    /// Makes the first choice for `row`; `None` if every one costs too much.
    #[inline(always)]
    fn first_choice(&mut self, row: &Row, cost_after: usize, counts: &mut [u32]) -> Option<Level> {
        self.unreported_work += OPENING;
        let turn = self.metric.full_turn;
        let present = counts[row.last];
        let (first, choices) = match self.limit.min(self.shortest.length).checked_sub(cost_after) {
            Some(room) => self.metric.affordable(present, row.stride, room),
            None => (present, 0),
        };
        self.has_left_out |= choices * row.stride < turn;
        if choices == 0 {
            return None;
        }
        self.unreported_choices += 1;
        if first != present {
            let ahead = if first > present { first - present } else { first + turn - present };
            add_multiple(&mut counts[row.first..], &row.counts, ahead / row.stride, turn);
            self.unreported_work += CHOICE + row.counts.len() as Work * MULTIPLIED_COUNT;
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
            self.unreported_work += CHOICE + row.counts.len() as Work * ADDED_COUNT;
            return true;
        }
        false
    }

    /// Every row has its choice, and the moves from `end` on cost what is `paid`.
    #[inline(always)]
    fn consider(
        &mut self,
        counts: &[u32],
        end: usize,
        paid: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        self.solutions += 1;
        let chosen = self.rows.last().map_or(0, |row| self.metric.cost(counts[row.last]) as usize);
        if paid + chosen < self.least_new {
            return Ok(());
        }
        self.unreported_work += end as Work * ADDED_COUNT;
        if paid + self.metric.length(&counts[..end]) > self.shortest.length {
            return Ok(());
        }
        self.unreported_work += Shortest::work_of_offer(counts);
        self.shortest.offer(counts, budget.meter)
    }

    fn report(&mut self, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let choices = std::mem::take(&mut self.unreported_choices);
        budget.record(choices, std::mem::take(&mut self.unreported_work))
    }
}
