//! `census`: the boards at each distance from the start.

use clap::Args;
use puzzle_cli::census::CensusFlags;
use puzzle_cli::{Ending, Failure};
use shuttle::Method;

use super::input::{PuzzleFlags, Source};
use super::method::unsolved;

#[derive(Args)]
pub(super) struct Census {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    census: CensusFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Census {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let puzzle = self.source.puzzle(&self.puzzle)?;
        self.census.report(|search| {
            let census = puzzle.census(&search).map_err(|error| unsolved(error, Method::Auto))?;
            Ok(census.map(|board| board.to_string()))
        })
    }
}
