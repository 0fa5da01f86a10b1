//! Keeps a solver from case to case, and puts its answers and errors in the driver's terms.

use clocks::{Rules, Search, Solutions, SolveError, Solver};
use puzzle_cli::{Answer, Unsolved};

/// A solver keeps its equations and its tables for as long as the cases have the same rules.
#[derive(Default)]
pub(crate) struct KeptSolver(Option<Solver<'static>>);

impl KeptSolver {
    /// The solver of `rules`. If it is a new one, it gets the limits of `search`.
    pub(super) fn of(
        &mut self,
        rules: &'static Rules,
        search: &Search,
    ) -> Result<&mut Solver<'static>, Unsolved> {
        self.0.take_if(|solver| !std::ptr::eq(solver.rules(), rules));
        match &mut self.0 {
            Some(solver) => Ok(solver),
            none => Ok(none.insert(Solver::new(rules, search).map_err(unsolved)?)),
        }
    }
}

pub(super) fn of_one(answer: clocks::Answer) -> Answer<Vec<u32>> {
    Answer {
        lower_bound: (!answer.is_shortest()).then(|| answer.lower_bound() as u64),
        method: answer.method().name(),
        stats: answer.stats(),
        solution: answer.into_moves(),
    }
}

pub(super) fn of_all(solutions: &Solutions) -> Answer<Vec<u32>> {
    Answer {
        solution: solutions.iter().next(),
        lower_bound: None,
        method: solutions.method().name(),
        stats: solutions.stats(),
    }
}

pub(super) fn unsolved(error: SolveError) -> Unsolved {
    match error {
        SolveError::Stopped(stopped) => Unsolved::Stopped(stopped),
        SolveError::OutOfReach(_) => Unsolved::OutOfReach(error.to_string()),
        other => Unsolved::Unsupported(other.to_string()),
    }
}
