//! `generate`: an input that can be solved, or a suite of them.

use std::path::Path;

use clap::Args;
use puzzle_cli::generate::{GenerateFlags, write_mixed_suite};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};

use super::input::{RuleFlags, Setting};
use super::method::LayoutFlag;
use super::{notation, suite};

#[derive(Args)]
pub(super) struct Generate {
    #[command(flatten)]
    generate: GenerateFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Generate {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let setting = self.rules.setting()?;
        if let Some(folder) = self.generate.suite() {
            return self.write_suite(folder, &setting);
        }
        let input = suite::random_input(&setting, &self.limits, &mut self.generate.dice())?;
        self.generate.print(&input)
    }

    fn write_suite(&self, folder: &Path, setting: &Setting) -> Result<Ending, Failure> {
        let cases = suite::of(setting, &self.limits, &mut self.generate.dice())?;
        let notations: Vec<_> = cases.iter().map(|case| notation::of(&case.game)).collect();
        let tests =
            cases.iter().zip(&notations).map(|(case, notation)| (&case.test, notation.as_deref()));
        write_mixed_suite(folder, tests, self.layout.per_line(setting.notation.unwrap_or_default()))
    }
}
