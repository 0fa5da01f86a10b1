//! `census`: the boards at each distance from the start.

use std::cmp::Ordering;

use clap::Args;
use puzzle_cli::census::{CensusFlags, Space};
use puzzle_cli::{Ending, Failure};
use shuttle::{Board, Cell, Puzzle, Search, SolveError, Stopped};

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
        self.census.report(&Boards(self.source.puzzle(&self.puzzle)?))
    }
}

struct Boards(Puzzle);

impl Space for Boards {
    type Board = Board;

    fn cells(&self) -> usize {
        self.0.start().cells().len()
    }

    fn census(&self, search: &Search) -> Result<Result<shuttle::Census<Board>, Stopped>, Failure> {
        match self.0.census(search) {
            Err(SolveError::Stopped(stopped)) => Ok(Err(stopped)),
            other => other.map(Ok).map_err(Failure::invalid),
        }
    }

    fn alternative(&self) -> &'static str {
        "fewer pieces"
    }

    fn write(&self, board: &Board) -> String {
        board.to_string()
    }

    fn order(&self, a: &Board, b: &Board) -> Ordering {
        let letter = |cell: &Cell| {
            [Cell::Black, Cell::White, Cell::Hole].iter().position(|other| other == cell)
        };
        a.cells().iter().map(letter).cmp(b.cells().iter().map(letter))
    }
}
