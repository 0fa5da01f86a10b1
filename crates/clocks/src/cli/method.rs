//! The flags that choose a method, and what to say when it gives no answer.

use clap::Args;
use clocks::{Answer, Method, Puzzle, SolveError, Solver};
use puzzle_cli::arguments::one_of;
use puzzle_cli::{Failure, limits, note};

#[derive(Args)]
pub(super) struct MethodFlags {
    /// How to solve; every method prints the same bytes
    #[arg(long, value_name = "NAME", help_heading = "Answers", default_value = "auto", value_parser = one_of(Method::ALL, Method::name))]
    pub(super) method: Method,
    /// Settle for any solution where the shortest is out of reach
    #[arg(long, help_heading = "Answers")]
    pub(super) any: bool,
}

impl MethodFlags {
    pub(super) fn solve(
        &self,
        solver: &mut Solver<'_>,
        puzzle: &Puzzle<'_>,
    ) -> Result<Answer, Failure> {
        let answer = if self.any {
            solver.solve_any(puzzle, self.method)
        } else {
            solver.solve(puzzle, self.method)
        };
        let answer = answer.map_err(|error| self.unsolved(error))?;
        if !answer.is_shortest() {
            note(format_args!(
                "note: this solution is not proved shortest; none has fewer than {} moves",
                answer.lower_bound()
            ));
        }
        Ok(answer)
    }

    /// Words an `error` of `--count` or `--all`, which cannot go with `--any`.
    pub(super) fn uncounted(&self, error: SolveError) -> Failure {
        advise(error, if self.method == Method::Auto { None } else { Some("--method auto") })
    }

    fn unsolved(&self, error: SolveError) -> Failure {
        let alternative = match self.method {
            Method::Auto | Method::Algebra if self.any => None,
            Method::Auto | Method::Algebra => Some("--any for a solution that may be longer"),
            _ => Some("--method auto, with --any if a longer solution will do"),
        };
        advise(error, alternative)
    }
}

/// Words an `error` where the user has no method to choose.
pub(super) fn unsolved(error: SolveError) -> Failure {
    advise(error, None)
}

/// Words an `error`, with the `alternative` that the user has, if there is one.
pub(super) fn advise(error: SolveError, alternative: Option<&str>) -> Failure {
    match (error, alternative) {
        (SolveError::Stopped(stopped), _) => limits::stopped(&stopped, alternative),
        (error @ SolveError::OutOfReach(_), Some(alternative)) => {
            Failure::Stopped(format!("{error}. Try {alternative}"))
        }
        (error @ SolveError::OutOfReach(_), None) => Failure::Stopped(error.to_string()),
        (other, _) => Failure::invalid(other),
    }
}
