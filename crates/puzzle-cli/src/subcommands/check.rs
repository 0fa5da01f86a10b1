//! `check`: the verdict on one output. `puzzle-judge` has its flags and its protocols.

use clap::Args;
use puzzle_io::limits::LimitFlags;
use puzzle_io::{Ending, Failure};
use puzzle_judge::check::CheckFlags;

use crate::App;
use crate::examiner::Examiner;
use crate::method::LayoutFlag;
use crate::source::{PuzzleFlags, only_puzzle};

#[derive(Args)]
#[group(skip)]
pub(crate) struct Check<A: App> {
    #[command(flatten)]
    check: CheckFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags<A>,
    #[command(flatten)]
    limits: LimitFlags,
}

impl<A: App> Check<A> {
    pub(crate) fn run(&self) -> Ending {
        // The flags come first, so that a file which they name is known as an input, and no report replaces it.
        let app = self.puzzle.app();
        self.check.run(A::HELP.name, |values| {
            let app = app.as_ref().map_err(Failure::invalid)?;
            let puzzle = match app.puzzle_of_flags(&self.puzzle.start, false)? {
                Some(puzzle) => puzzle,
                None => only_puzzle(app, values)?,
            };
            let mut examiner = Examiner::new(app, puzzle, &self.limits, &self.layout);
            examiner.glance()?;
            Ok(examiner)
        })
    }
}
