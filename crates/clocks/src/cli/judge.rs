//! `judge`: other people's programs, on the suite.

use clap::Args;
use puzzle_cli::generate::Dice;
use puzzle_cli::{Ending, Failure, JudgeFlags};

use super::generate::Maker;
use super::input::RuleFlags;
use super::marking::Solved;

#[derive(Args)]
pub(super) struct Judge {
    #[command(flatten)]
    judge: JudgeFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Judge {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let limits = self.judge.search_limits();
        let suite = || {
            let setting = self.rules.solved()?.setting;
            let tests = Maker::new(&setting, Dice::fixed(), &limits)?.suite()?;
            Ok(tests.into_iter().map(|test| (test.name, test.input)).collect())
        };
        self.judge.run("clocks", suite, |values| {
            let given = self.rules.given(&self.rules.reader()?, values)?;
            Solved::new(given, None, &limits)
        })
    }
}
