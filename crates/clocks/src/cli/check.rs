//! `check`: the verdict on one output.

use clap::Args;
use puzzle_cli::check::CheckFlags;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, note};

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
        let mut doubt = None;
        let ending = self.check.run("clocks", |values| {
            let setting = self.rules.setting(Some(values), &self.limits)?;
            doubt = setting.doubt.clone();
            Solved::new(setting, None, &self.limits)
        });
        // Only now, since the verdict must come first.
        doubt.into_iter().for_each(note);
        ending
    }
}
