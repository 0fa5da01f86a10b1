//! `explain`: why the answer is right.

use clap::Args;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, OutputFlag};
use puzzle_cli::{Ending, Failure};
use shuttle::Method;

use super::input::{PuzzleFlags, Source};
use super::method::unsolved;

#[derive(Args)]
pub(super) struct Explain {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Explain {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let setting = self.puzzle.setting()?;
        let game = self.source.game(&setting)?;
        let answer = game
            .solve(Method::Auto, &self.limits.search())
            .map_err(|error| unsolved(error, Method::Auto))?;
        output::write_to(self.output.path(), |out| {
            if !game.is_classic_row() {
                writeln!(out, "{}", setting.describe(&game))?;
            }
            Ok(writeln!(out, "{}", game.explain(&answer))?)
        })?;
        Ok(Ending::of(answer.solution().is_some()))
    }
}
