//! Carries a plan out.

use search_core::{Limit, Meter, Stopped};

use super::answer::{Found, SolveError};
use super::method::Method;
use super::plan::{Effort, Plan, Turns};
use super::rival::BothEndsRival;
use super::solve::Solver;
use super::task::Task;
use crate::budget::{Budget, Halt};
use crate::counts::shortest::{Shortest, Wanted};
use crate::counts::{combinations, dfs};

impl Solver<'_> {
    /// What is `wanted`, and the method that found it.
    pub(super) fn find(
        &mut self,
        task: &Task<'_>,
        asked: Method,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<(Found, Method), SolveError> {
        let plan = self.planner.plan(asked, task, Effort::Full)?;
        match self.follow(plan, task, &mut Shortest::new(self.rules, wanted), meter) {
            Ok(found) => Ok(found),
            Err(Halt::Stopped(stopped)) => Err(stopped.into()),
            Err(Halt::Spent) => Err(self.planner.refusal()),
        }
    }

    /// If the plan ends with no answer, `shortest` holds what is known of one.
    pub(super) fn follow(
        &mut self,
        plan: Plan,
        task: &Task<'_>,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<(Found, Method), Halt> {
        match plan {
            Plan::Dfs => {
                for offset in task.offsets() {
                    dfs::dfs(self.rules, offset, shortest, meter)?;
                }
                Ok((finished(shortest, meter)?, Method::Dfs))
            }
            Plan::Enumerate => {
                for offset in task.offsets() {
                    combinations::enumerate(self.rules, offset, shortest, meter)?;
                }
                Ok((finished(shortest, meter)?, Method::Enumerate))
            }
            Plan::Turns(turns) => match self.take_turns(turns, task, shortest, meter) {
                Err(Halt::Spent) if turns.has_table => {
                    let boards = self.boards.as_mut().expect("a table is planned only for boards");
                    let found = boards.look_up(task, &self.echelon, shortest.wanted, meter)?;
                    Ok((found, Method::Bfs))
                }
                ending => ending,
            },
        }
    }

    /// Runs algebra and the search from both ends, as far as they are planned.
    fn take_turns(
        &mut self,
        turns: Turns,
        task: &Task<'_>,
        shortest: &mut Shortest,
        meter: &mut Meter,
    ) -> Result<(Found, Method), Halt> {
        let mut rival = None;
        if let Some(allowance) = turns.both_ends
            && let Some(boards) = &self.boards
        {
            rival = Some(BothEndsRival::new(boards, task, &self.echelon, allowance, meter));
        }

        if let Some((technique, allowance)) = turns.algebra {
            // It has a meter of its own, so that its memory is free again for the others.
            let mut own = meter.nested().meter();
            let mut budget = Budget::new(allowance, &mut own);
            if let Some(rival) = &mut rival {
                budget.share_with(rival);
            }
            let ending = self.counting.run(technique, task, &self.echelon, shortest, &mut budget);
            self.planner.note_spent(budget.spent());
            let ending = ending.and_then(|()| Ok(finished(shortest, &mut own)?));
            meter.absorb(own.stats());
            if let Some(rival) = &rival {
                meter.absorb(rival.stats());
            }
            match ending {
                Ok(found) => return Ok((found, Method::Algebra)),
                Err(Halt::Spent) => {}
                Err(Halt::Stopped(stopped)) if turns.has_table && lacks_memory(&stopped) => {}
                Err(stopped) => return Err(stopped),
            }
            shortest.start_over();
        }

        let Some(mut rival) = rival else { return Err(Halt::Spent) };
        let is_alone = turns.algebra.is_none() && !turns.has_table;
        let ending = rival.finish(shortest.wanted, is_alone, meter);
        meter.absorb(rival.stats());
        shortest.ruled_out = shortest.ruled_out.max(rival.stats().depth());
        if turns.algebra.is_none() && turns.has_table {
            self.planner.note_spent(rival.spent());
        }
        Ok((ending?, Method::Bidirectional))
    }
}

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
