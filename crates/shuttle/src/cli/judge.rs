//! `judge`: other people's programs, on the suite.

use clap::Args;
use puzzle_cli::judge::JudgeFlags;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::values::Cases;
use puzzle_cli::{Ending, Failure};
use shuttle::Method;

use super::generate;
use super::input::{RuleFlags, read_sizes};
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
        let limits = LimitFlags::default();
        let suite = || {
            Ok(generate::suite(&self.rules, &limits)?
                .into_iter()
                .map(|test| (test.name, test.input))
                .collect())
        };
        self.judge.run("shuttle", suite, |values| {
            let puzzle = self.rules.facing(read_sizes(values, Cases::OnlyOne)?[0] as usize)?;
            Solved::new(puzzle, Method::Auto, &limits, self.layout.per_line)
        })
    }
}
