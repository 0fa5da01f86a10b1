//! What a game can be asked: each question gets a plan, and the plan is run.

use search_core::{Census, Search, Stats, Stopped};

use super::answer::{Answer, Paths, Solution, Solutions, SolveError};
use super::method::Method;
use super::pattern::Pattern;
use super::plan::{self, Plan, Wanted};
use super::{general, row};
use crate::rules::{Game, Tray};

impl Game {
    /// Finds the shortest list of moves, and among those the least: by the cell that a piece leaves,
    /// and then by the one that it lands in.
    ///
    /// # Errors
    /// If `method` does not serve the game, one of `search`'s limits stops it, or it was
    /// [started](Self::starting_at) at a tray of another game.
    pub fn solve(&self, method: Method, search: &Search) -> Result<Answer, SolveError> {
        self.check_start()?;
        match plan::choose(self, method, Wanted::Least)? {
            Plan::Pattern(pattern) => Ok(Answer {
                solution: Some(Solution::of_pattern(pattern)),
                method: Method::Pattern,
                stats: pattern_cost(pattern, search)?,
            }),
            Plan::WrongParity => {
                Ok(Answer { solution: None, method: Method::Estimate, stats: Stats::default() })
            }
            Plan::Row(row, how) => row::solve(&row, how, search),
            Plan::General(how) => general::solve(self, how, search),
        }
    }

    /// Finds every shortest solution, to count or to list.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solutions(&self, method: Method, search: &Search) -> Result<Solutions, SolveError> {
        self.check_start()?;
        match plan::choose(self, method, Wanted::All)? {
            Plan::Pattern(pattern) => Ok(Solutions {
                paths: Paths::Patterns(pattern.all()),
                method: Method::Pattern,
                stats: pattern_cost(pattern, search)?,
            }),
            Plan::WrongParity => Ok(Solutions {
                paths: Paths::Patterns(Vec::new()),
                method: Method::Estimate,
                stats: Stats::default(),
            }),
            Plan::Row(row, how) => row::solutions(&row, how, search),
            Plan::General(how) => general::solutions(self, how, search),
        }
    }

    /// Counts the boards at each distance from the start.
    ///
    /// # Errors
    /// If the board is too long to search, or a limit stops the search.
    pub fn census(&self, search: &Search) -> Result<Census<Tray>, SolveError> {
        self.check_start()?;
        match self.as_row() {
            Some(row) => row::census(&row, search),
            None => general::census(self, search),
        }
    }

    fn check_start(&self) -> Result<(), SolveError> {
        if self.is_void {
            let cause = "the start has another shape or other pieces than the game";
            return Err(SolveError::Unsupported(cause.to_owned()));
        }
        Ok(())
    }
}

/// The closed form costs nothing, but keeps to the depth limit as every other method does.
fn pattern_cost(pattern: Pattern, search: &Search) -> Result<Stats, Stopped> {
    let mut meter = search.meter();
    meter.reach(usize::try_from(pattern.length()).unwrap_or(usize::MAX))?;
    Ok(meter.stats())
}
