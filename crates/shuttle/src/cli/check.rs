//! `check`: the verdict on one output.

use clap::Args;
use puzzle_cli::Ending;
use puzzle_cli::check::CheckFlags;
use puzzle_cli::limits::LimitFlags;

use super::input::PuzzleFlags;
use super::marking::Solved;
use super::method::LayoutFlag;

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    check: CheckFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Check {
    pub(super) fn run(&self) -> Ending {
        self.check.run("shuttle", |values| {
            let game = self.puzzle.setting()?.only_game(values)?;
            Solved::new(game, &self.limits, &self.layout)
        })
    }
}
