//! `compare`: every method on one puzzle.

use clap::Args;
use clocks::{Method, Puzzle, Search, SolveError, Solver};
use puzzle_cli::answers::listed;
use puzzle_cli::compare::{CompareFlags, Trial};
use puzzle_cli::{Ending, Failure};

use super::input::{RuleFlags, Source};

#[derive(Args)]
pub(super) struct Compare {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    compare: CompareFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Compare {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let given = self.source.given(&self.rules)?;
        let mut rows = Vec::new();
        for &method in Method::ALL {
            if method != Method::Auto {
                let attempt = |search: &Search| trial(&given.puzzle(), method, search);
                rows.push(self.compare.run(method.name(), attempt));
            }
        }
        self.compare.report(&rows)
    }
}

/// Each method gets a solver of its own, so that none profits from another's work.
fn trial(puzzle: &Puzzle<'_>, method: Method, search: &Search) -> Trial {
    // With stops the order of moves matters, which only the searches of boards allow for.
    let is_for_rules =
        !puzzle.rules().has_stops() || matches!(method, Method::Bfs | Method::Bidirectional);
    let solver = Solver::new(puzzle.rules(), search);
    match solver.and_then(|mut solver| solver.solve(puzzle, method)) {
        Ok(answer) => Trial::answered(answer.moves().map(listed), answer.stats()),
        Err(SolveError::Stopped(stopped)) => Trial::stopped(&stopped),
        Err(SolveError::OutOfReach(_)) => Trial::out_of_reach(),
        Err(refusal) if is_for_rules => Trial::too_large(refusal),
        Err(refusal) => Trial::not_for_rules(refusal),
    }
}
