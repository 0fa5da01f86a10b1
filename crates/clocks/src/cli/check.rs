//! `check`: the verdict on one output.

use clap::Args;
use puzzle_cli::Ending;
use puzzle_cli::check::CheckFlags;
use puzzle_cli::limits::LimitFlags;

use super::input::{RuleFlags, Source};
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
        let mut notes = Vec::new();
        let ending = self.check.run("clocks", |values| {
            let given = self.rules.given(&self.rules.reader(&self.limits)?, values)?;
            notes.clone_from(&given.notes);
            Solved::new(given, None, &self.limits)
        });
        // Only now, since the verdict must come first.
        Source::print_notes(&notes);
        ending
    }
}
