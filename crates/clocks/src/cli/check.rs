//! `check`: the verdict on one output.

use clap::Args;
use puzzle_cli::Ending;
use puzzle_cli::check::CheckFlags;
use puzzle_cli::limits::LimitFlags;

use super::input::RuleFlags;
use super::marking::Solved;

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    check: CheckFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Check {
    pub(super) fn run(&self) -> Ending {
        self.rules.protect();
        self.check.run("clocks", |values| {
            let given = self.rules.given(&self.rules.reader()?, values)?;
            Solved::new(given, None, &self.limits)
        })
    }
}
