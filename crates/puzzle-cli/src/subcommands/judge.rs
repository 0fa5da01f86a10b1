//! `judge`: other people's programs, on the suite. `puzzle-judge` has its flags, and runs them.

use clap::Args;
use puzzle_io::{Ending, Failure};
use puzzle_judge::JudgeFlags;

use crate::examiner::Examiner;
use crate::method::LayoutFlag;
use crate::source::only_puzzle;
use crate::{App, Dice, suite};

#[derive(Args)]
#[group(skip)]
pub(crate) struct Judge<A: App> {
    #[command(flatten)]
    judge: JudgeFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    rules: A::Flags,
}

impl<A: App> Judge<A> {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = A::new(&self.rules)?;
        let limits = self.judge.search_limits();
        let names_and_inputs = || {
            let tests = suite::solved(&app, Dice::fixed(), &limits.search())?;
            Ok(tests.into_iter().map(|solved| (solved.test.name, solved.test.input)).collect())
        };
        self.judge.run(A::HELP.name, names_and_inputs, |values| {
            Ok(Examiner::new(&app, only_puzzle(&app, values)?, &limits, &self.layout))
        })
    }
}
