//! `judge`: other people's programs, on the suite.

use clap::Args;
use puzzle_cli::judge::JudgeFlags;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};
use shuttle::Method;

use super::generate;
use super::input::RuleFlags;
use super::marking::Solved;
use super::method::LayoutFlag;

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
        let limits = self.judge.search_limits();
        self.judge.run(
            "shuttle",
            || self.suite(&limits),
            |values| {
                let game = self.rules.only_game(values)?;
                Solved::new(game, Method::Auto, &limits, self.layout.per_line)
            },
        )
    }

    /// The name and the input of each test.
    fn suite(&self, limits: &LimitFlags) -> Result<Vec<(String, String)>, Failure> {
        let tests = generate::suite(&self.rules, limits)?;
        Ok(tests.into_iter().map(|test| (test.name, test.input)).collect())
    }
}
