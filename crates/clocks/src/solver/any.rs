//! Any solution, where the shortest would take long.

use search_core::{Limit, Meter, Stopped};

use super::answer::{Answer, SolveError};
use super::method::Method;
use super::plan::Effort;
use super::solve::Solver;
use super::task::Task;
use crate::Puzzle;
use crate::budget::{Budget, Halt, MILLISECOND, Work};
use crate::counts::algebra;
use crate::counts::shortest::{Shortest, Wanted};
use crate::graph;

/// What is spent on shortening the best solution so far, once the exact search has given up.
const SHORTENING: Work = 300 * MILLISECOND;
/// With stops there is no solution so far, and this is spent on looking for one.
const GREEDY: Work = 1000 * MILLISECOND;

impl Solver<'_> {
    /// As [`solve`](Self::solve), but where `Auto` or `Algebra` would take more than about two seconds,
    /// or runs out of time or memory, it settles for the best solution so far, and
    /// [`Answer::is_shortest`] is false. "No solution" is always proved.
    ///
    /// If it has no solution to settle for, it goes on as `solve` does. That can happen with stops, or
    /// if its best is past the depth limit.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), but without stops or a depth limit those two methods never have too
    /// much to try.
    pub fn solve_any(&mut self, puzzle: &Puzzle<'_>, method: Method) -> Result<Answer, SolveError> {
        if !matches!(method, Method::Auto | Method::Algebra) {
            return self.solve(puzzle, method);
        }
        let mut meter = self.begin(puzzle)?;
        let task = Task::new(puzzle, &self.echelon, &mut meter)?;
        let plan = self.planner.plan(method, &task, Effort::Quick)?;

        let mut shortest = Shortest::new(self.rules, Wanted::Least);
        match self.run(plan, &task, &mut shortest, &mut meter) {
            Ok(solved) => return Ok(self.answer(&solved, &meter)),
            // The shortest solution is past the depth limit, so every other is too.
            Err(Halt::Stopped(stopped)) if matches!(stopped.limit(), Limit::Depth(_)) => {
                return Err(stopped.into());
            }
            Err(_) => {}
        }

        if let Some(answer) = self.best_so_far(&task, &shortest, &mut meter)? {
            return Ok(answer);
        }
        let solved = self.find(&task, method, Wanted::Least, &mut meter)?;
        Ok(self.answer(&solved, &meter))
    }

    /// Some solution within the limits, given what the exact search has left in `shortest`.
    fn best_so_far(
        &self,
        task: &Task<'_>,
        shortest: &Shortest,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        let lower_bound = task.fewest_conceivable().max(shortest.ruled_out);
        meter.reach(lower_bound)?;
        let moves = if self.rules.has_stops() {
            greedy_within_depth(task, meter)
        } else {
            self.shorten_best(task, shortest, meter)
        };
        if moves.is_none() {
            return Ok(None);
        }
        let lower_bound = Some(lower_bound);
        Ok(Some(Answer { moves, lower_bound, method: Method::Algebra, stats: meter.stats() }))
    }

    /// The best solution that is known, made shorter where that is easy. `None` if it is past a limit.
    fn shorten_best(
        &self,
        task: &Task<'_>,
        shortest: &Shortest,
        meter: &mut Meter,
    ) -> Option<Vec<u32>> {
        let metric = shortest.metric;
        let known = task.ways.iter().map(|way| &way.counts).chain(&shortest.best_so_far);
        let best = known.min_by_key(|counts| metric.length(counts))?;
        let mut budget = Budget::new(SHORTENING, meter);
        let counts = algebra::shorten(best.clone(), &self.echelon.kernel, metric, &mut budget);
        self.listed(&counts, meter).ok()
    }
}

fn greedy_within_depth(task: &Task<'_>, meter: &mut Meter) -> Option<Vec<u32>> {
    let moves = greedy(&task.puzzle, GREEDY, meter)?;
    if meter.reach(moves.len()).is_err() {
        return None;
    }
    Some(moves)
}

/// A solution under stops, if so much `work` finds one within the limits.
pub(super) fn greedy(puzzle: &Puzzle<'_>, work: Work, meter: &mut Meter) -> Option<Vec<u32>> {
    let mut budget = Budget::new(work, meter);
    let ending = budget.with_own_memory(|budget| graph::any_solution(puzzle, budget));
    ending.unwrap_or(None)
}
