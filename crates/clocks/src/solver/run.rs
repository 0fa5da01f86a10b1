//! Carries a plan out.

use search_core::{Limit, Meter, Stopped};

use super::answer::{Found, SolveError, Solved};
use super::bidirectional::Bidirectional;
use super::counting::Counting;
use super::method::Method;
use super::plan::{AlgebraTurn, Effort, Plan, Planner, Turns};
use super::solve::Solver;
use super::task::Task;
use crate::budget::{Budget, Halt};
use crate::counts::shortest::{Shortest, Wanted};
use crate::counts::{combinations, dfs};
use crate::linear::Echelon;

/// Algebra and the search from both ends, on one task.
struct Race<'a> {
    turns: Turns,
    task: &'a Task<'a>,
    echelon: &'a Echelon,
    counting: &'a mut Counting,
    planner: &'a mut Planner,
    /// The search from both ends, if it takes part.
    bidirectional: Option<Bidirectional<'a>>,
}

impl Solver<'_> {
    /// Finds what is `wanted`, exactly, by the method that is `asked` for.
    pub(super) fn find(
        &mut self,
        task: &Task<'_>,
        asked: Method,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Solved, SolveError> {
        let plan = self.planner.plan(asked, task, Effort::Full)?;
        let mut shortest = Shortest::new(self.rules, wanted);
        match self.run(plan, task, &mut shortest, meter) {
            Ok(solved) => Ok(solved),
            Err(Halt::Stopped(stopped)) => Err(stopped.into()),
            Err(Halt::Spent) => Err(self.planner.refusal()),
        }
    }

    /// If the plan ends with no answer, `shortest` holds what is known of one.
    pub(super) fn run(
        &mut self,
        plan: Plan,
        task: &Task<'_>,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<Solved, Halt> {
        match plan {
            Plan::Dfs => {
                for offset in task.offsets() {
                    dfs::dfs(self.rules, offset, shortest, meter)?;
                }
                Ok(Solved { found: finished(shortest, meter)?, method: Method::Dfs })
            }
            Plan::Enumerate => {
                for offset in task.offsets() {
                    combinations::enumerate(self.rules, offset, shortest, meter)?;
                }
                Ok(Solved { found: finished(shortest, meter)?, method: Method::Enumerate })
            }
            Plan::Turns(turns) => match self.take_turns(turns, task, shortest, meter) {
                Err(Halt::Spent) if turns.has_table => self.look_up(task, shortest.wanted, meter),
                ending => ending,
            },
        }
    }

    /// Runs algebra and the search from both ends, as far as they are planned.
    ///
    /// Algebra leads, and its budget lets the other search keep pace. Once algebra has ended without an
    /// answer, because its work is spent or the other has finished, the other goes on alone.
    fn take_turns(
        &mut self,
        turns: Turns,
        task: &Task<'_>,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<Solved, Halt> {
        let Self { echelon, boards, counting, planner, .. } = self;
        let mut bidirectional = None;
        if let Some(allowance) = turns.both_ends
            && let Some(boards) = boards
        {
            bidirectional = Some(Bidirectional::new(boards, task, echelon, allowance, meter));
        }
        let mut race = Race { turns, task, echelon, counting, planner, bidirectional };

        if let Some(turn) = turns.algebra {
            match race.run_algebra(turn, shortest, meter) {
                Ok(found) => return Ok(Solved { found, method: Method::Algebra }),
                Err(halt) if race.goes_on_after(&halt) => shortest.start_over(),
                Err(halt) => return Err(halt),
            }
        }
        let found = race.finish_bidirectional(shortest, meter)?;
        Ok(Solved { found, method: Method::Bidirectional })
    }

    fn look_up(
        &mut self,
        task: &Task<'_>,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Solved, Halt> {
        let boards = self.boards.as_mut().expect("a table is planned only for boards");
        let found = boards.look_up(task, &self.echelon, wanted, meter)?;
        Ok(Solved { found, method: Method::Bfs })
    }
}

impl Race<'_> {
    fn run_algebra(
        &mut self,
        turn: AlgebraTurn,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<Found, Halt> {
        // Its memory is free again for the others afterwards.
        let found = meter.scoped(|meter| {
            let mut budget = Budget::new(turn.allowance, meter);
            if let Some(bidirectional) = &mut self.bidirectional {
                budget.share_with(bidirectional);
            }
            let ending =
                self.counting.run(turn.technique, self.task, self.echelon, shortest, &mut budget);
            self.planner.note_spent(budget.spent());
            ending?;
            Ok(finished(shortest, meter)?)
        });
        if let Some(bidirectional) = &self.bidirectional {
            meter.absorb(bidirectional.stats());
        }
        found
    }

    /// Whether another method may still answer, once algebra has ended with this `halt`.
    fn goes_on_after(&self, halt: &Halt) -> bool {
        match halt {
            Halt::Spent => true,
            Halt::Stopped(stopped) => self.turns.has_table && lacks_memory(stopped),
        }
    }

    /// Lets the search from both ends go on alone. [`Halt::Spent`] if it does not take part.
    fn finish_bidirectional(
        self,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<Found, Halt> {
        let Some(mut bidirectional) = self.bidirectional else { return Err(Halt::Spent) };
        let had_algebra = self.turns.algebra.is_some();
        let is_alone = !had_algebra && !self.turns.has_table;
        let found = bidirectional.finish(shortest.wanted, is_alone, meter);

        meter.absorb(bidirectional.stats());
        shortest.ruled_out = shortest.ruled_out.max(bidirectional.stats().depth());
        // The two keep pace, so the work of only one counts towards the table.
        if !had_algebra && self.turns.has_table {
            self.planner.note_spent(bidirectional.spent());
        }
        found
    }
}

/// What a search of counts has found, once it has offered every shortest solution.
fn finished(shortest: &mut Shortest, meter: &mut Meter) -> Result<Found, Stopped> {
    let length = if shortest.is_empty() { 0 } else { shortest.length };
    meter.reach(length)?;
    meter.hold(length * size_of::<u32>())?;
    let count = std::mem::take(&mut shortest.count);
    Ok(Found::Steps { length, count, sorted: shortest.take_sorted() })
}

fn lacks_memory(stopped: &Stopped) -> bool {
    matches!(stopped.limit(), Limit::Memory(_) | Limit::Allocation)
}
