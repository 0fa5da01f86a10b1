//! `compare`: every method on one puzzle.

use clap::Args;
use clocks::{Method, SolveError, Solver};
use puzzle_cli::answers::listed;
use puzzle_cli::compare::{CompareFlags, Row, Trial};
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
        let setting = self.source.setting(&self.rules, &self.compare.limits)?;
        // Each method gets a solver of its own, so that none profits from another's work.
        let row = |&method: &Method| {
            self.compare.run(method.name(), |search| {
                match Solver::new(&setting.rules, search)
                    .and_then(|mut solver| solver.solve(&setting.only_puzzle(), method))
                {
                    Ok(answer) => Trial::answered(answer.moves().map(listed), answer.stats()),
                    Err(SolveError::Stopped(stopped)) => Trial::stopped(&stopped),
                    Err(SolveError::OutOfReach(_)) => Trial::out_of_reach(),
                    Err(refusal) => Trial::refused(method.name(), refusal),
                }
            })
        };
        let rows: Vec<Row> =
            Method::ALL.iter().filter(|&&method| method != Method::Auto).map(row).collect();
        self.compare.report(&rows)
    }
}
