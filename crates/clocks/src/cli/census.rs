//! `census`: the boards at each distance from the goal.

use clap::Args;
use clocks::Solver;
use puzzle_cli::census::CensusFlags;
use puzzle_cli::values::Cases;
use puzzle_cli::{Ending, Failure};

use super::input::RuleFlags;
use super::method::unsolved;

#[derive(Args)]
pub(super) struct Census {
    #[command(flatten)]
    census: CensusFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Census {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let setting = self.rules.setting(None, Cases::OnlyOne)?;
        self.census.report(|search| {
            let census = Solver::new(&setting.rules, &search)
                .and_then(|solver| solver.census())
                .map_err(unsolved)?;
            Ok(census.map(|offset| {
                setting.dial.write(&setting.past_goal(&offset), setting.rules.columns(), "  ")
            }))
        })
    }
}
