//! `census`: the boards at each distance from the start.

use std::cmp::Ordering;

use clap::Args;
use puzzle_cli::census::{CensusFlags, Space};
use puzzle_cli::{Ending, Failure};
use shuttle::{Game, Place, Search, SolveError, Stopped, Tray};

use super::input::{PuzzleFlags, Source};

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
        let mut setting = self.puzzle.setting()?;
        setting.ignores_goal = true;
        let game = self.source.game(&setting)?;
        setting.say_reading(&game);
        self.census.report(&Boards(game))
    }
}

struct Boards(Game);

impl Space for Boards {
    type Board = Tray;

    fn cells(&self) -> usize {
        self.0.start().cells()
    }

    fn census(&self, search: &Search) -> Result<Result<shuttle::Census<Tray>, Stopped>, Failure> {
        match self.0.census(search) {
            Ok(census) => Ok(Ok(census)),
            Err(SolveError::Stopped(stopped)) => Ok(Err(stopped)),
            Err(refusal) => Err(Failure::invalid(refusal)),
        }
    }

    fn alternative(&self) -> &'static str {
        "a smaller board"
    }

    fn write(&self, board: &Tray) -> String {
        board.to_string()
    }

    fn order(&self, a: &Tray, b: &Tray) -> Ordering {
        a.places().map(written).cmp(b.places().map(written))
    }
}

/// A place as text. All the boards of a game have the same gaps, so those need no sign of their own.
fn written(place: Place<'_>) -> &str {
    match place {
        Place::Piece(name) => name,
        Place::Hole | Place::NoCell => "_",
    }
}
