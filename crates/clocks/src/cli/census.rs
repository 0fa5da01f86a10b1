//! `census`: the boards at each distance from the goal.

use std::cmp::Ordering;

use clap::Args;
use clocks::reading::Setting;
use clocks::{Search, SolveError, Solver, Stopped};
use puzzle_cli::census::{CensusFlags, Space};
use puzzle_cli::{Ending, Failure};

use super::input::RuleFlags;
use super::method::unsolved;

#[derive(Args)]
pub(super) struct Census {
    #[command(flatten)]
    census: CensusFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Census {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let setting = self.rules.solved()?.setting;
        let written = (0..setting.rules.positions()).map(|steps| setting.word(steps)).collect();
        self.census.report(&Boards { setting, written })
    }
}

struct Boards {
    setting: Setting,
    /// How each position is written.
    written: Vec<String>,
}

impl Space for Boards {
    type Board = Vec<u16>;

    fn cells(&self) -> usize {
        self.setting.rules.clocks()
    }

    fn census(
        &self,
        search: &Search,
    ) -> Result<Result<clocks::Census<Vec<u16>>, Stopped>, Failure> {
        let solved = self.setting.solved_board();
        let solver = Solver::new(&self.setting.rules, search);
        match solver.and_then(|solver| solver.census_for(&self.setting.puzzle(&solved))) {
            Ok(census) => Ok(Ok(census)),
            Err(SolveError::Stopped(stopped)) => Ok(Err(stopped)),
            Err(other) => Err(unsolved(other)),
        }
    }

    fn alternative(&self) -> &'static str {
        "smaller rules"
    }

    fn write(&self, board: &Vec<u16>) -> String {
        self.setting.write(board, "  ")
    }

    fn order(&self, a: &Vec<u16>, b: &Vec<u16>) -> Ordering {
        let word = |position: &u16| &self.written[usize::from(*position)];
        a.iter().map(word).cmp(b.iter().map(word))
    }
}
