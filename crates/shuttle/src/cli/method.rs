//! The flags that choose a method and a layout, and what to say when there is no answer.

use clap::Args;
use puzzle_cli::arguments::one_of;
use puzzle_cli::{Failure, limits};
use shuttle::{Method, Solution, SolveError};

#[derive(Args)]
pub(super) struct MethodFlag {
    /// How to solve; every method prints the same bytes
    #[arg(long, value_name = "NAME", help_heading = "Answers", default_value = "auto", value_parser = one_of(Method::ALL, Method::name))]
    pub(super) method: Method,
}

#[derive(Args)]
pub(super) struct LayoutFlag {
    /// Moves in a line of the answer; 0 for one line
    #[arg(long, value_name = "K", help_heading = "Answers", default_value_t = 20)]
    pub(super) per_line: usize,
}

/// A solution in the form that `puzzle_cli` takes.
pub(super) fn listed(solution: &Solution) -> (u64, impl Iterator<Item = u32> + use<>) {
    (solution.length(), solution.moves())
}

/// Words the `error` of a search by `method`.
pub(super) fn unsolved(error: SolveError, method: Method) -> Failure {
    let alternative = if method == Method::Auto { None } else { Some("--method auto") };
    match error {
        SolveError::Stopped(stopped) => limits::stopped(&stopped, alternative),
        other => Failure::invalid(other),
    }
}
