//! Solves any game: by the fast path if it is the classic row, and else in general.

use search_core::{Census, Search};

use crate::{Answer, Game, Method, Solutions, SolveError, Tray};

impl Game {
    /// Finds the shortest list of moves, and among those the least: by the cell that a piece leaves,
    /// and then by the one that it lands in.
    ///
    /// # Errors
    /// If `method` does not serve the game, one of `search`'s limits stops it, or it was
    /// [started](Self::starting_at) at a tray of another game.
    pub fn solve(&self, method: Method, search: &Search) -> Result<Answer, SolveError> {
        self.check_start()?;
        self.as_puzzle()
            .map_or_else(|| self.solve_in_general(method, search), |row| row.solve(method, search))
    }

    /// Finds every shortest solution, to count or to list.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solutions(&self, method: Method, search: &Search) -> Result<Solutions, SolveError> {
        self.check_start()?;
        self.as_puzzle().map_or_else(
            || self.solutions_in_general(method, search),
            |row| row.solutions(method, search),
        )
    }

    /// Counts the boards at each distance from the start.
    ///
    /// # Errors
    /// If the board is too long to search, or a limit stops the search.
    pub fn census(&self, search: &Search) -> Result<Census<Tray>, SolveError> {
        self.check_start()?;
        match self.as_puzzle() {
            Some(row) => Ok(row.census(search)?.map(|board| self.tray_of(&board))),
            None => self.census_in_general(search),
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
