//! `judge`: other people's programs, on the suite.

use clap::Args;
use puzzle_cli::generate::Dice;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure, JudgeFlags};

use super::input::{RuleFlags, Setting};
use super::marking::Solved;
use super::method::LayoutFlag;
use super::suite;

#[derive(Args)]
pub(super) struct Judge {
    #[command(flatten)]
    judge: JudgeFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Judge {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let setting = self.rules.setting()?;
        let limits = self.judge.search_limits();
        self.judge.run(
            "shuttle",
            || inputs(&setting, &limits),
            |values| Solved::new(setting.only_game(values)?, &limits, &self.layout),
        )
    }
}

/// The name and the input of each test.
fn inputs(setting: &Setting, limits: &LimitFlags) -> Result<Vec<(String, String)>, Failure> {
    let cases = suite::of(setting, limits, &mut Dice::fixed())?;
    Ok(cases.into_iter().map(|case| (case.test.name, case.test.input)).collect())
}
